package rollout

import (
	"cmp"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/rehearsaljob"
)

// bringsNewImages reports whether the wanted images are neither those that run nor those that are being tried.
func bringsNewImages(r api.Rollout) bool {
	return len(newImages(r.Running.Images, r.Wanted.Images)) > 0 && (!Underway(r) || r.Trying.Images != r.Wanted.Images)
}

// isReturn reports whether the images that ran before are wanted again, after others may have rendered Applications.
func isReturn(r api.Rollout, o Observed) bool {
	tried := Underway(r) && r.Phase != api.PhaseHandingOver && len(newImages(r.Running.Images, r.Trying.Images)) > 0
	return tried && Guarded(r) && o.HasApplications && r.Wanted.Images == r.Running.Images
}

// owesClearing reports whether the instance is going back from images that may have rendered Applications.
// Nothing starts meanwhile, because the next version would be judged by what they left, or would keep it.
func owesClearing(r api.Rollout, o Observed) bool {
	hasApplications := o.HasApplications || o.MayHaveApplications
	return GoingBack(r) && r.Reason != api.RepoServerFirst && hasApplications && r.Running.Images != r.Trying.Images
}

// leavesHarm reports whether a third image is wanted after Applications have failed under the one that is being tried.
func leavesHarm(r api.Rollout, o Observed) bool {
	forward := Underway(r) && !GoingBack(r) && r.Phase != api.PhaseHandingOver && r.Reason != api.RepoServerFirst
	return forward && Guarded(r) && o.Harmed && canGoBack(r, o) && bringsNewImages(r)
}

func canGoBack(r api.Rollout, o Observed) bool {
	return o.Rollback && r.Running.Image != "" && len(newImages(r.Running.Images, r.Trying.Images)) > 0
}

// start begins with the wanted target: with its rehearsal if there is to be one, and otherwise with the workloads.
func start(r api.Rollout, o Observed, rehearse bool) api.Rollout {
	handover := r.Origin == api.Adoption || r.Phase == api.PhaseHandingOver
	pastFirst := Underway(r) && !GoingBack(r) && r.Reason != api.RepoServerFirst
	fresh := bringsNewImages(r)
	if pastFirst && fresh && Guarded(r) && len(o.unready(r)) == 0 && !HasFailed(r) && !o.HasApplications {
		r.Running.Images = r.Trying.Images // the last try runs everywhere, and nothing is left to verify, so this one starts from there
	}
	r.Phase, r.Trying, r.Message = "", r.Wanted, ""
	switch {
	case handover:
		return enter(r, o, api.PhaseHandingOver, api.AllComponents)
	case fresh && rehearse && r.Running.Image != "":
		r.Stable, r.Uncompared = nil, nil
		return enter(r, o, api.PhaseRehearsing, api.Applications)
	case fresh:
		r.Stable, r.Uncompared, r.Began = nil, nil, metav1.Time{}
	}
	return roll(r, o, fresh || !pastFirst)
}

// roll notes what the instance has to lose, and has the workloads change: the repo server first, if it may and was serving.
func roll(r api.Rollout, o Observed, inOrder bool) api.Rollout {
	watched, firstServes := slices.Clone(r.Watched), false // a workload that the last try broke must still come back
	for _, w := range o.Workloads {
		if w.Serving && !slices.Contains(watched, w.Name) {
			watched = append(watched, w.Name)
		}
		firstServes = firstServes || (w.First && slices.Contains(watched, w.Name))
	}
	r.Watched, r.Clean, r.Began = watched, r.Clean || o.Available, cmp.Or(r.Began, o.stamp())
	if inOrder && firstServes && r.Running.Image != "" && imagesOf(r.Running.Images)[1] != imagesOf(r.Trying.Images)[1] {
		return enter(r, o, api.PhaseRolling, api.RepoServerFirst)
	}
	return enter(r, o, api.PhaseRolling, api.AllComponents)
}

// afterRehearsal goes on if the rehearsal has no objection. Otherwise the instance gives up its place, and waits for its user.
func afterRehearsal(r api.Rollout, o Observed, late bool) api.Rollout {
	result := cmp.Or(o.Rehearsal, &rehearsaljob.Result{})
	switch {
	case result.Done && result.Objection == "":
		bounded := func(names []string) []string { return names[:min(len(names), rehearsaljob.MostStable)] }
		r.Stable, r.Uncompared, r.Began = bounded(result.Stable), bounded(result.Uncompared), metav1.Time{}
		return roll(r, o, true)
	case !result.Done && !late:
		return r
	}
	r.Trying = api.Target{}
	r.Message = cmp.Or(result.Objection, "the rehearsal did not end in time; the namespace's Events say if its pod could not start")
	return enter(r, o, api.PhaseWaiting, api.ForReview)
}

// fail goes back if there is an earlier image to go back to. Otherwise the workloads stay as they are, and may still come right.
func fail(r api.Rollout, o Observed, reason api.RolloutReason, message string) api.Rollout {
	if r.Message = message; r.Reason == api.RepoServerFirst { // the others have been spared, and still are
		reason = r.Reason
	}
	if canGoBack(r, o) {
		return enter(r, o, api.PhaseRollingBack, reason)
	}
	since := r.Since // the refreshes of the step that failed still count
	if r = enter(r, o, api.PhaseFailed, reason); reason == api.Applications {
		r.Since = since
	}
	return r
}

// changesNothing reports whether the wanted target needs no release, because the instance's objects are the same under it.
func changesNothing(r api.Rollout, o Observed) bool {
	seen := o.Progress
	if seen == nil || seen.Held || o.Paused || r.Origin == api.Adoption {
		return false
	}
	return r.Wanted == r.Running || (!seen.Blocked && !seen.Writing)
}

// complete ends a rollout. If there was none, the record keeps how and when the last one ended.
func complete(r api.Rollout, o Observed, running api.Target, reason api.RolloutReason) api.Rollout {
	if r.Phase != api.PhaseComplete {
		r = enter(r, o, api.PhaseComplete, reason)
	}
	r = api.Rollout{Phase: r.Phase, Reason: r.Reason, Since: r.Since, Running: running, Wanted: r.Wanted, Origin: r.Origin,
		Released: r.Released}
	if r.Wanted == r.Running {
		r.Origin = ""
	}
	return r
}

func enter(r api.Rollout, o Observed, phase api.RolloutPhase, reason api.RolloutReason) api.Rollout {
	if r.Phase != phase || r.Reason != reason || r.Since.IsZero() {
		r.Phase, r.Reason, r.Since = phase, reason, o.stamp()
	}
	return r
}

func describeUnready(workloads []Workload, timeout time.Duration) string {
	var names []string
	for _, w := range workloads {
		names = append(names, w.Name+w.Trouble)
	}
	if len(names) == 0 {
		return "its changes could not all be made within " + timeout.String()
	}
	return strings.Join(names, ", ") + " was not ready within " + timeout.String()
}
