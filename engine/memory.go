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

// memory is what the engine keeps of a unit between passes. It paces plans and
// keeps repeats out of the log, and has no bearing on what they hold. Only the unit's worker touches it.
type memory struct {
	follows []record.Ref
	limiter *rate.Limiter
	timer   *time.Timer

	// logged is the sequence number of the last plan in the log, and the rest is the gist of it.
	logged   uint64
	actions  record.Hash
	held     record.Hash
	problems []record.Problem

	// setbacks holds the effects of the last run, if any action did not succeed.
	setbacks []record.Effect
	failures int
	retry    time.Time
}

func newMemory() *memory { return &memory{limiter: rate.NewLimiter(planRate, planBurst)} }

type verdict int

const (
	// nothing is to be logged or run.
	nothing verdict = iota
	// later is for a plan that is not due yet.
	later
	// again is for a plan that is in the log, and did not succeed.
	again
	fresh
)

func (m *memory) judge(plan *record.Plan, acting bool) (verdict, time.Duration) {
	same := gist(plan.Actions) == m.actions && gist(plan.Held) == m.held && slices.Equal(plan.Problems, m.problems)
	if len(plan.Actions) == 0 {
		m.actions, m.setbacks, m.failures = record.Hash{}, nil, 0
		same = gist(plan.Held) == m.held && slices.Equal(plan.Problems, m.problems)
	}
	switch {
	case len(plan.Actions)+len(plan.Held)+len(plan.Problems) == 0:
		m.held, m.problems = record.Hash{}, nil
		return nothing, 0
	case same && (len(plan.Actions) == 0 || !acting):
		return nothing, 0
	case same && m.setbacks != nil && time.Until(m.retry) > 0:
		return later, time.Until(m.retry)
	case same && m.setbacks != nil:
		return again, 0
	case !m.limiter.Allow():
		return later, time.Second / planRate
	}
	return fresh, 0
}

// gist hashes what actions do. It leaves out a status's content, whose times move with every event.
func gist(actions []record.Action) record.Hash {
	if len(actions) == 0 {
		return record.Hash{}
	}
	var text []byte
	for _, a := range actions {
		text = fmt.Append(text, a.Ref, a.Verb, a.Hold, a.DryRun, a.UID)
		if text = append(text, a.Seen[:]...); a.Desired != nil && a.Desired.Mode == record.Status {
			text = fmt.Append(text, a.Fields)
		} else {
			text = append(text, a.Desire[:]...)
		}
	}
	return record.Sum(text)
}

func (m *memory) remember(plan *record.Plan, seq uint64) {
	m.logged, m.actions, m.held, m.problems, m.setbacks = seq, gist(plan.Actions), gist(plan.Held), plan.Problems, nil
}

// settle takes the results of a run, and reports whether they are news.
func (m *memory) settle(results []record.Result) (news bool) {
	effects := make([]record.Effect, len(results))
	for i, result := range results {
		effects[i] = result.Effect
	}
	news = !slices.Equal(effects, m.setbacks)
	if !slices.Contains(effects, record.Failed) && !slices.Contains(effects, record.Stale) {
		m.setbacks, m.failures = nil, 0
		return true
	}
	if news {
		m.failures = 0
	}
	m.setbacks, m.retry = effects, time.Now().Add(min(firstRetry<<min(m.failures, 10), maxRetry))
	m.failures++
	return news
}

// wakeAt replaces the unit's timer.
func (m *memory) wakeAt(t time.Time, wake func()) {
	if m.timer != nil {
		m.timer.Stop()
	}
	if m.timer = nil; !t.IsZero() {
		m.timer = time.AfterFunc(time.Until(t), wake)
	}
}

func (m *memory) idle() bool {
	return len(m.follows)+len(m.problems) == 0 && m.timer == nil && m.actions == record.Hash{} && m.held == record.Hash{}
}
