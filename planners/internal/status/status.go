// Package status draws an instance's status from its plan and its rollout. Nothing in it is read back to decide a rollout.
package status

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/argocd/catalogue"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/planners/internal/diff"
	"github.com/argolog/argolog/planners/internal/evidence"
	"github.com/argolog/argolog/planners/internal/rollout"
	"github.com/argolog/argolog/planners/internal/state"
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

// Summary is the state of an instance, for metrics and for the commands.
type Summary struct {
	Ref   record.Ref
	UID   string
	Phase string
	Ready bool
	// Version is that of the Argo CD that runs, if it is known.
	Version string
	// Risk is what is known against that version, if anything.
	Risk         *catalogue.Risk
	Rollout      api.Rollout
	Applications evidence.Report
	// Warnings counts the items of its Warnings condition, and Errors its invalid fields and blocked components.
	Warnings, Errors int
	// Hold is why some of its changes wait, and Advice says how to end that.
	Hold   record.Hold
	Advice string
}

// instance is what a status is drawn from.
type instance struct {
	*state.View
	*diff.Draft
	rollout api.Rollout
	working metav1.Condition
}

// Of gives the instance's status as it should be now.
func Of(v *state.View, d *diff.Draft, r api.Rollout, apps evidence.Report) (api.ArgoCDStatus, *Summary) {
	in, stored, status := instance{v, d, r, apps.Working}, v.Stored(), d.Output.Status
	status.ApplicationController = in.stateOf(components.Controller)
	status.Server, status.Repo, status.Redis = in.stateOf(components.Server), in.stateOf(components.Repo), in.stateOf(components.Redis)
	status.ApplicationSetController = in.stateOf(components.ApplicationSet)
	status.SSO = cmp.Or(status.SSO, in.stateOf(components.Dex))
	if d.Output.WorkloadOf(components.Notifications) != (record.Ref{}) {
		status.NotificationsController = in.stateOf(components.Notifications)
	}
	status.RepoTLSChecksum = in.stableChecksum(stored.RepoTLSChecksum, status.RepoTLSChecksum)
	status.RedisTLSChecksum = in.stableChecksum(stored.RedisTLSChecksum, status.RedisTLSChecksum)
	status.Rollout, status.Revision, status.Version = &r, rollout.Revision(r), r.Running.Version
	if r.Running.Image == "" {
		status.Version = cmp.Or(r.Trying.Version, stored.Version)
	}

	hold, failures := in.mainHold(), in.failures()
	status.Phase, status.ObservedGeneration = in.phase(len(failures) > 0), v.Instance.ArgoCD.Generation
	// An edit or a switch of TLS that could not be followed yet must still show as one later.
	frozen := v.Paused() || v.Refusal() != nil || r.Phase == api.PhaseUnknown
	if frozen || status.Revision != v.Revision() {
		status.ObservedGeneration = cmp.Or(rollout.FollowedGeneration(stored), status.ObservedGeneration)
	}
	if stored.Phase != "" && (frozen || (d.Output.SwitchesTLS && status.Revision != v.Revision())) {
		status.RepoTLSChecksum, status.RedisTLSChecksum = stored.RepoTLSChecksum, stored.RedisTLSChecksum
	}
	risk := RiskOf(v, r)
	status.Conditions = in.conditions(failures, hold, risk)

	summary := &Summary{
		Ref: v.Instance.Ref, UID: v.Instance.Object.UID, Phase: status.Phase, Version: status.Version, Rollout: r,
		Ready: meta.IsStatusConditionTrue(status.Conditions, api.ReadyCondition), Hold: hold, Advice: in.advice(hold),
		Risk: risk, Applications: apps, Warnings: len(v.FailedElsewhere()),
	}
	for _, problem := range d.Problems {
		if problem.Severity == record.Warning {
			summary.Warnings++
		} else {
			summary.Errors++
		}
	}
	return status, summary
}

// RiskOf gives what is known against the version that runs or, during the first install, is about to.
func RiskOf(v *state.View, r api.Rollout) *catalogue.Risk {
	return v.Catalogue().Assess(components.VersionsIn(cmp.Or(r.Running.Images, r.Trying.Images))...)
}

// OfDuplicate gives the status of an ArgoCD in a namespace that has an older one.
func OfDuplicate(v *state.View, duplicate *api.ArgoCD) api.ArgoCDStatus {
	message := "namespace " + v.Unit.Namespace + " already has the instance " + v.Instance.Ref.Name + ", and Argo CD allows only one"
	c := conditions{cr: duplicate, now: v.Now()}
	c.set(api.ReconciledCondition, false, "ErrorOccurred", message)
	c.set(api.ReadyCondition, false, "Duplicate", message)
	return api.ArgoCDStatus{Phase: failed, Conditions: c.list}
}

func (in instance) stateOf(component string) string {
	e := in.Entry(in.Output.WorkloadOf(component))
	if !e.Exists() || rollout.Awaits(in.rollout, api.Adoption) { // a workload of that name is then the other Argo CD's
		return unknown
	}
	switch workload := state.Status[record.Workload](e); {
	case workload.Ready == workload.Wanted:
		return running
	case workload.Failure != "":
		return failed
	}
	return pending
}

// phase follows upstream: the optional controllers play no part, nor does the progress of a rollout.
func (in instance) phase(writesFailed bool) string {
	switch {
	case in.Deleting():
		return unknown
	case writesFailed || len(in.Blocked) > 0:
		return failed
	case rollout.Awaits(in.rollout, api.Adoption):
		return pending
	case in.Output.Status.Phase != "":
		return in.Output.Status.Phase
	}
	for _, name := range []string{components.Controller, components.Server, components.Repo, components.Redis, components.Dex} {
		if in.Output.WorkloadOf(name) != (record.Ref{}) && in.stateOf(name) != running {
			return pending
		}
	}
	return available
}

// stableChecksum gives the stored checksum if only the Secret's encoding has changed since.
func (in instance) stableChecksum(stored, current string) string {
	if stored != current && slices.ContainsFunc(in.Follow, func(ref record.Ref) bool {
		return ref.Kind == kinds.Secret && slices.Contains(state.Status[record.Secret](in.Entry(ref)).Equivalents[current], stored)
	}) {
		return stored
	}
	return current
}

// EarlierResult gives the result of an earlier try at the same change, if that did not succeed.
func EarlierResult(v *state.View, c *diff.Change) *record.Result {
	if acted := v.Last(record.Acted).Event; acted != nil {
		for i, result := range acted.Outcome.Results {
			if result.Ref == c.Ref && result.Desire == c.Desire {
				return &acted.Outcome.Results[i]
			}
		}
	}
	return nil
}

// failures gives the errors of the writes that are still to be made.
func (in instance) failures() (errors []string) {
	for _, c := range in.Changes {
		if result := EarlierResult(in.View, &c); c.Runs() && result != nil && result.Effect == record.Failed {
			errors = append(errors, result.Error)
		}
	}
	return errors
}
