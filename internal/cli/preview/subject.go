package preview

import (
	"maps"
	"slices"
	"strings"

	"github.com/argolog/argolog/internal/cli/manifest"
	"github.com/argolog/argolog/internal/cli/simulate"
	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/store/record"
)

// subject is what a preview is about, and so the part of a cluster or a log that has to be read for it.
type subject struct {
	objects []manifest.Object
	// scope is nil if that is everything.
	scope planners.Scope
}

func subjectOf(objects []manifest.Object, namespace string) *subject {
	s := &subject{objects: objects, scope: history.Around(namespace)}
	if len(objects) > 0 {
		s.scope = planners.Scope{}
	}
	for _, object := range objects {
		in := kinds.NamespaceOf(object.Ref)
		if in == "" || kinds.Get(object.Ref.Kind).RBAC() { // any instance may read it, or gain rights by it
			return &subject{}
		}
		s.scope[in] = true
	}
	return s
}

// widen adds the namespaces that the subject concerns in a state, or will once its manifests are applied.
// It reports whether there were any.
func (s *subject) widen(state *planners.State) bool {
	if s.scope == nil {
		return false
	}
	before := len(s.scope)
	state.Widen(s.scope)
	// The patterns of an instance with cluster scope may match a new namespace, or one that another such instance gives up.
	clusterScoped := func(namespace string) bool { return components.ClusterScoped(state.Settings(), namespace) }
	if slices.ContainsFunc(s.objects, func(o manifest.Object) bool { return o.Ref.Kind == kinds.Namespace }) ||
		slices.ContainsFunc(slices.Collect(maps.Keys(s.scope)), clusterScoped) {
		for _, ref := range state.Everywhere(kinds.Namespace) {
			if clusterScoped(ref.Name) {
				s.scope[ref.Name] = true
			}
		}
	}
	if len(s.objects) == 0 {
		return len(s.scope) > before
	}
	applied := simulate.From(state.Fork())
	for _, object := range s.objects {
		kind := kinds.Get(object.Ref.Kind)
		if obj, err := kind.Decode(object.JSON); err == nil && !kind.Bulky { // the preview reports the error
			applied.Put(kind, obj)
		}
	}
	for _, ref := range state.Refs("") { // if the settings give none cluster scope, inferClusterScope looks for those that have it
		if ref.Kind == kinds.ClusterRoleBinding && state.Settings().Env[record.ClusterScopeVariable] == "" {
			if namespace, _, marked := strings.Cut(applied.Get(ref).GetAnnotations()[kinds.InstanceAnnotation], "/"); marked {
				s.scope[namespace] = true
			}
		}
	}
	applied.State().Widen(s.scope)
	return len(s.scope) > before
}
