package engine

import (
	"fmt"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/argolog/argolog/store/record"
)

// The retry policy. One unit logs at most planRate plans a second after a burst, whatever its users do.
const (
	planRate   = 4
	planBurst  = 30
	firstRetry = 100 * time.Millisecond
	maxRetry   = time.Minute
)

// pacer decides when a unit's plans are logged and run, and keeps repeats out of the log.
// It has no effect on what a plan holds. Only the unit's worker uses it.
type pacer struct {
	follows []record.Ref
	limiter *rate.Limiter
	budget  budget
	alarm   alarm
	// planned means that the unit has had a plan since the operator started.
	planned bool
	// warned means that the deletion of the instance has been announced.
	warned bool

	// standing is the last one in the log.
	standing *record.Standing
	// logged is the sequence number of the last plan in the log, and the rest summarises that plan.
	logged   uint64
	actions  record.Hash
	held     record.Hash
	problems []record.Problem

	// errors holds the messages of the last run's failures.
	errors []string
	// failedEffects holds the effects of the last run, if any action did not succeed.
	failedEffects []record.Effect
	failures      int
	retry         time.Time
}

func newPacer() *pacer {
	return &pacer{limiter: rate.NewLimiter(planRate, planBurst), budget: newBudget()}
}

type verdict int

const (
	// skip is for a plan with nothing to log or run.
	skip verdict = iota
	// postpone is for a plan that is not due yet.
	postpone
	// runAgain is for a plan that is in the log, and did not succeed.
	runAgain
	// logAndRun is for a new plan.
	logAndRun
)

// judge says what to do with a plan and, for postpone, for how long. acting is false in shadow mode.
func (p *pacer) judge(plan *record.Plan, acting bool) (verdict, time.Duration) {
	same := hashActions(plan.Actions) == p.actions && hashActions(plan.Held) == p.held && slices.Equal(plan.Problems, p.problems)
	if len(plan.Actions) == 0 {
		p.actions, p.failedEffects, p.failures = record.Hash{}, nil, 0
		same = hashActions(plan.Held) == p.held && slices.Equal(plan.Problems, p.problems)
	}
	switch {
	case len(plan.Actions)+len(plan.Held)+len(plan.Problems) == 0:
		p.held, p.problems = record.Hash{}, nil
		return skip, 0
	case same && (len(plan.Actions) == 0 || !acting):
		return skip, 0
	case same && p.failedEffects != nil && time.Until(p.retry) > 0:
		return postpone, time.Until(p.retry)
	case same && p.failedEffects != nil:
		return runAgain, 0
	case !p.limiter.Allow():
		return postpone, time.Second / planRate
	}
	return logAndRun, 0
}

// hashActions hashes what actions do. It leaves out the content of a status, whose timestamps change with every event.
func hashActions(actions []record.Action) record.Hash {
	if len(actions) == 0 {
		return record.Hash{}
	}
	var text []byte
	for _, a := range actions {
		text = fmt.Append(text, a.Ref, a.Verb, a.Hold, a.DryRun, a.UID)
		text = append(text, a.Seen[:]...)
		if a.Desired != nil && a.Desired.Mode == record.Status {
			text = fmt.Append(text, a.Fields)
		} else {
			text = append(text, a.Desire[:]...)
		}
	}
	return record.Sum(text)
}

func (p *pacer) remember(plan *record.Plan, seq uint64) {
	p.logged, p.actions, p.held, p.problems, p.failedEffects = seq, hashActions(plan.Actions), hashActions(plan.Held), plan.Problems, nil
}

// takeResults sets the time of the next retry, and reports whether the results differ from those of the last run.
func (p *pacer) takeResults(results []record.Result) (changed bool) {
	effects := make([]record.Effect, len(results))
	errors := make([]string, len(results))
	for i, result := range results {
		effects[i], errors[i] = result.Effect, result.Error
	}
	changed = !slices.Equal(effects, p.failedEffects)
	if !slices.Contains(effects, record.Failed) && !slices.Contains(effects, record.Stale) {
		p.failedEffects, p.failures = nil, 0
		return true
	}
	if changed {
		p.failures = 0
	}
	p.failedEffects, p.retry = effects, time.Now().Add(min(firstRetry<<min(p.failures, 10), maxRetry))
	p.failures++
	// Another error has to reach the status, but is no reason to try again sooner.
	changed, p.errors = changed || !slices.Equal(errors, p.errors), errors
	return changed
}

func (p *pacer) idle() bool {
	noPlan := p.actions == record.Hash{} && p.held == record.Hash{} && len(p.problems) == 0 && p.standing == nil
	return noPlan && len(p.follows) == 0 && p.alarm.timer == nil && !p.warned && p.budget.unspent()
}

// alarm is a timer that can be set again.
type alarm struct{ timer *time.Timer }

// set replaces what was set before. With the zero time, nothing is.
func (a *alarm) set(t time.Time, wake func()) {
	if a.timer != nil {
		a.timer.Stop()
	}
	a.timer = nil
	if !t.IsZero() {
		a.timer = time.AfterFunc(time.Until(t), wake)
	}
}
