package planners

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// adoption is set while an instance's namespace has, had or may have an Argo CD from Helm or plain manifests.
type adoption struct {
	// workloads names the other Argo CD's Deployments and StatefulSets that are still there.
	workloads []string
	// unknown means that workloads cannot be listed, so there may be none.
	unknown bool
	// released means that the hold has been released, and the handover is under way.
	released bool
}

// holdForAdoption holds everything, creations too: they would erase the other Argo CD's settings, and run a second controller beside it.
// It reports whether it did. The Held condition carries the adoption on until the handover is over, so a release waits for that condition.
func (p *planner) holdForAdoption() bool {
	if p.stored().Revision != "" || (p.hasTarget() && p.releasedByHand()) {
		return false
	}
	workloads, err := p.otherArgoCD()
	onRecord := p.storedReason(heldCondition) == adoptionReason
	switch {
	case onRecord && p.releasedByHand() && err == nil:
		p.adoption = &adoption{released: true}
		p.handOver(p.predecessors())
	case len(workloads) > 0 || onRecord:
		p.adoption = &adoption{workloads: workloads}
		p.holdAllForAdoption()
	case err != nil:
		p.adoption = &adoption{unknown: true}
		p.plan.Actions = slices.DeleteFunc(p.plan.Actions, func(a record.Action) bool { return !p.withdrawn(&a, record.Adoption) })
		p.report(record.Problem{Severity: record.Blocked, Message: "cannot tell whether another Argo CD runs here: " + err.Error()})
	}
	return p.awaitsAdoption()
}

// holdAllForAdoption also lists the deletions that the release will bring.
func (p *planner) holdAllForAdoption() {
	p.recreateRedisGroup()
	p.holdWhere(record.Adoption, func(a *record.Action) bool { return !p.withdrawn(a, record.Adoption) })
	old := p.predecessors()
	p.warnOfLostScope(old)
	for _, o := range old {
		if action := p.retire(o); action != nil {
			action.Hold = record.Adoption
			p.add(action)
		}
	}
}

// heldForAdoption reports whether the instance is held, or is in the handover that follows its release.
func (p *planner) heldForAdoption() bool { return p.adoption != nil && !p.adoption.unknown }

// awaitsAdoption reports whether nothing but the status may be written yet.
func (p *planner) awaitsAdoption() bool { return p.adoption != nil && !p.adoption.released }

// adoptedWorkloads lists the workloads that were taken over and, during an adoption, those that may be.
func (p *planner) adoptedWorkloads() (refs []record.Ref) {
	if p.hasTarget() {
		return nil
	}
	adopting := p.storedReason(heldCondition) == adoptionReason
	for ref, e := range p.entriesIn(p.unit.Namespace) {
		if e.object == nil || (ref.Kind != kinds.Deployment && ref.Kind != kinds.StatefulSet) {
			continue
		}
		if e.adopted || (adopting && e.object.Controller == "") {
			refs = append(refs, ref)
		}
	}
	return refs
}

// otherArgoCD names the workloads in the instance's namespace that run Argo CD and were not made for it.
// It gives none for an instance that is installed already.
func (p *planner) otherArgoCD() (workloads []string, err error) {
	refs := p.Refs(p.unit.Namespace)
	installed := slices.ContainsFunc(refs, func(ref record.Ref) bool { return p.Object(ref).Controller == p.cr.object.UID })
	if installed && p.storedReason(heldCondition) != adoptionReason {
		return nil, nil
	}
	for _, kind := range []string{kinds.Deployment, kinds.StatefulSet} {
		if _, err := p.namesOf(kind, p.unit.Namespace); err != nil {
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
	if marks := workload.GetAnnotations(); marks[kinds.ComponentAnnotation] != "" || marks[kinds.AdoptedAnnotation] != "" {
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
	if a.released {
		return "the instance is taking over from the other Argo CD. What is left of that is deleted once the instance's workloads are ready"
	}
	found := "had an Argo CD that was installed some other way, and its settings may still be there"
	if len(a.workloads) > 0 {
		found = "has an Argo CD that was installed some other way (" + listing(a.workloads, ", ") + ")"
	}
	return "namespace " + namespace + " " + found + ", so nothing is written. To take it over, get its settings with `argolog convert --cluster -n " +
		namespace + "`, check what would change with `argolog plan --cluster -n " + namespace + "`, stop the tool that applies it, " +
		"and then set the annotation " + kinds.ReleaseAnnotation + "=true. To keep it, delete this ArgoCD resource"
}
