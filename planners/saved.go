package planners

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/planners/internal/diff"
	"github.com/argolog/argolog/planners/internal/rollout"
	"github.com/argolog/argolog/planners/internal/state"
	"github.com/argolog/argolog/store/record"
)

// While a rollout is not complete, a ConfigMap holds a copy of its record. A status is lost in a restore
// and in an orphaning delete, but a ConfigMap outlives both, and a restore brings it back before the workloads.

func savedRef(v *state.View) record.Ref {
	return record.Ref{Kind: kinds.ConfigMap, Namespace: v.Unit.Namespace, Name: kinds.RolloutConfigMap(v.Instance.Ref.Name)}
}

// save gives the change that brings the copy in line with a record, or nil.
func save(v *state.View, draft *diff.Draft, r api.Rollout) (change *diff.Change) {
	ref := savedRef(v)
	switch e := v.Entry(ref); {
	case rollout.WorthSaving(r):
		r.Since = metav1.Time{}
		manifest := &corev1.ConfigMap{
			ObjectMeta: metav1.ObjectMeta{
				Name: ref.Name, Namespace: ref.Namespace, Labels: map[string]string{kinds.PartOfLabel: "argocd"},
				OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(v.Instance.ArgoCD, kinds.Get(kinds.ArgoCD).GVK)},
			},
			Data: map[string]string{kinds.RolloutKey: string(quickjson.Marshal(r))},
		}
		change = draft.Sync(diff.RolloutComponent, components.Object{Kind: ref.Kind, Manifest: manifest, Rules: record.Rules{Mode: record.Own}})
	case e.Exists() && r.Phase != api.PhaseUnknown:
		change, _ = draft.Deletion(e)
	}
	if change != nil {
		change.Component, change.Stage, change.Hold = diff.RolloutComponent, kinds.StageSaved, ""
		change.Reason, change.Drift, change.Verify, change.Unverified = "the rollout is "+string(r.Phase), false, false, false
	}
	return change
}
