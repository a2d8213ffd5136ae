package planners

import (
	"cmp"
	"slices"
	"strings"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// cleanup is the component of objects that do not say which one made them.
const cleanup = "cleanup"

// stagePredecessor deletes a workload before its successor under another name is created, so that they never run together.
const stagePredecessor = kinds.StageWorkload - 1

// prune deletes what belongs to the unit and is no longer desired.
func (p *planner) prune() {
	for _, e := range p.claimed() {
		p.revoke(e)
	}
	if p.hasTarget() || p.deleting() {
		return
	}
	owners := p.owners()
	for ref, e := range p.entriesIn(p.unit.Namespace) {
		switch {
		case e.object == nil:
		case ref.Kind == kinds.Pod:
			p.add(p.deleteStuckPod(e))
		case owners[e.object.Controller]:
			p.add(p.pruneOwned(e))
		}
	}
}

// owners gives the UIDs of the resources whose objects this plan has rendered.
func (p *planner) owners() map[string]bool {
	owners := map[string]bool{}
	for ref, e := range p.entriesIn(p.unit.Namespace) {
		renderedExport := ref.Kind == kinds.ArgoCDExport && p.output.Exports[ref.Name].Phase != ""
		rendered := e == p.cr || renderedExport || ref.Kind == kinds.NotificationsConfiguration
		if rendered && e.object != nil {
			listed, _ := p.serves(ref.Kind)
			owners[e.object.UID] = listed
		}
	}
	return owners
}

// deletion gives the action that deletes an object, and the object's metadata.
// It gives nil for an object that is still desired, is terminating, or whose kind cannot be listed.
func (p *planner) deletion(e *entry) (*record.Action, *outline) {
	kind := kinds.Get(e.ref.Kind)
	listed, _ := p.serves(kind.Name)
	prunable := kind.Use == kinds.Managed && !kind.Precious
	if !listed || !prunable || p.find(e.ref) != nil {
		return nil, nil
	}
	o := readOutline(e.object)
	if o.DeletionTimestamp != nil {
		return nil, nil
	}
	action := &record.Action{
		Component: cmp.Or(o.Annotations[kinds.ComponentAnnotation], cleanup), Verb: record.Delete, Ref: e.ref,
		Stage: kinds.StageDelete, UID: e.object.UID, Seen: e.object.Body.Hash(),
	}
	p.noteDetail(action, detail{})
	return action, o
}

// pruneOwned prunes in the instance's own namespace.
func (p *planner) pruneOwned(e *entry) *record.Action {
	action, o := p.deletion(e)
	if action == nil || p.blocked[action.Component] || p.blocked[""] {
		return nil
	}
	if action.Component == cleanup {
		// It may belong to a blocked component, or to a feature that upstream once had and users still run.
		name := strings.TrimPrefix(e.ref.Name, p.plan.Instance)
		if len(p.blocked) > 0 || strings.Contains(name, "keycloak") || strings.Contains(name, "grafana") {
			return nil
		}
		if kinds.Get(e.ref.Kind).Workload() && slices.ContainsFunc(p.plan.Actions, createsStatefulSet) {
			action.Stage = stagePredecessor
		}
	}
	changesKind := func(a record.Action) bool {
		return a.Verb == record.Create && a.Ref.Name == e.ref.Name && kinds.Get(a.Ref.Kind).Workload()
	}
	if kinds.Get(e.ref.Kind).Workload() && slices.ContainsFunc(p.plan.Actions, changesKind) {
		action.Stage = stagePredecessor
	}
	if o.Annotations[kinds.PruneAnnotation] == "false" || p.annotation(kinds.PruneAnnotation) == "false" {
		action.Hold = record.NoPrune
	}
	return action
}

func createsStatefulSet(a record.Action) bool {
	return a.Verb == record.Create && a.Ref.Kind == kinds.StatefulSet
}

// deleteStuckPod deletes a pod that keeps its StatefulSet from rolling on to a corrected revision.
func (p *planner) deleteStuckPod(e *entry) *record.Action {
	pod := status[record.Pod](e)
	if pod.Stuck == "" || pod.Ready || pod.Workload.Kind != kinds.StatefulSet {
		return nil
	}
	w, set := p.find(pod.Workload), p.entry(pod.Workload)
	workload := status[record.Workload](set)
	outdated := !workload.Stale && workload.Revision != "" && workload.Revision != pod.Revision
	if w == nil || !outdated || p.blocked[w.Component] {
		return nil
	}
	action, _ := p.deletion(e)
	if action != nil {
		action.Component, action.Cause, action.Restarts = w.Component, set.cause(), true
		action.Reason = "it is stuck in " + pod.Stuck + " on an old revision"
	}
	return action
}

// claimed gives the instance's objects in the unit's target namespace or, for the main unit, the cluster-scoped ones.
func (p *planner) claimed() []*entry {
	var entries []*entry
	for _, e := range p.referrersIn(p.unit) {
		if e.claim.Namespace == "" {
			continue
		}
		entries = append(entries, e)
		role := p.entry(e.role)
		unmarkedRole := role != nil && role.object != nil && role.claim.Namespace == ""
		if unmarkedRole && p.claimOf(role) == e.claim {
			entries = append(entries, role)
		}
	}
	slices.SortFunc(entries, func(a, b *entry) int { return a.ref.Compare(b.ref) })
	return slices.Compact(entries)
}

// claimOf gives the instance that an object belongs to. Upstream's Roles do not say, but the binding of the same name does.
func (p *planner) claimOf(e *entry) record.Ref {
	if e.claim.Namespace != "" || e.object.Controller != "" {
		return e.claim
	}
	var claims []record.Ref
	for _, binding := range p.entriesIn(e.ref.Namespace) {
		const unshortened = 55 // upstream cuts a binding's name after this, and adds a hash
		name := binding.ref.Name
		if binding.role == e.ref && strings.HasPrefix(e.ref.Name, name[:min(len(name), unshortened)]) {
			claims = append(claims, binding.claim)
		}
	}
	if len(claims) == 0 {
		return record.Ref{}
	}
	return slices.MinFunc(claims, record.Ref.Compare)
}

// revoke prunes outside the instance's namespace. Nothing holds it back, or a tenant could keep rights at will.
func (p *planner) revoke(e *entry) {
	if p.consentUnknown() {
		return
	}
	claim := p.claimOf(e)
	namesThisInstance := p.cr != nil && claim.Name == p.cr.ref.Name
	if !e.marked && !namesThisInstance {
		return // upstream's labels are too weak a proof to clean up after an instance that is gone
	}
	action, _ := p.deletion(e)
	if action == nil {
		return
	}
	if strings.HasSuffix(e.ref.Kind, "Binding") {
		action.Stage++ // the binding goes last, as only it shows whose an unmarked Role is
	}
	if p.cr == nil {
		action.Reason, action.Cause, action.Vanished = "its instance is gone", record.Cause{Ref: claim}, claim
	}
	p.add(action)
}

// consentUnknown reports whether the objects through which namespaces ask to be managed cannot be listed.
func (p *planner) consentUnknown() bool {
	_, labelsErr := p.serves(kinds.Namespace)
	_, requestsErr := p.serves(kinds.NamespaceManagement)
	takesRequests := p.hasTarget() && p.running() && len(p.cr.argocd.Spec.NamespaceManagement) > 0
	return labelsErr != nil || (takesRequests && requestsErr != nil)
}

func (p *planner) annotation(key string) string {
	if p.cr == nil {
		return ""
	}
	return p.cr.argocd.Annotations[key]
}
