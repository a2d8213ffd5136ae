package planners

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/store/record"
)

// statusComponent is the component of the writes to the ArgoCD resource itself.
const statusComponent = "status"

// planInstanceWrites adds the writes to the ArgoCD resource: the finalizer first, and the status once
// every other action has been tried, so that it reports results and not intentions.
func (p *planner) planInstanceWrites() {
	if p.cr.terminating {
		p.finalize()
		return
	}
	statusOnly := p.paused() || p.awaitsAdoption()
	if !slices.Contains(p.cr.argocd.Finalizers, kinds.Finalizer) && !statusOnly {
		p.patchInstance(p.cr, "it needs the finalizer", []string{kinds.Finalizer}, nil)
	}
	p.checkAnnotations()
	p.warnOfBudget()
	p.checkArgoCRDs()
	p.warnOfClaims()
	status := p.status()
	untried := func(a record.Action) bool { return p.earlierFailure(a) == nil }
	if slices.ContainsFunc(p.plan.Actions, untried) && p.slowdown() == "" { // a slowed instance may never run out of actions
		return
	}
	if p.writeStatus(p.cr, status) || statusOnly {
		return
	}
	if p.annotation(kinds.ReleaseAnnotation) != "" && status.Revision == p.revision {
		p.patchInstance(p.cr, "nothing is held any more", nil, []string{kinds.ReleaseAnnotation})
	}
}

// finalize removes the finalizer once the instance has nothing left outside its namespace. The garbage collector deletes the rest.
func (p *planner) finalize() {
	if !slices.Contains(p.cr.argocd.Finalizers, kinds.Finalizer) {
		return
	}
	if err := p.canSeeLeftovers(); err != nil {
		p.report(record.Problem{Severity: record.Blocked, Message: "the finalizer stays, as the instance may still have rights in other namespaces: " + err.Error()})
		p.writeStatus(p.cr, p.status())
		return
	}
	busy := func(unit record.Unit) bool { return len(p.Plan(unit).Plan.Actions) > 0 }
	if len(p.plan.Actions) == 0 && !slices.ContainsFunc(p.targetUnits(p.unit.Namespace), busy) {
		p.patchInstance(p.cr, "the instance has been cleaned up", nil, []string{kinds.Finalizer})
	} else if p.lastEvent(p.unit, record.Acted).Event != nil || len(p.targetFailures()) > 0 {
		p.writeStatus(p.cr, p.status())
	}
}

// canSeeLeftovers fails if a kind that the instance may have outside its namespace cannot be listed.
func (p *planner) canSeeLeftovers() error {
	for _, kind := range kinds.All() {
		if kind.RBAC() || kind.Name == kinds.Namespace || kind.Name == kinds.NotificationsConfiguration {
			if _, err := p.serves(kind.Name); err != nil {
				return err
			}
		}
	}
	return nil
}

// rejectDuplicates tells every instance but the oldest in the namespace why nothing happens.
func (p *planner) rejectDuplicates() {
	for _, duplicate := range p.instances.get(p.unit.Namespace) {
		switch {
		case duplicate == p.cr || !p.selects(duplicate.argocd):
		case duplicate.terminating:
			p.patchInstance(duplicate, "it has nothing to clean up", nil, []string{kinds.Finalizer})
		default:
			message := "namespace " + p.unit.Namespace + " already has the instance " + p.cr.ref.Name + ", and Argo CD allows only one"
			c := newConditions(duplicate.argocd, p.now)
			c.set(reconciledCondition, false, "ErrorOccurred", message)
			c.set(readyCondition, false, "Duplicate", message)
			p.writeStatus(duplicate, api.ArgoCDStatus{Phase: failed, Conditions: c.list})
		}
	}
}

func (p *planner) patchInstance(cr *entry, reason string, finalizers, remove []string) {
	action := p.compareInstance(cr, &api.ArgoCD{ObjectMeta: metav1.ObjectMeta{Finalizers: finalizers}},
		record.Rules{Mode: record.Keys, Existing: true, Remove: remove})
	if action != nil {
		action.Reason, action.Cause, action.Drift, action.Stage = reason, cr.cause(), false, kinds.StageFinalizer
		p.add(action)
	}
}

func (p *planner) writeStatus(cr *entry, status api.ArgoCDStatus) bool {
	action := p.compareInstance(cr, &api.ArgoCD{Status: status}, record.Rules{Mode: record.Status})
	p.add(action)
	return action != nil
}

func (p *planner) compareInstance(cr *entry, manifest *api.ArgoCD, rules record.Rules) *record.Action {
	manifest.Name, manifest.Namespace = cr.ref.Name, cr.ref.Namespace
	return p.compare(p.want(statusComponent, components.Object{Kind: kinds.ArgoCD, Manifest: manifest, Rules: rules}))
}

// checkAnnotations warns of a value such as "yes", which looks as if it worked.
func (p *planner) checkAnnotations() {
	for _, key := range []string{kinds.PausedAnnotation, kinds.PruneAnnotation, kinds.ProtectAnnotation, kinds.ReleaseAnnotation} {
		if value := p.annotation(key); value != "" && value != "true" && value != "false" {
			p.report(record.Problem{Severity: record.Warning, Field: `metadata.annotations["` + key + `"]`, Message: "has no effect: use true or false"})
		}
	}
}

// checkArgoCRDs warns of the CRDs without which Argo CD cannot start.
func (p *planner) checkArgoCRDs() {
	for _, kind := range []string{kinds.Application, kinds.ApplicationSet, kinds.AppProject} {
		if served, err := p.serves(kind); !served && err == nil {
			p.report(record.Problem{Severity: record.Warning, Message: "Argo CD's " + kind + " CRD is missing: run `argolog crds install`"})
		}
	}
}
