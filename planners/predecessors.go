package planners

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/store/record"
)

// adoptionComponent is the component of the deletions that end an adoption.
const adoptionComponent = "adoption"

// predecessor is a workload, role or binding of the other Argo CD that the instance does not take over.
type predecessor struct {
	*entry
	// part is what it runs, or is for.
	part string
}

func (o predecessor) isWorkload() bool { return kinds.Get(o.ref.Kind).Workload() }

// successor names the component that must not run beside the workload, or nothing.
func (o predecessor) successor() string {
	return map[string]string{
		kinds.ControllerPart:     components.Controller,
		kinds.ApplicationSetPart: components.ApplicationSet,
		kinds.NotificationsPart:  components.Notifications,
	}[o.part]
}

func (o predecessor) runsAlone() bool { return o.isWorkload() && o.successor() != "" }

// predecessors lists what an adoption deletes: workloads and rights, and no object of any other kind.
func (p *planner) predecessors() (old []predecessor) {
	if p.hasTarget() {
		return nil
	}
	for _, ref := range slices.Concat(p.Refs(p.unit.Namespace), p.Refs("")) {
		switch {
		case p.find(ref) != nil:
		case kinds.Get(ref.Kind).Workload():
			old = append(old, p.oldWorkload(p.entry(ref))...)
		case ref.Kind == kinds.RoleBinding || ref.Kind == kinds.ClusterRoleBinding:
			old = append(old, p.oldRights(p.entry(ref))...)
		}
	}
	return old
}

// oldPart names the part of the other Argo CD that an object belongs to, or nothing.
func (p *planner) oldPart(obj metav1.Object) string {
	annotations := obj.GetAnnotations()
	if kinds.Ours(metav1.GetControllerOfNoCopy(obj)) || annotations[kinds.InstanceAnnotation] != "" {
		return ""
	}
	part := kinds.PartOf(obj)
	if release := kinds.RedisChartRelease(obj); release != "" && release == p.oldRelease() {
		part = kinds.RedisPart
	}
	spec := &p.cr.argocd.Spec
	stillUsed := (part == kinds.RedisPart && spec.Redis.Remote != "") || (part == kinds.RepoPart && spec.Repo.Remote != "")
	keptByUser := annotations[kinds.PruneAnnotation] == "false" && (part != kinds.ControllerPart || kinds.PodOf(obj) == nil)
	if stillUsed || keptByUser {
		return ""
	}
	return part
}

// oldRelease names the Helm release that made the other Argo CD, also if its manifests were only rendered by Helm.
func (p *planner) oldRelease() string {
	settings := p.Object(record.Ref{Kind: kinds.ConfigMap, Namespace: p.unit.Namespace, Name: argocd.SettingsConfigMap})
	if settings == nil {
		return ""
	}
	return readOutline(settings).Labels["app.kubernetes.io/instance"]
}

func (p *planner) oldWorkload(e *entry) []predecessor {
	workload, err := kinds.Get(e.ref.Kind).Decode(e.object.Body.JSON())
	if err != nil {
		return nil
	}
	if part := p.oldPart(workload); part != "" {
		return []predecessor{{e, part}}
	}
	return nil
}

// oldRights gives a binding of the other Argo CD with its role. Its installers name the two alike, and bind only accounts of their
// own namespace. A binding of any other shape is somebody's addition.
func (p *planner) oldRights(e *entry) []predecessor {
	binding := readOutline(e.object)
	part := p.oldPart(binding)
	for i := range binding.Subjects {
		if subject := &binding.Subjects[i]; subject.Namespace == "" {
			subject.Namespace = e.ref.Namespace
		}
	}
	if part == "" || binding.RoleRef.Name != e.ref.Name || subjectsNamespace(binding.Subjects) != p.unit.Namespace {
		return nil
	}
	old := []predecessor{{e, part}}
	role := record.Ref{Kind: binding.RoleRef.Kind, Namespace: e.ref.Namespace, Name: e.ref.Name}
	if object := p.Object(role); object != nil && p.find(role) == nil && p.oldPart(readOutline(object)) != "" && !p.boundByOthers(role, e.ref) {
		old = append(old, predecessor{p.entry(role), part})
	}
	return old
}

// boundByOthers reports whether a role has a known binding besides the given one, as when two installs share a ClusterRole.
func (p *planner) boundByOthers(role, binding record.Ref) bool {
	return slices.ContainsFunc(p.Refs(role.Namespace), func(ref record.Ref) bool {
		if ref.Kind != binding.Kind || ref == binding {
			return false
		}
		bound := readOutline(p.Object(ref)).RoleRef
		return bound.Kind == role.Kind && bound.Name == role.Name
	})
}

// retire gives the action that deletes a predecessor, or nil if it is going already or is not argolog's to delete.
func (p *planner) retire(o predecessor) *record.Action {
	if owner := metav1.GetControllerOfNoCopy(readOutline(o.object)); owner != nil {
		p.report(record.Problem{
			Severity: record.Warning, Component: adoptionComponent,
			Message: label(o.ref) + " is controlled by " + owner.Kind + " " + owner.Name + ", so the adoption ends only once you have deleted it",
		})
		return nil
	}
	action, _ := p.deletion(o.entry)
	if action == nil {
		return nil
	}
	action.Component, action.Reason, action.Cause = adoptionComponent, "it belongs to the Argo CD that this instance replaces", p.cr.cause()
	action.Foreground = o.runsAlone()
	if o.ref.Kind == kinds.RoleBinding || o.ref.Kind == kinds.ClusterRoleBinding {
		action.Stage++ // the binding goes last, as only it shows whose the role is
	}
	return action
}

// warnOfLostScope says that the other Argo CD has rights in the whole cluster, which this instance will not get.
func (p *planner) warnOfLostScope(old []predecessor) {
	clusterWide := slices.ContainsFunc(old, func(o predecessor) bool {
		return o.ref.Kind == kinds.ClusterRoleBinding && o.part == kinds.ControllerPart
	})
	if clusterWide && !components.ClusterScoped(p.settings, p.unit.Namespace) {
		p.report(record.Problem{
			Severity: record.Warning, Component: adoptionComponent,
			Message: "the other Argo CD may deploy to every namespace, and this instance may not: add " + p.unit.Namespace +
				" to the operator's ARGOCD_CLUSTER_CONFIG_NAMESPACES before the release",
		})
	}
}

// warnOfClaims warns while another tool says that it manages the instance's workloads or argocd-cm.
func (p *planner) warnOfClaims() {
	seen := map[kinds.Claim]bool{}
	for _, w := range p.wanted {
		e := p.entry(w.Ref)
		if e == nil {
			continue
		}
		for _, claim := range e.otherOwners {
			if !seen[claim] {
				p.report(record.Problem{
					Severity: record.Warning, Component: adoptionComponent,
					Message: claim.Owner + " still claims " + label(w.Ref) + " with the " + claim.Mark + ". Upgrading or syncing it fights argolog, and " +
						"uninstalling or pruning it deletes Argo CD's Secrets, with the repositories and clusters: retire it as docs/adoption.md says",
				})
			}
			seen[claim] = true
		}
	}
}
