// Package network builds Services and NetworkPolicies, and finds the
// certificates with which the components serve TLS to each other.
package network

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/argolog/argolog/internal/argocd/origin"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components/internal/build"
)

// Service desires a Service, and gives it for further changes.
func Service(b *build.Builder, meta metav1.ObjectMeta, selector map[string]string, ports ...corev1.ServicePort) *corev1.Service {
	manifest := &corev1.Service{ObjectMeta: meta, Spec: corev1.ServiceSpec{Selector: selector, Ports: ports}}
	b.Own(kinds.Service, manifest)
	b.Origins(manifest).Set(origin.Part{Key: "name"}, "metadata.name")
	return manifest
}

// ServiceType gives a user's type if it is valid, and otherwise the default.
func ServiceType(b *build.Builder, field string, kind corev1.ServiceType) corev1.ServiceType {
	switch kind {
	case "", corev1.ServiceTypeClusterIP, corev1.ServiceTypeNodePort, corev1.ServiceTypeLoadBalancer:
		return kind
	default:
		b.Reject(field, "%q is not one of ClusterIP, NodePort, LoadBalancer", kind)
		return ""
	}
}

// Port is a Service's port that leads to the same number in the pod.
func Port(name string, number int32) corev1.ServicePort {
	return ForwardPort(name, number, intstr.FromInt32(number))
}

// ForwardPort is a Service's port that leads to another one in the pod.
func ForwardPort(name string, number int32, target intstr.IntOrString) corev1.ServicePort {
	return corev1.ServicePort{Name: name, Port: number, TargetPort: target}
}
