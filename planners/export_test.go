package planners

import (
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/store/record"
)

// PlanWith is Plan with one more component, which may ask for anything.
func (s *State) PlanWith(unit record.Unit, extra components.Component) record.Plan {
	p := s.newPlanner(unit)
	p.render()
	p.output.Components = append(p.output.Components, extra)
	p.planOutput()
	return p.plan
}

// PlanWithoutCauses is the part of Plan that decides what to do. It also reports whether the plan waits for inputs.
func (s *State) PlanWithoutCauses(unit record.Unit) (record.Plan, bool) {
	p := s.newPlanner(unit)
	p.decide()
	return p.plan, p.waiting
}
