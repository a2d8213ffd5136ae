package rollout

import (
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/rehearsaljob"
)

// Observed is all that a transition depends on.
type Observed struct {
	Now    time.Time
	Wanted api.Target

	// Blind means that the workloads, or the copy of the record, cannot be seen.
	Blind bool
	// Paused means that nothing may be written.
	Paused bool
	// Edited means that the user has asked for a change that the operator's last build cannot make.
	Edited bool
	// ScopeInDoubt means that argocd-operator gave it rights in the whole cluster, which this operator's settings do not.
	ScopeInDoubt bool
	// Available means that the last plan met no error, and that the core components ran.
	Available bool
	// Annotated means that the instance has the annotation argolog/release.
	Annotated bool
	// InWave means that a wave has released Wanted.
	InWave bool
	// WindowClosed means that no upgrade may start now.
	WindowClosed bool

	// HoldEdits, Rehearse, Rollback and Timeout are the operator's and the spec's choices.
	HoldEdits, Rehearse, Rollback bool
	Timeout                       time.Duration
	// Watching is since when the rollout has had every chance: the operator ran, and saw the cluster.
	Watching time.Time

	// LackedField is one that the wanted version writes, and that an installed CRD of Argo CD would drop.
	LackedField string
	// HasApplications means that the instance has some, and MayHaveApplications that they cannot be listed.
	HasApplications, MayHaveApplications bool
	// Harmed means that one that was fine when the rollout began fails now.
	Harmed bool
	// Rehearsal and Verdict belong to the stored record's step. Rehearsal is nil until its Job has answered.
	Rehearsal *rehearsaljob.Result
	Verdict   Verdict

	Found
	// Progress is nil until the plan has been made, and if some of its inputs cannot be seen.
	Progress *Progress
}

// Verdict is what refreshes of the Applications have shown so far.
type Verdict struct {
	// Failure describes Applications that were fine and now fail together.
	Failure string
	// Waiting says what keeps the verdict open.
	Waiting string
	// Answered means that the controller has done some of the refreshes, and Unknown that the Applications cannot be listed.
	Answered, Unknown bool
}

// Found is what the instance's namespace holds.
type Found struct {
	// Workloads are the instance's own.
	Workloads []Workload
	// Images are those that they have. Version is not set.
	Images api.Images
	// Saved is the copy of the record, if there is one.
	Saved *api.Rollout
	// Foreign means that an Argo CD was installed here some other way, and Upstream that argocd-operator ran this one last.
	Foreign, Upstream bool
}

// Workload is the state of a Deployment or StatefulSet.
type Workload struct {
	Name string
	// ArgoCD means that it runs Argo CD's image, and First that it takes a new one before the others.
	ArgoCD, First bool
	// Serving means that it has a ready pod, and none that is stuck.
	Serving bool
	// Complete means that all its pods are ready and up to date.
	Complete bool
	// Trouble says why it is not complete, if that is known.
	Trouble string
}

// Progress is what the plan for the record's rendered target has left to do.
type Progress struct {
	// Writing means that a workload has yet to be written.
	Writing bool
	// Unsettled means that anything has, or cannot be rendered.
	Unsettled bool
	// Held means that something waits for a release, and BuildHeld that some of it does so because of the operator's build.
	Held, BuildHeld bool
	// Blocked means that a component could not be rendered, so that more may differ.
	Blocked bool
	// Frozen means that one of those has a workload, which therefore stays as it is.
	Frozen bool
	// HandedOver means that nothing is left of the other Argo CD.
	HandedOver bool
}

// longestRehearsal bounds one whose pods do answer. It takes as long as the Applications need.
const longestRehearsal = time.Hour

// Deadline is when the present step has taken too long, or zero if it may take any time.
func Deadline(r api.Rollout, o Observed) time.Time {
	start := slices.MaxFunc([]time.Time{r.Since.Time, o.Watching}, time.Time.Compare)
	switch {
	case r.Since.IsZero() || !begun(r) || r.Phase == api.PhaseFailed || o.Verdict.Unknown:
	case r.Phase == api.PhaseRehearsing && o.Rehearsal != nil:
		return start.Add(max(o.Timeout, longestRehearsal))
	case r.Phase == api.PhaseRehearsing || Guarded(r):
		return start.Add(o.Timeout)
	}
	return time.Time{}
}

// stamp is the time as a status stores it, in whole seconds.
func (o *Observed) stamp() metav1.Time { return metav1.NewTime(o.Now.Truncate(time.Second)) }

// unready gives the watched workloads that the present step still waits for.
func (o *Observed) unready(r api.Rollout) (waiting []Workload) {
	for _, w := range o.Workloads {
		if slices.Contains(r.Watched, w.Name) && !w.Complete && (w.First || r.Reason != api.RepoServerFirst) {
			waiting = append(waiting, w)
		}
	}
	return waiting
}

// Arrived reports whether the workloads run what is rendered.
func (o *Observed) Arrived(r api.Rollout) bool {
	switch {
	case o.Progress == nil || o.Progress.Writing || o.Progress.Frozen || (r.Clean && o.Progress.Unsettled):
		return false
	case Guarded(r):
		return len(o.unready(r)) == 0
	}
	// Nothing was serving, and that may be for other reasons. One pod of the new version shows that it runs.
	return o.Images.Image == "" || slices.ContainsFunc(o.Workloads, func(w Workload) bool { return w.ArgoCD && w.Complete })
}
