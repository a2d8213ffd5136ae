package simulate

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/argolog/argolog/actuators"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/store/record"
)

// maxRounds is far more plans than any unit needs; one that takes them all is not converging.
const maxRounds = 40

// Step is a plan that was run.
type Step struct {
	record.Plan
	// Changes has one change for each action, but for those that keep the copy of a rollout's record.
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
		units := c.Due()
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

// Due gives the units that have to be planned again, after the waves have had their turn.
func (c *Cluster) Due() []record.Unit {
	if c.Waves {
		events, _ := c.state.Due()
		for _, event := range events {
			c.Emit(event)
		}
	}
	return slices.SortedFunc(maps.Keys(c.dirty), record.Unit.Compare)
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
	decision := c.state.Decide(unit)
	for c.supply(unit, decision) {
		decision = c.state.Decide(unit)
	}
	if !c.Unexplained || slices.ContainsFunc(decision.Plan.Actions, func(a record.Action) bool { return a.Drift }) {
		decision.Explain()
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
		case ref.Prefix() || (c.state.Knows(ref) && !wronglyAssumed):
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

// Run logs a plan, has the actuator execute it, and folds the outcome. The error is that of the first write that failed.
func (c *Cluster) Run(plan record.Plan) (step Step, err error) {
	step.Plan = plan
	for _, action := range plan.Actions {
		step.Changes = append(step.Changes, Change{Action: action, Before: c.body(action.Ref)})
	}
	s := &server{Cluster: c, plan: &plan, made: map[record.Ref]*record.Secret{}}
	options := actuators.Options{Client: s, Observer: s, Make: s.make, InFlight: 1}
	if c.Intercept != nil {
		options.Client = c.Intercept(s)
	}
	seq := c.log(record.Entry{Plan: &plan}).Seq
	results := actuators.New(options).Run(context.Background(), &plan)
	for i, result := range results {
		results[i].Took, step.Changes[i].Effect, step.Changes[i].After = 0, result.Effect, c.body(result.Ref)
		if result.Effect == record.Failed && err == nil {
			err = errors.New(result.Error)
		}
	}
	c.Emit(record.Event{Type: record.Acted, Outcome: plan.Outcome(seq, results)})
	step.Changes = slices.DeleteFunc(step.Changes, func(change Change) bool { return change.Stage == kinds.StageSaved })
	return step, err
}

func (c *Cluster) body(ref record.Ref) []byte {
	if object := c.state.Object(ref); object != nil {
		return object.Body.JSON()
	}
	return nil
}

// Preview gives what an action, such as one that is held, would do now.
func (c *Cluster) Preview(action record.Action) (Change, error) {
	scratch, write := *c, action
	scratch.state, scratch.entries, scratch.dirty = c.state.Fork(), nil, map[record.Unit]bool{}
	write.Verify, write.Unverified, write.DryRun = false, false, false
	if live := c.state.Object(action.Ref); live != nil {
		write.UID, write.Seen = live.UID, live.Body.Hash()
	}
	change := Change{Action: action, Before: c.body(action.Ref)}
	_, err := scratch.Run(record.Plan{Actions: []record.Action{write}})
	change.After = scratch.body(action.Ref)
	return change, err
}
