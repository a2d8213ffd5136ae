package rollout

import (
	"cmp"

	"github.com/argolog/argolog/planners/api"
)

// Next gives the record that follows r. What cannot be seen moves nothing.
func Next(r api.Rollout, o Observed) api.Rollout {
	if o.Blind {
		return r
	}
	r = follow(Rebuild(r, o), o)
	unspent := !r.Released || r.Phase == api.PhaseHandingOver // the annotation stays throughout a handover
	byHand := o.Annotated && unspent && !o.Paused && !GoingBack(r)
	clearsFirst := leavesHarm(r, o)
	r.Released = o.Annotated && (r.Released || (byHand && !clearsFirst))

	wait := obstacle(r, o, byHand)
	switch {
	case byHand && (r.Phase == api.PhaseRehearsing || r.Reason == api.ForReview) && wait == "":
		return start(r, o, false)
	case owesClearing(r, o), isReturn(r, o) && GoingBack(r):
	case isReturn(r, o) && wait == "": // the cache has to be cleared as after a failure
		r.Message = "the earlier image is wanted again"
		return enter(r, o, api.PhaseRollingBack, r.Reason)
	case clearsFirst && wait == "":
		r.Message = "Applications have failed, and another image is wanted"
		return enter(r, o, api.PhaseRollingBack, api.Applications)
	case pending(r) && wait == "":
		return start(r, o, o.Rehearse && (o.HasApplications || o.MayHaveApplications))
	case wait == api.ForCRDs && byHand && r.Phase == api.PhaseWaiting: // the release stands, once they are mended
		r.Origin = api.Edit
	}
	if seen := o.Progress; seen != nil && !seen.BuildHeld && !seen.Blocked { // the objects are the same under this build
		r = takeBuild(r, o)
	}
	switch {
	case begun(r) && !o.Paused && o.Progress != nil:
		return advance(r, o)
	case begun(r) || r.Phase == api.PhaseRolledBack:
		return r
	case !pending(r) && o.Progress == nil: // the origin still explains the plan's changes
		return r
	case !pending(r) || changesNothing(r, o):
		return complete(r, o, r.Wanted, api.Applied)
	case wait == api.ForCRDs:
		r.Message = o.LackedField
	case wait != api.ForReview:
		r.Message = ""
	}
	return enter(r, o, api.PhaseWaiting, wait)
}

// obstacle says what keeps the wanted target from starting, or nothing.
func obstacle(r api.Rollout, o Observed, byHand bool) api.RolloutReason {
	needsHand := r.Origin == api.Takeover || r.Origin == api.Adoption || r.Phase == api.PhaseRolledBack
	upgrades := r.Origin != api.Adoption && r.Phase != api.PhaseHandingOver && bringsNewImages(r)
	switch {
	case r.Reason == api.ForReview && !byHand:
		return api.ForReview
	case o.Paused:
		return api.ForResume
	case needsHand && !byHand:
		return api.ForRelease
	case o.LackedField != "" && upgrades:
		return api.ForCRDs
	case byHand:
		return ""
	case o.WindowClosed && !begun(r):
		return api.ForWindow
	case r.Origin != api.Edit && !o.InWave:
		return api.ForWave
	}
	return ""
}

// advance takes one step of a rollout that has begun.
func advance(r api.Rollout, o Observed) api.Rollout {
	deadline := Deadline(r, o)
	late := !deadline.IsZero() && !o.Now.Before(deadline)
	if r.Phase == api.PhaseRehearsing {
		return afterRehearsal(r, o, late)
	}
	// What a newer build holds, or an earlier error froze, has not had its chance. But a fix does not wait for that.
	hadChance := !o.Progress.BuildHeld && (!o.Progress.Frozen || r.Clean)
	late = late && (len(o.unready(r)) > 0 || hadChance || (GoingBack(r) && bringsNewImages(r)))
	arrived := o.Arrived(r)
	switch {
	case r.Phase == api.PhaseHandingOver && o.Progress.HandedOver:
		return complete(r, o, r.Trying, api.Applied)
	case r.Phase == api.PhaseHandingOver:
		return r
	case r.Phase == api.PhaseRollingBack && arrived && owesClearing(r, o):
		return enter(r, o, api.PhaseClearing, r.Reason)
	case GoingBack(r) && arrived && (o.Verdict.Waiting == "" || late): // so the build was not at fault
		r.Running.Revision, r.Watched, r.Clean = r.Trying.Revision, nil, false
		return enter(r, o, api.PhaseRolledBack, r.Reason)
	case GoingBack(r) && late:
		return enter(r, o, api.PhaseRolledBack, r.Reason)
	case GoingBack(r):
		return r
	case r.Phase == api.PhaseVerifying && o.Verdict.Failure != "":
		return fail(r, o, api.Applications, o.Verdict.Failure)
	case arrived && r.Reason == api.RepoServerFirst:
		return enter(r, o, api.PhaseRolling, api.AllComponents)
	case arrived && !Guarded(r):
		return complete(r, o, r.Trying, api.Applied)
	case arrived && r.Reason != api.Applications && o.HasApplications && r.Running.Images != r.Trying.Images:
		return enter(r, o, api.PhaseVerifying, api.Applications)
	case arrived && o.Verdict.Unknown:
		return r
	case arrived && o.Verdict.Failure == "" && (o.Verdict.Waiting == "" || (late && o.Verdict.Answered)):
		return complete(r, o, r.Trying, api.Upgraded)
	case late && arrived:
		return fail(r, o, api.Applications, cmp.Or(o.Verdict.Failure, o.Verdict.Waiting))
	case late:
		return fail(r, o, api.NotReady, describeUnready(o.unready(r), o.Timeout))
	}
	return r
}
