// Package pods builds Deployments and StatefulSets from their parts: images,
// commands, variables, volumes and scheduling. It applies, in one place, the
// fields that all components have.
package pods

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"github.com/argolog/argolog/internal/argocd/origin"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

// metricsAnnotation is where autoscaling/v1 has the metrics other than CPU.
const metricsAnnotation = "autoscaling.alpha.kubernetes.io/metrics"

// Workload is a Deployment or StatefulSet, before the fields that all components have are applied.
type Workload struct {
	Meta metav1.ObjectMeta
	// Process is the Argo CD process in the first container, if there is one.
	Process string
	// Selector is the name label by default.
	Selector map[string]string
	// Common is the value of field, such as spec.server.
	Field  string
	Common api.Pod
	// Replicas is 1 by default.
	Replicas  *int32
	Autoscale api.Autoscale
	Pod       corev1.PodSpec
	Triggers  []record.Trigger
	// HealthPort answers the probes that a user adds. The default is the port of a built-in probe, or else the first.
	HealthPort int32
	// Standalone pods get neither the instance's nodePlacement nor the platform's defaults, as upstream's agents do not.
	Standalone bool
}

// Deployment desires a workload as a Deployment, and gives it for further changes.
func Deployment(b *build.Builder, w Workload) *appsv1.Deployment {
	selector, template := podTemplate(b, &w)
	manifest := &appsv1.Deployment{
		ObjectMeta: w.Meta,
		Spec:       appsv1.DeploymentSpec{Replicas: scale(b, w), Selector: selector, Template: template, RevisionHistoryLimit: revisions(b, w)},
	}
	addWorkload(b, kinds.Deployment, manifest, w, selector)
	return manifest
}

// StatefulSet desires a workload as a StatefulSet with a headless Service, and gives it for further changes.
func StatefulSet(b *build.Builder, w Workload, service string) *appsv1.StatefulSet {
	selector, template := podTemplate(b, &w)
	manifest := &appsv1.StatefulSet{
		ObjectMeta: w.Meta,
		Spec: appsv1.StatefulSetSpec{
			Replicas: scale(b, w), Selector: selector, Template: template, ServiceName: service, RevisionHistoryLimit: revisions(b, w),
		},
	}
	addWorkload(b, kinds.StatefulSet, manifest, w, selector)
	return manifest
}

func revisions(b *build.Builder, w Workload) *int32 {
	return cmp.Or(w.Common.RevisionHistoryLimit, b.Spec.RevisionHistoryLimit)
}

// addWorkload makes a component's first workload the one that its status reports.
func addWorkload(b *build.Builder, kind string, manifest metav1.Object, w Workload, selector *metav1.LabelSelector) {
	b.Add(kind, manifest, record.Rules{Mode: record.Own, Triggers: w.Triggers})
	*b.Origins(manifest), b.PodOrigins = origins(b, w), nil
	b.Component.Workload, b.Component.Needs = cmp.Or(b.Component.Workload, b.Ref(kind, w.Meta.Name)), []string{build.ConfigComponent}
	budget(b, w, selector)
}

// origins gives those of the fields that all components have, and over them those that the component has recorded.
func origins(b *build.Builder, w Workload) (m origin.Map) {
	m.Set(origin.Part{}, w.Field)
	m.Set(origin.Part{Key: "annotations"}, w.Field+".annotations")
	m.Set(origin.Part{Container: origin.AnyContainer, Key: "resources"}, w.Field+".resources")
	if image := (origin.Part{Container: origin.AnyContainer, Key: "image"}); ownImage(b.Spec, w.Process).Version != "" {
		m.Set(image, w.Field+".version")
	} else if b.Spec.Version != "" {
		m.Set(image, "spec.version")
	}
	origin.SetItems(&m, origin.AnyContainer, w.Field+".envFrom", w.Common.EnvFrom)
	SetPlacementOrigins(&m, "spec", b.Spec.NodePlacement)
	SetPlacementOrigins(&m, w.Field, w.Common.NodePlacement)
	maps.Copy(m, b.PodOrigins)
	return m
}

// SetPlacementOrigins records the tolerations in field.nodePlacement, which may be nil.
func SetPlacementOrigins(m *origin.Map, field string, placement *api.NodePlacement) {
	origin.SetItems(m, "", field+".nodePlacement.tolerations", ptr.Deref(placement, api.NodePlacement{}).Tolerations)
}

