package rollout

import (
	"cmp"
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
	watched := slices.Clone(r.Watched) // a workload that the last try broke must still come back
	firstServes := false
	for _, w := range o.Workloads {
		if w.Serving && !slices.Contains(watched, w.Name) {
			watched = append(watched, w.Name)
		}
		firstServes = firstServes || (w.First && slices.Contains(watched, w.Name))
	}
	handover := r.Origin == api.Adoption || r.Phase == api.PhaseHandingOver
	pastFirst := Underway(r) && r.Trying.Images == r.Wanted.Images && r.Reason != api.RepoServerFirst // only the build is new
	r.Phase, r.Trying, r.Watched, r.Message = "", r.Wanted, watched, ""
	switch {
	case handover:
		r.Watched = nil
		return enter(r, o, api.PhaseHandingOver, api.AllComponents)
	case firstServes && !pastFirst && r.Running.Image != "" && imagesOf(r.Running.Images)[1] != imagesOf(r.Trying.Images)[1]:
		return enter(r, o, api.PhaseRolling, api.RepoServerFirst)
	}
	return enter(r, o, api.PhaseRolling, api.AllComponents)
}

// advance takes one step of a rollout that is under way.
func advance(r api.Rollout, o Observed) api.Rollout {
	deadline := Deadline(r, o)
	late := !deadline.IsZero() && !o.Now.Before(deadline) && !o.Progress.BuildHeld
	switch arrived := o.arrived(r); {
	case r.Phase == api.PhaseHandingOver && o.Progress.HandedOver:
		return complete(r, o, r.Trying, api.Applied)
	case r.Phase == api.PhaseHandingOver:
		return r
	case r.Phase == api.PhaseRollingBack && (arrived || late):
		r.Running.Revision, r.Watched = r.Trying.Revision, nil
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
	case o.Rollback && r.Running.Image != "" && r.Running.Images != r.Trying.Images:
		return enter(r, o, api.PhaseRollingBack, reason)
	case r.Reason == api.RepoServerFirst: // the others are still spared
		return enter(r, o, api.PhaseFailed, r.Reason)
	}
	return enter(r, o, api.PhaseFailed, reason)
}

// changesNothing reports whether the wanted target needs no release, because the instance's objects are the same under it.
func changesNothing(r api.Rollout, o Observed) bool {
	seen := o.Progress
	return seen != nil && !seen.Held && !o.Paused && r.Origin != api.Adoption && (!seen.Blocked || r.Wanted == r.Running)
}

// complete ends a rollout. If there was none, the record keeps how and when the last one ended.
func complete(r api.Rollout, o Observed, running api.Target, reason api.RolloutReason) api.Rollout {
	if r.Phase != api.PhaseComplete {
		r = enter(r, o, api.PhaseComplete, reason)
	}
	r.Running, r.Trying, r.Watched, r.Message = running, api.Target{}, nil, ""
	if r.Wanted == r.Running {
		r.Origin = ""
	}
	return r
}

func enter(r api.Rollout, o Observed, phase api.RolloutPhase, reason api.RolloutReason) api.Rollout {
	if r.Phase != phase || r.Reason != reason {
		r.Phase, r.Reason, r.Since = phase, reason, metav1.NewTime(o.Now.Truncate(time.Second))
	}
	return r
}

func describeUnready(workloads []Workload, timeout time.Duration) string {
	var names []string
	for _, w := range workloads {
		names = append(names, w.Name+w.Trouble)
	}
	return cmp.Or(strings.Join(names, ", "), "a workload could not be written, and") + " was not ready within " + timeout.String()
}
