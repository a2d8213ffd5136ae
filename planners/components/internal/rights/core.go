package rights

import (
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/pods"
)

// ControllerIdentity is the identity of the application controller.
func ControllerIdentity(b *build.Builder) Identity {
	id := NewIdentity(b, argocd.Controller)
	id.replacement = b.Settings.Env[build.ControllerRoleVariable]
	return id
}

// ControllerRules let it deploy anything, wherever it is granted them.
func ControllerRules() []rbacv1.PolicyRule {
	return []rbacv1.PolicyRule{Rule("*", "*", "*"), Rule("", "serviceaccounts", "impersonate")}
}

// DexRules let Dex read its configuration and the Secrets that it refers to.
func DexRules() []rbacv1.PolicyRule {
	return []rbacv1.PolicyRule{Rule("", "secrets configmaps", "get list watch")}
}

// GrantRedis gives no right to the API, which Redis never calls. The Roles exist whatever the spec says, as upstream's do.
func GrantRedis(b *build.Builder, namespace string) {
	var rules []rbacv1.PolicyRule
	if b.Known(b.Platform.Err) && b.Platform.OpenShift {
		constraint := "restricted-v2"
		if b.Platform.NoSeccomp {
			constraint = "restricted"
		}
		rules = append(rules, Rule("security.openshift.io", "securitycontextconstraints", "use", constraint))
	}
	Grant(b, NewIdentity(b, "argocd-redis-ha"), namespace, rules)
	if build.OnByDefault(b.Spec.Redis.Enabled) {
		Grant(b, NewIdentity(b, "argocd-redis"), namespace, rules)
	}
}

// ServerIdentity is the identity of the server.
func ServerIdentity(b *build.Builder) Identity {
	id := NewIdentity(b, argocd.Server)
	id.replacement = b.Settings.Env[build.ServerRoleVariable]
	return id
}

// serverOptionalRules are those that only some versions or settings need.
func serverOptionalRules(b *build.Builder) (rules []rbacv1.PolicyRule) {
	if pods.Process(b, argocd.Server).Needs("update", "*/finalizers") { // for objects whose owner must not be deleted before them
		rules = append(rules, Rule("*", "*/finalizers", "update"))
	}
	if b.Terminal() == "true" {
		rules = append(rules, Rule("", "pods/exec", "create"))
	}
	return rules
}

// ServerRules are its rights in the instance's namespace, and in each managed one.
func ServerRules(b *build.Builder) []rbacv1.PolicyRule {
	rules := []rbacv1.PolicyRule{
		Rule("*", "*", "get patch delete"),
		Rule("", "secrets configmaps", "create get list watch update patch delete"),
		Rule("argoproj.io", "applications applicationsets appprojects", "create get list watch update delete patch"),
		Rule("", "events", "create list"),
		Rule("batch", "jobs cronjobs cronjobs/finalizers", "create update"),
	}
	return append(rules, serverOptionalRules(b)...)
}
