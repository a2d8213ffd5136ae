package planners

import (
	"slices"
	"strings"
	"time"

	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/store/record"
)

// handOver takes a released instance from the other Argo CD, in three steps. Each waits for the one before:
//
//  1. Accounts, rights, Secrets and settings are written.
//  2. Workloads are updated in place. An old controller under another name is stopped before its successor is created.
//  3. Once every workload is ready, the remaining old workloads and rights are deleted.
//
// It ends the adoption when nothing is left to do.
func (p *planner) handOver(old []predecessor) {
	preparing := len(p.blocked) > 0 || slices.ContainsFunc(p.plan.Actions, func(a record.Action) bool { return a.Stage < kinds.StageService })
	p.recreateRedisGroup()
	p.holdWhere(record.Adoption, func(a *record.Action) bool {
		if kinds.Get(a.Ref.Kind).Workload() {
			return preparing || p.awaitsPredecessor(a, old)
		}
		return p.leavesOldServerEarly(a)
	})
	waitsForStep := slices.ContainsFunc(p.plan.Held, func(a record.Action) bool { return a.Hold == record.Adoption })
	settled := !preparing && !waitsForStep && len(p.plan.Actions) == 0 && p.workloadsComplete()
	if settled && len(old) == 0 {
		p.adoption = nil
		return
	}
	drained := settled && p.oldServerDrained(old)
	for _, o := range old {
		action := p.retire(o)
		if action != nil && !drained && (preparing || !o.runsAlone()) {
			action.Hold = record.Adoption
		}
		p.add(action)
	}
}

// awaitsPredecessor reports whether an action would start a controller while the old one still has pods.
func (p *planner) awaitsPredecessor(a *record.Action, old []predecessor) bool {
	return a.Verb == record.Create && slices.ContainsFunc(old, func(o predecessor) bool {
		return o.runsAlone() && o.successor() == a.Component
	})
}

// leavesOldServerEarly reports whether an action points the server's Service at pods that are not ready yet.
func (p *planner) leavesOldServerEarly(a *record.Action) bool {
	if a.Ref.Kind != kinds.Service || a.Component != components.Server || a.Verb != record.Update {
		return false
	}
	foreign := p.Object(a.Ref).Controller != p.cr.object.UID
	selectsOthers := slices.ContainsFunc(p.diffs[a.Ref], func(c fields.Change) bool { return strings.HasPrefix(c.Path, "spec.selector") })
	server := p.workloadOf(components.Server)
	return foreign && selectsOthers && server != record.Ref{} && !p.complete(server)
}

// oldServerDrained reports whether proxies have had time to leave an old server that is not updated in place.
func (p *planner) oldServerDrained(old []predecessor) bool {
	if !slices.ContainsFunc(old, func(o predecessor) bool { return o.isWorkload() && o.part == kinds.ServerPart }) {
		return true
	}
	var changed time.Time
	for _, w := range p.wanted {
		if e := p.entry(w.Ref); e != nil && w.Ref.Kind == kinds.Service && w.Component == components.Server && e.time.After(changed) {
			changed = e.time
		}
	}
	drained := changed.Add(kinds.DrainSeconds * time.Second)
	p.wakeAt(drained)
	return !p.now.Before(drained)
}

// recreateRedisGroup replaces an adopted Redis in HA at once, as members with argolog's scripts cannot join the old ones.
func (p *planner) recreateRedisGroup() {
	for i := range p.plan.Actions {
		a := &p.plan.Actions[i]
		isGroup := a.Component == components.Redis && a.Ref.Kind == kinds.StatefulSet
		if isGroup && a.Verb == record.Update && p.Object(a.Ref).Controller != p.cr.object.UID {
			a.Replace, a.Verify, a.Unverified = true, false, false
		}
	}
}

func (p *planner) workloadsComplete() bool {
	return !slices.ContainsFunc(p.wanted, func(w Wanted) bool { return kinds.Get(w.Ref.Kind).Workload() && !p.complete(w.Ref) })
}

func (p *planner) complete(workload record.Ref) bool {
	return p.Object(workload) != nil && status[record.Workload](p.entry(workload)).Complete()
}
