package hold

import (
	"bytes"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/planners/internal/diff"
	"github.com/argolog/argolog/planners/internal/state"
	"github.com/argolog/argolog/store/record"
)

// AdoptionComponent is the component of the deletions that end an adoption.
const AdoptionComponent = "adoption"

// predecessor is a workload, role or binding of the other Argo CD that the instance does not take over.
type predecessor struct {
	*state.Entry
	// part is what it runs, or is for.
	part string
}

// traits are those of the component that takes a workload's place. Rights have none.
func (o predecessor) traits() components.Traits {
	if !kinds.Get(o.Ref.Kind).Workload() {
		return components.Traits{}
	}
	return components.TraitsOfPart(o.part)
}

// predecessors lists what an adoption deletes: workloads and rights, and no object of any other kind.
func (h holder) predecessors() (old []predecessor) {
	if h.HasTarget() {
		return nil
	}
	for _, ref := range slices.Concat(h.Refs(h.Unit.Namespace), h.Refs("")) {
		switch {
		case h.Find(ref) != nil:
		case kinds.Get(ref.Kind).Workload():
			old = append(old, h.oldWorkload(h.Entry(ref))...)
		case ref.Kind == kinds.RoleBinding || ref.Kind == kinds.ClusterRoleBinding:
			old = append(old, h.oldRights(h.Entry(ref))...)
		}
	}
	return old
}

// oldPart names the part of the other Argo CD that an object belongs to, or nothing.
func (h holder) oldPart(obj metav1.Object) string {
	annotations := obj.GetAnnotations()
	if kinds.Ours(metav1.GetControllerOfNoCopy(obj)) || annotations[kinds.InstanceAnnotation] != "" {
		return ""
	}
	part := kinds.PartOf(obj)
	if release := kinds.RedisChartRelease(obj); release != "" && release == h.oldRelease() {
		part = kinds.RedisPart
	}
	spec := &h.Instance.ArgoCD.Spec
	stillUsed := (part == kinds.RedisPart && spec.Redis.Remote != "") || (part == kinds.RepoPart && spec.Repo.Remote != "")
	keptByUser := annotations[kinds.PruneAnnotation] == "false" && (part != kinds.ControllerPart || kinds.PodOf(obj) == nil)
	if stillUsed || keptByUser {
		return ""
	}
	return part
}

// oldRelease names the Helm release that made the other Argo CD, also if its manifests were only rendered by Helm.
func (h holder) oldRelease() string {
	settings := h.Object(record.Ref{Kind: kinds.ConfigMap, Namespace: h.Unit.Namespace, Name: argocd.SettingsConfigMap})
	if settings == nil {
		return ""
	}
	return state.OutlineOf(settings).Labels["app.kubernetes.io/instance"]
}

func (h holder) oldWorkload(e *state.Entry) []predecessor {
	workload := h.Decode(e)
	if workload == nil {
		return nil
	}
	if part := h.oldPart(workload); part != "" {
		return []predecessor{{e, part}}
	}
	return nil
}

// oldRights gives a binding of the other Argo CD with its role. Its installers name the two alike, and bind only accounts of their
// own namespace. A binding of any other shape is somebody's addition.
func (h holder) oldRights(e *state.Entry) []predecessor {
	binding := state.OutlineOf(e.Object)
	part := h.oldPart(binding)
	for i := range binding.Subjects {
		if subject := &binding.Subjects[i]; subject.Namespace == "" {
			subject.Namespace = e.Ref.Namespace
		}
	}
	if part == "" || binding.RoleRef.Name != e.Ref.Name || state.SubjectsNamespace(binding.Subjects) != h.Unit.Namespace {
		return nil
	}
	old := []predecessor{{e, part}}
	role := record.Ref{Kind: binding.RoleRef.Kind, Namespace: e.Ref.Namespace, Name: e.Ref.Name}
	object := h.Object(role)
	if object != nil && h.Find(role) == nil && h.oldPart(state.OutlineOf(object)) != "" && !h.boundByOthers(role, e.Ref) {
		old = append(old, predecessor{h.Entry(role), part})
	}
	return old
}

// boundByOthers reports whether a role has a known binding besides the given one, as when two installs share a ClusterRole.
func (h holder) boundByOthers(role, binding record.Ref) bool {
	candidates := h.Refs(role.Namespace)
	if role.Kind == kinds.ClusterRole { // a RoleBinding in any namespace may use it
		candidates = slices.Concat(candidates, h.Everywhere(kinds.RoleBinding))
	}
	return slices.ContainsFunc(candidates, func(ref record.Ref) bool {
		if (ref.Kind != kinds.RoleBinding && ref.Kind != kinds.ClusterRoleBinding) || ref == binding {
			return false
		}
		body := h.Object(ref).Body.JSON()
		if !bytes.Contains(body, []byte(role.Name)) { // that saves decoding all the others
			return false
		}
		bound := state.OutlineOf(h.Object(ref)).RoleRef
		return bound.Kind == role.Kind && bound.Name == role.Name
	})
}

// warnOfLostScope says that the other Argo CD has rights in the whole cluster, which this instance will not get.
func (h holder) warnOfLostScope(old []predecessor) {
	clusterWide := slices.ContainsFunc(old, func(o predecessor) bool {
		return o.Ref.Kind == kinds.ClusterRoleBinding && o.part == kinds.ControllerPart
	})
	if clusterWide && !h.ClusterScoped(h.Unit.Namespace) {
		h.Report(record.Problem{
			Severity: record.Warning, Component: AdoptionComponent,
			Message: "the other Argo CD may deploy to every namespace, and this instance may not: add " + h.Unit.Namespace +
				" to the operator's ARGOCD_CLUSTER_CONFIG_NAMESPACES before the release",
		})
	}
}

// retire gives the change that deletes a predecessor, or nil if it is going already or is not argolog's to delete.
func (h holder) retire(o predecessor) *diff.Change {
	if owner := metav1.GetControllerOfNoCopy(state.OutlineOf(o.Object)); owner != nil {
		h.Warn(AdoptionComponent,
			words.Object(o.Ref)+" is controlled by "+owner.Kind+" "+owner.Name+", so the adoption ends only once you have deleted it")
		return nil
	}
	c, _ := h.Deletion(o.Entry)
	if c != nil {
		c.Component, c.Reason, c.Cause = AdoptionComponent, "it belongs to the Argo CD that this instance replaces", h.Instance.Cause()
		c.Foreground = o.traits().Alone
	}
	return c
}
