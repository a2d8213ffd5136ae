package planners

import (
	"slices"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// A cause is an event without which an action would be absent or different. The planner finds out by trying:
// it goes back through the recent changes, undoes each and plans again, until it reaches a time when the
// object was in sync. Each change is tried in two ways:
//
//   - Alone, as far as later changes have not overwritten it. If the action then loses an effect, it is a cause.
//   - With all later changes. If that removes an effect that has no cause yet, it is the cause: it came
//     first, and a later change would have done the same.

const (
	// maxTrials bounds the work for one plan of an instance of ordinary size.
	maxTrials = 64
	// maxCauses is how many causes of one action are looked for.
	maxCauses = 5
)

// inquiry is the search for the causes of one action.
type inquiry struct {
	action  *record.Action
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

// explain gives its causes and its reason to each action that has no reason yet. It changes nothing that an action does.
func (p *planner) explain() {
	defer func() {
		if recover() != nil { // a fault in a state that never was must not stop the plan
			p.giveUpExplaining()
		}
	}()
	var inquiries []*inquiry
	for _, actions := range [][]record.Action{p.plan.Actions, p.plan.Held} {
		for i := range actions {
			if action := &actions[i]; action.Reason == "" && !p.explainByLifecycle(action) {
				inquiries = append(inquiries, p.inquire(action))
			}
		}
	}
	if len(inquiries) > 0 {
		p.search(inquiries)
	}
	for _, q := range inquiries {
		p.conclude(q)
	}
}

func (p *planner) inquire(action *record.Action) *inquiry {
	q := &inquiry{action: action, effects: p.effectsOf(action), explained: map[string]bool{}}
	e := p.entry(action.Ref)
	if e == nil || e.receipt == nil {
		return q
	}
	q.written = e.receipt.At > p.configured.Seq
	if action.Verb != record.Delete { // an object may be written while it waits for its successor
		q.since = e.receipt.At
	}
	// Plain drift needs no trial: the object is wanted as it was written, and one change has come since.
	last := lastChange(p.recentChanges(), action.Ref)
	sameDesire := e.receipt.Desire == action.Desire && !e.receipt.Differs
	if !sameDesire || last == nil || last.Before == nil || last.Manager == kinds.FieldManager {
		return q
	}
	if last.Seq == e.seq && last.Before.Body.Hash() == e.receipt.Answer {
		q.add(*last, q.effects)
		q.closed = true
	}
	return q
}

func (p *planner) recentChanges() []record.Change { return p.changesOf(p.unit.Namespace) }

// search goes back through the recent changes until every inquiry is closed.
func (p *planner) search(inquiries []*inquiry) {
	only := map[record.Ref]bool{}
	for _, q := range inquiries {
		only[q.action.Ref] = true
	}
	trials := p.trialsAllowed()
	try := func(s *State) trial {
		trials--
		return s.try(p.unit, only)
	}
	p.tryClock(inquiries, try)
	past, changes := p.State, p.recentChanges()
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
		newest := past == p.State
		past = past.without(change)
		withLater := try(past)
		alone := withLater
		part, shows := lasting(change, changes[i+1:])
		if !newest && shows && slices.ContainsFunc(open, func(q *inquiry) bool { return q.needsTrialAlone(withLater) }) {
			alone = try(p.without(part))
		}
		for _, q := range open {
			q.weigh(change, shows, alone, withLater)
		}
	}
}

// trialsAllowed is lower for a large instance, whose trials cost more.
func (p *planner) trialsAllowed() int {
	weight := 1 + len(p.wanted)/200
	if p.cr != nil {
		weight += p.cr.object.Body.Size()/(32<<10) + len(p.cr.argocd.Spec.Overrides)/10
	}
	return max(maxTrials/weight, 2)
}

// mayMatter leaves out the changes to objects that the plan does not look at.
func (p *planner) mayMatter(change record.Change, acted map[record.Ref]bool) bool {
	ref := change.Ref
	if ref.Name == "" || acted[ref] || slices.Contains(p.read, ref) {
		return true
	}
	if p.hasTarget() && !slices.Contains([]string{p.unit.Target, p.unit.Namespace, ""}, namespaceOf(ref)) {
		return false
	}
	listed := slices.Contains(p.read, record.Ref{Kind: ref.Kind, Namespace: ref.Namespace})
	return kinds.Get(ref.Kind).Use == kinds.Input || (listed && change.Verb == record.Delete)
}

// tryClock closes the inquiries into renewals that were not due when their object last changed.
func (p *planner) tryClock(inquiries []*inquiry, try func(*State) trial) {
	const mostRenewals = 8
	tried := 0
	for _, q := range inquiries {
		own, _ := p.detailOf(q.action)
		if q.closed || own.renewal() == nil || tried == mostRenewals {
			continue
		}
		tried++
		earlier := *p.State
		earlier.now = p.entry(q.action.Ref).time
		t := try(&earlier)
		if lost := q.lost(t); len(lost) > 0 {
			q.expired, q.closed = true, q.gone(t)
			q.mark(lost)
		}
	}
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
