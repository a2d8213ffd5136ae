package history

import (
	"slices"
	"time"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/store/record"
)

// How a hold can end.
const (
	// Released means that a later plan runs the same action.
	Released = "released"
	// Replaced means that a later plan does something else to the object.
	Replaced = "replaced"
	// Dropped means that a later plan leaves the object alone, or that its namespace is gone.
	Dropped = "dropped"
)

// HoldEnd is the entry at which a held change stopped waiting.
type HoldEnd struct {
	How     string    `json:"how"`
	Seq     uint64    `json:"seq"`
	Time    time.Time `json:"time"`
	Replica string    `json:"replica,omitempty"`
}

// heldStep is a step that is still held, with its action.
type heldStep struct {
	*Step
	action record.Action
}

// findEndsOfHolds reads the plans that followed each held change. The steps are oldest first.
func (l *Log) findEndsOfHolds(steps []*Step, filter Filter) {
	heldBy := map[entryKey][]*Step{}
	for _, step := range slices.Backward(steps) {
		if step.Hold != "" {
			key := entryKey{step.Replica, step.Seq}
			heldBy[key], filter.Since = append(heldBy[key], step), Point{Time: step.Time}
		}
	}
	if len(heldBy) == 0 {
		return
	}
	waiting := map[record.Unit][]heldStep{}
	for f := range l.Files() {
		if filter.skips(f) {
			continue
		}
		for entry := range f.Entries(filter.Namespaces.Only(), "at") { // every plan has the field "at"
			plan := entry.Plan
			if plan == nil || !filter.inRange(entry.Seq, entry.Time) {
				continue
			}
			waiting[plan.Unit] = slices.DeleteFunc(waiting[plan.Unit], func(held heldStep) bool {
				return held.end(howHoldEnds(held.action, plan), entry, f.Replica)
			})
			for _, step := range heldBy[entryKey{f.Replica, entry.Seq}] {
				if i := slices.IndexFunc(plan.Held, func(a record.Action) bool { return step.writesTo(a.Ref) }); i >= 0 {
					waiting[plan.Unit] = append(waiting[plan.Unit], heldStep{step, plan.Held[i]})
				}
			}
		}
		// A deleted namespace may leave nothing to do, and an empty plan is not logged.
		for entry := range f.Entries(string(record.Absent), kinds.Namespace) {
			if isDeletionOfNamespace(entry.Event) && filter.inRange(entry.Seq, entry.Time) {
				dropHoldsIn(waiting, entry, f.Replica)
			}
		}
	}
}

func isDeletionOfNamespace(event *record.Event) bool {
	return event != nil && event.Type == record.Absent && event.Ref.Kind == kinds.Namespace && event.Ref.Name != ""
}

func dropHoldsIn(waiting map[record.Unit][]heldStep, deletion record.Entry, replica string) {
	for unit := range waiting {
		if unit.Target == deletion.Event.Ref.Name {
			waiting[unit] = slices.DeleteFunc(waiting[unit], func(held heldStep) bool {
				return held.Time.Before(deletion.Time) && held.end(Dropped, deletion, replica)
			})
		}
	}
}

// howHoldEnds returns nothing if the plan still holds the action.
func howHoldEnds(held record.Action, plan *record.Plan) string {
	onObject := func(a record.Action) bool { return a.Ref == held.Ref && planners.IsChange(a) }
	same := func(a record.Action) bool { return onObject(a) && a.Desire == held.Desire }
	switch {
	case slices.ContainsFunc(plan.Held, same):
		return ""
	case slices.ContainsFunc(plan.Actions, same):
		return Released
	case slices.ContainsFunc(allActions(plan), onObject):
		return Replaced
	}
	return Dropped
}

// end records how the hold ended, and reports whether it did.
func (h heldStep) end(how string, at record.Entry, replica string) bool {
	if how != "" {
		h.HoldEnd = &HoldEnd{How: how, Seq: at.Seq, Time: at.Time, Replica: replica}
	}
	return how != ""
}
