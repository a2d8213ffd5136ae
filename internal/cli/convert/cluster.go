package convert

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/argolog/argolog/internal/cli/manifest"
	"github.com/argolog/argolog/internal/kube"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// readCluster gets from a cluster what Convert needs. It fails on a kind that it may not list, since that would lose settings.
// Of the Secrets it reads only those with Redis's login, to see which keys they have.
func readCluster(ctx context.Context, client *kube.Client, namespace string) (all []manifest.Object, err error) {
	logins := map[string]bool{}
	add := func(kind *kinds.Kind, obj kinds.Object) {
		ref := kube.RefOf(kind, obj)
		all = append(all, manifest.Object{Ref: ref, JSON: kind.Encode(obj), Source: ref.String()})
		for _, name := range loginSecrets(obj) {
			logins[name] = true
		}
	}
	for _, name := range []string{
		kinds.Deployment, kinds.StatefulSet, kinds.ConfigMap, kinds.Service, kinds.ServiceAccount, kinds.NetworkPolicy,
		kinds.Role, kinds.RoleBinding, kinds.ClusterRole, kinds.ClusterRoleBinding, kinds.HorizontalPodAutoscaler, kinds.PodDisruptionBudget,
		kinds.Ingress, kinds.Route, kinds.HTTPRoute, kinds.GRPCRoute, kinds.BackendTLSPolicy,
		kinds.Certificate, kinds.ServiceMonitor, kinds.PrometheusRule,
	} {
		kind, within := kinds.Get(name), namespace
		if kind.Cluster {
			within = ""
		}
		list, err := client.List(ctx, kind, within)
		if err != nil {
			return nil, err
		}
		for _, obj := range list {
			add(kind, obj)
		}
	}
	for _, name := range sortedKeys(logins) {
		secret, err := client.Get(ctx, record.Ref{Kind: kinds.Secret, Namespace: namespace, Name: name})
		switch {
		case err == nil:
			add(kinds.Get(kinds.Secret), secret)
		case apierrors.IsNotFound(err): // it has no keys
			add(kinds.Get(kinds.Secret), &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name, UID: "absent"}})
		}
	}
	return all, nil
}

// loginSecrets names the Secrets that may or may not hold the user name and password that a workload has for Redis.
func loginSecrets(obj kinds.Object) (names []string) {
	for _, container := range ptr.Deref(kinds.PodOf(obj), corev1.PodTemplateSpec{}).Spec.Containers {
		for _, v := range container.Env {
			isLogin := v.Name == "REDIS_PASSWORD" || v.Name == "REDIS_USERNAME"
			if isLogin && v.ValueFrom != nil && v.ValueFrom.SecretKeyRef != nil {
				names = append(names, v.ValueFrom.SecretKeyRef.Name)
			}
		}
	}
	return names
}
