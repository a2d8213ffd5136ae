package preview

import (
	"maps"
	"slices"

	"github.com/argolog/argolog/internal/history/rights"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// rights compares what subjects may do in Kubernetes before and after the actions.
func (t *tally) rights(actions []Action) []rights.Right {
	changed, places := map[record.Ref]Action{}, map[string]bool{}
	for _, a := range actions {
		if kinds.Get(a.Ref.Kind).RBAC() && !a.Unverified {
			changed[a.Ref], places[a.Ref.Namespace] = a, true
		}
	}
	var nearby []record.Ref
	for place := range places {
		nearby = append(nearby, t.cluster.State().Refs(place)...)
	}
	at := func(side func(Action) []byte) rights.Manifests {
		return func(ref record.Ref) []byte {
			if a, ok := changed[ref]; ok {
				return side(a)
			} else if object := t.cluster.State().Object(ref); object != nil {
				return object.Body.JSON()
			}
			return nil
		}
	}
	before, after := at(func(a Action) []byte { return a.before }), at(func(a Action) []byte { return a.after })
	return rights.InKubernetes(slices.Collect(maps.Keys(changed)), nearby, before, after)
}
