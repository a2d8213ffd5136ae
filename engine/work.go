package engine

import (
	"context"
	"slices"
	"time"

	"github.com/argolog/argolog/metrics"
	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/store/record"
)

func (e *Engine) work(ctx context.Context) {
	for {
		unit, stopped := e.queue.units.Get()
		if stopped || ctx.Err() != nil {
			return
		}
		e.pass(ctx, unit)
		e.queue.units.Done(unit)
	}
}

// pass plans one unit, and logs and runs the plan if it is due.
func (e *Engine) pass(ctx context.Context, unit record.Unit) {
	start, since := time.Now(), e.queue.take(unit)
	decision := e.decide(unit)
	plan, m := &decision.Plan, e.memory(unit)
	if decision.Waiting { // the answers are events, which bring the unit back
		m.follows = union(m.follows, decision.Follow)
		e.cluster.Follow(unit, m.follows)
		e.metrics.Plans.WithLabelValues("waiting").Inc()
		return
	}
	m.follows = decision.Follow
	e.cluster.Follow(unit, m.follows)
	m.wakeAt(plan.Wake, func() {
		e.Submit(record.Event{Type: record.Woken, Ref: record.Ref{Namespace: unit.Namespace, Name: unit.Target}})
	})
	defer e.takeStock(decision, m, start)

	if decision.Recovered {
		e.Submit(record.Event{Type: record.Acted, Outcome: &record.Outcome{Unit: unit, Plan: m.logged}})
	}
	switch verdict, delay := m.judge(plan, e.cluster.Act != nil); verdict {
	case later:
		e.queue.units.AddAfter(unit, delay)
	case nothing:
		e.metrics.Plans.WithLabelValues("empty").Inc()
	case again:
		e.metrics.Plans.WithLabelValues("repeat").Inc()
		e.act(ctx, plan, m, since)
	case fresh:
		seq := e.journal.await(submission{plan: plan})
		if seq == 0 {
			e.queue.units.Add(unit)
			return
		}
		e.metrics.Plans.WithLabelValues("logged").Inc()
		e.notePlan(plan, seq, m.problems)
		if m.remember(plan, seq); len(plan.Actions) > 0 && e.cluster.Act != nil {
			e.act(ctx, plan, m, since)
		}
	}
}

func (e *Engine) decide(unit record.Unit) planners.Decision {
	e.folding.RLock()
	defer e.folding.RUnlock()
	defer e.metrics.Plan.Since(time.Now())
	decision := e.state.Plan(unit)
	if slices.ContainsFunc(decision.Plan.Problems, func(p record.Problem) bool { return p.Severity == record.Blocked }) {
		e.metrics.Plan.Errors.Inc()
	}
	return decision
}

// act returns once the outcome is folded, so the unit's next plan knows of every write.
func (e *Engine) act(ctx context.Context, plan *record.Plan, m *memory, since time.Time) {
	start := time.Now()
	results := e.cluster.Act(ctx, plan)
	e.metrics.Act.Since(start)
	e.countResults(plan, results, since)
	if !m.settle(results) {
		e.queue.units.Add(plan.Unit) // to be judged again, and so timed
		return
	}
	e.journal.await(submission{event: &record.Event{Type: record.Acted, Outcome: &record.Outcome{Unit: plan.Unit, Plan: m.logged, Results: results}}})
	if ctx.Err() == nil {
		e.noteResults(plan, m.logged, results)
	}
}

// takeStock passes on how an instance stands, and forgets a unit that has nothing left.
func (e *Engine) takeStock(decision planners.Decision, m *memory, start time.Time) {
	plan, instance := &decision.Plan, decision.Instance
	if plan.Target == "" {
		e.upgrades.update(plan.Namespace, instance)
		e.queue.setRunning(plan.Namespace, instance != nil)
		if instance == nil {
			e.metrics.Fleet.Drop(plan.Namespace)
		} else {
			e.metrics.Fleet.Set(plan.Namespace, metrics.Standing{Phase: instance.Phase, Ready: instance.Ready, Hold: string(instance.Hold)}, time.Since(start))
		}
	}
	if instance == nil && m.idle() {
		e.memories.Delete(plan.Unit)
	}
}

func (e *Engine) memory(unit record.Unit) *memory {
	stored, ok := e.memories.Load(unit)
	if !ok {
		stored = newMemory()
		e.memories.Store(unit, stored)
	}
	m, _ := stored.(*memory)
	return m
}

func union(a, b []record.Ref) []record.Ref {
	return slices.Compact(slices.SortedFunc(slices.Values(slices.Concat(a, b)), record.Ref.Compare))
}
