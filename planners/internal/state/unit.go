package state

import (
	"cmp"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/internal/rollout"
	"github.com/argolog/argolog/store/record"
)

// This file has what a view says about its own unit.

// Active reports whether the unit can be planned. Without the list of ArgoCD resources, every instance would look deleted.
func (v *View) Active() bool {
	watched := v.watches(v.Unit.Namespace) && (!v.HasTarget() || v.watches(v.Unit.Target))
	return v.Started() && watched && v.Listed(kinds.ArgoCD)
}

// InCharge is false where the namespace belongs to another shard.
func (v *View) InCharge() bool { return v.Instance == nil || v.selects(v.Instance.ArgoCD) }

// HasTarget reports whether the unit is for a namespace other than the instance's own.
func (v *View) HasTarget() bool { return v.Unit.Target != "" }

// Inside reports whether an object is in the instance's own namespace.
func (v *View) Inside(ref record.Ref) bool { return ref.Namespace == v.Unit.Namespace }

// Alive reports whether there is an instance that is not being deleted.
func (v *View) Alive() bool { return v.Instance != nil && !v.Instance.Terminating }

// Deleting reports whether there is an instance that is being deleted.
func (v *View) Deleting() bool { return v.Instance != nil && v.Instance.Terminating }

// Stored is the instance's status as it is in the cluster.
func (v *View) Stored() *api.ArgoCDStatus { return &v.Instance.ArgoCD.Status }

// Annotation gives one of the instance's annotations, or nothing if there is no instance.
func (v *View) Annotation(key string) string {
	if v.Instance == nil {
		return ""
	}
	return v.Instance.ArgoCD.Annotations[key]
}

// Paused reports whether the user has paused the instance.
func (v *View) Paused() bool { return v.Annotation(kinds.PausedAnnotation) == "true" }

// Edited reports whether the spec has changed since argolog last followed it.
func (v *View) Edited() bool {
	followed := rollout.FollowedGeneration(v.Stored())
	return followed != 0 && followed != v.Instance.ArgoCD.Generation
}

// Refusal says why the instance's spec is not followed at all, or gives nil.
func (v *View) Refusal() *record.Problem {
	if v.Instance == nil {
		return nil
	}
	for _, e := range v.entriesOf(kinds.ArgoCD, v.Unit.Namespace) {
		if e.OverBudget { // it may be the oldest, and so the one that is in charge
			return &record.Problem{Severity: record.Blocked, Message: e.unreadable().Error()}
		}
	}
	return cmp.Or(v.Instance.Refused, v.gitOpsRefusal())
}

// gitOpsRefusal leaves an instance of OpenShift GitOps as it is. Unlike a takeover's hold, no edit of the spec ends that.
func (v *View) gitOpsRefusal() *record.Problem {
	refuse := func(message string) *record.Problem {
		return &record.Problem{Severity: record.Blocked, Message: message}
	}
	if slices.ContainsFunc(v.Instance.ArgoCD.OwnerReferences, func(o metav1.OwnerReference) bool { return o.Kind == "GitopsService" }) {
		return refuse("the GitopsService of OpenShift GitOps owns this instance, and would rewrite or delete it: " +
			"argolog leaves it alone until you remove that owner reference")
	}
	released := v.Annotation(kinds.ReleaseAnnotation) == "true" || v.Stored().Rollout != nil && v.Stored().Rollout.Phase != api.PhaseUnknown
	for _, e := range v.entriesOf(kinds.Deployment, v.Unit.Namespace) {
		if !released && e.Exists() && e.GitOps && e.Object.Controller == v.Instance.Object.UID {
			return refuse("OpenShift GitOps made this instance. Its images have other entry points than Argo CD's own, and its roles are " +
				"narrower than argolog's. To accept Argo CD's images and those roles, take Red Hat's images out of the spec and set " +
				kinds.ReleaseAnnotation + "=true")
		}
	}
	return nil
}

// Duplicates gives the namespace's other ArgoCD resources that this operator serves.
func (v *View) Duplicates() []*Entry {
	return slices.DeleteFunc(slices.Clone(v.instances.get(v.Unit.Namespace)), func(e *Entry) bool {
		return e == v.Instance || !v.selects(e.ArgoCD)
	})
}

// Targets gives the instance's units in other namespaces.
func (v *View) Targets() []record.Unit { return v.targetUnits(v.Unit.Namespace) }

// Referrers gives the objects that refer to the instance in the unit's target namespace or, for the main unit, in the cluster's scope.
func (v *View) Referrers() (entries []*Entry) {
	for _, e := range v.referrersIn(v.Unit) {
		entries = append(entries, e)
	}
	return entries
}

// Invited reports whether the unit's target namespace asks to be managed by the instance.
func (v *View) Invited() bool {
	return slices.ContainsFunc(v.Referrers(), func(e *Entry) bool { return e.manager == v.Unit.Namespace })
}

// NamespaceTerminating reports whether a namespace is being deleted.
func (v *View) NamespaceTerminating(name string) bool {
	namespace := v.namespace(name)
	return namespace != nil && namespace.Terminating
}

// Last gives the unit's latest event of a type that is kept: Woken, Released, Stalled, Slowed, or Acted with what failed.
func (v *View) Last(kind record.EventType) record.Entry { return v.lastEvent(v.Unit, kind) }

// FailedElsewhere gives the writes that last failed in the instance's target namespaces.
func (v *View) FailedElsewhere() (results []record.Result) {
	for key, acted := range v.unitEventsOf(v.Unit.Namespace) {
		if key.kind == record.Acted && key.Target != "" {
			results = append(results, acted.Event.Outcome.Results...)
		}
	}
	return slices.DeleteFunc(results, func(r record.Result) bool { return r.Effect != record.Failed })
}

// Recent gives the changes among which the instance's causes are looked for.
func (v *View) Recent() *record.Recent {
	return cmp.Or(v.recent.get(v.Unit.Namespace), &record.Recent{})
}

// Boot is the sequence number of the operator's start.
func (v *View) Boot() uint64 { return v.configured.Seq }

// Watching is since when the operator has seen the cluster as it does now: its start, or the last time that a kind came or went.
func (v *View) Watching() time.Time {
	since := v.configured.Time
	for _, event := range v.apis {
		if event.Time.After(since) {
			since = event.Time
		}
	}
	return since
}
