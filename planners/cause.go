package planners

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/store/record"
)

func (e *entry) cause() record.Cause {
	cause := record.Cause{Seq: e.seq, Ref: e.ref}
	if e.object != nil {
		cause.Manager = e.object.Manager
	}
	return cause
}

// explain gives an action its reason and the event that caused it. e is the action's object, or nil.
// It reports whether this process saw the cause happen, as opposed to finding its result at start.
func (p *planner) explain(action *record.Action, e *entry) (seen bool) {
	switch {
	case p.drifted(action, e):
		p.explainDrift(action, e)
		return true
	case p.deleting():
		action.Reason, action.Cause = "the instance is being deleted", p.cr.cause()
		return true
	case p.cr != nil && p.specIsNew():
		action.Reason, action.Cause = p.describeInput(p.cr), p.cr.cause()
		return !p.cr.found
	case p.revisionIsCause():
		p.explainRevision(action)
		return false
	case p.newest != nil:
		action.Reason, action.Cause = p.describeInput(p.newest), p.newest.cause()
		return true
	}
	action.Reason, action.Cause = "it was out of sync when argolog started", record.Cause{Seq: p.configured.Seq}
	action.Drift = p.cr != nil && action.Verb != record.Delete
	if e != nil && e.object != nil {
		action.Cause = e.cause()
	}
	return false
}

// revisionIsCause reports whether a running instance has yet to follow this operator's build and settings.
// In a target namespace, an input that changed is the likelier cause.
func (p *planner) revisionIsCause() bool {
	if p.cr == nil || p.stored().Phase == "" || p.stored().Revision == p.revision {
		return false
	}
	return !p.hasTarget() || p.newest == nil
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

func (p *planner) explainDrift(action *record.Action, e *entry) {
	action.Drift, action.Cause = true, e.cause()
	if action.Cause.Manager == kinds.FieldManager {
		action.Cause.Manager = "" // removing a field does not update managedFields, so argolog still shows as the last writer
	}
	if e.object == nil {
		action.Reason = "it was deleted"
		return
	}
	what := "it"
	if len(action.Fields) > 0 {
		what = action.Fields[0]
	}
	if more := len(action.Fields) - 1; more > 0 {
		what += " and more"
	}
	action.Reason = cmp.Or(action.Cause.Manager, "someone") + " changed " + what
}

func (p *planner) explainRevision(action *record.Action) {
	action.Reason, action.Cause = "argolog's build or settings changed", record.Cause{Seq: p.configured.Seq}
	if p.stored().Revision == "" {
		action.Reason = "argolog took the instance over"
	}
	if released := p.lastEvent(record.Unit{Namespace: p.unit.Namespace}, record.Released); released.Event != nil {
		action.Cause.Seq = released.Seq
	}
}

func (p *planner) describeInput(e *entry) string {
	switch {
	case e != p.cr && e.object == nil:
		return label(e.ref) + " was deleted"
	case e != p.cr:
		return label(e.ref) + " changed"
	case p.stored().Phase == "" && e.argocd.Generation <= 1:
		return "the instance is new"
	case p.specIsNew():
		return fmt.Sprintf("the spec changed (generation %d)", e.argocd.Generation)
	}
	return label(e.ref) + " changed"
}

func (p *planner) explainRollout(action *record.Action, fired []record.Trigger) {
	action.Verb, action.Drift = record.Rollout, false
	var newest *entry
	var names []string
	for _, trigger := range fired {
		names = append(names, trigger.Name)
		for _, source := range trigger.Sources {
			e := p.entry(source)
			// The spec, and objects rendered from it, are covered by the reason that the action already has.
			external := e != nil && e != p.cr && p.find(source) == nil
			if external && (newest == nil || e.seq > newest.seq) {
				newest = e
			}
		}
	}
	if newest != nil && (newest.seq >= action.Cause.Seq || !p.specIsNew()) {
		action.Reason, action.Cause = p.describeInput(newest), newest.cause()
		return
	}
	slices.Sort(names)
	action.Reason += ", and the pods read " + strings.Join(names, " and ") + " only at start"
}

func (p *planner) explainRenewal(action *record.Action, recipe record.Recipe) {
	action.Reason, action.Drift = cmp.Or(recipe.Why, "it is due for renewal"), false
	if woken := p.lastEvent(p.unit, record.Woken); woken.Seq > action.Cause.Seq {
		action.Cause = record.Cause{Seq: woken.Seq}
	}
}
