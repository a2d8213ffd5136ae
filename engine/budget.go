package engine

import (
	"time"

	"github.com/argolog/argolog/internal/allowance"
	"github.com/argolog/argolog/store/record"
)

// What one unit may use: a burst, and then so much each second.
const (
	planningBurst, planningRate = 10_000, 250 // milliseconds
	updateBurst, updateRate     = 500, 5
)

// limit is how much a unit may use of one thing. Its next plan waits until a debt is made up.
type limit struct {
	allowance.Allowance
	// excess says what it means to be over the limit.
	excess string
}

// budget keeps one unit from taking the operator's processors, or its share of the API server. Only the unit's worker uses it.
type budget struct {
	planning, updates limit
	// exceeded is the limit that the unit has been told about, or nil.
	exceeded *limit
}

func newBudget() budget {
	return budget{
		planning: limit{allowance.New(planningBurst, planningRate), "planning it takes more than a quarter of a processor"},
		updates:  limit{allowance.New(updateBurst, updateRate), "it needs more than 5 updates a second"},
	}
}

// unspent reports whether forgetting the budget would give the unit next to nothing.
func (b *budget) unspent() bool {
	return b.exceeded == nil && b.planning.Until(0.99) == 0 && b.updates.Until(0.99) == 0
}

// spendOn counts the updates of a plan that has run.
// Creations and deletions are free: to have one repeated, a tenant must make a request too.
func (b *budget) spendOn(plan *record.Plan) {
	updates := 0
	for _, action := range plan.Actions {
		if action.Verb == record.Update || action.Verb == record.Rollout {
			updates++
		}
	}
	b.updates.Spend(updates)
}

// overBudget reports whether a unit has to wait, and queues it for when it may go on. It tells the planner of either change.
func (e *Engine) overBudget(unit record.Unit, b *budget) bool {
	tell := func(excess string) {
		if unit.Target == "" {
			e.Submit(record.Event{Type: record.Slowed, Ref: record.Ref{Namespace: unit.Namespace}, Error: excess})
		}
	}
	for _, a := range []*limit{&b.planning, &b.updates} {
		wait := a.Until(0)
		if wait == 0 {
			continue
		}
		if b.exceeded == nil {
			b.exceeded = a
			tell(a.excess)
		}
		e.metrics.Plans.WithLabelValues("slowed").Inc()
		e.queue.units.AddAfter(unit, wait)
		return true
	}
	if b.exceeded == nil {
		return false
	}
	// Waiting for half of the allowance keeps the unit's condition from flapping.
	if wait := b.exceeded.Until(0.5); wait > 0 {
		e.queue.units.AddAfter(unit, wait)
	} else {
		b.exceeded = nil
		tell("")
	}
	return false
}

// spendSince charges the time that planning has taken.
func (b *budget) spendSince(start time.Time) { b.planning.Spend(int(time.Since(start).Milliseconds())) }
