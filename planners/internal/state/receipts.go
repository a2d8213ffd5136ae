package state

import (
	"slices"
	"time"

	"github.com/argolog/argolog/store/record"
)

// acted turns an outcome into receipts, and keeps what did not succeed for the status.
func (s *State) acted(in record.Entry) []record.Unit {
	outcome := *in.Event.Outcome
	s.noteWrites(&outcome)
	for _, result := range outcome.Results {
		e := s.entry(result.Ref)
		if e != nil && result.Answer != (record.Hash{}) {
			s.replace(e.Ref, e, e.withReceipt(nextReceipt(e.Receipt, result, outcome.At, s.now)))
		} else if result.Effect == record.Applied {
			s.dropDeletion(result.Ref)
		}
	}
	outcome.Results = slices.DeleteFunc(slices.Clone(outcome.Results), func(r record.Result) bool {
		return r.Effect != record.Failed && r.Effect != record.Skipped
	})
	units := []record.Unit{outcome.Unit}
	// The main unit reports failures in target namespaces, and waits for their clean-up before it removes the finalizer.
	cr := s.instance(outcome.Namespace)
	failsOrFailed := len(outcome.Results) > 0 || s.lastEvent(outcome.Unit, record.Acted).Event != nil
	if outcome.Target != "" && cr != nil && (cr.Terminating || failsOrFailed) {
		units = append(units, record.Unit{Namespace: outcome.Namespace})
	}
	if len(outcome.Results) == 0 {
		s.unitEvents.delete(unitEventKey{outcome.Unit, record.Acted})
	} else {
		in.Event = &record.Event{Type: record.Acted, Outcome: &outcome}
		s.remember(outcome.Unit, in)
	}
	return units
}

func nextReceipt(old *record.Receipt, result record.Result, at uint64, now time.Time) *record.Receipt {
	next := &record.Receipt{Desire: result.Desire, Answer: result.Answer, Differs: result.Effect == record.Differs}
	if !next.Differs && !result.Partial {
		next.At = at
	} else if old != nil {
		next.At = old.At
	}
	if old != nil && now.Sub(old.Repaired) < FightWindow(old.Repairs) {
		next.Repairs, next.Repaired = old.Repairs, old.Repaired
	}
	if result.Drift && result.Effect == record.Applied {
		next.Repairs, next.Repaired = next.Repairs+1, now
	}
	return next
}

// FightRepairs is the number of repairs in quick succession after which an object counts as fought over.
const FightRepairs = 5

// FightDelay is how long the next repair waits.
func FightDelay(repairs int) time.Duration {
	if repairs < FightRepairs {
		return 0
	}
	return min(time.Second<<min(repairs-FightRepairs, 6), time.Minute)
}

// FightWindow is how soon after a repair the next one counts as the same fight.
func FightWindow(repairs int) time.Duration { return FightDelay(repairs) + 10*time.Second }
