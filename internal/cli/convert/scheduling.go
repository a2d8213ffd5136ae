package convert

import (
	"maps"
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
)

// nameLabel gives the one label that argolog's pods of a component are selected by.
func (c *converter) nameLabel(p *part) map[string]string {
	if p.name == haServers {
		return map[string]string{kinds.NameLabel: c.nameOf("redis-ha")}
	}
	return map[string]string{kinds.NameLabel: c.nameOf(p.suffix())}
}

// selectedBy gives the one component whose pods a selector matches today, or nil.
func (c *converter) selectedBy(selector *metav1.LabelSelector) *part {
	parsed, err := metav1.LabelSelectorAsSelector(selector)
	if err != nil || parsed.Empty() {
		return nil
	}
	matches := slices.DeleteFunc(slices.Clone(c.parts), func(p *part) bool { return !parsed.Matches(labels.Set(p.labels)) })
	if len(matches) != 1 {
		return nil
	}
	return matches[0]
}

// placement carries over where the pods run. Selectors of the install's pods are changed to select argolog's.
func (c *converter) placement(p *part) {
	pod := &p.pod.Spec
	follow := func(selector *metav1.LabelSelector) {
		if selected := c.selectedBy(selector); selected != nil {
			*selector = metav1.LabelSelector{MatchLabels: c.nameLabel(selected)}
		}
	}
	c.dropIdleAntiAffinity(p)
	for _, selector := range kinds.AffinitySelectors(pod.Affinity) {
		follow(selector)
	}
	var spread []corev1.TopologySpreadConstraint
	for _, constraint := range pod.TopologySpreadConstraints {
		own := c.selectedBy(constraint.LabelSelector) == p
		follow(constraint.LabelSelector)
		if own {
			constraint.LabelSelector = nil
		}
		spread = append(spread, constraint)
	}
	if p.common == nil {
		return
	}
	p.common.Scheduling = api.Scheduling{
		Affinity: pod.Affinity, TopologySpreadConstraints: spread,
		PriorityClassName: pod.PriorityClassName, ImagePullSecrets: pod.ImagePullSecrets,
	}
	selector := maps.Clone(pod.NodeSelector)
	if selector[corev1.LabelOSStable] == string(corev1.Linux) {
		delete(selector, corev1.LabelOSStable)
	}
	if len(selector)+len(pod.Tolerations) > 0 {
		p.common.NodePlacement = &api.NodePlacement{NodeSelector: selector, Tolerations: pod.Tolerations}
	}
}

// dropIdleAntiAffinity removes the installers' wish to keep a component's pods apart, where it has only one.
func (c *converter) dropIdleAntiAffinity(p *part) {
	affinity := p.pod.Spec.Affinity
	several := ptr.Deref(p.replicas, 1) > 1 || (p.autoscale != nil && p.autoscale.Enabled)
	if affinity == nil || affinity.PodAntiAffinity == nil || several {
		return
	}
	anti := affinity.PodAntiAffinity
	terms := slices.DeleteFunc(anti.PreferredDuringSchedulingIgnoredDuringExecution, func(term corev1.WeightedPodAffinityTerm) bool {
		selector := term.PodAffinityTerm.LabelSelector
		ofAnyComponent := selector != nil && maps.Equal(selector.MatchLabels, map[string]string{kinds.PartOfLabel: "argocd"})
		return ofAnyComponent || c.selectedBy(selector) == p
	})
	anti.PreferredDuringSchedulingIgnoredDuringExecution = terms
	if len(terms)+len(anti.RequiredDuringSchedulingIgnoredDuringExecution) == 0 {
		affinity.PodAntiAffinity = nil
	}
	if *affinity == (corev1.Affinity{}) {
		p.pod.Spec.Affinity = nil
	}
}

// shareScheduling moves to the top of the spec what the components have in common.
func (c *converter) shareScheduling() {
	var blocks []*api.Pod
	for _, p := range c.parts {
		if p.common != nil {
			blocks = append(blocks, p.common)
		}
	}
	share(blocks, &c.spec.NodePlacement, func(p *api.Pod) **api.NodePlacement { return &p.NodePlacement })
	share(blocks, &c.spec.Affinity, func(p *api.Pod) **corev1.Affinity { return &p.Affinity })
	share(blocks, &c.spec.PriorityClassName, func(p *api.Pod) *string { return &p.PriorityClassName })
	share(blocks, &c.spec.ImagePullSecrets, func(p *api.Pod) *[]corev1.LocalObjectReference { return &p.ImagePullSecrets })
	share(blocks, &c.spec.TopologySpreadConstraints, func(p *api.Pod) *[]corev1.TopologySpreadConstraint {
		return &p.TopologySpreadConstraints
	})
	blocks = slices.DeleteFunc(blocks, func(p *api.Pod) bool { return p == &c.spec.HA.Pod }) // the Redis group's history starts anew
	share(blocks, &c.spec.RevisionHistoryLimit, func(p *api.Pod) **int32 { return &p.RevisionHistoryLimit })
}

// share moves a field to the top if all blocks set it, and most of them to one value. The others keep their own, which wins.
func share[T any](blocks []*api.Pod, top *T, field func(*api.Pod) *T) {
	if slices.ContainsFunc(blocks, func(p *api.Pod) bool { return reflect.ValueOf(*field(p)).IsZero() }) {
		return
	}
	for _, candidate := range blocks {
		value := *field(candidate)
		same := slices.DeleteFunc(slices.Clone(blocks), func(p *api.Pod) bool { return !reflect.DeepEqual(*field(p), value) })
		if 2*len(same) > len(blocks) {
			*top = value
			for _, p := range same {
				*field(p) = *new(T)
			}
			return
		}
	}
}
