package hold

import (
	"maps"
	"slices"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/merge"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/planners/internal/diff"
	"github.com/argolog/argolog/store/record"
)

// addPassingParts adds what can be written of the objects during a hold: the same write may also
// restart pods or renew a credential, and those must not wait for the rest.
func (h holder) addPassingParts(held map[record.Ref]bool, wholes map[record.Ref]*diff.Change) {
	for _, w := range h.Wanted {
		if w.Desired = h.passingPart(w, held); w.Desired == nil {
			continue
		}
		if part := h.Compare(w); part != nil {
			part.Whole = wholes[w.Ref]
			h.Add(part)
		}
	}
}

// addDisownings takes the owner, and nothing else, off each object with a user's data whose write waits or is blocked.
// The instance may be deleted meanwhile.
func (h holder) addDisownings() {
	for _, w := range h.Wanted {
		kept := w.Desired.Notes[kinds.KeptAnnotation]
		if kept == "" || h.Any(func(c *diff.Change) bool { return c.Ref == w.Ref && c.Runs() }) {
			continue
		}
		part := unchanged(w.Ref)
		part.Orphan, part.Notes = true, map[string]string{kinds.KeptAnnotation: kept}
		w.Component, w.Desired = components.LeftoversComponent, &part
		h.Add(h.Compare(w))
	}
}

func (h holder) passingPart(w diff.Wanted, held map[record.Ref]bool) *record.Desired {
	kind := kinds.Get(w.Ref.Kind)
	if (!kind.Workload() && !held[w.Ref]) || h.narrowsScope(w.Component) {
		return nil
	}
	live := h.Decode(h.Entry(w.Ref))
	if live == nil {
		return nil
	}
	part := *w.Desired
	switch {
	case kind.Workload():
		triggers := h.triggersDuringHold(w, live, held)
		switch {
		case held[w.Ref] && merge.MustRecreate(live, triggers):
			part = record.Desired{Body: h.Object(w.Ref).Body, Rules: record.Rules{Mode: record.Own}} // it is made again as it runs now
		case held[w.Ref]:
			part = unchanged(w.Ref)
		}
		part.Triggers = triggers
	case kind.Name == kinds.Secret:
		part.Remove, part.Keep = nil, slices.Concat(part.Keep, otherKeys(live, w))
	case len(part.Recipes) > 0:
		values := merge.Values(live)
		part = unchanged(w.Ref)
		part.Recipes = slices.DeleteFunc(slices.Clone(w.Desired.Recipes), func(r record.Recipe) bool { return values[r.Keys[0]] == "" })
	default:
		return nil
	}
	return &part
}

// unchanged gives a desired object that leaves the live one as it is.
func unchanged(ref record.Ref) record.Desired {
	kind := kinds.Get(ref.Kind)
	manifest := kind.New()
	manifest.SetNamespace(ref.Namespace)
	manifest.SetName(ref.Name)
	return record.Desired{Body: record.Draft(kind.Encode(manifest)), Rules: record.Rules{Mode: record.Keys, Keep: []string{"*"}}}
}

// otherKeys gives the data keys of a live object that its manifest does not set.
func otherKeys(live kinds.Object, w diff.Wanted) []string {
	values := merge.Values(live)
	if manifest, err := kinds.Get(w.Ref.Kind).Decode(w.Desired.Body.JSON()); err == nil {
		for key := range merge.Values(manifest) {
			delete(values, key)
		}
	}
	return slices.Sorted(maps.Keys(values))
}

// triggersDuringHold keeps a workload from restarting for a ConfigMap that is held.
func (h holder) triggersDuringHold(w diff.Wanted, live kinds.Object, held map[record.Ref]bool) []record.Trigger {
	heldConfigMap := func(ref record.Ref) bool { return ref.Kind == kinds.ConfigMap && held[ref] }
	filledFromSpec := func(ref record.Ref) bool {
		filled := h.Find(ref)
		return ref.Kind == kinds.ConfigMap && filled != nil && filled.Desired.Mode == record.Own
	}
	triggers := slices.Clone(w.Desired.Triggers)
	for i := range triggers {
		trigger := &triggers[i]
		recorded := merge.Recorded(live, trigger.Name)
		// A ConfigMap that argolog fills changes only with the spec or the build. If a held workload's hash
		// of one differs, this build reads other keys of it than the last one did, so that restart waits too.
		readsOtherKeys := held[w.Ref] && recorded && slices.ContainsFunc(trigger.Sources, filledFromSpec)
		if readsOtherKeys || slices.ContainsFunc(trigger.Sources, heldConfigMap) {
			// A hash on record stays. Without one, a hash that matches nothing is recorded, so that the release restarts the pods.
			trigger.Hash, trigger.Equivalents, trigger.Unknown = "held", nil, recorded
		}
	}
	return triggers
}
