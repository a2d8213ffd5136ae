package preview

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/store/record"
)

// Doubt is a part of a change that cannot be shown, because it depends on what was not supplied.
type Doubt struct {
	// Gate is the kind of change that it may be: restart or grant.
	Gate    string `json:"gate"`
	Message string `json:"message"`
}

// unknowns gives, for each running instance, all that depends on what was not supplied.
// What is there before a change is no doubt about that change.
func (b *Baseline) unknowns() map[string][]Doubt {
	all := map[string][]Doubt{}
	for _, unit := range b.cluster.State().Units() {
		if unit.Target == "" && b.cluster.State().Running(unit.Namespace) {
			all[unit.Namespace] = b.unknownsIn(unit.Namespace)
		}
	}
	return all
}

// doubts gives the unknowns that a change has added. A new instance has none, as all of it counts as a change anyway.
func (b *Baseline) doubts(before map[string][]Doubt, namespace string) []Doubt {
	old, existed := before[namespace]
	if !existed {
		return nil
	}
	return slices.DeleteFunc(b.unknownsIn(namespace), func(doubt Doubt) bool { return slices.Contains(old, doubt) })
}

func (b *Baseline) unknownsIn(namespace string) (doubts []Doubt) {
	state := b.cluster.State()
	for _, ref := range b.cluster.Assumed() {
		if ref.Namespace == namespace && !b.readByArgoCD(ref) {
			doubts = append(doubts, Doubt{"restart", words.Object(ref) + " is now used: what is copied from it may change, and pods may restart"})
		}
	}
	if !b.offline {
		return doubts
	}
	for _, ref := range state.Refs(namespace) {
		if ref.Kind == kinds.ArgoCD {
			doubts = append(doubts, b.unknownNamespaces(namespace, state.ArgoCD(ref).Spec)...)
		}
	}
	return doubts
}

// readByArgoCD reports whether argocd-cm refers to a Secret as $NAME:KEY. Argo CD reads such a one while it runs.
func (b *Baseline) readByArgoCD(ref record.Ref) bool {
	config := b.cluster.State().Object(record.Ref{Kind: kinds.ConfigMap, Namespace: ref.Namespace, Name: argocd.SettingsConfigMap})
	return ref.Kind == kinds.Secret && config != nil && bytes.Contains(config.Body.JSON(), []byte("$"+ref.Name+":"))
}

// unknownNamespaces has a doubt for each name or pattern that lets in namespaces which the manifests do not define.
func (b *Baseline) unknownNamespaces(namespace string, spec api.ArgoCDSpec) (doubts []Doubt) {
	state := b.cluster.State()
	clusterScoped := components.ClusterScoped(state.Settings(), namespace)
	scopeUnknown := state.Settings().Env[record.ClusterScopeVariable] == ""
	add := func(field string, patterns []string) {
		for _, pattern := range patterns {
			news := fmt.Sprintf("%q in spec.%s is new: ", pattern, field)
			supplied := state.Object(record.Ref{Kind: kinds.Namespace, Name: pattern}) != nil
			switch {
			case clusterScoped && !supplied:
				doubts = append(doubts, Doubt{"grant", news + "the namespaces that it matches get Roles"})
			case scopeUnknown:
				condition := "the operator's " + record.ClusterScopeVariable + " has " + namespace
				doubts = append(doubts, Doubt{"grant", news + "it grants rights if " + condition})
			}
		}
	}
	add("sourceNamespaces", spec.SourceNamespaces)
	add("notifications.sourceNamespaces", spec.Notifications.SourceNamespaces)
	if spec.ApplicationSet != nil {
		add("applicationSet.sourceNamespaces", spec.ApplicationSet.SourceNamespaces)
	}
	for _, managed := range spec.NamespaceManagement {
		if managed.AllowManagedBy {
			news := fmt.Sprintf("%q in spec.namespaceManagement is new: ", managed.Name)
			doubts = append(doubts, Doubt{"grant", news + "the namespaces that it matches get Roles when they ask"})
		}
	}
	return doubts
}
