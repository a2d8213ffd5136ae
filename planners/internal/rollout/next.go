package rollout

import (
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/planners/api"
)

// Next gives the record that follows r. What cannot be seen moves nothing.
func Next(r api.Rollout, o Observed) api.Rollout {
	if o.Blind {
		return r
	}
	r = follow(Rebuild(r, o), o)
	unspent := !r.Released || r.Phase == api.PhaseHandingOver // the annotation stays throughout a handover
	byHand := o.Annotated && unspent && !o.Paused && r.Phase != api.PhaseRollingBack
	r.Released = o.Annotated && (r.Released || byHand)

	wait := obstacle(r, o, byHand)
	if pending(r) && wait == "" {
		return start(r, o)
	}
	if seen := o.Progress; seen != nil && !seen.BuildHeld && !seen.Blocked { // the objects are the same under this build
		r = takeBuild(r, o)
	}
	switch {
	case Underway(r) && !o.Paused && o.Progress != nil:
		return advance(r, o)
	case Underway(r) || r.Phase == api.PhaseRolledBack:
		return r
	case !pending(r) && o.Progress == nil: // the origin still explains the plan's changes
		return r
	case !pending(r) || changesNothing(r, o):
		return complete(r, o, r.Wanted, api.Applied)
	}
	return enter(r, o, api.PhaseWaiting, wait)
}

// obstacle says what keeps the wanted target from starting, or nothing.
func obstacle(r api.Rollout, o Observed, byHand bool) api.RolloutReason {
	switch {
	case o.Paused:
		return api.ForResume
	case byHand:
		return ""
	case r.Origin == api.Takeover || r.Origin == api.Adoption || r.Phase == api.PhaseRolledBack:
		return api.ForRelease
	case o.WindowClosed && !Underway(r):
		return api.ForWindow
	case r.Origin != api.Edit && !o.InWave:
		return api.ForWave
	}
	return ""
}

// start begins to roll the wanted target out.
func start(r api.Rollout, o Observed) api.Rollout {
	handover := r.Origin == api.Adoption || r.Phase == api.PhaseHandingOver
	pastFirst := Underway(r) && r.Phase != api.PhaseRollingBack && r.Reason != api.RepoServerFirst
	sameImages := r.Trying.Images == r.Wanted.Images
	if pastFirst && !sameImages && r.Wanted.Images != r.Running.Images && Guarded(r) && len(o.unready(r)) == 0 {
		r.Running.Images = r.Trying.Images // the last try runs everywhere, so this one starts from there
	}
	watched, firstServes := slices.Clone(r.Watched), false // a workload that the last try broke must still come back
	for _, w := range o.Workloads {
		if w.Serving && !slices.Contains(watched, w.Name) {
			watched = append(watched, w.Name)
		}
		firstServes = firstServes || (w.First && slices.Contains(watched, w.Name))
	}
	r.Phase, r.Trying, r.Watched, r.Clean, r.Message = "", r.Wanted, watched, r.Clean || o.Available, ""
	switch newFirst := imagesOf(r.Running.Images)[1] != imagesOf(r.Trying.Images)[1] && r.Running.Image != ""; {
	case handover:
		r.Watched, r.Clean = nil, false
		return enter(r, o, api.PhaseHandingOver, api.AllComponents)
	case firstServes && newFirst && (!pastFirst || !sameImages):
		return enter(r, o, api.PhaseRolling, api.RepoServerFirst)
	}
	return enter(r, o, api.PhaseRolling, api.AllComponents)
}

// advance takes one step of a rollout that is under way.
func advance(r api.Rollout, o Observed) api.Rollout {
	deadline := Deadline(r, o)
	// What a newer build holds, or an earlier error froze, has not had its chance.
	excused := len(o.unready(r)) == 0 && (o.Progress.BuildHeld || (o.Progress.Frozen && !r.Clean))
	late := !deadline.IsZero() && !o.Now.Before(deadline) && !excused
	switch arrived := o.arrived(r); {
	case r.Phase == api.PhaseHandingOver && o.Progress.HandedOver:
		return complete(r, o, r.Trying, api.Applied)
	case r.Phase == api.PhaseHandingOver:
		return r
	case r.Phase == api.PhaseRollingBack && arrived: // so the build was not at fault
		r.Running.Revision, r.Watched, r.Clean = r.Trying.Revision, nil, false
		return enter(r, o, api.PhaseRolledBack, r.Reason)
	case r.Phase == api.PhaseRollingBack && late:
		return enter(r, o, api.PhaseRolledBack, r.Reason)
	case arrived && r.Reason == api.RepoServerFirst:
		return enter(r, o, api.PhaseRolling, api.AllComponents)
	case arrived && Guarded(r):
		return complete(r, o, r.Trying, api.Upgraded)
	case arrived:
		return complete(r, o, r.Trying, api.Applied)
	case late:
		return fail(r, o, api.NotReady, describeUnready(o.unready(r), o.Timeout))
	}
	return r
}

// fail goes back if there is an earlier image to go back to. Otherwise the workloads stay as they are, and may still become ready.
func fail(r api.Rollout, o Observed, reason api.RolloutReason, message string) api.Rollout {
	r.Message = message
	switch {
	case o.Rollback && r.Running.Image != "" && len(newImages(r.Running.Images, r.Trying.Images)) > 0:
		return enter(r, o, api.PhaseRollingBack, reason)
	case r.Reason == api.RepoServerFirst: // the others are still spared
		return enter(r, o, api.PhaseFailed, r.Reason)
	}
	return enter(r, o, api.PhaseFailed, reason)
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
	r.Running, r.Trying, r.Watched, r.Clean, r.Message = running, api.Target{}, nil, false, ""
	if r.Wanted == r.Running {
		r.Origin = ""
	}
	return r
}

func enter(r api.Rollout, o Observed, phase api.RolloutPhase, reason api.RolloutReason) api.Rollout {
	if r.Phase != phase || r.Reason != reason || r.Since.IsZero() {
		r.Phase, r.Reason, r.Since = phase, reason, metav1.NewTime(o.Now.Truncate(time.Second))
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
