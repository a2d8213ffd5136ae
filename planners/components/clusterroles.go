package components

import (
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/kinds"
)

const (
	aggregateToController = "argocd/aggregate-to-controller"
	aggregateToAdmin      = "argocd/aggregate-to-admin"
)

// clusterRoles are the cluster-wide rights of the controller and the server.
func clusterRoles(b *builder) {
	aggregated, disabled := b.spec.AggregatedClusterRoles, b.spec.DefaultClusterScopedRoleDisabled
	switch {
	case !b.wide:
		b.needsClusterScope(explicit("spec.aggregatedClusterRoles", aggregated))
		b.needsClusterScope(explicit("spec.defaultClusterScopedRoleDisabled", disabled))
		return
	case disabled:
		if aggregated {
			b.block("spec.aggregatedClusterRoles", "custom Cluster Roles and Aggregated Cluster Roles can not be used together")
		}
		return
	case aggregated:
		b.aggregate(b.controllerIdentity())
	default:
		b.grantWide(b.controllerIdentity(), controllerRules())
	}
	b.grantWide(b.serverIdentity(), []rbacv1.PolicyRule{
		rule("*", "*", "get delete patch"),
		rule("argoproj.io", "applications applicationsets", "list watch"),
		rule("", "events", "list"),
		rule("batch", "jobs cronjobs cronjobs/finalizers", "create update"),
	})
}

// needsClusterScope warns about a field, if one is given, on an instance that has no cluster scope.
func (b *builder) needsClusterScope(field string) {
	if field != "" {
		b.warn(field, "has no effect, because namespace %s is not in the operator's %s", b.Namespace, clusterNamespacesVariable)
	}
}

// aggregate lets the controller read everything, and write what admins add.
func (b *builder) aggregate(id identity) {
	collect := func(label string) *rbacv1.AggregationRule {
		return &rbacv1.AggregationRule{ClusterRoleSelectors: []metav1.LabelSelector{
			{MatchLabels: map[string]string{label: "true", kinds.InstanceLabel: id.labels[kinds.InstanceLabel]}},
		}}
	}
	all := b.grantWide(id, nil)
	all.AggregationRule, all.Annotations[rbacv1.AutoUpdateAnnotationKey] = collect(aggregateToController), "true"

	view := b.clusterRole(id, id.wideName+"-view", []rbacv1.PolicyRule{
		rule("*", "*", "get list watch"),
		{NonResourceURLs: []string{"*"}, Verbs: []string{"get", "list"}},
	})
	view.Labels[aggregateToController] = "true"

	admin := b.clusterRole(id, id.wideName+"-admin", nil)
	admin.AggregationRule, admin.Labels[aggregateToController] = collect(aggregateToAdmin), "true"
}
