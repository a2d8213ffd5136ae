package rollout

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/planners/api"
)

// Stored gives the record in a status. For a status that has none, the phase is Unknown until Rebuild has seen the workloads.
func Stored(status *api.ArgoCDStatus) api.Rollout {
	if status.Rollout != nil {
		return *status.Rollout
	}
	// argocd-operator, or an argolog that kept no record, wrote it. Only for those are conditions read back.
	is := func(condition, reason string) bool {
		c := meta.FindStatusCondition(status.Conditions, condition)
		return c != nil && c.Reason == reason
	}
	r := api.Rollout{Phase: api.PhaseUnknown, Running: api.Target{Revision: status.Revision}}
	switch {
	case is(api.HeldCondition, "Adoption"):
		r.Origin = api.Adoption
	case status.Phase != "" && status.Revision == "":
		r.Origin = api.Takeover
	case is(api.ReadyCondition, "Upgrading"):
		r.Trying.Revision = status.Revision
	}
	return r
}

// FollowedGeneration gives the generation of the last spec that has had its effect on the rollout, or 0.
func FollowedGeneration(status *api.ArgoCDStatus) int64 {
	held := meta.FindStatusCondition(status.Conditions, api.HeldCondition)
	if status.Rollout == nil && held != nil && held.Reason == "Upgrade" { // an argolog without records left it behind while a version waited
		return held.ObservedGeneration
	}
	return status.ObservedGeneration
}

// Rebuild makes a record for an instance that has none, from what its namespace holds. It neither releases anything nor undoes a release.
func Rebuild(r api.Rollout, o Observed) api.Rollout {
	if r.Phase != api.PhaseUnknown || o.Blind {
		return r
	}
	r.Running.Images = runningImages(o)
	r.Wanted = r.Running
	switch {
	case o.Saved != nil && fits(*o.Saved, o.Found):
		return *o.Saved
	case r.Origin == api.Adoption || o.Foreign:
		return enter(api.Rollout{Wanted: o.Wanted, Origin: api.Adoption}, o, api.PhaseWaiting, api.ForRelease)
	case len(o.Workloads) == 0:
		return enter(api.Rollout{Running: o.Wanted, Wanted: o.Wanted}, o, api.PhaseComplete, api.Installed)
	case r.Origin == api.Takeover || o.Upstream:
		r.Origin = api.Takeover
		return enter(r, o, api.PhaseWaiting, api.ForRelease)
	case r.Trying.Revision != "": // it is in a wave, and what it ran before is not known
		r.Trying, r.Running, r.Origin, r.Began = r.Running, api.Target{}, api.Operator, o.stamp()
		for _, w := range o.Workloads {
			r.Watched = append(r.Watched, w.Name)
		}
		return enter(r, o, api.PhaseRolling, api.AllComponents)
	}
	return enter(r, o, api.PhaseComplete, api.Applied)
}

// runningImages gives the images of the workloads, with their version.
func runningImages(o Observed) api.Images {
	images := cmp.Or(o.Images, o.Wanted.Images)
	images.Version = o.Wanted.Version
	if images.Image != o.Wanted.Image {
		version, _ := argocd.VersionOfImage(images.Image)
		images.Version = version.String()
	}
	return images
}

// fits reports whether a saved record can be about the workloads that are there. A restore may bring back an older one.
func fits(saved api.Rollout, found Found) bool {
	sameImage := slices.Contains([]string{"", saved.Running.Image, saved.Trying.Image}, found.Images.Image)
	return saved.Phase == api.PhaseHandingOver || (sameImage && !found.Foreign)
}

// WorthSaving reports whether Rebuild would go wrong without a copy of the record.
func WorthSaving(r api.Rollout) bool {
	switch {
	case r.Phase == "" || r.Phase == api.PhaseUnknown || Awaits(r, api.Adoption):
		return false
	case r.Phase == api.PhaseRolling && r.Origin == api.Edit && !Guarded(r): // the spec alone gives the same again
		return false
	}
	return begun(r) || Awaits(r, api.Takeover) || r.Running.Images != r.Wanted.Images
}
