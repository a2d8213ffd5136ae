package planners

import (
	"fmt"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/planners/internal/diff"
	"github.com/argolog/argolog/planners/internal/evidence"
	"github.com/argolog/argolog/planners/internal/rollout"
	"github.com/argolog/argolog/planners/internal/state"
	"github.com/argolog/argolog/planners/internal/status"
	"github.com/argolog/argolog/planners/rehearsaljob"
	"github.com/argolog/argolog/store/record"
)

// Applications is what an instance's Applications show.
type Applications = evidence.Report

// ApplicationsComponent is the component of the warnings that repeat its Outages.
const ApplicationsComponent = status.ApplicationsComponent

// observeApplications gathers what the rollout's step has shown of the Applications.
func (c *course) observeApplications(v *state.View) {
	listed, err := v.ApplicationsListed()
	c.apps, c.listing = v.Applications(v.Unit.Namespace), !listed
	c.seen.HasApplications, c.seen.MayHaveApplications = len(c.apps) > 0 && err == nil, err != nil
	c.seen.LackedField = v.LackedField(c.seen.Wanted.Version)
	r := rollout.Rebuild(c.stored, c.seen)
	judging := r.Phase == api.PhaseVerifying || r.Phase == api.PhaseClearing || (r.Phase == api.PhaseFailed && r.Reason == api.Applications)
	if !listed && (judging || r.Running.Images != c.seen.Wanted.Images) {
		c.seen.Blind = true
	}
	if r.Since.IsZero() { // the step starts again
		r.Since = metav1.NewTime(v.Now())
	}
	c.seen.Harmed = rollout.Underway(r) && evidence.Harmed(c.apps, r)
	try := func(step evidence.Step) evidence.Trial {
		return evidence.Try(v, render(v, r, r.Running.Images), c.apps, r, step)
	}
	var trial evidence.Trial
	switch {
	case r.Phase == api.PhaseRehearsing:
		c.seen.Rehearsal = rehearsalOf(v, r)
	case r.Phase == api.PhaseClearing:
		trial = try(func(apps []state.Application, r api.Rollout) evidence.Trial {
			return evidence.Recover(apps, r, v.Instance.ArgoCD.Spec.Redis.Remote != "")
		})
	case judging && err != nil:
		trial.Unknown = true
	case judging:
		trial = try(evidence.Verify)
	}
	c.seen.Verdict, c.refresh = trial.Verdict, trial.Refresh
}

// rehearsalOf gives what the rehearsal's Job has reported, or nil.
func rehearsalOf(v *state.View, r api.Rollout) *rehearsaljob.Result {
	cannotRun := func(why string) *rehearsaljob.Result {
		return &rehearsaljob.Result{Done: true, Objection: "the rehearsal cannot run: " + why}
	}
	name, err := components.RehearsalJob(inputs(v, r, r.Running.Images))
	if err != nil {
		return cannotRun(err.Error())
	}
	job := v.Entry(record.Ref{Kind: kinds.Job, Namespace: v.Unit.Namespace, Name: name})
	if !job.Exists() || job.Object.Controller != v.Instance.Object.UID {
		return nil
	}
	outline := state.OutlineOf(job.Object)
	report := outline.Annotations[rehearsaljob.ResultAnnotation]
	result := quickjson.Read[rehearsaljob.Result]([]byte(report))
	for _, c := range state.Status[batchv1.JobStatus](job).Conditions {
		if c.Type == batchv1.JobFailed && c.Status == corev1.ConditionTrue && !result.Done {
			return cannotRun("its Job failed: " + c.Message)
		}
	}
	if report == "" || outline.DeletionTimestamp != nil {
		return nil
	}
	const longest = 2000
	result.Objection = fmt.Sprintf("%.*s", longest, result.Objection)
	return &result
}

// askRefreshes adds the refreshes that the rollout's step needs, once its workloads are as they should be.
func (c *course) askRefreshes(v *state.View, draft *diff.Draft) {
	if c.next.Phase != c.stored.Phase || v.Paused() || !c.seen.Arrived(c.next) {
		return
	}
	reason := "the upgrade to " + c.next.Trying.Image + " is being verified"
	if c.next.Phase == api.PhaseClearing {
		reason = "the upgrade to " + c.next.Trying.Image + " has been undone"
	}
	for _, ref := range c.refresh {
		draft.Add(&diff.Change{Action: record.Action{Component: "verify", Verb: record.Refresh, Ref: ref, Stage: kinds.StageAround,
			Reason: reason}})
	}
}
