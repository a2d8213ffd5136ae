package cause

import (
	"slices"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/internal/diff"
	"github.com/argolog/argolog/store/record"
)

// inquiry is the search for the causes of one action.
type inquiry struct {
	action  *diff.Change
	effects []effect
	// explained holds the paths of the effects that have a cause.
	explained map[string]bool
	findings  []finding
	// since is the last event that the latest write of the object took into account.
	since uint64
	// written means that this operator has had the object in sync.
	written bool
	// closed means that no earlier change is a cause, and cut that the search ended before it could tell.
	closed, cut bool
	// beforeOwnWrite means that the search has gone back past argolog's write of the object itself.
	beforeOwnWrite bool
	// expired means that the time alone brought the action about.
	expired bool
}

// finding is a change that is a cause, and the effects that depend on it.
type finding struct {
	record.Change
	effects []effect
}

// wants reports whether a change may still be a cause.
func (q *inquiry) wants(change record.Change) bool {
	return !q.closed && !q.cut && change.Seq > q.since
}

// needsTrialAlone is false while the changes undone so far make no difference together, so that this one makes none alone.
func (q *inquiry) needsTrialAlone(withLater trial) bool {
	return len(q.findings) > 0 || q.beforeOwnWrite || len(q.lost(withLater)) > 0
}

// weigh decides whether a change is a cause. shows is false if later changes have overwritten it.
func (q *inquiry) weigh(change record.Change, shows bool, alone, withLater trial) {
	if change.Ref == q.action.Ref && change.Manager == kinds.FieldManager {
		q.beforeOwnWrite = true
		return
	}
	var lost []effect
	if shows {
		lost = q.lost(alone)
	}
	if !q.beforeOwnWrite {
		lost = append(lost, slices.DeleteFunc(q.lost(withLater), func(e effect) bool { return q.explained[e.path] })...)
		q.closed = q.gone(withLater)
	}
	if len(lost) > 0 && len(q.findings) == maxCauses {
		q.cut = true
	} else if len(lost) > 0 {
		q.add(change, lost)
	}
}

func (q *inquiry) add(change record.Change, effects []effect) {
	q.findings = append(q.findings, finding{change, effects})
	q.mark(effects)
}

func (q *inquiry) mark(effects []effect) {
	for _, e := range effects {
		q.explained[e.path] = true
	}
}

// lost gives the action's effects that a trial lacks, or has with another value.
func (q *inquiry) lost(t trial) []effect {
	kept := map[effect]bool{}
	for _, e := range t.effects(q.action.Ref) {
		kept[e] = true
	}
	return slices.DeleteFunc(slices.Clone(q.effects), func(e effect) bool { return kept[e] })
}

// gone reports whether a trial leaves alone all that the action changes.
func (q *inquiry) gone(t trial) bool {
	left := t.effects(q.action.Ref)
	if q.action.Verb == record.Create && len(left) > 0 {
		return false // it was out of sync before it was deleted, and its content has earlier causes
	}
	remains := pathsOf(left)
	return t.knows(q.action) && !slices.ContainsFunc(q.effects, func(e effect) bool { return remains[e.path] })
}

// unexplained gives the effects that need a cause and have none.
func (q *inquiry) unexplained() []effect {
	if len(q.explained) == 0 {
		return q.effects
	}
	return slices.DeleteFunc(slices.Clone(q.effects), func(e effect) bool { return e.incidental || q.explained[e.path] })
}
