package cause

import (
	"slices"

	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/planners/internal/diff"
	"github.com/argolog/argolog/store/record"
)

// effect is one thing that a change does. Two plans agree on it if they have the same path and value.
type effect struct {
	path, value string
	// field means that the path is one in the object, and pods that it is in the pod template.
	field, pods bool
	// incidental means that it needs no cause of its own: it may come from the server's defaults, or comes with the rest.
	incidental bool
}

// The paths of the effects that are not fields.
const (
	wholeObject   = "it"
	content       = "its content"
	triggerPrefix = "trigger "
)

// effectsOf gives a change's effects as a plan with no holds has them, so that other such plans can be compared with it.
func effectsOf(c *diff.Change) []effect {
	if c.Whole == nil {
		return ownEffects(c)
	}
	effects, part := ownEffects(c.Whole), pathsOf(ownEffects(c))
	if shared := slices.DeleteFunc(slices.Clone(effects), func(e effect) bool { return !part[e.path] }); len(shared) > 0 {
		return shared
	}
	return effects
}

func pathsOf(effects []effect) map[string]bool {
	paths := map[string]bool{}
	for _, e := range effects {
		paths[e.path] = true
	}
	return paths
}

func ownEffects(c *diff.Change) []effect {
	switch c.Verb {
	case record.Create:
		return []effect{{path: wholeObject, value: string(c.Verb)}, {path: content, value: c.Desired.Body.Hash().String(), incidental: true}}
	case record.Delete:
		return []effect{{path: wholeObject, value: string(c.Verb)}}
	}
	var effects, notes []effect
	for _, d := range c.Differences {
		e := effect{path: d.Path, value: string(quickjson.Marshal(d)), field: true}
		e.pods, e.incidental = diff.OnPodTemplate(d), diff.MayBeDefault(d)
		if diff.OnOwnMark(d) {
			notes = append(notes, e)
		} else {
			effects = append(effects, e)
		}
	}
	for _, trigger := range c.Fired {
		effects = append(effects, effect{path: triggerPrefix + trigger.Name, value: trigger.Hash})
	}
	for _, value := range c.Values {
		effects = append(effects, effect{path: value.Path, value: string(quickjson.Marshal(value.Recipe)), field: true,
			incidental: value.Doubtful})
	}
	if len(effects) == 0 { // argolog's own annotations follow from the rest, so they count only when alone
		return notes
	}
	return effects
}

// renewalOf gives the recipe that has to run now, or nil.
func renewalOf(c *diff.Change) *record.Recipe {
	if c.Verb != record.Update && c.Verb != record.Rollout {
		return nil
	}
	if i := slices.IndexFunc(c.Desired.Recipes, func(r record.Recipe) bool { return r.When == record.Now }); i >= 0 {
		return &c.Desired.Recipes[i]
	}
	return nil
}

// trial is the draft for some objects in a state that might have been. It has no holds.
type trial struct{ *diff.Draft }

// effects gives what the trial does to an object.
func (t trial) effects(ref record.Ref) []effect {
	if i := slices.IndexFunc(t.Changes, func(c diff.Change) bool { return c.Ref == ref }); i >= 0 {
		return ownEffects(&t.Changes[i])
	}
	return nil
}

// knows reports whether the trial can tell what a change's object needs. A blocked component hides that.
func (t trial) knows(c *diff.Change) bool { return !t.Blocked[c.Component] && !t.Blocked[""] }
