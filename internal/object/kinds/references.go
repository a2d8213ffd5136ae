package kinds

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/store/record"
)

// NamesInstance reports whether the value of a Namespace's label is the namespace of an instance.
func NamesInstance(label string) bool {
	return label == ManagedByLabel || strings.HasSuffix(label, "managed-by-cluster-argocd")
}

// RoleOf gives the role that a binding in a namespace refers to.
func RoleOf(role rbacv1.RoleRef, namespace string) record.Ref {
	if role.Kind != Role {
		namespace = ""
	}
	return record.Ref{Kind: role.Kind, Namespace: namespace, Name: role.Name}
}

// AffinitySelectors gives the selectors by which an affinity keeps pods together or apart. Any may be nil.
func AffinitySelectors(affinity *corev1.Affinity) (all []*metav1.LabelSelector) {
	if affinity == nil {
		return nil
	}
	for _, rules := range []*corev1.PodAffinity{affinity.PodAffinity, (*corev1.PodAffinity)(affinity.PodAntiAffinity)} {
		if rules == nil {
			continue
		}
		for _, term := range rules.RequiredDuringSchedulingIgnoredDuringExecution {
			all = append(all, term.LabelSelector)
		}
		for _, weighted := range rules.PreferredDuringSchedulingIgnoredDuringExecution {
			all = append(all, weighted.PodAffinityTerm.LabelSelector)
		}
	}
	return all
}
