package tenancy

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

// The labels with which an instance claims a source namespace. Their value is the instance's namespace.
const (
	applicationsLabel    = kinds.SourceOfLabel
	applicationSetsLabel = kinds.NamespaceLabelPrefix + "applicationset-managed-by-cluster-argocd"
	notificationsLabel   = kinds.NamespaceLabelPrefix + "notifications-managed-by-cluster-argocd"
)

// ClaimLabels labels a namespace as a source of the instance, and removes the labels that no longer hold.
func ClaimLabels(b *build.Builder, r Relation) {
	if r.Namespace == nil {
		return
	}
	labels, rules := map[string]string{}, record.Rules{Mode: record.Keys, Existing: true}
	claim := func(label string, wanted bool) {
		holder := r.label(label)
		available := holder == "" || holder == b.Namespace
		switch {
		case wanted && available:
			labels[label] = b.Namespace
		case holder == b.Namespace:
			rules.Remove = append(rules.Remove, label)
		}
	}
	claim(applicationsLabel, r.Applications)
	claim(applicationSetsLabel, r.ApplicationSets)
	claim(notificationsLabel, r.Notifications)
	instanceIsDeleted := b.ArgoCD != nil && !b.Active()
	removeOnDeletion := strings.EqualFold(b.Settings.Env[build.RemoveLabelVariable], "true")
	namespaceIsDeleted := b.ArgoCD != nil && r.Terminating()
	if (instanceIsDeleted && removeOnDeletion) || namespaceIsDeleted {
		claim(kinds.ManagedByLabel, false)
	}
	if len(labels)+len(rules.Remove) > 0 {
		b.Add(kinds.Namespace, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: r.Name, Labels: labels}}, rules)
	}
}
