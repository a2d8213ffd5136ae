package planners

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/planners/internal/rollout"
	"github.com/argolog/argolog/planners/internal/state"
	"github.com/argolog/argolog/store/record"
)

// find looks at what an instance's namespace holds. It fails if that cannot be told.
func find(v *state.View, stored api.Rollout, wanted api.Images) (found rollout.Found, err error) {
	for _, kind := range []string{kinds.Deployment, kinds.StatefulSet} {
		if _, err := v.Names(kind, v.Unit.Namespace); err != nil {
			return found, err
		}
	}
	if _, err := v.Serves(kinds.ConfigMap); err != nil {
		return found, err
	}
	own, foreign := v.Workloads()
	var pods []*corev1.PodSpec
	for _, w := range own {
		pod, status, trouble := &kinds.PodOf(w.Manifest).Spec, state.Status[record.Workload](w.Entry), v.WhyUnready(w.Ref)
		workload := rollout.Workload{
			Name: w.Ref.Name, ArgoCD: components.RunsArgoImage(pod), First: components.TraitsOfPart(kinds.PartOf(w.Manifest)).First,
			Serving: status.Ready > 0 && trouble == "", Complete: status.Complete(), Trouble: trouble,
		}
		// argolog marks each workload that it makes or takes over.
		marks := w.Manifest.GetAnnotations()
		found.Upstream = found.Upstream || (workload.ArgoCD && marks[kinds.InputsAnnotation]+marks[kinds.ComponentAnnotation] == "")
		found.Workloads, pods = append(found.Workloads, workload), append(pods, pod)
	}
	found.Images = components.ImagesIn(pods, wanted, v.Instance.ArgoCD.Spec.Overrides...)
	if stored.Phase == api.PhaseUnknown {
		if saved := v.Entry(savedRef(v)); saved != nil {
			found.Saved = saved.Saved
		}
		found.Foreign = !installed(v) && (len(foreign) > 0 || (len(own) == 0 && hasForeignSettings(v)))
	}
	return found, nil
}

// installed reports whether anything has been made for the instance. An Argo CD that comes later then holds nothing up.
func installed(v *state.View) bool {
	for _, e := range v.In(v.Unit.Namespace) {
		if e.Exists() && e.Object.Controller == v.Instance.Object.UID {
			return true
		}
	}
	return false
}

// hasForeignSettings reports whether argocd-cm comes from another installer. A restore may bring it back before the workloads.
func hasForeignSettings(v *state.View) bool {
	ref := record.Ref{Kind: kinds.ConfigMap, Namespace: v.Unit.Namespace, Name: argocd.SettingsConfigMap}
	settings, _ := v.Decode(v.Entry(ref)).(*corev1.ConfigMap)
	if settings == nil || settings.Labels[kinds.PartOfLabel] != "argocd" || len(settings.Data) == 0 {
		return false
	}
	byOperator := settings.Labels[kinds.TrackedLabel] != "" || settings.Annotations[kinds.ComponentAnnotation] != "" ||
		settings.Labels[kinds.InstanceLabel] == v.Instance.Ref.Name
	return !byOperator && !kinds.Ours(metav1.GetControllerOfNoCopy(settings))
}
