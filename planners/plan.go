package planners

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/planners/internal/cause"
	"github.com/argolog/argolog/planners/internal/diff"
	"github.com/argolog/argolog/planners/internal/hold"
	"github.com/argolog/argolog/planners/internal/state"
	"github.com/argolog/argolog/planners/internal/status"
	"github.com/argolog/argolog/store/record"
)

// Decision is a plan, with what the engine has to know to act on it.
type Decision struct {
	Plan record.Plan
	// Follow lists the Secrets and ConfigMaps that the plan depends on.
	Follow []record.Ref
	// Waiting means that some of those have not been fetched, so the plan is empty.
	Waiting bool
	// Recovered means that the writes that last failed are no longer needed. The caller clears the failure by logging an empty outcome.
	Recovered bool
	// Deleting is set for the main unit of an instance that this operator serves and that is being deleted.
	Deleting bool
	// Instance is set for the main unit of an instance that this operator serves.
	Instance *Summary
	// Standing is nil for a unit that has nothing left.
	Standing *record.Standing
	// Exports holds the status of each ArgoCDExport in a main unit's namespace, by name.
	Exports map[string]api.ArgoCDExportStatus

	// explained gives the plan's actions again, with their causes. It is nil if there is nothing left to explain.
	explained func() (run, held []record.Action)
}

// Explain gives each action its causes and its reason. It may also find that one is no Drift, and changes nothing else.
func (d *Decision) Explain() {
	if d.explained != nil {
		d.Plan.Actions, d.Plan.Held = d.explained()
		d.explained = nil
	}
}

// Summary is the state of an instance, for metrics and for the commands.
type Summary = status.Summary

// Plan gives the actions that bring a unit to its desired state, and why.
func (s *State) Plan(unit record.Unit) Decision {
	decision := s.Decide(unit)
	decision.Explain()
	return decision
}

// Decide is Plan without the causes, which can cost more than all the rest. s must not fold between it and Explain.
func (s *State) Decide(unit record.Unit) (decision Decision) {
	v := state.NewView(s.State, unit)
	decision.Plan = record.Plan{Unit: unit, At: s.Seq()}
	if cr := v.Instance; cr != nil {
		decision.Plan.Instance, decision.Plan.Generation = cr.Ref.Name, cr.ArgoCD.Generation
	}
	defer func() {
		if failure := recover(); failure != nil {
			decision.Plan.Problems = []record.Problem{{Severity: record.Blocked, Message: fmt.Sprint("internal error: ", failure)}}
			decision.Standing = &record.Standing{Problems: decision.Plan.Problems}
		}
		slices.SortFunc(v.Follow, record.Ref.Compare)
		decision.Follow, decision.Waiting = slices.Clone(slices.Compact(v.Follow)), v.Waiting
	}()
	if !v.Active() {
		return decision
	}
	decision.Deleting = v.Deleting() && v.InCharge() && !v.HasTarget()
	course := observe(v)
	draft, summary := s.draft(v, course)
	if v.Waiting {
		return decision
	}
	decision.explained = func() (run, held []record.Action) {
		cause.Explain(v, draft, course.now, func(past *state.View, ahead bool) components.Output {
			return renderTrial(past, course.now, ahead)
		})
		return actionsOf(draft)
	}
	plan := &decision.Plan
	plan.Actions, plan.Held = actionsOf(draft)
	plan.Problems, plan.Wake, decision.Instance, decision.Exports = draft.Problems, draft.Wake, summary, draft.Output.Exports
	decision.Standing = standingOf(v, draft, summary)
	decision.Recovered = len(plan.Actions) == 0 && v.Last(record.Acted).Event != nil
	return decision
}

// draft and act are the steps of a plan. They stop early if some of the inputs have to be fetched first.
func (s *State) draft(v *state.View, course *course) (draft *diff.Draft, summary *Summary) {
	if !v.InCharge() {
		draft = diff.Collect(v, components.Output{}, nil)
		rejectDuplicates(v, draft)
		return draft, nil
	}
	now, ahead := renderFor(v, course.now)
	if v.Waiting {
		followDesired(v, now)
		return nil, nil
	}
	return s.act(v, course, now, ahead)
}

// act turns what the components have rendered into changes.
func (s *State) act(v *state.View, course *course, now components.Output, ahead *components.Output) (draft *diff.Draft, summary *Summary) {
	course.noteOutput(now)
	draft = diff.Of(v, now, nil)
	if v.Alive() {
		course.noteProgress(draft, hold.Apply(v, draft, collect(v, ahead), course.now))
	}
	draft.KeepInBounds()
	if v.Instance != nil && !v.HasTarget() {
		summary = s.keepInstance(v, draft, course)
	}
	return draft, summary
}

// actionsOf sorts a draft's changes by stage, into those that run and those that wait.
func actionsOf(draft *diff.Draft) (run, held []record.Action) {
	slices.SortStableFunc(draft.Changes, func(a, b diff.Change) int { return cmp.Or(cmp.Compare(a.Stage, b.Stage), a.Ref.Compare(b.Ref)) })
	for _, c := range draft.Changes {
		if c.Runs() {
			run = append(run, c.Action)
		} else {
			held = append(held, c.Action)
		}
	}
	return run, held
}
