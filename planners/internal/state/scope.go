package state

import (
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/store/record"
)

// Scope is the namespaces that a question is about. Their plans need a state with what is in them, and with the Links.
type Scope map[string]bool

// Links reports whether an object, with or without a controller, can bear on an instance in another namespace that does not name it.
func Links(kind *kinds.Kind, controlled bool) bool {
	mayBeClaimed := !controlled && (kind.RBAC() || kind.Name == kinds.NotificationsConfiguration)
	return mayBeClaimed || kind.Cluster || kind.Name == kinds.NamespaceManagement
}

// Widen adds the namespaces that share a unit or a restore with those in the scope, and reports whether there were any.
// The caller then reads those too, and asks again.
func (s *State) Widen(scope Scope) bool {
	neighbours := map[string][]string{}
	join := func(a, b string) {
		if a != "" && b != "" {
			neighbours[a], neighbours[b] = append(neighbours[a], b), append(neighbours[b], a)
		}
	}
	for r := range s.referrers.all() {
		join(r.Namespace, r.Target)
	}
	// A preview may yet give an instance the whole cluster.
	unlimited := record.Settings{Env: map[string]string{record.ClusterScopeVariable: "*"}}
	for namespace := range scope {
		for _, e := range s.entriesOf(kinds.ArgoCDExport, namespace) {
			if e.Exists() {
				for _, other := range OutlineOf(e.Object).Spec.RestoreNamespaces {
					join(namespace, other)
				}
			}
		}
		for _, e := range s.instances.get(namespace) {
			if from := e.ArgoCD.Spec.Import; from != nil {
				join(namespace, from.Namespace)
			}
			if !components.Selects(e.ArgoCD, unlimited) {
				continue
			}
			for ref := range s.entriesOf(kinds.Namespace, "") {
				if components.Reaches(e.ArgoCD, unlimited, ref.Name) {
					join(namespace, ref.Name)
				}
			}
		}
	}
	before := len(scope)
	var add func(namespace string)
	add = func(namespace string) {
		for _, other := range neighbours[namespace] {
			if !scope[other] {
				scope[other] = true
				add(other)
			}
		}
	}
	for namespace := range scope {
		add(namespace)
	}
	return len(scope) > before
}
