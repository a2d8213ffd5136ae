package diff

import (
	"time"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners/internal/state"
	"github.com/argolog/argolog/store/record"
)

// classify says whether a change repairs drift. e is its object, or nil. It also reports whether something
// was seen to change, as opposed to being found at the start, when a difference may be the server's own.
// These answers decide on dry runs and on backing off from fights. They name no cause.
func classify(v *state.View, c *Change, e *state.Entry) (drift, seen bool) {
	switch {
	case drifted(v, c, e):
		return true, true
	case v.Deleting() || v.Instance == nil:
		return false, v.Deleting() || v.Newest != nil
	case specIsNew(v):
		return false, !v.Instance.Found
	case onOtherRevision(v) && (!v.HasTarget() || v.Newest == nil):
		return false, false
	case v.Newest != nil:
		return false, true
	}
	r := v.Stored().Rollout
	return r == nil || r.Running == r.Wanted, false
}

// onOtherRevision reports whether a running instance has yet to follow this operator's build and settings.
func onOtherRevision(v *state.View) bool {
	return v.Stored().Phase != "" && v.Stored().Revision != v.Revision()
}

// specIsNew reports whether the spec has been edited, or the instance is new.
func specIsNew(v *state.View) bool { return v.Edited() || v.Stored().Phase == "" }

// drifted reports whether someone changed or deleted the object, while its desired state stayed the same.
func drifted(v *state.View, c *Change, e *state.Entry) bool {
	if e == nil || e.Found || c.Desired.Existing {
		return false
	}
	if e.Receipt != nil && e.Receipt.Desire != (record.Hash{}) {
		if asLastWritten := e.Exists() && e.Receipt.Answer == e.Object.Body.Hash(); asLastWritten {
			return false
		}
		if e.Receipt.Desire == c.Desire {
			return true
		}
	}
	changedByArgolog := e.Exists() && e.Object.Manager == kinds.FieldManager && e.Receipt == nil
	changedAfterInputs := v.Newest == nil || e.Seq >= v.Newest.Seq
	return !changedByArgolog && changedAfterInputs
}

// watchFight warns of an object that something else keeps changing, while that lasts, and gives the time of its next repair.
func (d *Draft) watchFight(component string, e *state.Entry) time.Time {
	if e == nil || e.Receipt == nil || e.Receipt.Repairs < state.FightRepairs {
		return time.Time{}
	}
	last := e.Receipt
	if over := last.Repaired.Add(state.FightWindow(last.Repairs)); d.view.Now().Before(over) {
		d.WakeAt(over)
		d.Warn(component, "another controller keeps changing "+words.Object(e.Ref)+", so repairs are slowed down")
	}
	return last.Repaired.Add(state.FightDelay(last.Repairs))
}
