package planners

import (
	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// classify says whether an action repairs drift. e is the action's object, or nil. It also reports whether
// something was seen to change, as opposed to being found at the start, when a difference may be the server's own.
// These answers decide on dry runs and on backing off from fights. They name no cause.
func (p *planner) classify(action *record.Action, e *entry) (seen bool) {
	switch {
	case p.drifted(action, e):
		action.Drift = true
		return true
	case p.deleting():
		return true
	case p.cr != nil && p.specIsNew():
		return !p.cr.found
	case p.onOtherRevision() && (!p.hasTarget() || p.newest == nil):
		return false
	case p.newest != nil:
		return true
	}
	action.Drift = p.cr != nil && action.Verb != record.Delete
	return false
}

// onOtherRevision reports whether a running instance has yet to follow this operator's build and settings.
func (p *planner) onOtherRevision() bool {
	return p.cr != nil && p.stored().Phase != "" && p.stored().Revision != p.revision
}

// specIsNew reports whether the spec has changed since argolog last wrote the status, or the instance is new.
func (p *planner) specIsNew() bool {
	status := p.stored()
	writtenByArgolog := meta.FindStatusCondition(status.Conditions, readyCondition) != nil && status.ObservedGeneration != 0
	if writtenByArgolog {
		return status.ObservedGeneration != p.cr.argocd.Generation
	}
	return status.Phase == ""
}

// drifted reports whether someone changed or deleted the object, while its desired state stayed the same.
func (p *planner) drifted(action *record.Action, e *entry) bool {
	seenToChange := e != nil && !e.found
	if !seenToChange || action.Verb == record.Delete || action.Desired.Existing {
		return false
	}
	if e.receipt != nil && e.receipt.Desire != (record.Hash{}) {
		asLastWritten := e.object != nil && e.receipt.Answer == e.object.Body.Hash()
		if asLastWritten {
			return false
		}
		if e.receipt.Desire == action.Desire {
			return true
		}
	}
	changedByArgolog := e.object != nil && e.object.Manager == kinds.FieldManager && e.receipt == nil
	changedAfterInputs := p.newest == nil || e.seq >= p.newest.seq
	return !changedByArgolog && changedAfterInputs
}
