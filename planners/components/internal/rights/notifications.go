package rights

import (
	"cmp"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/pods"
	"github.com/argolog/argolog/planners/components/internal/tenancy"
)

// notificationsProcess tells how the notifications controller is started. With the namespaces of spec.notifications.sourceNamespaces,
// it counts those that do not exist yet too.
func notificationsProcess(b *build.Builder) argocd.Invocation {
	spec := &b.Spec.Notifications
	args := spec.ExtraCommandArgs
	if len(spec.SourceNamespaces) > 0 {
		args = slices.Concat([]string{selfServiceFlag, namespacesFlag, strings.Join(spec.SourceNamespaces, ",")}, args)
	}
	return pods.Invocation(b, argocd.Notifications, args, spec.Env)
}

const (
	selfServiceFlag = "--self-service-notification-enabled"
	namespacesFlag  = "--application-namespaces"
)

// mayBeSet reports whether a flag's value may come from an object that argolog does not read.
func mayBeSet(b *build.Builder, process argocd.Invocation, flag string) bool {
	_, known := process.Value(flag)
	return !known && (process.Variable(process.Process.Flags[flag].Variable) != nil || len(b.Spec.Notifications.EnvFrom) > 0)
}

// notifiedNamespaces gives the patterns for the other namespaces whose Applications the controller reports on.
func notifiedNamespaces(b *build.Builder) []string {
	process := notificationsProcess(b)
	if mayBeSet(b, process, namespacesFlag) {
		return b.Spec.SourceNamespaces
	}
	return process.List(namespacesFlag)
}

// recordSent lets the controller note on an Application what it has sent. Without that, it sends everything again and again.
func recordSent() rbacv1.PolicyRule { return Rule("argoproj.io", "applications", "get patch") }

// GrantNotifications gives the notifications controller its rights in the instance's namespace and in the cluster's scope.
func GrantNotifications(b *build.Builder, id Identity) {
	Grant(b, id, b.Namespace, []rbacv1.PolicyRule{
		Rule("argoproj.io", "applications", "get list patch watch"),
		Rule("argoproj.io", "appprojects", "get list watch"),
		Rule("", "configmaps secrets", "list watch"), // templates can ask for a commit, which takes the repositories' Secrets
		Rule("", "configmaps", "get", argocd.NotificationsConfigMap),
		Rule("", "secrets", "get", argocd.NotificationsSecret),
	})
	if !b.ClusterScoped {
		return
	}
	var rules []rbacv1.PolicyRule
	process, namespaces := notificationsProcess(b), notifiedNamespaces(b)
	if len(namespaces) > 0 {
		rules = append(rules, Rule("argoproj.io", "applications", "list watch"))
	}
	// Only source namespaces get a Role.
	isSource := tenancy.Matcher(b.Spec.SourceNamespaces)
	elsewhere := func(text string) bool {
		covered := slices.Contains(b.Spec.SourceNamespaces, text) || (build.ValidName(text) && isSource(text))
		return !covered && text != b.Namespace && !slices.Contains(b.Spec.Notifications.SourceNamespaces, text)
	}
	if slices.ContainsFunc(namespaces, elsewhere) {
		rules = append(rules, recordSent())
	}
	if process.Enabled(selfServiceFlag) || mayBeSet(b, process, selfServiceFlag) { // it watches both by name, in all namespaces
		configMap, _ := process.Value("--config-map-name")
		secret, _ := process.Value("--secret-name")
		rules = append(rules,
			Rule("", "configmaps", "list watch", cmp.Or(configMap, argocd.NotificationsConfigMap)),
			Rule("", "secrets", "list watch", cmp.Or(secret, argocd.NotificationsSecret)))
	}
	if len(rules) > 0 {
		GrantClusterWide(b, id, rules)
	}
}

// notifies reports whether the controller reports on the Applications of a namespace in which the instance may have a Role.
func notifies(b *build.Builder, r tenancy.Relation) bool {
	related := r.Applications || r.Notifications || (r.Managed && b.ClusterScoped)
	return related && b.Spec.Notifications.Enabled && tenancy.Matcher(notifiedNamespaces(b))(r.Name)
}
