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

// explain gives an action its reason and the event behind it. e is the object,
// if anything is known of it. It reports whether that event was seen to happen
// in this boot, as opposed to found.
func (p *planner) explain(action *record.Action, e *entry) (seen bool) {
	switch {
	case p.tampered(action, e):
		p.explainDrift(action, e)
		return true
	case p.cr != nil && p.cr.terminating:
		action.Reason, action.Cause = "the instance is being deleted", p.cr.cause()
		return true
	case p.cr != nil && p.specIsNew():
		action.Reason, action.Cause = p.describeInput(p.cr), p.cr.cause()
		return !p.cr.found
	case p.cr != nil && p.stored().Revision != p.revision && p.stored().Phase != "" && (!p.away() || p.newest == nil):
		p.explainRevision(action)
		return false
	case p.newest != nil:
		action.Reason, action.Cause = p.describeInput(p.newest), p.newest.cause()
		return true
	}
	action.Reason, action.Cause = "it was out of sync when argolog started", record.Cause{Seq: p.configured.Seq}
	if action.Drift = p.cr != nil && action.Verb != record.Delete; e != nil && e.object != nil {
		action.Cause = e.cause()
	}
	return false
}

// specIsNew reports whether the spec has changed since argolog last wrote the status, or the instance is new.
func (p *planner) specIsNew() bool {
	status := p.stored()
	if ready := meta.FindStatusCondition(status.Conditions, readyCondition); ready != nil && status.ObservedGeneration != 0 {
		return status.ObservedGeneration != p.cr.argocd.Generation
	}
	return status.Phase == ""
}

// tampered reports whether it is the object that moved, and not what is desired of it.
func (p *planner) tampered(action *record.Action, e *entry) bool {
	if e == nil || e.found || action.Verb == record.Delete || action.Desired.Existing {
		return false
	}
	if r := e.receipt; r != nil && r.Desire != (record.Hash{}) {
		if e.object != nil && r.Answer == e.object.Body.Hash() {
			return false
		}
		if r.Desire == action.Desire {
			return true
		}
	}
	ours := e.object != nil && e.object.Manager == kinds.FieldManager && e.receipt == nil
	return !ours && (p.newest == nil || e.seq >= p.newest.seq)
}

func (p *planner) explainDrift(action *record.Action, e *entry) {
	action.Drift, action.Cause = true, e.cause()
	if action.Cause.Manager == kinds.FieldManager {
		action.Cause.Manager = "" // who only removes a field leaves no trace, so the last writer on record is argolog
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
	if released := p.note(record.Unit{Namespace: p.unit.Namespace}, record.Released); released.Event != nil {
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
			// What argolog itself renders changes for the reason that has been found already.
			if e := p.entry(source); e != nil && e != p.cr && p.find(source) == nil && (newest == nil || e.seq > newest.seq) {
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
	if woken := p.note(p.unit, record.Woken); woken.Seq > action.Cause.Seq {
		action.Cause = record.Cause{Seq: woken.Seq}
	}
}
