package state

import (
	"errors"
	"sync/atomic"
	"time"

	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/store/record"
)

// Entry is what is known of one object. It is never modified.
type Entry struct {
	Ref record.Ref
	// Object is nil if it is absent, or if it could not be read. In that case Problem says why.
	Object  *record.Object
	Problem string
	// Seq, Time and Found belong to the event that last changed it in a way that matters.
	Seq   uint64
	Time  time.Time
	Found bool
	// OverBudget means that the problem is its namespace's budget.
	OverBudget bool
	// Receipt is the result of argolog's last write. An absent entry has one if the object was there before.
	Receipt *record.Receipt
	// Matches is the last desire with which a diff found nothing to do. It only saves making the same diff again.
	Matches atomic.Pointer[record.Hash]
	// facts is never nil. Most objects have none, and share noFacts.
	*facts
}

// Exists reports whether the object is known to be there. e may be nil.
func (e *Entry) Exists() bool { return e != nil && e.Object != nil }

// Cause points at the object's last change.
func (e *Entry) Cause() record.Cause {
	cause := record.Cause{Seq: e.Seq, Ref: e.Ref}
	if e.Exists() && !e.Terminating { // Kubernetes does not record who deletes
		cause.Manager = e.Object.Manager
	}
	return cause
}

// unreadable is the error for an entry that has a Problem.
func (e *Entry) unreadable() error {
	return errors.New("cannot read " + words.Object(e.Ref) + ": " + e.Problem)
}

// withReceipt gives a copy of the entry with another receipt.
func (e *Entry) withReceipt(receipt *record.Receipt) *Entry {
	return &Entry{
		Ref: e.Ref, Object: e.Object, Problem: e.Problem, Seq: e.Seq, Time: e.Time, Found: e.Found, OverBudget: e.OverBudget,
		Receipt: receipt, facts: e.facts,
	}
}
