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

// GrantRedis includes the HA pair whatever the spec says, as upstream does.
func GrantRedis(b *build.Builder, namespace string) {
	rules := []rbacv1.PolicyRule{Rule("", "endpoints", "get"), Rule("", "secrets", "get list watch")}
	if b.Known(b.Platform.Err) && b.Platform.OpenShift {
		constraint := "restricted-v2"
		if b.Platform.NoSeccomp {
			constraint = "restricted"
		}
		rules = append(rules, Rule("security.openshift.io", "securitycontextconstraints", "use", constraint))
	}
	Grant(b, NewIdentity(b, "argocd-redis-ha"), namespace, rules)
	if build.OnByDefault(b.Spec.Redis.Enabled) {
		Grant(b, NewIdentity(b, "argocd-redis"), namespace, rules[1:])
	}
}

// ServerIdentity is the identity of the server.
func ServerIdentity(b *build.Builder) Identity {
	id := NewIdentity(b, argocd.Server)
	id.replacement = b.Settings.Env[build.ServerRoleVariable]
	return id
}

// serverFinalizerRules let the server make objects whose owner must not be deleted before them, in the versions that do.
func serverFinalizerRules(b *build.Builder) []rbacv1.PolicyRule {
	if !pods.Process(b, argocd.Server).Needs("update", "*/finalizers") {
		return nil
	}
	return []rbacv1.PolicyRule{Rule("*", "*/finalizers", "update")}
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
	rules = append(rules, serverFinalizerRules(b)...)
	if b.Spec.WebTerminalEnabled {
		rules = append(rules, Rule("", "pods/exec", "create"))
	}
	return rules
}
