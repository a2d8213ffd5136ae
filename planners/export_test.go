package planners

import (
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/planners/internal/state"
	"github.com/argolog/argolog/store/record"
)

// PlanWith is Plan with one more component, which may ask for anything.
func (s *State) PlanWith(unit record.Unit, extra components.Component) (plan record.Plan) {
	v := state.NewView(s.State, unit)
	course := observe(v)
	now, ahead := renderFor(v, course.now)
	now.Components = append(now.Components, extra)
	draft, _ := s.act(v, course, now, ahead)
	plan.Actions, plan.Held = actionsOf(draft)
	plan.Problems = draft.Problems
	return plan
}

// TargetID names a target in a Released event.
func TargetID(target api.Target) record.Hash { return state.TargetID(target) }
