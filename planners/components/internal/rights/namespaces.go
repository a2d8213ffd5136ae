package rights

import (
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/tenancy"
)

// InManagedNamespace gives the instance the rights to deploy to a namespace that has agreed, and answers the requests from there.
func InManagedNamespace(b *build.Builder, v tenancy.Relation) {
	for _, request := range v.Requests {
		tenancy.AnswerRequest(b, request)
	}
	if !v.Managed {
		return
	}
	if build.OnByDefault(b.Spec.Controller.Enabled) {
		Grant(b, ControllerIdentity(b), v.Name, ControllerRules())
	}
	if build.OnByDefault(b.Spec.Server.Enabled) {
		Grant(b, ServerIdentity(b), v.Name, ServerRules(b))
	}
	if instances, _ := b.Cluster.List(kinds.ArgoCD, v.Name); len(instances) > 0 { // as upstream does
		if GrantRedis(b, v.Name); b.Spec.SSO != nil && build.SSOFault(b.Spec.SSO) == "" {
			Grant(b, NewIdentity(b, argocd.Dex), v.Name, DexRules())
		}
	}
}

// InSourceNamespace gives the instance the rights to read its own kinds of resource from a namespace.
func InSourceNamespace(b *build.Builder, v tenancy.Relation) {
	guest := func(name string, accounts ...string) Identity {
		id := NewIdentity(b, b.ArgoCD.Name)
		id.Name, id.subjects = name, subjects(b, accounts...)
		return id
	}
	const verbs = "create get list patch update watch delete"
	pair := b.ArgoCD.Name + "_" + v.Name
	if v.Applications {
		rules := []rbacv1.PolicyRule{Rule("argoproj.io", "applications", verbs)}
		if v.ApplicationSets {
			rules = append(rules, Rule("argoproj.io", "applicationsets", verbs))
		}
		Grant(b, guest(pair, b.Name(argocd.Server), b.Name(argocd.Controller)), v.Name, rules)
		pair = b.GlobalName("image-updater") // upstream's name for the updater's pair is taken
	}
	if v.ApplicationSets {
		Grant(b, guest(b.GlobalName("applicationset"), ApplicationSetIdentity(b).Name), v.Name, ApplicationSetRules())
	}
	if v.Notifications {
		Grant(b, guest(b.GlobalName("notifications"), b.Name(argocd.Notifications)), v.Name, NotificationsRules())
		if v.Name != b.Namespace {
			b.Seed(kinds.NotificationsConfiguration, &build.Custom{ObjectMeta: b.MetaIn(v.Name, build.DefaultNotifications, nil), Spec: build.Fields{}})
		}
	}
	open := v.Managed || v.Name == b.Namespace || (b.ClusterScoped && v.Namespace != nil && !v.Terminating())
	if open && slices.Contains(tenancy.UpdaterNamespaces(b.Spec), v.Name) && b.RunsUpdater() {
		const label = kinds.NamespaceLabelPrefix + "image-updater-managed-namespace"
		id := guest(pair, b.Name(build.UpdaterComponent))
		id.Labels[label], id.RoleLabels[label] = "true", "true"
		Grant(b, id, v.Name, updaterRules())
	}
}
