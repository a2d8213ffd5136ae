package merge

import (
	"cmp"
	"reflect"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// same gives live as the type of want.
func same[T kinds.Object](_ T, live kinds.Object) T {
	typed, _ := live.(T)
	return typed
}

// carryOver copies from live into want the fields that others decide: metadata, autoscaled replicas, allocated addresses and so on.
func carryOver(live, want kinds.Object, rules *record.Rules, managed *managedKeys) {
	if from, ok := live.(metav1.ObjectMetaAccessor); ok {
		to, _ := want.(metav1.ObjectMetaAccessor)
		reflect.ValueOf(to.GetObjectMeta()).Elem().Set(reflect.ValueOf(from.GetObjectMeta()).Elem())
	}
	if template, selector := kinds.PodOf(want), kinds.SelectorOf(want); template != nil {
		old := kinds.PodOf(live)
		labels, annotations := revocablePodLabels(template, selector), sortedKeys(template.Annotations)
		template.Labels = orNil(overlay(old.Labels, template.Labels, managed.PodLabels))
		template.Annotations = orNil(overlay(old.Annotations, template.Annotations, managed.PodAnnotations))
		managed.PodLabels, managed.PodAnnotations = labels, annotations
	}
	switch w := want.(type) {
	case *appsv1.Deployment:
		w.Spec.Replicas = cmp.Or(w.Spec.Replicas, same(w, live).Spec.Replicas)
	case *appsv1.StatefulSet:
		carryStatefulSet(same(w, live), w)
	case *corev1.Service:
		carryService(&same(w, live).Spec, &w.Spec)
	case *corev1.ServiceAccount:
		carryAccount(same(w, live), w, rules.Remove)
	case *rbacv1.ClusterRole:
		if old := same(w, live); w.AggregationRule != nil && old.AggregationRule != nil {
			w.Rules = old.Rules
		}
	case *unstructured.Unstructured:
		carryCustom(same(w, live), w)
	}
	carryValues(live, want, rules)
}

func carryValues(live, want kinds.Object, rules *record.Rules) {
	if len(rules.Keep)+len(rules.Recipes) > 0 {
		values := Values(want)
		for key, value := range Values(live) {
			if kept(rules.Keep, key) || generated(rules, key) {
				values[key] = value
			}
		}
		SetValues(want, values)
	}
	seedDefaults(want, rules)
}

func carryStatefulSet(live, want *appsv1.StatefulSet) {
	want.Spec.Replicas = cmp.Or(want.Spec.Replicas, live.Spec.Replicas)
	// Whether the server fills in these two depends on its version and on how the object was first sent.
	has, wants := live.Spec.UpdateStrategy.RollingUpdate, want.Spec.UpdateStrategy.RollingUpdate
	if has == nil || want.Spec.UpdateStrategy.Type != appsv1.RollingUpdateStatefulSetStrategyType {
		return
	}
	defaultMax := has.MaxUnavailable == nil || has.MaxUnavailable.String() == "1"
	defaultPartition := has.Partition == nil || *has.Partition == 0
	switch {
	case wants == nil && defaultMax && defaultPartition:
		want.Spec.UpdateStrategy.RollingUpdate = has
	case wants != nil && defaultMax:
		wants.MaxUnavailable = cmp.Or(wants.MaxUnavailable, has.MaxUnavailable)
	}
}

func carryService(live, want *corev1.ServiceSpec) {
	if want.Type == corev1.ServiceTypeExternalName {
		return
	}
	want.ClusterIP, want.ClusterIPs = cmp.Or(want.ClusterIP, live.ClusterIP), live.ClusterIPs
	if want.IPFamilyPolicy == nil && want.IPFamilies == nil {
		want.IPFamilyPolicy, want.IPFamilies = live.IPFamilyPolicy, live.IPFamilies
	}
	if want.Type == corev1.ServiceTypeClusterIP {
		return
	}
	for i := range want.Ports {
		port := &want.Ports[i]
		if j := slices.IndexFunc(live.Ports, func(p corev1.ServicePort) bool { return p.Name == port.Name }); j >= 0 {
			port.NodePort = cmp.Or(port.NodePort, live.Ports[j].NodePort)
		}
	}
	if want.Type == corev1.ServiceTypeLoadBalancer {
		want.LoadBalancerClass = cmp.Or(want.LoadBalancerClass, live.LoadBalancerClass) // it cannot be unset
		if want.ExternalTrafficPolicy == corev1.ServiceExternalTrafficPolicyLocal {
			want.HealthCheckNodePort = cmp.Or(want.HealthCheckNodePort, live.HealthCheckNodePort)
		}
	}
}

func carryAccount(live, want *corev1.ServiceAccount, remove []string) {
	secrets := live.Secrets
	for _, secret := range want.Secrets {
		if !slices.ContainsFunc(secrets, func(s corev1.ObjectReference) bool { return s.Name == secret.Name }) {
			secrets = append(secrets, secret)
		}
	}
	want.Secrets = slices.DeleteFunc(secrets, func(s corev1.ObjectReference) bool { return slices.Contains(remove, s.Name) })
	want.ImagePullSecrets = live.ImagePullSecrets
}

func carryCustom(live, want *unstructured.Unstructured) {
	want.Object["metadata"] = live.Object["metadata"]
	delete(want.Object, "status")
	if status, ok := live.Object["status"]; ok {
		want.Object["status"] = status
	}
	if want.GetKind() != kinds.Route {
		return
	}
	carry := func(key string, ok func(value any) bool, path ...string) {
		value, has := fields.MapAt(live.Object, path...)[key]
		to := fields.MapAt(want.Object, path...)
		if _, wants := to[key]; has && !wants && to != nil && ok(value) {
			to[key] = value
		}
	}
	carry("host", func(any) bool { return live.GetAnnotations()["openshift.io/host.generated"] == "true" }, "spec")
	carry("wildcardPolicy", func(policy any) bool { return policy == "None" }, "spec")
	carry("weight", func(weight any) bool { return weight == int64(100) }, "spec", "to")
}

// immutableField names a field that differs and cannot be updated, or nothing. Only these fields make argolog replace an object.
func immutableField(live, want kinds.Object) string {
	field := func(path string, a, b any) string {
		if reflect.DeepEqual(a, b) {
			return ""
		}
		return path
	}
	switch w := want.(type) {
	case *appsv1.Deployment:
		return field("spec.selector", same(w, live).Spec.Selector, w.Spec.Selector)
	case *appsv1.StatefulSet:
		old := same(w, live).Spec
		return cmp.Or(field("spec.selector", old.Selector, w.Spec.Selector), field("spec.serviceName", old.ServiceName, w.Spec.ServiceName),
			field("spec.podManagementPolicy", old.PodManagementPolicy, w.Spec.PodManagementPolicy))
	case *corev1.Service:
		old := same(w, live).Spec
		staysLoadBalancer := old.Type == corev1.ServiceTypeLoadBalancer && w.Spec.Type == old.Type
		if staysLoadBalancer && !reflect.DeepEqual(old.LoadBalancerClass, w.Spec.LoadBalancerClass) {
			return "spec.loadBalancerClass"
		}
		return field("spec.clusterIP", old.ClusterIP == corev1.ClusterIPNone, w.Spec.ClusterIP == corev1.ClusterIPNone)
	case *rbacv1.RoleBinding:
		return field("roleRef", same(w, live).RoleRef, w.RoleRef)
	case *rbacv1.ClusterRoleBinding:
		return field("roleRef", same(w, live).RoleRef, w.RoleRef)
	}
	return ""
}
