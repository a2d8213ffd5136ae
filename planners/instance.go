package planners

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/planners/internal/diff"
	"github.com/argolog/argolog/planners/internal/evidence"
	"github.com/argolog/argolog/planners/internal/rollout"
	"github.com/argolog/argolog/planners/internal/state"
	"github.com/argolog/argolog/planners/internal/status"
	"github.com/argolog/argolog/store/record"
)

// statusComponent is the component of the writes to the ArgoCD resource itself.
const statusComponent = "status"

// keepInstance adds the writes to the ArgoCD resource. The record of its rollout and the finalizer go first.
// The rest of the status is written once every other action has been tried, so that it reports results and not intentions.
func (s *State) keepInstance(v *state.View, draft *diff.Draft, c *course) *Summary {
	rejectDuplicates(v, draft)
	cr := v.Instance
	if cr.Terminating {
		return s.finalize(v, draft, c.stored)
	}
	status.Warn(v, draft)
	readOnly := v.Paused() || rollout.Awaits(c.next, api.Adoption)
	if !readOnly && !slices.Contains(cr.ArgoCD.Finalizers, kinds.Finalizer) {
		patchInstance(draft, cr, "it needs the finalizer", []string{kinds.Finalizer}, nil)
	}
	c.askRefreshes(v, draft)
	wanted, summary := status.Of(v, draft, c.next, status.Judge(v, draft, c.apps))
	if !readOnly && recordFirst(v, draft, c) {
		return summary
	}
	untried := draft.Any(func(change *diff.Change) bool { return change.Runs() && status.EarlierResult(v, change) == nil })
	if c.listing && meta.FindStatusCondition(v.Stored().Conditions, api.WorkingCondition) != nil {
		return summary // what the status says of the Applications must not come and go at each start
	}
	if untried && status.Slowdown(v) == "" { // a slowed instance may never run out of actions
		return summary
	}
	change := statusChange(draft, cr, wanted)
	draft.Add(change)
	// During a handover the annotation stays, as one more sign of the release.
	spent := v.Annotation(kinds.ReleaseAnnotation) == "true" && c.stored.Released && c.next.Phase != api.PhaseHandingOver
	if change == nil && spent && !readOnly {
		patchInstance(draft, cr, "the release has had its effect", nil, []string{kinds.ReleaseAnnotation})
	}
	return summary
}

// recordFirst stores a step of the rollout before anything acts on it, so that no crash or lost status can forget a release.
// It reports whether it writes the status.
func recordFirst(v *state.View, draft *diff.Draft, c *course) bool {
	saving := save(v, draft, c.next)
	underway := (rollout.Underway(c.next) || c.next.Phase == api.PhaseRehearsing) && rollout.WorthSaving(c.next)
	moved := c.next.Phase != c.stored.Phase || c.next.Reason != c.stored.Reason || c.next.Trying != c.stored.Trying
	var first *diff.Change
	if moved && (underway || c.next.Reason == api.Installed) {
		stored := *v.Stored()
		stored.Rollout = &c.next
		if rollout.Awaits(c.stored, api.Adoption) { // the advice to delete the resource would now take Argo CD down
			stored.Conditions = nil
		}
		first = statusChange(draft, v.Instance, stored)
	}
	// Nothing stands in the way of going back, nor of a running instance's renewals and revocations.
	goesOn := !rollout.GoingBack(c.next) && (first != nil || (saving != nil && underway))
	partOfStep := func(change diff.Change) bool {
		return change.OnWorkload() || (!rollout.Guarded(c.next) && c.next.Phase != api.PhaseRehearsing)
	}
	if underway && !rollout.GoingBack(c.next) && saving == nil && !v.Entry(savedRef(v)).Exists() { // ConfigMaps cannot be seen
		draft.Changes = slices.DeleteFunc(draft.Changes, partOfStep)
	}
	for i := range draft.Changes {
		if change := &draft.Changes[i]; goesOn && partOfStep(*change) {
			change.Needs = slices.Concat(change.Needs, []string{statusComponent, diff.RolloutComponent})
		}
	}
	if first != nil {
		first.Stage = kinds.StageRecord
		if saving != nil {
			saving.Needs = []string{statusComponent}
		}
	}
	draft.Add(first)
	draft.Add(saving)
	return first != nil
}

// finalize removes the finalizer once the instance has nothing left outside its namespace. The garbage collector deletes the rest.
func (s *State) finalize(v *state.View, draft *diff.Draft, r api.Rollout) *Summary {
	if !slices.Contains(v.Instance.ArgoCD.Finalizers, kinds.Finalizer) || state.Protected(v.Instance.ArgoCD) {
		return nil
	}
	busy := func(unit record.Unit) bool { return len(s.Decide(unit).Plan.Actions) > 0 }
	switch err := canSeeLeftovers(v); {
	case err != nil:
		message := "the finalizer stays, as the instance may still have rights in other namespaces: " + err.Error()
		draft.Report(record.Problem{Severity: record.Blocked, Message: message})
	case !draft.Any((*diff.Change).Runs) && !slices.ContainsFunc(v.Targets(), busy):
		patchInstance(draft, v.Instance, "the instance has been cleaned up", nil, []string{kinds.Finalizer})
		return nil
	case v.Last(record.Acted).Event == nil && len(v.FailedElsewhere()) == 0:
		return nil
	}
	wanted, summary := status.Of(v, draft, r, evidence.Report{})
	draft.Add(statusChange(draft, v.Instance, wanted))
	return summary
}

// canSeeLeftovers fails if a kind that the instance may have outside its namespace cannot be listed.
func canSeeLeftovers(v *state.View) error {
	for _, kind := range kinds.All() {
		if kind.RBAC() || kind.Name == kinds.Namespace || kind.Name == kinds.NotificationsConfiguration {
			if _, err := v.Serves(kind.Name); err != nil {
				return err
			}
		}
	}
	return nil
}

// rejectDuplicates tells every instance but the oldest in the namespace why nothing happens.
func rejectDuplicates(v *state.View, draft *diff.Draft) {
	for _, duplicate := range v.Duplicates() {
		switch {
		case v.HasTarget():
		case duplicate.Terminating:
			patchInstance(draft, duplicate, "it has nothing to clean up", nil, []string{kinds.Finalizer})
		default:
			draft.Add(statusChange(draft, duplicate, status.OfDuplicate(v, duplicate.ArgoCD)))
		}
	}
}

func patchInstance(draft *diff.Draft, cr *state.Entry, reason string, finalizers, remove []string) {
	manifest := &api.ArgoCD{ObjectMeta: metav1.ObjectMeta{Finalizers: finalizers}}
	if c := syncInstance(draft, cr, manifest, record.Rules{Mode: record.Keys, Existing: true, Remove: remove}); c != nil {
		c.Reason, c.Cause, c.Drift, c.Stage = reason, cr.Cause(), false, kinds.StageFinalizer
		draft.Add(c)
	}
}

func statusChange(draft *diff.Draft, cr *state.Entry, wanted api.ArgoCDStatus) *diff.Change {
	return syncInstance(draft, cr, &api.ArgoCD{Status: wanted}, record.Rules{Mode: record.Status})
}

func syncInstance(draft *diff.Draft, cr *state.Entry, manifest *api.ArgoCD, rules record.Rules) *diff.Change {
	manifest.Name, manifest.Namespace = cr.Ref.Name, cr.Ref.Namespace
	return draft.Sync(statusComponent, components.Object{Kind: kinds.ArgoCD, Manifest: manifest, Rules: rules})
}
