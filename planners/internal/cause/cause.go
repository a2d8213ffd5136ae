// Package cause says why each change is made. It alters nothing that a change does.
//
// A cause is an event without which an action would be absent or different. The planner finds out by trying:
// it goes back through the recent changes, undoes each and plans again, until it reaches a time when the
// object was in sync. Each change is tried in two ways:
//
//   - Alone, as far as later changes have not overwritten it. If the action then loses an effect, it is a cause.
//   - With all later changes. If that removes an effect that has no cause yet, it is the cause: it came
//     first, and a later change would have done the same.
package cause

import (
	"slices"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/planners/internal/diff"
	"github.com/argolog/argolog/planners/internal/state"
	"github.com/argolog/argolog/store/record"
)

const (
	// maxTrials bounds the work for one plan of an instance of ordinary size.
	maxTrials = 64
	// maxCauses is how many causes of one action are looked for.
	maxCauses = 5
)

// Render gives what a unit should have in a state that might have been.
// With ahead it uses the images that the spec asks for there, and otherwise those that the plan was rendered with.
type Render func(v *state.View, ahead bool) components.Output

// explainer is a draft with what its causes are found from.
type explainer struct {
	*state.View
	*diff.Draft
	rollout api.Rollout
}

// Explain gives its causes and its reason to each change that has no reason yet.
func Explain(v *state.View, d *diff.Draft, r api.Rollout, render Render) {
	p := &explainer{View: v, Draft: d, rollout: r}
	defer func() {
		if recover() != nil { // a fault in a state that never was must not stop the plan
			p.giveUp()
		}
	}()
	for _, ahead := range []bool{false, true} {
		var inquiries []*inquiry
		for i := range d.Changes {
			if c := &d.Changes[i]; c.Ahead == ahead && c.Reason == "" && !p.explainByLifecycle(c) {
				inquiries = append(inquiries, p.inquire(c))
			}
		}
		p.search(inquiries, func(past *state.View) components.Output { return render(past, ahead) })
		for _, q := range inquiries {
			p.conclude(q)
		}
	}
}

// search goes back through the recent changes until every inquiry is closed.
func (p *explainer) search(inquiries []*inquiry, render func(*state.View) components.Output) {
	only := map[record.Ref]bool{}
	for _, q := range inquiries {
		only[q.action.Ref] = true
	}
	trials := p.trialsAllowed()
	try := func(v *state.View) trial {
		if trials--; !v.Active() || !v.InCharge() {
			return trial{&diff.Draft{}}
		}
		return trial{diff.Of(v, render(v), only)}
	}
	p.tryClock(inquiries, try)
	past, changes := p.View, p.Recent().Changes
	for i, change := range slices.Backward(changes) {
		open := slices.DeleteFunc(slices.Clone(inquiries), func(q *inquiry) bool { return !q.wants(change) })
		if len(open) == 0 || !p.mayMatter(change, only) {
			continue
		}
		if trials <= 0 {
			for _, q := range open {
				q.cut = true
			}
			return
		}
		newest := past == p.View
		past = past.Without(change)
		withLater := try(past)
		alone := withLater
		part, shows := state.Lasting(change, changes[i+1:])
		if !newest && shows && slices.ContainsFunc(open, func(q *inquiry) bool { return q.needsTrialAlone(withLater) }) {
			alone = try(p.Without(part))
		}
		for _, q := range open {
			q.weigh(change, shows, alone, withLater)
		}
	}
}

// tryClock closes the inquiries into renewals that were not due when their object last changed.
func (p *explainer) tryClock(inquiries []*inquiry, try func(*state.View) trial) {
	const mostRenewals = 8
	tried := 0
	for _, q := range inquiries {
		if q.closed || renewalOf(q.action) == nil || tried == mostRenewals {
			continue
		}
		tried++
		t := try(p.At(p.Entry(q.action.Ref).Time))
		if lost := q.lost(t); len(lost) > 0 {
			q.expired, q.closed = true, q.gone(t)
			q.mark(lost)
		}
	}
}

func (p *explainer) inquire(action *diff.Change) *inquiry {
	q := &inquiry{action: action, effects: effectsOf(action), explained: map[string]bool{}}
	e := p.Entry(action.Ref)
	if e == nil || e.Receipt == nil {
		return q
	}
	q.written = e.Receipt.At > p.Boot()
	if action.Verb != record.Delete { // an object may be written while it waits for its successor
		q.since = e.Receipt.At
	}
	// Plain drift needs no trial: the object is wanted as it was written, and one change has come since.
	last := state.LastChange(p.Recent().Changes, action.Ref)
	sameDesire := e.Receipt.Desire == action.Desire && !e.Receipt.Differs
	if !sameDesire || last == nil || last.Before == nil || last.Manager == kinds.FieldManager {
		return q
	}
	if last.Seq == e.Seq && last.Before.Body.Hash() == e.Receipt.Answer {
		q.add(*last, q.effects)
		q.closed = true
	}
	return q
}

// trialsAllowed is lower for a large instance, whose trials cost more.
func (p *explainer) trialsAllowed() int {
	weight := 1 + len(p.Wanted)/200
	if p.Instance != nil {
		weight += p.Instance.Object.Body.Size()/(32<<10) + len(p.Instance.ArgoCD.Spec.Overrides)/10
	}
	return max(maxTrials/weight, 2)
}

// mayMatter leaves out the changes to objects that the plan does not look at.
func (p *explainer) mayMatter(change record.Change, acted map[record.Ref]bool) bool {
	ref := change.Ref
	if ref.Name == "" || acted[ref] || slices.Contains(p.Read, ref) {
		return true
	}
	if p.HasTarget() && !slices.Contains([]string{p.Unit.Target, p.Unit.Namespace, ""}, kinds.NamespaceOf(ref)) {
		return false
	}
	listed := slices.Contains(p.Read, record.Ref{Kind: ref.Kind, Namespace: ref.Namespace})
	return kinds.Get(ref.Kind).Use == kinds.Input || (listed && change.Verb == record.Delete)
}
