package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/planners/internal/state"
	"github.com/argolog/argolog/store/record"
)

const (
	// Cleanup is the component of objects that do not say which one made them.
	Cleanup = "cleanup"
	// RolloutComponent is that of the copy of the rollout's record, which the planner keeps and deletes itself.
	RolloutComponent = "rollout"
)

// prune deletes what belongs to the unit and is no longer desired.
func (d *Draft) prune() {
	v := d.view
	for _, e := range claimed(v) {
		d.Add(d.revoke(e))
	}
	if v.HasTarget() || v.Deleting() {
		return
	}
	owners := d.owners()
	for ref, e := range v.In(v.Unit.Namespace) {
		switch {
		case !e.Exists():
		case ref.Kind == kinds.Pod:
			d.Add(d.deleteStuckPod(e))
		case owners[e.Object.Controller]:
			d.Add(d.pruneOwned(e))
		}
	}
}

// owners gives the UIDs of the resources whose objects this plan has rendered.
func (d *Draft) owners() map[string]bool {
	owners := map[string]bool{}
	for ref, e := range d.view.In(d.view.Unit.Namespace) {
		renderedExport := ref.Kind == kinds.ArgoCDExport && d.Output.Exports[ref.Name].Phase != ""
		if rendered := e == d.view.Instance || renderedExport || ref.Kind == kinds.NotificationsConfiguration; rendered && e.Exists() {
			owners[e.Object.UID] = d.view.Listed(ref.Kind)
		}
	}
	return owners
}

// Deletion gives the change that deletes an object, and the object's metadata.
// It gives nil for an object that is still desired, is terminating, or whose kind cannot be listed.
func (d *Draft) Deletion(e *state.Entry) (*Change, *state.Outline) {
	kind := kinds.Get(e.Ref.Kind)
	if kind.Use != kinds.Managed || kind.Precious || d.Find(e.Ref) != nil || !d.view.Listed(kind.Name) {
		return nil, nil
	}
	o := state.OutlineOf(e.Object)
	if o.DeletionTimestamp != nil {
		return nil, nil
	}
	c := &Change{Action: record.Action{
		Component: cmp.Or(o.Annotations[kinds.ComponentAnnotation], Cleanup), Verb: record.Delete, Ref: e.Ref,
		Stage: kinds.StageDelete, UID: e.Object.UID, Seen: e.Object.Body.Hash(),
	}}
	if e.Ref.Kind == kinds.RoleBinding || e.Ref.Kind == kinds.ClusterRoleBinding {
		c.Stage++ // the binding goes last, as only it shows whose an unmarked role is
	}
	return c, o
}

// pruneOwned prunes in the instance's own namespace.
func (d *Draft) pruneOwned(e *state.Entry) *Change {
	c, o := d.Deletion(e)
	if c == nil || c.Component == RolloutComponent || d.Blocked[c.Component] || d.Blocked[""] {
		return nil
	}
	if c.Component == Cleanup {
		// It may belong to a blocked component, or to a feature that upstream once had and users still run.
		name := e.Ref.Name
		if cr := d.view.Instance; cr != nil {
			name = strings.TrimPrefix(name, cr.Ref.Name)
		}
		if len(d.Blocked) > 0 || strings.Contains(name, "keycloak") || strings.Contains(name, "grafana") {
			return nil
		}
	}
	keep := o.Annotations[kinds.PruneAnnotation] == "false" || d.view.Annotation(kinds.PruneAnnotation) == "false"
	if keep && c.Component != components.RehearsalComponent {
		c.Hold = record.NoPrune
	}
	return c
}

// deleteStuckPod deletes a pod that keeps its StatefulSet from rolling on to a corrected revision.
func (d *Draft) deleteStuckPod(e *state.Entry) *Change {
	pod := state.Status[record.Pod](e)
	if pod.Stuck == "" || pod.Ready || pod.Workload.Kind != kinds.StatefulSet {
		return nil
	}
	w, set := d.Find(pod.Workload), d.view.Entry(pod.Workload)
	workload := state.Status[record.Workload](set)
	outdated := !workload.Stale && workload.Revision != "" && workload.Revision != pod.Revision
	if w == nil || !outdated || d.Blocked[w.Component] {
		return nil
	}
	c, _ := d.Deletion(e)
	if c != nil {
		c.Component, c.Cause, c.Restarts = w.Component, set.Cause(), true
		c.Reason = "it is stuck in " + pod.Stuck + " on an old revision"
	}
	return c
}

// claimed gives the instance's objects in the unit's target namespace or, for the main unit, the cluster-scoped ones.
func claimed(v *state.View) (entries []*state.Entry) {
	for _, e := range v.Referrers() {
		if e.Claim.Namespace == "" {
			continue
		}
		entries = append(entries, e)
		role := v.Entry(e.Role)
		if unmarked := role.Exists() && role.Claim.Namespace == ""; unmarked && claimOf(v, role) == e.Claim {
			entries = append(entries, role)
		}
	}
	slices.SortFunc(entries, func(a, b *state.Entry) int { return a.Ref.Compare(b.Ref) })
	return slices.Compact(entries)
}

// claimOf gives the instance that an object belongs to. Upstream's Roles do not say, but the binding of the same name does.
func claimOf(v *state.View, e *state.Entry) record.Ref {
	if e.Claim.Namespace != "" || e.Object.Controller != "" {
		return e.Claim
	}
	var claims []record.Ref
	for ref, binding := range v.In(e.Ref.Namespace) {
		const unshortened = 55 // upstream cuts a binding's name after this, and adds a hash
		if binding.Role == e.Ref && strings.HasPrefix(e.Ref.Name, ref.Name[:min(len(ref.Name), unshortened)]) {
			claims = append(claims, binding.Claim)
		}
	}
	if len(claims) == 0 {
		return record.Ref{}
	}
	return slices.MinFunc(claims, record.Ref.Compare)
}

// revoke prunes outside the instance's namespace. No annotation holds it back, or a tenant could keep rights at will.
func (d *Draft) revoke(e *state.Entry) *Change {
	v := d.view
	claim := claimOf(v, e)
	namesThisInstance := v.Instance != nil && claim.Name == v.Instance.Ref.Name
	// Upstream's labels are too weak a proof to clean up after an instance that is gone.
	if consentUnknown(v) || (!e.Marked && !namesThisInstance) {
		return nil
	}
	c, _ := d.Deletion(e)
	if c != nil && v.Instance == nil {
		c.Reason, c.Cause, c.Vanished = "its instance is gone", record.Cause{Ref: claim}, claim
	}
	return c
}

// consentUnknown reports whether the objects through which namespaces ask to be managed cannot be listed.
func consentUnknown(v *state.View) bool {
	_, err := v.Serves(kinds.Namespace)
	if err == nil && v.HasTarget() && v.Alive() && len(v.Instance.ArgoCD.Spec.NamespaceManagement) > 0 {
		_, err = v.Serves(kinds.NamespaceManagement)
	}
	return err != nil
}
