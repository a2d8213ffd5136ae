package rights

import (
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/planners/components/internal/build"
)

func ControllerIdentity(b *build.Builder) Identity {
	id := NewIdentity(b, argocd.Controller)
	id.replacement = b.Settings.Env[build.ControllerRoleVariable]
	return id
}

func ControllerRules() []rbacv1.PolicyRule {
	return []rbacv1.PolicyRule{Rule("*", "*", "*"), Rule("", "serviceaccounts", "impersonate")}
}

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

func ServerIdentity(b *build.Builder) Identity {
	id := NewIdentity(b, argocd.Server)
	id.replacement = b.Settings.Env[build.ServerRoleVariable]
	return id
}

func ServerRules(b *build.Builder) []rbacv1.PolicyRule {
	rules := []rbacv1.PolicyRule{
		Rule("*", "*", "get patch delete"),
		Rule("", "secrets configmaps", "create get list watch update patch delete"),
		Rule("argoproj.io", "applications applicationsets appprojects", "create get list watch update delete patch"),
		Rule("", "events", "create list"),
		Rule("batch", "jobs cronjobs cronjobs/finalizers", "create update"),
	}
	if b.Spec.WebTerminalEnabled {
		rules = append(rules, Rule("", "pods/exec", "create"))
	}
	return rules
}
