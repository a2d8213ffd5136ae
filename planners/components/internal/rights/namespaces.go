package rights

import (
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/tenancy"
)

// InManagedNamespace gives the instance the rights to deploy to a namespace that has agreed, and answers the requests from there.
func InManagedNamespace(b *build.Builder, r tenancy.Relation) {
	for _, request := range r.Requests {
		tenancy.AnswerRequest(b, request)
	}
	if !r.Managed {
		return
	}
	if build.OnByDefault(b.Spec.Controller.Enabled) {
		Grant(b, ControllerIdentity(b), r.Name, ControllerRules())
	}
	if build.OnByDefault(b.Spec.Server.Enabled) {
		Grant(b, ServerIdentity(b), r.Name, ServerRules(b))
	}
	if len(b.KnownNames(kinds.ArgoCD, r.Name)) > 0 { // as upstream does
		GrantRedis(b, r.Name)
		if b.Spec.SSO != nil && build.SSOFault(b.Spec.SSO) == "" {
			Grant(b, NewIdentity(b, argocd.Dex), r.Name, DexRules())
		}
	}
}

// InSourceNamespace gives the instance the rights to read its own kinds of resource from a namespace.
func InSourceNamespace(b *build.Builder, r tenancy.Relation) {
	roleFor := func(name string, accounts ...string) Identity {
		id := NewIdentity(b, b.ArgoCD.Name)
		id.Name, id.subjects = name, subjects(b, accounts...)
		return id
	}
	const verbs = "create get list patch update watch delete"
	roleName := b.ArgoCD.Name + "_" + r.Name
	if r.Applications {
		rules := []rbacv1.PolicyRule{Rule("argoproj.io", "applications", verbs)}
		if r.ApplicationSets {
			rules = append(rules, Rule("argoproj.io", "applicationsets", verbs))
		}
		Grant(b, roleFor(roleName, AccountName(b, argocd.Server), AccountName(b, argocd.Controller)), r.Name, rules)
		roleName = b.GlobalName("image-updater") // upstream's name for the updater's Role is taken
	}
	if r.ApplicationSets {
		Grant(b, roleFor(b.GlobalName("applicationset"), ApplicationSetIdentity(b).Account), r.Name, ApplicationSetRules())
	}
	if notifies(b, r) {
		Grant(b, roleFor(b.GlobalName("notifications"), AccountName(b, argocd.Notifications)), r.Name, []rbacv1.PolicyRule{recordSent()})
	}
	if r.Notifications && r.Name != b.Namespace {
		b.Seed(kinds.NotificationsConfiguration,
			&build.Custom{ObjectMeta: b.MetaIn(r.Name, build.DefaultNotifications, nil), Spec: build.Fields{}})
	}
	exists := r.Namespace != nil && !r.Terminating()
	mayEnter := r.Managed || r.Name == b.Namespace || (b.ClusterScoped && exists)
	watched := slices.Contains(tenancy.UpdaterNamespaces(b.Spec), r.Name)
	if mayEnter && watched && b.RunsUpdater() {
		const label = kinds.NamespaceLabelPrefix + "image-updater-managed-namespace"
		id := roleFor(roleName, AccountName(b, build.UpdaterComponent))
		id.Labels[label], id.RoleLabels[label] = "true", "true"
		Grant(b, id, r.Name, updaterRules())
	}
}
