package api

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Upgrade says when and how an instance takes a new image of Argo CD, or what
// a new build of the operator changes.
type Upgrade struct {
	// The instance's place in the waves. Lower goes first.
	// +kubebuilder:validation:Minimum=0
	Order int32 `json:"order,omitzero"`
	// When an upgrade may start. The default is at any time.
	Window *Window `json:"window,omitzero"`
	// Renders each Application with both images first, and waits if they differ. The default is true.
	Rehearse *bool `json:"rehearse,omitzero"`
	// Goes back to the image that ran before if the new one fails. The default is true.
	Rollback *bool `json:"rollback,omitzero"`
}

// Window is a span of time that comes round again.
type Window struct {
	// When it opens, as a cron schedule such as "0 2 * * 6".
	// +required
	Schedule string `json:"schedule"`
	// How long it stays open, such as 4h.
	// +required
	Duration string `json:"duration"`
	// The schedule's time zone, such as Europe/Berlin. The default is UTC.
	TimeZone string `json:"timeZone,omitzero"`
}

// Rollout is where an instance stands between what it runs and what it should run.
type Rollout struct {
	// Complete, Waiting, Rehearsing, Rolling, Verifying, HandingOver, RollingBack,
	// Clearing, RolledBack or Failed. Unknown until the workloads have been seen.
	Phase RolloutPhase `json:"phase,omitzero"`
	// What it waits for, which step it is in, or how it ended.
	Reason RolloutReason `json:"reason,omitzero"`
	// What failed, or what a check or the rehearsal objects to.
	Message string `json:"message,omitzero"`
	// When the phase or the reason last changed. A pause clears it in a rollout
	// that is under way, so that the step gets its whole time again.
	Since metav1.Time `json:"since,omitzero"`
	// What last ran completely.
	Running Target `json:"running,omitzero"`
	// What the spec and the operator ask for.
	Wanted Target `json:"wanted,omitzero"`
	// What has been released and is under way, or has failed.
	Trying Target `json:"trying,omitzero"`
	// Where the change comes from: Edit, HeldEdit, Operator, Takeover or Adoption.
	Origin Origin `json:"origin,omitzero"`
	// When the change began. An Application that failed before then does not count against it.
	Began metav1.Time `json:"began,omitzero"`
	// Applications that sync by themselves, and that the rehearsal found safe to refresh.
	Stable []string `json:"stable,omitempty"`
	// Applications that already failed in the rehearsal with the version that ran, and so do not count against the new one.
	Uncompared []string `json:"uncompared,omitempty"`
	// The workloads that were serving when the change began, and must be ready afterwards.
	Watched []string `json:"watched,omitempty"`
	// The instance had no error when the change began, and must have none afterwards.
	Clean bool `json:"clean,omitzero"`
	// The annotation argolog/release has had its effect, and is about to be removed.
	Released bool `json:"released,omitzero"`
}

// Target is all that decides what an instance's pods run, apart from the rest of its spec.
type Target struct {
	Images `json:",inline"`
	// A digest of the operator's build and settings.
	Revision string `json:"revision,omitzero"`
}

// Images are Argo CD's images in one instance.
type Images struct {
	// The whole reference of Argo CD's image.
	Image string `json:"image,omitzero"`
	// The version of Argo CD in it, if that is known.
	Version string `json:"version,omitzero"`
	// The repo server's image, if it differs.
	Repo string `json:"repo,omitzero"`
	// The ApplicationSet controller's image, if it differs.
	ApplicationSet string `json:"applicationSet,omitzero"`
	// The notifications controller's image, if it differs.
	Notifications string `json:"notifications,omitzero"`
}

// RolloutPhase is a row of the table in planners/README.md.
type RolloutPhase string

// The phases.
const (
	PhaseUnknown     RolloutPhase = "Unknown"
	PhaseComplete    RolloutPhase = "Complete"
	PhaseWaiting     RolloutPhase = "Waiting"
	PhaseRolling     RolloutPhase = "Rolling"
	PhaseRehearsing  RolloutPhase = "Rehearsing"
	PhaseVerifying   RolloutPhase = "Verifying"
	PhaseClearing    RolloutPhase = "Clearing"
	PhaseHandingOver RolloutPhase = "HandingOver"
	PhaseRollingBack RolloutPhase = "RollingBack"
	PhaseRolledBack  RolloutPhase = "RolledBack"
	PhaseFailed      RolloutPhase = "Failed"
)

// RolloutReason narrows a phase.
type RolloutReason string

// The reasons, by the phases that they belong to.
const (
	// Complete: how it came to run what it runs. Only Upgraded shows that a version works.
	Installed RolloutReason = "Installed"
	Upgraded  RolloutReason = "Upgraded"
	Applied   RolloutReason = "Applied"

	// Waiting: for what.
	ForRelease RolloutReason = "Release"
	ForWave    RolloutReason = "Wave"
	ForWindow  RolloutReason = "Window"
	ForCRDs    RolloutReason = "CRDs"
	ForReview  RolloutReason = "Rehearsal"
	ForResume  RolloutReason = "Paused"

	// Rolling and HandingOver: what is being changed.
	RepoServerFirst RolloutReason = "RepoServer"
	AllComponents   RolloutReason = "AllComponents"

	// Rehearsing and Verifying: what is looked at. After a failure: what went wrong, unless it was the repo server's first step.
	Applications RolloutReason = "Applications"
	NotReady     RolloutReason = "NotReady"
)

// Origin is where a change comes from, which decides what may release it. It is empty if that was lost with the status.
type Origin string

// An Edit needs no release. A Takeover or an Adoption is released by hand, and the rest by hand or by a wave.
const (
	Edit     Origin = "Edit"
	HeldEdit Origin = "HeldEdit"
	Operator Origin = "Operator"
	Takeover Origin = "Takeover"
	Adoption Origin = "Adoption"
)
