package planners

import (
	"slices"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// applyHolds moves the actions that have to wait from the plan's Actions to its Held.
func (p *planner) applyHolds() {
	if !p.running() {
		return
	}
	if p.holdForAdoption() {
		return
	}
	p.holdForRelease()
	if p.paused() {
		p.holdForPause()
	}
}

func (p *planner) paused() bool { return p.annotation(kinds.PausedAnnotation) == "true" }

func (p *planner) releasedByHand() bool { return p.annotation(kinds.ReleaseAnnotation) == "true" }

// releaseHold gives the hold that keeps an instance from following a new operator, build or setting, if any.
func (p *planner) releaseHold() record.Hold {
	if len(p.waitingImages) > 0 {
		return record.Upgrade
	}
	revision := p.stored().Revision
	if revision == p.revision || p.specIsNew() || p.releasedByHand() || p.switchesRedisTLS() {
		return ""
	}
	switch {
	case revision == "" && p.neverRan():
		return ""
	case revision == "":
		return record.Takeover
	case p.lastEvent(record.Unit{Namespace: p.unit.Namespace}, record.Released).Event != nil:
		return ""
	}
	return record.Upgrade
}

// switchesRedisTLS reports whether the Secret that turns Redis TLS on has come or gone. All pods must follow that together.
func (p *planner) switchesRedisTLS() bool {
	had, has := p.stored().RedisTLSChecksum != "", p.output.Status.RedisTLSChecksum != ""
	return !p.hasTarget() && had != has
}

// neverRan reports whether argolog wrote the status of an instance that it has not installed yet, such as one that was created paused.
func (p *planner) neverRan() bool {
	stored := p.stored()
	noWorkloads := stored.ApplicationController == unknown && stored.Server == unknown && stored.Repo == unknown
	return noWorkloads && p.storedReason(readyCondition) != "" && p.storedReason(heldCondition) != takeoverReason
}

// holdForRelease holds every action that may not pass, so that no component moves to the new revision alone.
func (p *planner) holdForRelease() {
	p.waitingImages = p.unreleasedImages()
	p.createWithRunningImages()
	hold := p.releaseHold()
	if hold == "" {
		return
	}
	held := map[record.Ref]bool{}
	var dryRuns []record.Action
	for _, action := range p.plan.Actions {
		if p.mayPass(&action, hold) {
			continue
		}
		held[action.Ref] = true
		if action.Verify {
			action.DryRun = true
			dryRuns = append(dryRuns, action)
		}
	}
	if len(held) == 0 {
		return
	}
	p.holdWhere(hold, func(a *record.Action) bool { return held[a.Ref] })

	// A workload's triggers depend on which ConfigMaps are held. So its update is planned again, once dry runs have settled that.
	p.plan.Actions = slices.DeleteFunc(p.plan.Actions, func(a record.Action) bool {
		return kinds.Get(a.Ref.Kind).Workload() && (a.Verb == record.Update || a.Verb == record.Rollout)
	})
	if len(dryRuns) > 0 {
		p.plan.Actions = append(p.plan.Actions, dryRuns...)
		return
	}
	for _, w := range p.wanted {
		if part := p.passingPart(w, held); part != nil {
			w.Desired = part
			p.add(p.compare(w))
		}
	}
}

// holdForPause holds every write but the status and the loss of rights.
func (p *planner) holdForPause() {
	unbound := map[record.Ref]bool{}
	for i := range p.plan.Actions {
		action := &p.plan.Actions[i]
		// In the instance's own namespace, a binding that differs may also be the paused instance's own experiment.
		byAdministrator := !p.inside(action.Ref) || p.stored().Revision != p.revision
		if byAdministrator && p.swapsCustomRole(action) {
			*action = unbind(action)
			unbound[action.Ref] = true
		}
	}
	p.holdWhere(record.Paused, func(a *record.Action) bool {
		passes := a.DryRun || writesStatus(a) || p.revokes(a) || unbound[a.Ref]
		return !passes
	})
}

// unbind turns the replacement of a binding into its deletion. The next plan holds the creation of its successor.
func unbind(replace *record.Action) record.Action {
	return record.Action{
		Component: replace.Component, Verb: record.Delete, Ref: replace.Ref, Stage: replace.Stage, UID: replace.UID, Seen: replace.Seen,
	}
}

func writesStatus(a *record.Action) bool { return a.Desired != nil && a.Desired.Mode == record.Status }

func (p *planner) holdWhere(hold record.Hold, waits func(*record.Action) bool) {
	actions := p.plan.Actions
	p.plan.Actions = nil
	for _, action := range actions {
		if waits(&action) {
			action.Hold = hold
		}
		p.add(&action)
	}
}
