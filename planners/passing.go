package planners

import (
	"maps"
	"slices"
	"strings"

	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/merge"
	"github.com/argolog/argolog/store/record"
)

// mayPass lists the actions that go ahead during a takeover or upgrade hold. Whatever it does not name waits.
func (p *planner) mayPass(a *record.Action, hold record.Hold) bool {
	switch {
	case writesStatus(a) || p.withdrawn(a, hold) || p.swapsCustomRole(a):
		return true
	case a.Verb == record.Create:
		return !p.succeedsWorkload(a)
	case a.Verb == record.Delete:
		return a.Ref.Kind == kinds.Pod // it is stuck in a rollout that has begun already
	case a.Ref.Kind == kinds.Namespace:
		return true // its labels follow the Roles that are created and withdrawn there
	case a.Ref.Kind == kinds.Secret:
		// Its values are credentials, which are renewed, and the list of managed namespaces, which follows the Roles.
		return !slices.ContainsFunc(p.diffs[a.Ref], removesData)
	}
	return !slices.ContainsFunc(p.diffs[a.Ref], func(c fields.Change) bool { return !bookkeeping(c) })
}

// succeedsWorkload reports whether a StatefulSet is created in place of a workload with an older name. The two must not run together.
func (p *planner) succeedsWorkload(a *record.Action) bool {
	return createsStatefulSet(*a) && slices.ContainsFunc(p.plan.Actions, func(other record.Action) bool {
		return other.Verb == record.Delete && other.Stage == stagePredecessor
	})
}

func removesData(c fields.Change) bool { return c.After == nil && strings.HasPrefix(c.Path, "data") }

// bookkeeping reports whether a change only marks an object as the instance's, or restarts its pods for a trigger.
func bookkeeping(c fields.Change) bool {
	under := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(c.Path, prefix) })
	}
	if c.Path == stampPath || under(`metadata.annotations["argolog/`, "metadata.ownerReferences") {
		return true
	}
	added := c.Before == nil
	return added && under(`metadata.labels["app.kubernetes.io/`, `metadata.labels["`+kinds.TrackedLabel, `metadata.annotations["`+kinds.UpstreamAnnotations)
}

// passingPart gives what can be written of an object during a hold, or nil: the same write may
// also restart pods or renew a credential, and those must not wait for the rest.
func (p *planner) passingPart(w Wanted, held map[record.Ref]bool) *record.Desired {
	kind, object := kinds.Get(w.Ref.Kind), p.Object(w.Ref)
	if object == nil || (!kind.Workload() && !held[w.Ref]) {
		return nil
	}
	live, err := kind.Decode(object.Body.JSON())
	if err != nil {
		return nil
	}
	part := *w.Desired
	switch {
	case kind.Workload():
		triggers := p.triggersDuringHold(w, live, held)
		switch {
		case held[w.Ref] && merge.MustRecreate(live, triggers):
			part = record.Desired{Body: object.Body, Rules: record.Rules{Mode: record.Own}} // it is made again as it runs now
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
func otherKeys(live kinds.Object, w Wanted) []string {
	values := merge.Values(live)
	if manifest, err := kinds.Get(w.Ref.Kind).Decode(w.Desired.Body.JSON()); err == nil {
		for key := range merge.Values(manifest) {
			delete(values, key)
		}
	}
	return slices.Sorted(maps.Keys(values))
}

// triggersDuringHold keeps a workload from restarting for a ConfigMap that is held.
func (p *planner) triggersDuringHold(w Wanted, live kinds.Object, held map[record.Ref]bool) []record.Trigger {
	heldConfigMap := func(ref record.Ref) bool { return ref.Kind == kinds.ConfigMap && held[ref] }
	filledFromSpec := func(ref record.Ref) bool {
		filled := p.find(ref)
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
