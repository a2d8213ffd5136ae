package planners

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/store/record"
)

// Upstream's words for phases and for the state of components.
const (
	available = "Available"
	running   = "Running"
	pending   = "Pending"
	failed    = "Failed"
	unknown   = "Unknown"
)

// status gives the instance's status as it should be now, and notes its summary.
func (p *planner) status() api.ArgoCDStatus {
	stored, status := p.stored(), p.output.Status
	status.ApplicationController = p.stateOf(components.Controller)
	status.Server, status.Repo, status.Redis = p.stateOf(components.Server), p.stateOf(components.Repo), p.stateOf(components.Redis)
	status.ApplicationSetController = p.stateOf(components.ApplicationSet)
	status.SSO = cmp.Or(status.SSO, p.stateOf(components.Dex))
	if p.workloadOf(components.Notifications) != (record.Ref{}) {
		status.NotificationsController = p.stateOf(components.Notifications)
	}
	status.RepoTLSChecksum = p.stableChecksum(stored.RepoTLSChecksum, status.RepoTLSChecksum)
	status.RedisTLSChecksum = p.stableChecksum(stored.RedisTLSChecksum, status.RedisTLSChecksum)
	if p.refusal() != nil || p.paused() {
		status.RepoTLSChecksum, status.RedisTLSChecksum = stored.RepoTLSChecksum, stored.RedisTLSChecksum
	}
	failures := p.failures()
	status.Phase = p.phase(len(failures) > 0)

	status.ObservedGeneration, status.Revision = p.cr.argocd.Generation, p.revision
	hold := p.mainHold()
	if p.staysOnOldRevision(hold) {
		// The pods still follow the earlier revision, and a change of the spec is still to be applied.
		status.ObservedGeneration, status.Revision = cmp.Or(stored.ObservedGeneration, status.ObservedGeneration), stored.Revision
		status.Version = p.runningVersion(status.Version)
	}
	status.Conditions = p.conditions(failures, hold)

	ready := meta.FindStatusCondition(status.Conditions, readyCondition)
	p.summary = &Summary{
		Ref: p.cr.ref, UID: p.cr.object.UID, Phase: status.Phase, Hold: hold,
		Ready: ready.Status == "True", Upgrading: ready.Reason == upgradingReason,
		LastRelease: p.lastEvent(p.unit, record.Released).Seq,
		Version:     status.Version, Warnings: len(p.targetFailures()),
	}
	for _, problem := range p.plan.Problems {
		if problem.Severity == record.Warning {
			p.summary.Warnings++
		} else {
			p.summary.Errors++
		}
	}
	return status
}

// staysOnOldRevision reports whether a hold keeps the instance from following this build and its present spec.
func (p *planner) staysOnOldRevision(hold record.Hold) bool {
	wholeInstance := hold == record.Paused || hold == record.Takeover || hold == record.Upgrade
	return wholeInstance || p.adoption != nil || len(p.waitingImages) > 0
}

func (p *planner) workloadOf(component string) record.Ref {
	for _, c := range p.output.Components {
		if c.Name == component {
			return c.Workload
		}
	}
	return record.Ref{}
}

func (p *planner) stateOf(component string) string {
	e := p.entry(p.workloadOf(component))
	if e == nil || e.object == nil || p.awaitsAdoption() { // a workload of that name is then the other Argo CD's
		return unknown
	}
	workload := status[record.Workload](e)
	switch {
	case workload.Ready == workload.Wanted:
		return running
	case workload.Failure != "":
		return failed
	}
	return pending
}

// phase follows upstream: the optional controllers play no part, nor does the progress of a rollout.
func (p *planner) phase(writesFailed bool) string {
	switch {
	case p.cr.terminating:
		return unknown
	case writesFailed || len(p.blocked) > 0:
		return failed
	case p.awaitsAdoption():
		return pending
	case p.output.Status.Phase != "":
		return p.output.Status.Phase
	}
	for _, name := range []string{components.Controller, components.Server, components.Repo, components.Redis, components.Dex} {
		if p.workloadOf(name) != (record.Ref{}) && p.stateOf(name) != running {
			return pending
		}
	}
	return available
}

// mainHold gives the most far-reaching of the holds in the plan.
func (p *planner) mainHold() record.Hold {
	if p.heldForAdoption() {
		return record.Adoption
	}
	for _, hold := range []record.Hold{record.Paused, record.Takeover, record.Upgrade, record.NoPrune, record.Contested} {
		if slices.ContainsFunc(p.plan.Held, func(a record.Action) bool { return a.Hold == hold }) {
			return hold
		}
	}
	return ""
}

// earlierFailure gives the result of an earlier try at the same action, if that did not succeed.
func (p *planner) earlierFailure(a record.Action) *record.Result {
	if acted := p.lastEvent(p.unit, record.Acted); acted.Event != nil {
		for i, result := range acted.Event.Outcome.Results {
			if result.Ref == a.Ref && result.Desire == a.Desire {
				return &acted.Event.Outcome.Results[i]
			}
		}
	}
	return nil
}

// failures gives the errors of the writes that are still to be made.
func (p *planner) failures() (errors []string) {
	for _, action := range p.plan.Actions {
		if result := p.earlierFailure(action); result != nil && result.Effect == record.Failed {
			errors = append(errors, result.Error)
		}
	}
	return errors
}

// targetFailures gives the errors in target namespaces. They are only warnings, or those namespaces' owners could fail the instance.
func (p *planner) targetFailures() (errors []string) {
	for key, acted := range p.unitEventsOf(p.unit.Namespace) {
		if key.kind != record.Acted || key.Target == "" {
			continue
		}
		for _, result := range acted.Event.Outcome.Results {
			if result.Effect == record.Failed {
				errors = append(errors, result.Error)
			}
		}
	}
	slices.Sort(errors)
	return errors
}
