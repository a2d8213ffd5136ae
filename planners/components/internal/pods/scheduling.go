package pods

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
)

// Schedule applies the instance's scheduling fields and a component's own, under field, which win.
func Schedule(b *build.Builder, pod *corev1.PodSpec, field string, own api.Scheduling, selector *metav1.LabelSelector, standalone bool) {
	general := b.Spec.Scheduling
	if standalone {
		general.NodePlacement = nil
	}
	s := InheritScheduling(own, general)
	origin := func(isOwn bool) string { return cmp.Or(build.IfSet(field, isOwn), "spec") }
	if !standalone || s.NodePlacement != nil {
		pod.NodeSelector = map[string]string{corev1.LabelOSStable: string(corev1.Linux)}
	}
	if s.NodePlacement != nil {
		pod.NodeSelector = b.WithLabels(pod.NodeSelector, nil,
			origin(own.NodePlacement != nil)+".nodePlacement.nodeSelector", s.NodePlacement.NodeSelector)
		pod.Tolerations = s.NodePlacement.Tolerations
	}
	pod.Affinity, pod.PriorityClassName = cmp.Or(s.Affinity, pod.Affinity), s.PriorityClassName
	for i, constraint := range s.TopologySpreadConstraints {
		knownPolicy := constraint.WhenUnsatisfiable == corev1.DoNotSchedule || constraint.WhenUnsatisfiable == corev1.ScheduleAnyway
		if constraint.MaxSkew < 1 || !knownPolicy {
			b.Reject(fmt.Sprintf("%s.topologySpreadConstraints[%d]", origin(own.TopologySpreadConstraints != nil), i),
				"maxSkew must be at least 1, and whenUnsatisfiable DoNotSchedule or ScheduleAnyway")
			continue
		}
		constraint.LabelSelector = cmp.Or(constraint.LabelSelector, selector)
		pod.TopologySpreadConstraints = append(pod.TopologySpreadConstraints, constraint)
	}
	pod.ImagePullSecrets = slices.Clone(s.ImagePullSecrets)
	for _, name := range b.Settings.ImagePullSecrets {
		if !slices.Contains(pod.ImagePullSecrets, localRef(name)) {
			pod.ImagePullSecrets = append(pod.ImagePullSecrets, localRef(name))
		}
	}
}

// InheritScheduling fills the fields that are not set. An empty list is set, so that a component can opt out.
func InheritScheduling(s, general api.Scheduling) api.Scheduling {
	s.NodePlacement = cmp.Or(s.NodePlacement, general.NodePlacement)
	s.Affinity = cmp.Or(s.Affinity, general.Affinity)
	s.PriorityClassName = cmp.Or(s.PriorityClassName, general.PriorityClassName)
	if s.TopologySpreadConstraints == nil {
		s.TopologySpreadConstraints = general.TopologySpreadConstraints
	}
	if s.ImagePullSecrets == nil {
		s.ImagePullSecrets = general.ImagePullSecrets
	}
	return s
}

// AwayFrom keeps pods from sharing the topology's domain with those that have the labels.
func AwayFrom(labels map[string]string, topology string) corev1.PodAffinityTerm {
	return corev1.PodAffinityTerm{LabelSelector: &metav1.LabelSelector{MatchLabels: labels}, TopologyKey: topology}
}

// SpreadOverNodes prefers nodes without a pod of the same name, and then those without any of Argo CD.
func SpreadOverNodes(name string) *corev1.Affinity {
	return &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{
		PreferredDuringSchedulingIgnoredDuringExecution: []corev1.WeightedPodAffinityTerm{
			{Weight: 100, PodAffinityTerm: AwayFrom(build.ByName(name), corev1.LabelHostname)},
			{Weight: 5, PodAffinityTerm: AwayFrom(map[string]string{kinds.PartOfLabel: "argocd"}, corev1.LabelHostname)},
		},
	}}
}
