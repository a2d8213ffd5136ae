package engine

import (
	"context"
	"reflect"
	"slices"
	"time"

	"github.com/argolog/argolog/metrics"
	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/store/record"
)

func (e *Engine) work(ctx context.Context) {
	for {
		unit, stopped := e.queue.next()
		if stopped || ctx.Err() != nil {
			return
		}
		e.pass(ctx, unit)
		e.queue.done(unit)
	}
}

// pass plans one unit, and logs and runs the plan if it is due.
func (e *Engine) pass(ctx context.Context, unit record.Unit) {
	p := e.pacer(unit)
	if e.overBudget(unit, &p.budget) {
		return
	}
	start, asked := time.Now(), e.queue.take(unit)
	decision := e.decide(unit)
	p.budget.spendSince(start)
	plan := &decision.Plan
	if decision.Deleting && !p.warned {
		e.warnOfDeletion(plan)
	}
	p.warned = decision.Deleting
	if decision.Waiting { // each fetched object arrives as an event, which queues the unit again
		e.queue.putBack(unit, asked)
		p.follows = union(p.follows, decision.Follow)
		e.cluster.Follow(unit, p.follows)
		e.metrics.Plans.WithLabelValues("waiting").Inc()
		return
	}
	p.follows = decision.Follow
	e.cluster.Follow(unit, p.follows)
	p.alarm.set(plan.Wake, func() {
		e.Submit(record.Event{Type: record.Woken, Ref: record.Ref{Namespace: unit.Namespace, Name: unit.Target}})
	})
	defer e.finishPass(&decision, p, start)

	if decision.Recovered {
		e.Submit(record.Event{Type: record.Acted, Outcome: &record.Outcome{Unit: unit, Plan: p.logged}})
	}
	verdict, delay := p.judge(plan, e.cluster.Act != nil)
	if verdict == runAgain || verdict == logAndRun { // most plans of a held instance are repeats, whose causes nobody reads
		explaining := time.Now()
		decision.Explain()
		p.budget.spendSince(explaining)
	}
	e.logStanding(&decision, p, verdict == logAndRun && e.cluster.Act != nil)
	switch verdict {
	case postpone:
		e.queue.units.AddAfter(unit, delay)
	case skip:
		e.metrics.Plans.WithLabelValues("empty").Inc()
	case runAgain:
		e.metrics.Plans.WithLabelValues("repeat").Inc()
		e.act(ctx, plan, p, asked.since)
	case logAndRun:
		seq := e.journal.await(submission{plan: plan})
		if seq == 0 {
			e.queue.units.Add(unit)
			return
		}
		e.metrics.Plans.WithLabelValues("logged").Inc()
		e.notePlan(plan, seq, p)
		p.remember(plan, seq)
		if len(plan.Actions) > 0 && e.cluster.Act != nil {
			e.act(ctx, plan, p, asked.since)
		}
	}
}

// logStanding withdraws the standing of a unit that is about to be mended, as it would hold only for a moment.
func (e *Engine) logStanding(decision *planners.Decision, p *pacer, runs bool) {
	plan, standing := &decision.Plan, decision.Standing
	if runs && slices.ContainsFunc(plan.Actions, planners.Mends) {
		standing = nil
	}
	if !reflect.DeepEqual(standing, p.standing) {
		p.standing = standing
		e.Submit(record.Event{Type: record.Assessed, Ref: record.Ref{Namespace: plan.Namespace, Name: plan.Target}, Standing: standing})
	}
}

func (e *Engine) decide(unit record.Unit) planners.Decision {
	defer e.metrics.Plan.Since(time.Now())
	decision := e.folded.Load().Decide(unit)
	if slices.ContainsFunc(decision.Plan.Problems, func(problem record.Problem) bool { return problem.Severity == record.Blocked }) {
		e.metrics.Plan.Errors.Inc()
	}
	return decision
}

// act returns once the outcome is folded, so the unit's next plan knows of every write.
func (e *Engine) act(ctx context.Context, plan *record.Plan, p *pacer, since time.Time) {
	start := time.Now()
	results := e.cluster.Act(ctx, plan)
	e.metrics.Act.Since(start)
	p.budget.spendOn(plan)
	e.countResults(plan, results, since)
	if !p.takeResults(results) {
		e.queue.units.Add(plan.Unit) // the same failure again: log nothing, and let the next pass schedule the retry
		return
	}
	e.journal.await(submission{event: &record.Event{Type: record.Acted, Outcome: plan.Outcome(p.logged, results)}})
	if ctx.Err() == nil {
		e.noteResults(plan, p.logged, results)
	}
}

// finishPass tells the metrics about the instance, and forgets a unit that has nothing left.
func (e *Engine) finishPass(decision *planners.Decision, p *pacer, start time.Time) {
	plan, instance := &decision.Plan, decision.Instance
	if plan.Target == "" {
		e.metrics.SetBackups(plan.Namespace, backupsOf(decision))
		e.queue.setRunning(plan.Namespace, instance != nil)
		if instance == nil {
			e.metrics.Fleet.Drop(plan.Namespace)
		} else {
			e.metrics.Fleet.Set(plan.Namespace, standingOf(instance), time.Since(start))
		}
	}
	if instance != nil && instance.Applications.Total > 0 && e.cluster.Expect != nil {
		e.cluster.Expect(instance.Applications.Namespaces, instance.Applications.Patience)
	}
	if p.planned = true; instance == nil && p.idle() {
		e.pacers.Delete(plan.Unit)
	}
}

func standingOf(instance *planners.Summary) metrics.Standing {
	apps := &instance.Applications
	return metrics.Standing{
		Name: instance.Ref.Name, Version: instance.Version, Phase: instance.Phase, Ready: instance.Ready,
		Hold: string(instance.Hold), Warnings: instance.Warnings, Errors: instance.Errors, Risk: instance.Risk,
		Rollout: string(instance.Rollout.Phase), Reason: string(instance.Rollout.Reason), NotWorking: apps.Working.Status == "False",
		Applications: map[string]int{
			"all": apps.Total, "failing": apps.Failing, "mistaken": apps.Mistaken, "overdue": apps.Overdue,
			"out_of_sync": apps.OutOfSync, "degraded": apps.Degraded,
		},
	}
}

func backupsOf(decision *planners.Decision) map[string]metrics.Backup {
	backups := map[string]metrics.Backup{}
	for name, status := range decision.Exports {
		var backup metrics.Backup
		if last := status.LastBackup; last != nil {
			backup.LastSuccess, backup.Size = last.Time.Time, last.Size
		}
		if status.StaleAfter != nil {
			backup.StaleAfter = status.StaleAfter.Time
		}
		backups[name] = backup
	}
	return backups
}

func (e *Engine) pacer(unit record.Unit) *pacer {
	stored, ok := e.pacers.Load(unit)
	if !ok {
		stored = newPacer()
		e.pacers.Store(unit, stored)
	}
	p, _ := stored.(*pacer)
	return p
}

func union(a, b []record.Ref) []record.Ref {
	return slices.Compact(slices.SortedFunc(slices.Values(slices.Concat(a, b)), record.Ref.Compare))
}
