package cause

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/planners/internal/diff"
	"github.com/argolog/argolog/store/record"
)

// This file puts causes into words.

// explainByLifecycle explains an action that needs no search, because its instance has just come or is going.
func (p *explainer) explainByLifecycle(action *diff.Change) bool {
	switch {
	case action.Component == components.RehearsalComponent:
		action.Reason = "the rollout is " + string(p.rollout.Phase)
		return true
	case slices.ContainsFunc(action.Fired, func(t record.Trigger) bool { return t.Once }):
		action.Reason = "it holds what " + p.rollout.Trying.Image + " rendered, and that upgrade has been undone"
		return true
	case p.Deleting():
		action.Reason, action.Cause = "the instance is being deleted", p.Instance.Cause()
	case p.Instance != nil && p.Stored().Phase == "" && p.isNew() && p.Instance.ArgoCD.Generation <= 1 && !action.Drift:
		action.Reason, action.Cause = "the instance is new", p.Instance.Cause()
	default:
		return false
	}
	// Its labels or annotations may have changed since.
	for _, change := range p.Recent().Changes {
		if change.Ref == p.Instance.Ref && change.Verb != record.Update {
			action.Cause.Seq, action.Cause.Manager = change.Seq, change.Manager
		}
	}
	action.Reason += p.consequence(action)
	return true
}

// conclude gives an action the causes that were found for it, and says so if some are missing.
func (p *explainer) conclude(q *inquiry) {
	action := q.action
	var main, minor []record.Cause
	for _, f := range q.findings {
		cause := record.Cause{Seq: f.Seq, Ref: f.Ref, Manager: f.Manager, Reason: p.describeChange(f, action)}
		if p.Instance != nil && f.Ref == p.Instance.Ref {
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
	case renewalOf(action) != nil && (q.expired || len(q.findings) == 0):
		main = append(main, p.renewalCause(q, renewalOf(action)))
	case len(rest) > 0:
		main = append(main, p.unseenCause(q, rest))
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
	if renewal := renewalOf(action); renewal != nil && len(causes) == 1 {
		action.Reason = cmp.Or(renewal.Why, action.Reason)
	}
	action.Reason += p.consequence(action)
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
func (p *explainer) consequence(action *diff.Change) string {
	switch {
	case action.Verb == record.Delete && action.Whole == nil:
		return ", and it is no longer needed"
	case action.Verb == record.Delete:
		return ", and it binds a role that the operator's settings no longer give"
	case len(action.Fired) > 0:
		var names []string
		for _, trigger := range action.Fired {
			if action.Cause.Ref != p.Instance.Ref && slices.Contains(trigger.Sources, action.Cause.Ref) {
				return ""
			}
			names = append(names, trigger.Name)
		}
		slices.Sort(names)
		return ", and the pods read " + words.And(names) + " only at start"
	case action.Immutable != "":
		return ", and " + action.Immutable + " cannot be changed"
	}
	return ""
}

func (p *explainer) describeChange(f finding, action *diff.Change) string {
	name := words.ObjectFrom(p.Unit.Namespace, f.Ref)
	isInstance := p.Instance != nil && f.Ref == p.Instance.Ref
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
	var first string
	for _, e := range f.effects {
		if e.pods {
			first = cmp.Or(first, e.path) // the pod template matters most
		}
		if e.field && !slices.Contains(paths, e.path) {
			paths = append(paths, e.path)
		}
	}
	switch len(paths) {
	case 0:
		return who + " changed it"
	case 1:
		return who + " changed " + paths[0]
	}
	return who + " changed " + cmp.Or(first, paths[0]) + " and more"
}

// renewalCause is for a credential whose recipe knows why it is due.
func (p *explainer) renewalCause(q *inquiry, recipe *record.Recipe) record.Cause {
	cause := record.Cause{Reason: cmp.Or(recipe.Why, "it is due for renewal")}
	woken, secret := p.Last(record.Woken), p.Entry(q.action.Ref)
	if q.expired && woken.Seq > secret.Seq {
		cause.Seq = woken.Seq
	} else if !q.expired && secret.Found {
		cause.Seq = p.Boot()
	}
	return cause
}

// isNew tells a first install from an instance that has lost its status.
func (p *explainer) isNew() bool {
	return p.rollout.Reason == api.Installed || p.rollout.Origin == api.Adoption
}
