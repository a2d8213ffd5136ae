package preview

import (
	"fmt"
	"slices"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/store/record"
)

// Doubt is a part of a change that cannot be shown, because it depends on what was not supplied.
type Doubt struct {
	// Gate is what it may come to: restart or grant.
	Gate    string `json:"gate"`
	Message string `json:"message"`
}

// doubter is called before a change, and gives the function that lists an instance's doubts after it.
// A new instance has none: all of it counts as a change anyway.
func (b *Baseline) doubter() func(namespace string) []Doubt {
	assumed, sources := b.cluster.Assumed(), map[string][]string{}
	for _, unit := range b.cluster.State().Units() {
		if unit.Target == "" && b.cluster.State().Running(unit.Namespace) {
			sources[unit.Namespace] = b.unresolvedSources(unit.Namespace)
		}
	}
	return func(namespace string) (doubts []Doubt) {
		before, existed := sources[namespace]
		if !existed {
			return nil
		}
		for _, ref := range b.cluster.Assumed() {
			if ref.Namespace == namespace && !slices.Contains(assumed, ref) {
				doubts = append(doubts, Doubt{"restart", fmt.Sprintf("%s %s is now used: what is copied from it may change, and pods may restart", ref.Kind, ref.Name)})
			}
		}
		for _, source := range b.unresolvedSources(namespace) {
			if !slices.Contains(before, source) {
				doubts = append(doubts, Doubt{"grant", source + " is new: the namespaces that it matches get Roles"})
			}
		}
		return doubts
	}
}

// unresolvedSources gives, with no cluster, an instance's source namespaces that are not the name of a supplied Namespace.
func (b *Baseline) unresolvedSources(namespace string) (sources []string) {
	state := b.cluster.State()
	if !b.offline || !components.ClusterScoped(state.Settings(), namespace) {
		return nil
	}
	add := func(field string, patterns []string) {
		for _, pattern := range patterns {
			if state.Object(record.Ref{Kind: kinds.Namespace, Name: pattern}) == nil {
				sources = append(sources, fmt.Sprintf("%q in spec.%s", pattern, field))
			}
		}
	}
	for _, ref := range state.Refs(namespace) {
		if ref.Kind != kinds.ArgoCD {
			continue
		}
		spec := decode[api.ArgoCD](state.Object(ref).Body.JSON()).Spec
		add("sourceNamespaces", spec.SourceNamespaces)
		add("notifications.sourceNamespaces", spec.Notifications.SourceNamespaces)
		if spec.ApplicationSet != nil {
			add("applicationSet.sourceNamespaces", spec.ApplicationSet.SourceNamespaces)
		}
	}
	return sources
}
