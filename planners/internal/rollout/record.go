// Package rollout decides where each instance stands between what it runs and what it should run.
//
// That is one stored record, status.rollout. Next gives the record that follows from what is observed,
// and Waves says from all the records of a fleet which instances may go next. Both are pure, and
// nothing else changes a record. planners/README.md has the table of transitions.
package rollout

import (
	"cmp"
	"slices"

	"github.com/argolog/argolog/planners/api"
)

// Underway reports whether the workloads are moving to a released target or back from it, or are stuck on it.
func Underway(r api.Rollout) bool {
	forward := []api.RolloutPhase{api.PhaseRolling, api.PhaseVerifying, api.PhaseHandingOver, api.PhaseFailed}
	return slices.Contains(forward, r.Phase) || GoingBack(r)
}

// GoingBack reports whether the instance is returning to the images that it ran before.
func GoingBack(r api.Rollout) bool {
	return r.Phase == api.PhaseRollingBack || r.Phase == api.PhaseClearing
}

// begun reports whether a released target has yet to end, one way or the other.
func begun(r api.Rollout) bool { return Underway(r) || r.Phase == api.PhaseRehearsing }

// Rendered gives what the instance's objects should follow now. first is for the component that goes before the others.
func Rendered(r api.Rollout) (target api.Target, first api.Images) {
	oldImages := api.Target{Images: r.Running.Images, Revision: r.Trying.Revision} // an old build cannot be rendered
	switch {
	case GoingBack(r) || r.Phase == api.PhaseRolledBack:
		return oldImages, oldImages.Images
	case !Underway(r):
		return r.Running, r.Running.Images
	case r.Reason == api.RepoServerFirst:
		return oldImages, r.Trying.Images
	}
	return r.Trying, r.Trying.Images
}

// Revision is the build and settings that the instance may follow. Under any other, changes are held.
func Revision(r api.Rollout) string {
	target, _ := Rendered(r)
	return target.Revision
}

// Guarded reports whether the instance had something to lose when its rollout began.
// One that had not neither goes back nor keeps the waves waiting.
func Guarded(r api.Rollout) bool { return len(r.Watched) > 0 }

// Awaits reports whether the instance waits with a change of that origin.
func Awaits(r api.Rollout, origin api.Origin) bool {
	return r.Phase == api.PhaseWaiting && r.Origin == origin
}

// released is the newest target that the instance has been allowed to take, unless it came back from it.
func released(r api.Rollout) api.Target {
	if begun(r) {
		return r.Trying
	}
	return r.Running
}

// AwaitedImages gives the new images that the instance has yet to be released for.
func AwaitedImages(r api.Rollout) []string { return newImages(released(r).Images, r.Wanted.Images) }

// superseded reports whether the instance has gone back from an image that is no longer wanted.
func superseded(r api.Rollout) bool {
	dropped := func(image string) bool { return !slices.Contains(AwaitedImages(r), image) }
	return r.Phase == api.PhaseRolledBack && slices.ContainsFunc(newImages(r.Running.Images, r.Trying.Images), dropped)
}

// pending reports whether something waits for its release.
func pending(r api.Rollout) bool { return r.Phase == api.PhaseWaiting || r.Wanted != released(r) }

// imagesOf gives the image of each process that may have its own, the instance's first.
func imagesOf(i api.Images) [4]string {
	return [...]string{i.Image, cmp.Or(i.Repo, i.Image), cmp.Or(i.ApplicationSet, i.Image), cmp.Or(i.Notifications, i.Image)}
}

// newImages gives the images that a move brings to some process.
func newImages(from, to api.Images) (images []string) {
	before := imagesOf(from)
	for i, image := range imagesOf(to) {
		if image != before[i] && !slices.Contains(images, image) {
			images = append(images, image)
		}
	}
	return images
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(item string) bool { return slices.Contains(b, item) })
}

// Followed gives all that an instance's objects in other namespaces depend on, in a form that can be compared.
func Followed(r api.Rollout) any {
	target, _ := Rendered(r)
	return [...]any{target, r.Phase == api.PhaseUnknown, Awaits(r, api.Takeover), Awaits(r, api.Adoption)}
}

// HasFailed reports whether the last try went wrong.
func HasFailed(r api.Rollout) bool {
	return r.Phase == api.PhaseFailed || r.Phase == api.PhaseRolledBack || GoingBack(r)
}

// Reached gives the images that a version such as 3.5.x must not fall behind: those that run, and those that a wave is bringing.
func Reached(r api.Rollout) (images []api.Images) {
	if r.Running.Image != "" {
		images = append(images, r.Running.Images)
	}
	if Underway(r) && !HasFailed(r) && r.Origin == api.Operator {
		images = append(images, r.Trying.Images)
	}
	return images
}
