package simulate

import (
	"fmt"
	"maps"
	"slices"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/store/record"
)

// maxRounds is far more plans than any unit needs; one that takes them all is not converging.
const maxRounds = 20

// Step is a plan that was run.
type Step struct {
	record.Plan
	// Changes has one change for each action.
	Changes []Change
}

// Change is what one action did. Before is nil for a create and After for a delete.
type Change struct {
	record.Action
	Effect        record.Effect
	Before, After []byte
}

// Converge plans and acts until nothing is left to do, and gives the plans that had actions.
func (c *Cluster) Converge() (steps []Step, err error) {
	for range maxRounds {
		units := slices.SortedFunc(maps.Keys(c.dirty), record.Unit.Compare)
		if len(units) == 0 {
			return steps, nil
		}
		for _, unit := range units {
			if plan := c.Plan(unit); len(plan.Actions) > 0 {
				step, err := c.Run(plan)
				steps = append(steps, step)
				if err != nil {
					return steps, err
				}
			}
		}
	}
	last := steps[len(steps)-1].Actions[0]
	return steps, fmt.Errorf("the plans do not settle: %s %s comes up again and again", last.Verb, last.Ref)
}

// Focus makes Converge skip the units for which keep is false, until something changes for them.
func (c *Cluster) Focus(keep func(record.Unit) bool) {
	maps.DeleteFunc(c.dirty, func(unit record.Unit, _ bool) bool { return !keep(unit) })
	maps.DeleteFunc(c.last, func(unit record.Unit, _ record.Plan) bool { return !keep(unit) })
}

// Outstanding gives, after Converge, the plans that still hold actions, have problems or name a time to wake.
func (c *Cluster) Outstanding() []record.Plan {
	return slices.SortedFunc(maps.Values(c.last), func(a, b record.Plan) int { return a.Compare(b.Unit) })
}

// Plan gives a unit's next plan, after supplying the Secrets and ConfigMaps that it depends on.
func (c *Cluster) Plan(unit record.Unit) record.Plan {
	decision := c.state.Plan(unit)
	for c.supply(unit, decision) {
		decision = c.state.Plan(unit)
	}
	delete(c.dirty, unit)
	plan := decision.Plan
	c.last[unit] = plan
	if len(plan.Held)+len(plan.Problems) == 0 && plan.Wake.IsZero() {
		delete(c.last, unit)
	}
	return plan
}

// supply emits the Secrets and ConfigMaps that a plan waits for, and reports whether it emitted any.
func (c *Cluster) supply(unit record.Unit, decision planners.Decision) bool {
	if !decision.Waiting && len(decision.Plan.Problems) == 0 {
		return false
	}
	before := c.seq
	var wanted []planners.Wanted
	if c.Fetch == nil {
		wanted = c.state.Desired(unit)
	}
	for _, ref := range decision.Follow {
		made := slices.ContainsFunc(wanted, func(w planners.Wanted) bool { return w.Ref == ref && !w.Desired.Existing })
		wronglyAssumed := made && c.assumed[ref]
		switch {
		case c.state.Knows(ref) && !wronglyAssumed:
		case c.Fetch != nil:
			c.fetch(ref)
		case made:
			delete(c.assumed, ref)
			c.Emit(record.Event{Type: record.Absent, Ref: ref, Found: true})
		default:
			c.assumed[ref] = true
			c.Emit(record.Event{Type: record.Unknown, Ref: ref, Error: "it was not supplied", Found: true})
		}
	}
	return c.seq != before
}

func (c *Cluster) fetch(ref record.Ref) {
	obj, err := c.Fetch(ref)
	switch {
	case err != nil:
		c.assumed[ref] = true
		c.Emit(record.Event{Type: record.Unknown, Ref: ref, Error: err.Error(), Found: true})
	case obj == nil:
		c.Emit(record.Event{Type: record.Absent, Ref: ref, Found: true})
	default:
		c.Load(kinds.Get(ref.Kind), obj)
	}
}

// Run logs a plan, executes it and folds the outcome.
func (c *Cluster) Run(plan record.Plan) (Step, error) {
	step := Step{Plan: plan}
	seq := c.log(record.Entry{Plan: &plan}).Seq
	var results []record.Result
	for _, action := range plan.Actions {
		change, result, err := c.act(action)
		if err != nil {
			return step, fmt.Errorf("%s %s: %w", action.Verb, action.Ref, err)
		}
		step.Changes, results = append(step.Changes, change), append(results, result)
	}
	c.Emit(record.Event{Type: record.Acted, Outcome: plan.Outcome(seq, results)})
	return step, nil
}

func (c *Cluster) act(action record.Action) (Change, record.Result, error) {
	result := record.Result{Ref: action.Ref, Component: action.Component, Effect: record.Applied, Desire: action.Desire, Drift: action.Drift}
	live := c.state.Object(action.Ref)
	if !asPlanned(action, live) {
		result.Effect = record.Stale
		return Change{Action: action, Effect: record.Stale}, result, nil
	}
	change, next, err := c.try(action)
	switch {
	case err != nil:
		return change, result, err
	case next == nil:
		c.remove(action.Ref)
	case action.Unverified: // with no server to ask, the difference is assumed to come from its defaults
		result.Effect, next = record.Unchanged, live
	case action.DryRun:
		result.Effect, next = record.Differs, live
	case live != nil && next.Body.Hash() == live.Body.Hash() && string(next.Status) == string(live.Status):
		result.Effect = record.Unchanged
	default:
		c.Emit(record.Event{Type: record.Observed, Ref: action.Ref, Object: next})
	}
	if next != nil {
		result.Answer = next.Body.Hash()
		if action.Desired.Mode == record.Status {
			result.Answer = record.Sum(next.Status)
		}
	}
	change.Effect = result.Effect
	return change, result, nil
}

// asPlanned is the condition on every write: the object is as the plan saw it.
func asPlanned(action record.Action, live *record.Object) bool {
	if action.Verb == record.Create {
		return live == nil
	}
	return live != nil && live.UID == action.UID && live.Body.Hash() == action.Seen
}

// Preview gives what an action, such as one that is held, would do now.
func (c *Cluster) Preview(action record.Action) (Change, error) {
	change, _, err := c.try(action)
	return change, err
}
