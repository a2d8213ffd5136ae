package components

import (
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/argolog/argolog/internal/kinds"
)

func (b *builder) service(meta metav1.ObjectMeta, selector map[string]string, ports ...corev1.ServicePort) *corev1.Service {
	manifest := &corev1.Service{ObjectMeta: meta, Spec: corev1.ServiceSpec{Selector: selector, Ports: ports}}
	b.own(kinds.Service, manifest)
	return manifest
}

func (b *builder) serviceType(field string, kind corev1.ServiceType) corev1.ServiceType {
	switch kind {
	case "", corev1.ServiceTypeClusterIP, corev1.ServiceTypeNodePort, corev1.ServiceTypeLoadBalancer:
		return kind
	default:
		b.reject(field, "%q is not one of ClusterIP, NodePort, LoadBalancer", kind)
		return ""
	}
}

func port(name string, number int32) corev1.ServicePort {
	return forward(name, number, intstr.FromInt32(number))
}

func forward(name string, number int32, target intstr.IntOrString) corev1.ServicePort {
	return corev1.ServicePort{Name: name, Port: number, TargetPort: target}
}

// protect limits what reaches the pods of a name, unless the instance has policies off.
func (b *builder) protect(suffix, pods string, rules ...networkingv1.NetworkPolicyIngressRule) {
	if on(b.spec.NetworkPolicy.Enabled) {
		b.policy(b.metaWith(b.name(suffix+"-network-policy"), b.labels(b.cr.Name)), pods, rules...)
	}
}

func (b *builder) policy(meta metav1.ObjectMeta, pods string, rules ...networkingv1.NetworkPolicyIngressRule) {
	b.own(kinds.NetworkPolicy, &networkingv1.NetworkPolicy{ObjectMeta: meta, Spec: networkingv1.NetworkPolicySpec{
		PodSelector: metav1.LabelSelector{MatchLabels: byName(pods)},
		PolicyTypes: []networkingv1.PolicyType{networkingv1.PolicyTypeIngress},
		Ingress:     rules,
	}})
}

func allow(from []networkingv1.NetworkPolicyPeer, ports ...int32) networkingv1.NetworkPolicyIngressRule {
	rule := networkingv1.NetworkPolicyIngressRule{From: from}
	for _, number := range ports {
		rule.Ports = append(rule.Ports, networkingv1.NetworkPolicyPort{Port: new(intstr.FromInt32(number))})
	}
	return rule
}

func podsNamed(names ...string) (peers []networkingv1.NetworkPolicyPeer) {
	for _, name := range names {
		peers = append(peers, networkingv1.NetworkPolicyPeer{PodSelector: &metav1.LabelSelector{MatchLabels: byName(name)}})
	}
	return peers
}

func anyPod() []networkingv1.NetworkPolicyPeer {
	return []networkingv1.NetworkPolicyPeer{{NamespaceSelector: &metav1.LabelSelector{}}}
}
