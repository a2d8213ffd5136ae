package rights

import (
	"cmp"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/origin"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

// chosenAccount gives the serviceAccountName in a component's block of the spec.
func chosenAccount(b *build.Builder, component string) string {
	spec := b.Spec
	switch {
	case component == argocd.ApplicationSet && spec.ApplicationSet != nil:
		return spec.ApplicationSet.ServiceAccountName
	case component == argocd.Dex && spec.SSO != nil && spec.SSO.Dex != nil:
		return spec.SSO.Dex.ServiceAccountName
	}
	return map[string]string{
		argocd.Controller:      spec.Controller.ServiceAccountName,
		argocd.Server:          spec.Server.ServiceAccountName,
		argocd.RepoServer:      spec.Repo.ServiceAccountName,
		argocd.Notifications:   spec.Notifications.ServiceAccountName,
		argocd.CommitServer:    spec.CommitServer.ServiceAccountName,
		build.UpdaterComponent: spec.ImageUpdater.ServiceAccountName,
		"argocd-redis":         spec.Redis.ServiceAccountName,
		"argocd-redis-ha":      spec.HA.ServiceAccountName,
		"agent":                spec.ArgoCDAgent.Agent.ServiceAccountName,
		"principal":            spec.ArgoCDAgent.Principal.ServiceAccountName,
	}[component]
}

// named gives the identity with a name for its roles, which is also its account's unless the spec chooses one.
func (id Identity) named(b *build.Builder, component, name string) Identity {
	id.Name, id.chosen = name, chosenAccount(b, component)
	id.Account = cmp.Or(build.IfSet(id.chosen, build.ValidName(id.chosen)), name)
	id.subjects = subjects(b, id.Account)
	return id
}

// AccountName gives the name of a component's ServiceAccount.
func AccountName(b *build.Builder, component string) string { return NewIdentity(b, component).Account }

// Account desires the ServiceAccount, with the value of field.serviceAccountAnnotations.
func Account(b *build.Builder, id Identity, field string, annotations map[string]string) {
	AddAccount(b, AccountManifest(b, id, field, annotations), field, record.Rules{Mode: record.Own})
}

// AccountManifest builds the ServiceAccount without desiring it, for a component that adds to it.
func AccountManifest(b *build.Builder, id Identity, field string, annotations map[string]string) *corev1.ServiceAccount {
	manifest := &corev1.ServiceAccount{ObjectMeta: b.MetaWith(id.Account, id.Labels)}
	switch id.chosen {
	case "":
	case id.Account:
		// It has no owner, so it outlives the instance. The label is the one that has it watched.
		manifest.ObjectMeta = metav1.ObjectMeta{Name: id.Account, Namespace: b.Namespace, Labels: map[string]string{kinds.PartOfLabel: "argocd"}}
	default:
		b.Reject(field+".serviceAccountName", "%q is not a valid name", id.chosen)
	}
	field += ".serviceAccountAnnotations"
	if len(annotations) > 0 && b.OverridesAllowed(field) {
		manifest.Annotations = b.WithAnnotations(nil, field, annotations)
	}
	return manifest
}

// AddAccount desires an account under the rules. Of one that the spec names, it desires only the label and the annotations.
func AddAccount(b *build.Builder, manifest *corev1.ServiceAccount, field string, rules record.Rules) {
	if len(manifest.OwnerReferences) == 0 {
		rules = record.Rules{Mode: record.Keys, Adopt: true}
	}
	b.Add(kinds.ServiceAccount, manifest, rules)
	b.Origins(manifest).Set(origin.Part{Key: "annotations"}, field+".serviceAccountAnnotations")
}

// ShareAccounts leaves an account that several components name to the first of them, with the annotations of all.
func ShareAccounts(done []*build.Builder) {
	first := map[string]metav1.Object{}
	for _, b := range done {
		b.Component.Objects = slices.DeleteFunc(b.Component.Objects, func(o build.Object) bool {
			if o.Kind != kinds.ServiceAccount {
				return false
			}
			kept := first[o.Manifest.GetName()]
			if kept == nil {
				first[o.Manifest.GetName()] = o.Manifest
				return false
			}
			if annotations := maps.Clone(o.Manifest.GetAnnotations()); len(annotations) > 0 {
				maps.Copy(annotations, kept.GetAnnotations())
				kept.SetAnnotations(annotations)
			}
			return true
		})
	}
}
