package rights

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/pods"
	"github.com/argolog/argolog/planners/components/internal/tenancy"
)

// AgentIdentity is the identity of the "agent" or the "principal".
func AgentIdentity(b *build.Builder, role, roleVariable string) Identity {
	labels := b.AgentLabels(role)
	id := Identity{globalName: b.GlobalName("agent-" + role), Labels: labels, RoleLabels: labels, replacement: b.Settings.Env[roleVariable]}
	return id.named(b, role, b.AgentName(role))
}

// AgentRules are the rights that the agent and the principal have in the instance's namespace.
func AgentRules() []rbacv1.PolicyRule {
	return []rbacv1.PolicyRule{Rule("", "secrets configmaps", "create get list watch update patch delete"), Rule("", "events", "create list")}
}

// AgentResourceRule gives full rights on some of Argo CD's resources.
func AgentResourceRule(resources string) rbacv1.PolicyRule {
	return Rule("argoproj.io", resources, "create get list watch update delete patch")
}

// GrantAgentClusterWide gives rights in the whole cluster, if the instance may and wants to.
func GrantAgentClusterWide(b *build.Builder, id Identity, rules []rbacv1.PolicyRule) {
	if b.ClusterScoped && !b.Spec.DefaultClusterScopedRoleDisabled {
		GrantClusterWide(b, id, rules)
	}
}

// ApplicationSetIdentity is the identity of the ApplicationSet controller.
func ApplicationSetIdentity(b *build.Builder) Identity {
	return NewIdentity(b, argocd.ApplicationSet).named(b, argocd.ApplicationSet, b.Name("applicationset-controller"))
}

// ApplicationSetRules are its rights in the instance's namespace, and in each source namespace.
func ApplicationSetRules() []rbacv1.PolicyRule {
	return []rbacv1.PolicyRule{
		Rule("argoproj.io", "applications applicationsets applicationsets/finalizers", "create delete get list patch update watch"),
		Rule("argoproj.io", "applicationsets/status", "get patch update"),
		Rule("argoproj.io", "appprojects", "get list watch"),
		Rule("", "events", "create get list patch watch"),
		Rule("", "configmaps", "create update delete get list patch watch"),
		Rule("", "secrets", "get list watch"),
		Rule("apps extensions", "deployments", "get list watch"),
		Rule("coordination.k8s.io", "leases", "create delete get list patch update watch"),
	}
}

// ApplicationSetClusterRules are its rights with cluster scope.
func ApplicationSetClusterRules() []rbacv1.PolicyRule {
	return []rbacv1.PolicyRule{
		Rule("argoproj.io", "applications applicationsets applicationsets/finalizers", "create delete get list patch update watch"),
		Rule("argoproj.io", "appprojects", "get list watch"),
		Rule("argoproj.io", "applicationsets/status", "get patch update"),
		Rule("", "events", "create get list patch watch"),
		Rule("", "secrets configmaps", "get list watch"),
		Rule("coordination.k8s.io", "leases", "create"),
		Rule("coordination.k8s.io", "leases", "get update create", "58ac56fa.applicationsets.argoproj.io"),
	}
}

// GrantUpdater grants what the updater's scope needs, and gives its variables without the namespaces that it may not enter.
func GrantUpdater(b *build.Builder, id Identity) []corev1.EnvVar {
	env, rules := b.Spec.ImageUpdater.Env, []rbacv1.PolicyRule{
		Rule("", "configmaps secrets", "get list watch"),
		Rule("", "configmaps", "get", build.UpdaterConfig),
		Rule("", "configmaps", "get", build.UpdaterSSHConfig),
		Rule("", "secrets", "get", build.UpdaterSecret),
		Rule("coordination.k8s.io", "leases", "create delete get list patch update watch"),
		Rule("", "events", "create patch"),
	}
	everywhere, named := tenancy.WatchedByUpdater(b.Spec) == "*", tenancy.UpdaterNamespaces(b.Spec)
	if b.Copy {
		everywhere, named = false, nil
	}
	allowed := slices.DeleteFunc(slices.Clone(named), func(name string) bool {
		refused := !b.ClusterScoped && name != b.Namespace && !tenancy.RelationTo(b, name).Managed
		if refused {
			b.Reject(build.UpdaterField+".env", "%s names namespace %q, which this instance does not manage", tenancy.UpdaterScope, name)
		}
		return refused
	})
	if len(allowed) < len(named) {
		env = append(slices.Clip(env), pods.Variable(tenancy.UpdaterScope, strings.Join(allowed, ",")))
	}
	switch {
	case everywhere && b.ClusterScoped:
		GrantClusterWide(b, id, updaterRules())
	case everywhere:
		b.Block(build.UpdaterField+".env", `%s="*" can only be configured in cluster scope`, tenancy.UpdaterScope)
	case len(allowed) == 0:
		rules = append(rules, updaterRules()...)
	}
	id.subjects = []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Name: id.Account}} // upstream leaves the namespace to default
	Grant(b, id, b.Namespace, rules)
	return env
}

// updaterRules are the rights in each namespace that the updater watches.
func updaterRules() []rbacv1.PolicyRule {
	const group = "argocd-image-updater.argoproj.io"
	return []rbacv1.PolicyRule{
		Rule("", "events", "create patch"),
		Rule(group, "imageupdaters", "create delete get list patch update watch"),
		Rule(group, "imageupdaters/finalizers", "update"),
		Rule(group, "imageupdaters/status", "get patch update"),
		Rule("argoproj.io", "applications", "get list patch update watch"),
	}
}
