package planners

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/store/record"
)

// adoption is why an instance is not installed yet: its namespace has, had or may have an Argo CD from Helm or plain manifests.
type adoption struct {
	// workloads names the other Argo CD's Deployments and StatefulSets that are still there.
	workloads []string
	// unknown means that workloads cannot be listed, so there may be none.
	unknown bool
}

// holdForAdoption holds everything, creations too: they would erase the other Argo CD's settings, and run a second controller beside it.
// The Held condition carries the hold on after that Argo CD has gone, since its ConfigMaps and Secrets may still be there.
func (p *planner) holdForAdoption() bool {
	if p.stored().Revision != "" || p.releasedByHand() {
		return false
	}
	workloads, err := p.otherArgoCD()
	switch {
	case len(workloads) > 0 || p.storedReason(heldCondition) == adoptionReason:
		p.adoption = &adoption{workloads: workloads}
		p.holdWhere(record.Adoption, func(a *record.Action) bool { return !p.withdrawn(a, record.Adoption) })
	case err != nil:
		p.adoption = &adoption{unknown: true}
		p.plan.Actions = slices.DeleteFunc(p.plan.Actions, func(a record.Action) bool { return !p.withdrawn(&a, record.Adoption) })
		p.report(record.Problem{Severity: record.Blocked, Message: "cannot tell whether another Argo CD runs here: " + err.Error()})
	}
	return p.adoption != nil
}

func (p *planner) heldForAdoption() bool { return p.adoption != nil && !p.adoption.unknown }

// otherArgoCD names the workloads in the instance's namespace that run Argo CD and were not made for it.
// It gives none for an instance that is installed already.
func (p *planner) otherArgoCD() (workloads []string, err error) {
	refs := p.Refs(p.unit.Namespace)
	if slices.ContainsFunc(refs, func(ref record.Ref) bool { return p.Object(ref).Controller == p.cr.object.UID }) {
		return nil, nil
	}
	for _, kind := range []string{kinds.Deployment, kinds.StatefulSet} {
		if _, err := p.serves(kind); err != nil {
			return nil, err
		}
	}
	for _, ref := range refs {
		kind := kinds.Get(ref.Kind)
		if !kind.Workload() {
			continue
		}
		workload, err := kind.Decode(p.Object(ref).Body.JSON())
		if err != nil || !kinds.RunsArgoCD(workload) {
			continue
		}
		// What an earlier ArgoCD resource still controls is about to be deleted with it.
		going := workload.GetDeletionTimestamp() != nil || kinds.Ours(metav1.GetControllerOfNoCopy(workload))
		if !going && !p.orphanedByNamesake(workload, refs) {
			workloads = append(workloads, label(ref))
		}
	}
	return workloads, nil
}

// orphanedByNamesake reports whether an operator made a workload for an instance of this name, before an orphaning delete or a restore.
func (p *planner) orphanedByNamesake(workload kinds.Object, refs []record.Ref) bool {
	name := p.cr.ref.Name
	if workload.GetLabels()[kinds.InstanceLabel] != name {
		return false
	}
	if workload.GetAnnotations()[kinds.ComponentAnnotation] != "" {
		return true
	}
	// The label is not enough, as "managed-by: argocd" is common. But only upstream names accounts NAME-argocd-COMPONENT.
	return slices.ContainsFunc(refs, func(ref record.Ref) bool {
		rest, named := strings.CutPrefix(ref.Name, name[:min(len(name), upstreamKeepsOfName)])
		return ref.Kind == kinds.ServiceAccount && named && strings.Contains(rest, "-argocd-")
	})
}

// describe says what was found and what to do.
func (a *adoption) describe(namespace string) string {
	found, stop := "had an Argo CD that was installed some other way, and its settings may still be there", ""
	if len(a.workloads) > 0 {
		found = "has an Argo CD that was installed some other way (" + listing(a.workloads, ", ") + ")"
		stop = "delete its workloads and stop the tool that applies them, "
	}
	return "namespace " + namespace + " " + found + ", so nothing is written. To replace it, copy its settings into the spec, " +
		"check what would change with `argolog plan --cluster -n " + namespace + "`, " + stop +
		"and then set the annotation " + kinds.ReleaseAnnotation + "=true. To keep it, delete this ArgoCD resource"
}