func podTemplate(b *build.Builder, w *Workload) (*metav1.LabelSelector, corev1.PodTemplateSpec) {
	if w.Process != "" {
		wireProcess(b, w)
	}
	main := &w.Pod.Containers[0]
	main.EnvFrom = slices.Concat(main.EnvFrom, w.Common.EnvFrom)
	changeProbes(main, w.Common.Probes, w.HealthPort)
	if w.Selector == nil {
		w.Selector = build.ByName(w.Meta.Name)
	}
	selector := &metav1.LabelSelector{MatchLabels: w.Selector}
	Schedule(b, &w.Pod, w.Field, w.Common.Scheduling, selector, w.Standalone)
	if !w.Standalone {
		SetSeccompProfile(b, &w.Pod)
	}
	return selector, corev1.PodTemplateSpec{
		ObjectMeta: metav1.ObjectMeta{
			Labels:      b.WithLabels(w.Selector, w.Selector, w.Field+".labels", w.Common.Labels),
			Annotations: b.WithAnnotations(nil, w.Field+".annotations", w.Common.Annotations),
		},
		Spec: w.Pod,
	}
}

// SetSeccompProfile gives a pod the seccomp profile that OpenShift expects.
func SetSeccompProfile(b *build.Builder, pod *corev1.PodSpec) {
	if b.Known(b.Platform.Err) && b.Platform.OpenShift && !b.Platform.NoSeccomp {
		pod.SecurityContext = cmp.Or(pod.SecurityContext, &corev1.PodSecurityContext{})
		pod.SecurityContext.SeccompProfile = RuntimeDefault()
	}
}

// scale gives the number of replicas, or nil and an autoscaler that decides it.
func scale(b *build.Builder, w Workload) *int32 {
	switch {
	case w.Autoscale.Enabled:
		if w.Replicas != nil {
			b.Warn(w.Field+".replicas", "has no effect, because autoscale is enabled")
		}
		autoscaler(b, w)
		return nil
	case w.Replicas != nil && *w.Replicas < 0:
		b.Reject(w.Field+".replicas", "must not be negative")
	case w.Replicas != nil:
		return w.Replicas
	}
	return new(int32(1))
}

func autoscaler(b *build.Builder, w Workload) {
	spec := cmp.Or(w.Autoscale.HPA, &autoscalingv1.HorizontalPodAutoscalerSpec{
		ScaleTargetRef: autoscalingv1.CrossVersionObjectReference{APIVersion: "apps/v1", Kind: kinds.Deployment, Name: w.Meta.Name},
		MinReplicas:    new(int32(1)), MaxReplicas: 3, TargetCPUUtilizationPercentage: new(int32(50)),
	})
	if spec.ScaleTargetRef.Name != w.Meta.Name {
		b.Warn(w.Field+".autoscale.hpa.scaleTargetRef", "does not name Deployment %s, so that is not scaled", w.Meta.Name)
	}
	meta := b.Meta(w.Meta.Name)
	if memory := w.Autoscale.TargetMemoryUtilizationPercentage; memory > 0 {
		metrics := fmt.Sprintf(`[{"type":"Resource","resource":{"name":"memory","targetAverageUtilization":%d}}]`, memory)
		metav1.SetMetaDataAnnotation(&meta, metricsAnnotation, metrics)
	}
	manifest := &autoscalingv1.HorizontalPodAutoscaler{ObjectMeta: meta, Spec: *spec}
	b.Own(kinds.HorizontalPodAutoscaler, manifest)
	b.Origins(manifest).Set(origin.Part{}, w.Field+".autoscale")
}

func budget(b *build.Builder, w Workload, selector *metav1.LabelSelector) {
	pdb := w.Common.PDB
	if pdb == nil || !build.OnByDefault(pdb.Enabled) {
		return
	}
	spec := policyv1.PodDisruptionBudgetSpec{Selector: selector, MinAvailable: pdb.MinAvailable}
	limit := cmp.Or(pdb.MinAvailable, pdb.MaxUnavailable)
	switch {
	case limit != nil && limit.IntVal < 0:
		b.Reject(w.Field+".pdb", "must not be negative")
		return
	case pdb.MinAvailable == nil:
		spec.MaxUnavailable = cmp.Or(pdb.MaxUnavailable, new(intstr.FromInt32(1)))
	case pdb.MaxUnavailable != nil:
		b.Reject(w.Field+".pdb.maxUnavailable", "cannot be set beside minAvailable")
	}
	b.Own(kinds.PodDisruptionBudget, &policyv1.PodDisruptionBudget{ObjectMeta: b.MetaWith(w.Meta.Name, maps.Clone(w.Meta.Labels)), Spec: spec})
}
