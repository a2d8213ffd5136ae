package components

import (
	"cmp"
	"maps"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store/record"
)

// workload is a Deployment or StatefulSet, before the fields that all components have are applied.
type workload struct {
	meta metav1.ObjectMeta
	// selector is the name label by default.
	selector map[string]string
	// common is the value of field, such as spec.server.
	field  string
	common api.Pod
	// replicas is 1 by default.
	replicas  *int32
	autoscale api.Autoscale
	pod       corev1.PodSpec
	triggers  []record.Trigger
	// standalone pods get neither the instance's nodePlacement nor the platform's defaults, as upstream's agents do not.
	standalone bool
}

func (b *builder) deployment(w workload) *appsv1.Deployment {
	selector, template := b.podTemplate(w)
	manifest := &appsv1.Deployment{
		ObjectMeta: w.meta,
		Spec:       appsv1.DeploymentSpec{Replicas: b.scale(w), Selector: selector, Template: template},
	}
	b.addWorkload(kinds.Deployment, manifest, w, selector)
	return manifest
}

func (b *builder) statefulSet(w workload, service string) *appsv1.StatefulSet {
	selector, template := b.podTemplate(w)
	manifest := &appsv1.StatefulSet{
		ObjectMeta: w.meta,
		Spec:       appsv1.StatefulSetSpec{Replicas: b.scale(w), Selector: selector, Template: template, ServiceName: service},
	}
	b.addWorkload(kinds.StatefulSet, manifest, w, selector)
	return manifest
}

// addWorkload makes a component's first workload the one that its status reports.
func (b *builder) addWorkload(kind string, manifest metav1.Object, w workload, selector *metav1.LabelSelector) {
	b.add(kind, manifest, record.Rules{Mode: record.Own, Triggers: w.triggers})
	b.Workload, b.Needs = cmp.Or(b.Workload, b.ref(kind, w.meta.Name)), []string{configComponent}
	b.budget(w, selector)
}

func (b *builder) podTemplate(w workload) (*metav1.LabelSelector, corev1.PodTemplateSpec) {
	if w.selector == nil {
		w.selector = byName(w.meta.Name)
	}
	selector := &metav1.LabelSelector{MatchLabels: w.selector}
	b.schedule(&w.pod, w.field, w.common.Scheduling, selector, w.standalone)
	if !w.standalone {
		b.confine(&w.pod)
	}
	return selector, corev1.PodTemplateSpec{
		ObjectMeta: metav1.ObjectMeta{
			Labels:      b.withLabels(w.selector, w.selector, w.field+".labels", w.common.Labels),
			Annotations: b.withAnnotations(nil, w.field+".annotations", w.common.Annotations),
		},
		Spec: w.pod,
	}
}

// confine gives a pod the seccomp profile that OpenShift expects.
func (b *builder) confine(pod *corev1.PodSpec) {
	if b.known(b.platform.err) && b.platform.openShift && !b.platform.dated {
		pod.SecurityContext = cmp.Or(pod.SecurityContext, &corev1.PodSecurityContext{})
		pod.SecurityContext.SeccompProfile = runtimeDefault()
	}
}

// scale gives the number of replicas, or nil and an autoscaler that decides it.
func (b *builder) scale(w workload) *int32 {
	switch {
	case w.autoscale.Enabled:
		if w.replicas != nil {
			b.warn(w.field+".replicas", "has no effect, because autoscale is enabled")
		}
		b.autoscaler(w)
		return nil
	case w.replicas != nil && *w.replicas < 0:
		b.reject(w.field+".replicas", "must not be negative")
	case w.replicas != nil:
		return w.replicas
	}
	return new(int32(1))
}

func (b *builder) autoscaler(w workload) {
	spec := cmp.Or(w.autoscale.HPA, &autoscalingv1.HorizontalPodAutoscalerSpec{
		ScaleTargetRef: autoscalingv1.CrossVersionObjectReference{APIVersion: "apps/v1", Kind: kinds.Deployment, Name: w.meta.Name},
		MinReplicas:    new(int32(1)), MaxReplicas: 3, TargetCPUUtilizationPercentage: new(int32(50)),
	})
	if spec.ScaleTargetRef.Name != w.meta.Name {
		b.warn(w.field+".autoscale.hpa.scaleTargetRef", "does not name Deployment %s, so that is not scaled", w.meta.Name)
	}
	b.own(kinds.HorizontalPodAutoscaler, &autoscalingv1.HorizontalPodAutoscaler{ObjectMeta: b.meta(w.meta.Name), Spec: *spec})
}

func (b *builder) budget(w workload, selector *metav1.LabelSelector) {
	pdb := w.common.PDB
	if pdb == nil || !on(pdb.Enabled) {
		return
	}
	spec := policyv1.PodDisruptionBudgetSpec{Selector: selector, MinAvailable: pdb.MinAvailable}
	switch limit := cmp.Or(pdb.MinAvailable, pdb.MaxUnavailable); {
	case limit != nil && limit.IntVal < 0:
		b.reject(w.field+".pdb", "must not be negative")
		return
	case pdb.MinAvailable == nil:
		spec.MaxUnavailable = cmp.Or(pdb.MaxUnavailable, new(intstr.FromInt32(1)))
	case pdb.MaxUnavailable != nil:
		b.reject(w.field+".pdb.maxUnavailable", "cannot be set beside minAvailable")
	}
	b.own(kinds.PodDisruptionBudget, &policyv1.PodDisruptionBudget{ObjectMeta: b.metaWith(w.meta.Name, maps.Clone(w.meta.Labels)), Spec: spec})
}
