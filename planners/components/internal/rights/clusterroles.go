package rights

import (
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components/internal/build"
)

const (
	aggregateToController = "argocd/aggregate-to-controller"
	aggregateToAdmin      = "argocd/aggregate-to-admin"
)

// ClusterRoles are the cluster-wide rights of the controller and the server.
func ClusterRoles(b *build.Builder) {
	aggregated, disabled := b.Spec.AggregatedClusterRoles, b.Spec.DefaultClusterScopedRoleDisabled
	switch {
	case !b.ClusterScoped:
		b.WarnNeedsClusterScope(build.IfSet("spec.aggregatedClusterRoles", aggregated))
		b.WarnNeedsClusterScope(build.IfSet("spec.defaultClusterScopedRoleDisabled", disabled))
		return
	case disabled:
		if aggregated {
			b.Block("spec.aggregatedClusterRoles", "custom Cluster Roles and Aggregated Cluster Roles can not be used together")
		}
		return
	case aggregated:
		aggregate(b, ControllerIdentity(b))
	default:
		GrantClusterWide(b, ControllerIdentity(b), ControllerRules())
	}
	GrantClusterWide(b, ServerIdentity(b), append([]rbacv1.PolicyRule{
		Rule("*", "*", "get delete patch"),
		Rule("argoproj.io", "applications applicationsets", "list watch"),
		Rule("", "events", "list"),
		Rule("batch", "jobs cronjobs cronjobs/finalizers", "create update"),
	}, serverOptionalRules(b)...))
}

// aggregate lets the controller read everything, and write what admins add.
func aggregate(b *build.Builder, id Identity) {
	collect := func(label string) *rbacv1.AggregationRule {
		return &rbacv1.AggregationRule{ClusterRoleSelectors: []metav1.LabelSelector{
			{MatchLabels: map[string]string{label: "true", kinds.InstanceLabel: id.Labels[kinds.InstanceLabel]}},
		}}
	}
	all := GrantClusterWide(b, id, nil)
	all.AggregationRule, all.Annotations[rbacv1.AutoUpdateAnnotationKey] = collect(aggregateToController), "true"

	view := clusterRole(b, id, id.globalName+"-view", []rbacv1.PolicyRule{
		Rule("*", "*", "get list watch"),
		{NonResourceURLs: []string{"*"}, Verbs: []string{"get", "list"}},
	})
	view.Labels[aggregateToController] = "true"

	admin := clusterRole(b, id, id.globalName+"-admin", nil)
	admin.AggregationRule, admin.Labels[aggregateToController] = collect(aggregateToAdmin), "true"
}
