package adopt

import (
	"maps"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components/internal/build"
)

// selectors holds the selectors that are kept, by the name label that argolog would have selected by.
type selectors map[string]map[string]string

// keep notes a live workload's selector if it differs, and gives the desired pods its labels.
func (s selectors) keep(o *build.Object, live metav1.Object) {
	want, has := kinds.SelectorOf(o.Manifest), kinds.SelectorOf(live)
	if has == nil || len(has.MatchExpressions) > 0 || maps.Equal(has.MatchLabels, want.MatchLabels) {
		return
	}
	s[want.MatchLabels[kinds.NameLabel]] = has.MatchLabels
	pod := kinds.PodOf(o.Manifest)
	pod.Labels = build.Merged(pod.Labels, has.MatchLabels)
}

// translate gives the labels that select the same pods now.
func (s selectors) translate(labels map[string]string) map[string]string {
	kept := s[labels[kinds.NameLabel]]
	if kept == nil {
		return labels
	}
	rest := maps.Clone(labels)
	delete(rest, kinds.NameLabel)
	return build.Merged(rest, kept)
}

// follow makes an object select pods by the kept selectors. It changes a copy, as a manifest may share parts with the spec.
func (s selectors) follow(o *build.Object) {
	if original, ok := o.Manifest.(kinds.Object); ok && kinds.Get(o.Kind).Typed() && !kinds.Get(o.Kind).Bulky {
		o.Manifest, _ = original.DeepCopyObject().(kinds.Object)
	}
	var all []*metav1.LabelSelector
	switch manifest := o.Manifest.(type) {
	case *corev1.Service:
		manifest.Spec.Selector = s.translate(manifest.Spec.Selector)
	case *policyv1.PodDisruptionBudget:
		all = append(all, manifest.Spec.Selector)
	case *networkingv1.NetworkPolicy:
		all = append(all, &manifest.Spec.PodSelector)
		for _, rule := range manifest.Spec.Ingress {
			for _, peer := range rule.From {
				all = append(all, peer.PodSelector)
			}
		}
	case *appsv1.Deployment, *appsv1.StatefulSet:
		pod := &kinds.PodOf(manifest).Spec
		all = append(kinds.AffinitySelectors(pod.Affinity), kinds.SelectorOf(manifest))
		for _, constraint := range pod.TopologySpreadConstraints {
			all = append(all, constraint.LabelSelector)
		}
	}
	for _, selector := range all {
		if selector != nil {
			selector.MatchLabels = s.translate(selector.MatchLabels)
		}
	}
}
