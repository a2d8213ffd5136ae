package planners

import (
	"fmt"
	"slices"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// refusal says why the instance's spec is not followed at all, or gives nil.
func (p *planner) refusal() *record.Problem {
	if p.cr == nil {
		return nil
	}
	for _, e := range p.entriesOf(kinds.ArgoCD, p.unit.Namespace) {
		if e.overBudget { // it may be the oldest, and so the one that is in charge
			return &record.Problem{Severity: record.Blocked, Message: e.unreadable().Error()}
		}
	}
	return p.cr.refused
}

// freezeIfRefused leaves everything as it is while the spec is refused, except the rights that others have withdrawn.
func (p *planner) freezeIfRefused() {
	if !p.running() || p.refusal() == nil {
		return
	}
	p.plan.Held = nil
	p.plan.Actions = slices.DeleteFunc(p.plan.Actions, func(a record.Action) bool {
		withdrawn := p.revokes(&a) && p.withdrawnByOthers(&a, "")
		return !withdrawn && !p.swapsCustomRole(&a)
	})
}

// slowdown says why the engine is slowing the unit, or nothing.
func (p *planner) slowdown() string {
	if event := p.lastEvent(p.unit, record.Slowed).Event; event != nil {
		return event.Error
	}
	return ""
}

// warnOfBudget says that the instance is being slowed, or that some objects of its namespace are not kept.
func (p *planner) warnOfBudget() {
	if reason := p.slowdown(); reason != "" {
		p.report(record.Problem{Severity: record.Warning, Message: "changes reach this instance late, because " + reason})
	}
	var leftOut []*entry
	for _, e := range p.entriesIn(p.unit.Namespace) {
		if e.overBudget {
			leftOut = append(leftOut, e)
		}
	}
	if len(leftOut) > 0 {
		p.report(record.Problem{Severity: record.Warning, Message: fmt.Sprintf(
			"argolog neither follows nor records some objects (%d, such as %s): %s", len(leftOut), label(leftOut[0].ref), leftOut[0].problem)})
	}
}
