package planners

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/store/record"
)

// detail is all that the diff found for one action.
type detail struct {
	verb    record.Verb
	desired *record.Desired
	changes []fields.Change
	// due and doubtful are the paths of the values that recipes make: see dueKeys.
	due, doubtful []string
	fired         []record.Trigger
	immutable     string
}

// effect is one thing that an action does. Two plans agree on it if they have the same path and value.
type effect struct {
	path, value string
	// incidental means that it needs no cause of its own: it may come from the server's defaults, or comes with the rest.
	incidental bool
}

// The paths of the effects that are not fields.
const (
	wholeObject   = "it"
	content       = "its content"
	triggerPrefix = "trigger "
)

// noteDetail keeps what the diff found for an action. A hold may compare an object again, for the part that passes.
func (p *planner) noteDetail(action *record.Action, d detail) {
	d.verb, d.desired = action.Verb, action.Desired
	p.details[action.Ref] = append(p.details[action.Ref], d)
}

// detailOf gives the detail of an action itself, and that of all that its object needs.
func (p *planner) detailOf(action *record.Action) (own, whole *detail) {
	all := p.details[action.Ref]
	i := slices.IndexFunc(all, func(d detail) bool { return d.desired == action.Desired })
	return &all[max(i, 0)], &all[0]
}

// effectsOf gives an action's effects as a plan with no holds has them, so that other such plans can be compared with it.
func (p *planner) effectsOf(action *record.Action) []effect {
	own, whole := p.detailOf(action)
	effects := whole.effects()
	if own == whole {
		return effects
	}
	part := pathsOf(own.effects())
	shared := slices.DeleteFunc(slices.Clone(effects), func(e effect) bool { return !part[e.path] })
	if len(shared) == 0 {
		return effects
	}
	return shared
}

func pathsOf(effects []effect) map[string]bool {
	paths := map[string]bool{}
	for _, e := range effects {
		paths[e.path] = true
	}
	return paths
}

func (d *detail) effects() []effect {
	switch d.verb {
	case record.Create:
		return []effect{{path: wholeObject, value: string(d.verb)}, {path: content, value: d.desired.Body.Hash().String(), incidental: true}}
	case record.Delete:
		return []effect{{path: wholeObject, value: string(d.verb)}}
	}
	var effects, notes []effect
	for _, change := range d.changes {
		e := effect{path: change.Path, value: encode(change), incidental: mayBeDefault(change)}
		if strings.Contains(change.Path, `["argolog/`) {
			notes = append(notes, e)
		} else {
			effects = append(effects, e)
		}
	}
	for _, trigger := range d.fired {
		effects = append(effects, effect{path: triggerPrefix + trigger.Name, value: trigger.Hash})
	}
	for i, path := range slices.Concat(d.due, d.doubtful) {
		recipes := slices.DeleteFunc(slices.Clone(d.desired.Recipes), func(r record.Recipe) bool { return !strings.Contains(path, r.Keys[0]) })
		effects = append(effects, effect{path: path, value: encode(recipes), incidental: i >= len(d.due)})
	}
	if len(effects) == 0 { // argolog's own annotations follow from the rest, so they count only when alone
		return notes
	}
	return effects
}

// mayBeDefault reports whether a change drops a plain field of the spec, such as the API server adds.
func mayBeDefault(c fields.Change) bool {
	_, isList := c.Before.([]any)
	return c.After == nil && strings.HasPrefix(c.Path, "spec.") && !isList && !strings.HasSuffix(c.Path, "]")
}

func encode(value any) string {
	text, _ := json.Marshal(value) // it is plain data
	return string(text)
}

// renewal gives the recipe that has to run now, or nil.
func (d *detail) renewal() *record.Recipe {
	if d.verb != record.Update {
		return nil
	}
	if i := slices.IndexFunc(d.desired.Recipes, func(r record.Recipe) bool { return r.When == record.Now }); i >= 0 {
		return &d.desired.Recipes[i]
	}
	return nil
}

// trial is the plan for some objects in a state that might have been. It has no holds.
type trial struct{ *planner }

func (s *State) try(unit record.Unit, only map[record.Ref]bool) trial {
	p := s.newPlanner(unit)
	p.only = only
	if !p.active() || !p.inCharge() {
		return trial{p}
	}
	p.render()
	p.collect()
	for _, w := range p.wanted {
		if only[w.Ref] {
			p.add(p.compare(w))
		}
	}
	p.prune()
	return trial{p}
}

// effects gives what the trial does to an object.
func (t trial) effects(ref record.Ref) []effect {
	onObject := func(a record.Action) bool { return a.Ref == ref }
	if !slices.ContainsFunc(t.plan.Actions, onObject) && !slices.ContainsFunc(t.plan.Held, onObject) {
		return nil
	}
	return t.details[ref][0].effects()
}

// knows reports whether the trial can tell what an action's object needs. A blocked component hides that.
func (t trial) knows(action *record.Action) bool {
	return !t.blocked[action.Component] && !t.blocked[""]
}
