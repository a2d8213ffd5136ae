package planners

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/store/record"
)

// This file puts causes into words. Nothing that it decides has an effect on what is written.

// cause points at the last change of an object.
func (e *entry) cause() record.Cause {
	cause := record.Cause{Seq: e.seq, Ref: e.ref}
	if e.object != nil && !e.terminating { // Kubernetes does not record who deletes
		cause.Manager = e.object.Manager
	}
	return cause
}

// explainByLifecycle explains an action that needs no search, because its instance has just come or is going.
func (p *planner) explainByLifecycle(action *record.Action) bool {
	switch {
	case p.deleting():
		action.Reason, action.Cause = "the instance is being deleted", p.cr.cause()
	case p.cr != nil && p.stored().Phase == "" && p.cr.argocd.Generation <= 1 && !action.Drift:
		action.Reason, action.Cause = "the instance is new", p.cr.cause()
	default:
		return false
	}
	// Its labels or annotations may have changed since.
	for _, change := range p.recentChanges() {
		if change.Ref == p.cr.ref && change.Verb != record.Update {
			action.Cause.Seq, action.Cause.Manager = change.Seq, change.Manager
		}
	}
	own, _ := p.detailOf(action)
	action.Reason += p.consequence(action, own)
	return true
}

// conclude gives an action the causes that were found for it, and says so if some are missing.
func (p *planner) conclude(q *inquiry) {
	action := q.action
	own, _ := p.detailOf(action)
	var main, minor []record.Cause
	for _, f := range q.findings {
		cause := record.Cause{Seq: f.Seq, Ref: f.Ref, Manager: f.Manager, Reason: p.describeChange(f, action)}
		if p.cr != nil && f.Ref == p.cr.ref {
			cause.Generation = f.Generation
		}
		if slices.ContainsFunc(f.effects, func(e effect) bool { return e.path != content }) {
			main = append(main, cause)
		} else {
			minor = append(minor, cause)
		}
	}
	rest := q.unexplained()
	switch {
	case own.renewal() != nil && (q.expired || len(q.findings) == 0):
		main = append(main, p.renewalCause(q, own.renewal()))
	case len(rest) > 0:
		main = append(main, p.unseenCause(q, own, rest))
	case q.cut:
		minor = append(minor, record.Cause{Unknown: true, Reason: "earlier changes may have played a part"})
	}
	causes := append(main, minor...) //nolint:gocritic // main is not used again
	changedItself := slices.ContainsFunc(causes, func(c record.Cause) bool { return c.Ref == action.Ref })
	if !changedItself && len(rest) == 0 {
		action.Drift = false // whoever touched the object changed nothing that the action undoes
	}
	action.Cause, action.Reason = causes[0], joinReasons(causes)
	action.Cause.Reason = ""
	if len(causes) > 1 {
		action.Causes = causes
	}
	if renewal := own.renewal(); renewal != nil && len(causes) == 1 {
		action.Reason = cmp.Or(renewal.Why, action.Reason)
	}
	action.Reason += p.consequence(action, own)
}

func joinReasons(causes []record.Cause) string {
	const named = 3
	var reasons []string
	for _, cause := range causes {
		if !slices.Contains(reasons, cause.Reason) {
			reasons = append(reasons, cause.Reason)
		}
	}
	if len(reasons) > named {
		reasons = append(reasons[:named-1], "there were more causes")
	}
	return words.And(reasons)
}

// consequence is the clause that leads from an action's causes to what it does, where that is not plain.
func (p *planner) consequence(action *record.Action, d *detail) string {
	switch {
	case d.verb == record.Delete:
		return ", and it is no longer needed"
	case action.Verb == record.Delete: // see unbind
		return ", and it binds a role that the operator's settings no longer give"
	case len(d.fired) > 0:
		var names []string
		for _, trigger := range d.fired {
			if action.Cause.Ref != p.cr.ref && slices.Contains(trigger.Sources, action.Cause.Ref) {
				return ""
			}
			names = append(names, trigger.Name)
		}
		slices.Sort(names)
		return ", and the pods read " + words.And(names) + " only at start"
	case d.immutable != "":
		return ", and " + d.immutable + " cannot be changed"
	}
	return ""
}

func (p *planner) describeChange(f finding, action *record.Action) string {
	name := words.ObjectFrom(p.unit.Namespace, f.Ref)
	isInstance := p.cr != nil && f.Ref == p.cr.ref
	switch {
	case f.Ref.Name == "" && f.Verb == record.Delete:
		return "the " + name + " API went away"
	case f.Ref.Name == "":
		return "the " + name + " API became available"
	case f.Ref == action.Ref && (action.Desired == nil || !action.Desired.Existing):
		return describeDrift(f)
	case f.Verb == record.Delete:
		return name + " was deleted"
	case isInstance && f.Generation > 1:
		return fmt.Sprintf("the spec changed (generation %d)", f.Generation)
	case isInstance && f.Verb == record.Create:
		return "the instance is new"
	case f.Verb == record.Create:
		return name + " was created"
	case f.Before == nil:
		return name + " became available"
	}
	return name + " changed"
}

// describeDrift describes a change to the object of the action.
func describeDrift(f finding) string {
	who := cmp.Or(f.Manager, "someone")
	switch f.Verb {
	case record.Delete:
		return "it was deleted"
	case record.Create:
		return who + " created it"
	}
	var paths []string
	for _, e := range f.effects {
		isField := e.path != wholeObject && e.path != content && !strings.HasPrefix(e.path, triggerPrefix)
		if isField && !slices.Contains(paths, e.path) {
			paths = append(paths, e.path)
		}
	}
	switch len(paths) {
	case 0:
		return who + " changed it"
	case 1:
		return who + " changed " + paths[0]
	}
	// The pod template comes first, as it matters most.
	first := max(slices.IndexFunc(paths, func(path string) bool { return strings.HasPrefix(path, podTemplate) }), 0)
	return who + " changed " + paths[first] + " and more"
}

// renewalCause is for a credential whose recipe knows why it is due.
func (p *planner) renewalCause(q *inquiry, recipe *record.Recipe) record.Cause {
	cause := record.Cause{Reason: cmp.Or(recipe.Why, "it is due for renewal")}
	woken, secret := p.lastEvent(p.unit, record.Woken), p.entry(q.action.Ref)
	if q.expired && woken.Seq > secret.seq {
		cause.Seq = woken.Seq
	} else if !q.expired && secret.found {
		cause.Seq = p.configured.Seq
	}
	return cause
}
