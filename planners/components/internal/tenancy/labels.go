package tenancy

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

// The labels with which an instance claims a source namespace. Their value is the instance's namespace.
const (
	applicationsLabel    = kinds.NamespaceLabelPrefix + "managed-by-cluster-argocd"
	applicationSetsLabel = kinds.NamespaceLabelPrefix + "applicationset-managed-by-cluster-argocd"
	notificationsLabel   = kinds.NamespaceLabelPrefix + "notifications-managed-by-cluster-argocd"
)

// ClaimLabels makes the instance's claims on a namespace, and withdraws those that have lapsed.
func ClaimLabels(b *build.Builder, v Relation) {
	if v.Namespace == nil {
		return
	}
	labels, rules := map[string]string{}, record.Rules{Mode: record.Keys, Existing: true}
	claim := func(label string, wanted bool) {
		switch holder := v.label(label); {
		case wanted && (holder == "" || holder == b.Namespace):
			labels[label] = b.Namespace
		case holder == b.Namespace:
			rules.Remove = append(rules.Remove, label)
		}
	}
	claim(applicationsLabel, v.Applications)
	claim(applicationSetsLabel, v.ApplicationSets)
	claim(notificationsLabel, v.Notifications)
	leaving := b.ArgoCD != nil && !b.Active() && strings.EqualFold(b.Settings.Env[build.RemoveLabelVariable], "true")
	if leaving || (b.ArgoCD != nil && v.Terminating()) {
		claim(kinds.ManagedByLabel, false)
	}
	if len(labels)+len(rules.Remove) > 0 {
		b.Add(kinds.Namespace, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: v.Name, Labels: labels}}, rules)
	}
}
