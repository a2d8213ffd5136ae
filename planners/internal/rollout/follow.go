package rollout

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/planners/api"
)

// follow brings the record up to date with what is wanted. It starts nothing.
func follow(r api.Rollout, o Observed) api.Rollout {
	before := r.Wanted
	r.Wanted = o.Wanted
	if r.Wanted != before {
		r.Origin = originOf(r, before, o)
	}
	if r = enter(r, o, r.Phase, r.Reason); o.Paused && begun(r) {
		r.Since = metav1.Time{}
	}
	if superseded(r) {
		back, _ := Rendered(r)
		r = complete(r, o, back, api.Applied)
	}
	// A rehearsal, and what it objects to, are about one set of images.
	if (r.Phase == api.PhaseRehearsing || r.Reason == api.ForReview) && imagesOf(r.Wanted.Images) != imagesOf(before.Images) {
		r = complete(r, o, r.Running, api.Applied)
	}
	if takesImagesAtOnce(r, o) {
		r.Running.Images = r.Wanted.Images
	}
	cannotWait := r.Phase == api.PhaseHandingOver || GoingBack(r)
	if o.Edited || neverRan(r, o) || cannotWait {
		r = takeBuild(r, o)
	}
	if Awaits(r, api.Edit) && r.Wanted == r.Running { // the change is withdrawn, which must not count as an upgrade
		r = complete(r, o, r.Running, api.Applied)
	}
	return r
}

// originOf says where the wanted target comes from, now that it differs from the one before.
func originOf(r api.Rollout, before api.Target, o Observed) api.Origin {
	// Settings and defaults are all in the revision, so under the same one only the spec can have changed.
	bySpec := r.Wanted.Revision == before.Revision
	from := released(r).Images
	stillWaits := r.Phase != api.PhaseRolledBack && r.Reason != api.ForReview &&
		overlap(newImages(from, before.Images), newImages(from, r.Wanted.Images))
	goesBack := Underway(r) && r.Wanted.Images == r.Running.Images && (bySpec || r.Wanted == r.Running)
	switch {
	case Awaits(r, api.Adoption), Awaits(r, api.Takeover) && (!bySpec || o.ScopeInDoubt), stillWaits && r.Origin != api.Edit:
		return r.Origin
	case goesBack, bySpec && r.Phase == api.PhaseHandingOver:
		return api.Edit
	case bySpec && o.HoldEdits:
		return api.HeldEdit
	case bySpec, stillWaits && r.Wanted.Images == before.Images:
		return api.Edit
	case before.Revision == "":
		return ""
	}
	return api.Operator
}

// takesImagesAtOnce reports whether the wanted images need no rollout, because no pod would notice.
func takesImagesAtOnce(r api.Rollout, o Observed) bool {
	if begun(r) || r.Phase == api.PhaseRolledBack || r.Origin == api.Adoption {
		return false
	}
	wanted := imagesOf(r.Wanted.Images)
	return neverRan(r, o) || wanted == imagesOf(r.Running.Images) || wanted == imagesOf(o.Images)
}

func neverRan(r api.Rollout, o Observed) bool {
	return r.Reason == api.Installed && len(o.Workloads) == 0
}

// takeBuild has the instance follow the operator's build and settings without a release.
func takeBuild(r api.Rollout, o Observed) api.Rollout {
	if o.Paused || Awaits(r, api.Adoption) || (Awaits(r, api.Takeover) && o.ScopeInDoubt) {
		return r
	}
	if r.Trying == (api.Target{}) || r.Phase == api.PhaseRehearsing ||
		r.Running.Revision == r.Trying.Revision { // otherwise the build is what is being tried
		r.Running.Revision = r.Wanted.Revision
	}
	if r.Trying != (api.Target{}) {
		r.Trying.Revision = r.Wanted.Revision
	}
	return r
}
