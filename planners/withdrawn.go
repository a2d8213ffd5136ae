package planners

import (
	"slices"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/store/record"
)

// withdrawn reports whether an action takes away rights that a namespace, the administrator or the spec has withdrawn.
// Any other loss of rights comes only from a new build, and the held pods may still need them.
func (p *planner) withdrawn(a *record.Action, hold record.Hold) bool {
	return p.revokes(a) && (p.specIsNew() || p.withdrawnByOthers(a, hold))
}

// withdrawnByOthers reports whether a namespace or the administrator is behind an action that revokes rights.
func (p *planner) withdrawnByOthers(a *record.Action, hold record.Hold) bool {
	switch {
	case p.hasTarget():
		return !p.stillGrantsLike(a.Ref)
	case hold == record.Takeover && p.isOldUpdaterGrant(a.Ref):
		return false
	}
	return !components.ClusterScoped(p.settings, p.unit.Namespace)
}

// stillGrantsLike reports whether the target namespace still gives rights on the same ground as a role or binding.
// It can give them on two: as a managed namespace, or as a source namespace.
func (p *planner) stillGrantsLike(ref record.Ref) bool {
	// The bindings in a managed namespace have the names of those in the instance's own.
	asManaged := func(name string) bool {
		return p.Object(record.Ref{Kind: kinds.RoleBinding, Namespace: p.unit.Namespace, Name: name}) != nil
	}
	return slices.ContainsFunc(p.wanted, func(w Wanted) bool {
		return w.Ref.Kind == kinds.RoleBinding && asManaged(w.Ref.Name) == asManaged(ref.Name)
	})
}

// isOldUpdaterGrant reports whether ref is the ClusterRole or binding of a running image updater.
// Up to v0.18, upstream made those without cluster scope, so its absence withdraws nothing.
func (p *planner) isOldUpdaterGrant(ref record.Ref) bool {
	name := p.cr.ref.Name + "-" + p.unit.Namespace + "-argocd-image-updater-controller"
	return ref.Name == name && p.cr.argocd.Spec.ImageUpdater.Enabled && !p.entry(ref).marked
}

// swapsCustomRole reports whether an action points a RoleBinding to or away from a ClusterRole, which only the
// operator's settings do. The rules of those roles are not known here, so every such swap counts as narrowing.
func (p *planner) swapsCustomRole(a *record.Action) bool {
	if a.Ref.Kind != kinds.RoleBinding || !a.Replace {
		return false
	}
	bindsClusterRole := func(body record.Body) bool {
		return readOutline(&record.Object{Body: body}).RoleRef.Kind == kinds.ClusterRole
	}
	return bindsClusterRole(p.Object(a.Ref).Body) || bindsClusterRole(a.Desired.Body)
}
