package network

import (
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components/internal/build"
)

// Protect limits what reaches the pods of a name, unless the instance has policies off.
func Protect(b *build.Builder, suffix, pods string, rules ...networkingv1.NetworkPolicyIngressRule) {
	if build.OnByDefault(b.Spec.NetworkPolicy.Enabled) {
		Policy(b, b.MetaWith(b.Name(suffix+"-network-policy"), b.Labels(b.ArgoCD.Name)), pods, rules...)
	}
}

// Policy desires a NetworkPolicy for the pods of a name, whatever spec.networkPolicy says.
func Policy(b *build.Builder, meta metav1.ObjectMeta, pods string, rules ...networkingv1.NetworkPolicyIngressRule) {
	b.Own(kinds.NetworkPolicy, &networkingv1.NetworkPolicy{ObjectMeta: meta, Spec: networkingv1.NetworkPolicySpec{
		PodSelector: metav1.LabelSelector{MatchLabels: build.ByName(pods)},
		PolicyTypes: []networkingv1.PolicyType{networkingv1.PolicyTypeIngress},
		Ingress:     rules,
	}})
}

// Allow lets traffic from some peers reach some ports. No peers means anyone, and no ports all.
func Allow(from []networkingv1.NetworkPolicyPeer, ports ...int32) networkingv1.NetworkPolicyIngressRule {
	rule := networkingv1.NetworkPolicyIngressRule{From: from}
	for _, number := range ports {
		rule.Ports = append(rule.Ports, networkingv1.NetworkPolicyPort{Port: new(intstr.FromInt32(number))})
	}
	return rule
}

// PodsNamed selects the pods of some workloads in the same namespace.
func PodsNamed(names ...string) (peers []networkingv1.NetworkPolicyPeer) {
	for _, name := range names {
		peers = append(peers, networkingv1.NetworkPolicyPeer{PodSelector: &metav1.LabelSelector{MatchLabels: build.ByName(name)}})
	}
	return peers
}

// AnyPod selects every pod in the cluster.
func AnyPod() []networkingv1.NetworkPolicyPeer {
	return []networkingv1.NetworkPolicyPeer{{NamespaceSelector: &metav1.LabelSelector{}}}
}
