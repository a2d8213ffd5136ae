package hold

import (
	"slices"
	"strings"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/planners/internal/diff"
	"github.com/argolog/argolog/planners/internal/rollout"
	"github.com/argolog/argolog/planners/internal/state"
	"github.com/argolog/argolog/store/record"
)

// class is something that may let a change through a hold.
type class func(holder, *diff.Change) bool

// frozen is for an instance whose spec is refused, or whose rollout is not known. What does not pass is not even listed.
const frozen record.Hold = "frozen"

// passing is the table of what each hold lets through. planners/README.md gives the reasons.
// Whatever the hold, addDisownings then lets a user's data outlive the instance.
func passing(hold record.Hold) []class {
	switch hold {
	case record.Takeover, record.Upgrade:
		return []class{status, withdrawal, editedAway, roleSwap, creation, stuckPod, namespaceLabels, credential, bookkeeping, rehearsal}
	case record.Paused:
		return []class{status, dryRun, revocation, unbinding}
	case record.Adoption:
		return []class{withdrawal}
	}
	return []class{withdrawal, roleSwap}
}

func (h holder) passes(c *diff.Change, hold record.Hold) bool {
	return slices.ContainsFunc(passing(hold), func(is class) bool { return is(h, c) })
}

func status(_ holder, c *diff.Change) bool { return c.WritesStatus() }
func dryRun(_ holder, c *diff.Change) bool { return c.DryRun }
func creation(h holder, c *diff.Change) bool {
	fencesRunningPods := c.Ref.Kind == kinds.NetworkPolicy && !c.Drift && h.Entry(h.Output.WorkloadOf(c.Component)).Exists()
	return c.Verb == record.Create && !fencesRunningPods && !h.narrowsScope(c.Component)
}
func revocation(h holder, c *diff.Change) bool { return diff.Revokes(h.View, c) }
func roleSwap(h holder, c *diff.Change) bool   { return diff.SwapsCustomRole(h.View, c) }
func unbinding(_ holder, c *diff.Change) bool  { return c.Verb == record.Delete && c.Whole != nil }

// rehearsal comes and goes before an upgrade, and no pod of the instance reads it.
func rehearsal(_ holder, c *diff.Change) bool { return c.Component == components.RehearsalComponent }

// stuckPod is in a rollout that has begun already.
func stuckPod(_ holder, c *diff.Change) bool { return c.Ref.Kind == kinds.Pod }

// namespaceLabels follow the Roles that are created and withdrawn there.
func namespaceLabels(h holder, c *diff.Change) bool {
	return c.Ref.Kind == kinds.Namespace && !h.scopeInDoubt()
}

// credential is a Secret's values: passwords and keys, which are renewed, and the list of managed namespaces, which follows the Roles.
func credential(h holder, c *diff.Change) bool {
	removesData := func(d fields.Change) bool { return d.After == nil && d.Under("data") }
	return c.Ref.Kind == kinds.Secret && c.Desired != nil && !slices.ContainsFunc(c.Differences, removesData) && !h.narrowsScope(c.Component)
}

// bookkeeping only marks an object as the instance's, or restarts its pods for a trigger.
func bookkeeping(_ holder, c *diff.Change) bool {
	return c.Desired != nil && c.Ref.Kind != kinds.Secret && !slices.ContainsFunc(c.Differences, func(d fields.Change) bool {
		label, annotation := d.KeyIn("labels"), d.KeyIn("annotations")
		standard := strings.HasPrefix(label, "app.kubernetes.io/") || label == kinds.TrackedLabel ||
			strings.HasPrefix(annotation, kinds.UpstreamAnnotations)
		marks := diff.OnOwnMark(d) || d.Under("metadata", "ownerReferences") || (d.Before == nil && standard)
		return !diff.IsStamp(d) && (!marks || !d.Under("metadata"))
	})
}

// editedAway is a right that the spec has just dropped.
func editedAway(h holder, c *diff.Change) bool {
	return h.Edited() && revocation(h, c) && !h.scopeInDoubt()
}

// withdrawal is a right that a namespace or the administrator has taken back.
// Any other loss of rights comes only from a new build, and the held pods may still need them.
func withdrawal(h holder, c *diff.Change) bool {
	if !revocation(h, c) {
		return false
	}
	// The bindings in a managed namespace have the names of those in the instance's own.
	asManaged := func(name string) bool {
		return h.Object(record.Ref{Kind: kinds.RoleBinding, Namespace: h.Unit.Namespace, Name: name}) != nil
	}
	// The administrator cannot have withdrawn what argolog never granted.
	neverGranted := (h.rollout.Origin == api.Takeover || h.rollout.Phase == api.PhaseUnknown) && !h.Entry(c.Ref).Marked
	if !h.HasTarget() {
		return !h.ClusterScoped(h.Unit.Namespace) && !neverGranted
	}
	if h.scopeInDoubt() && !asManaged(c.Ref.Name) { // source namespaces need cluster scope
		return false
	}
	// A namespace gives rights on two grounds: as a managed namespace, or as a source namespace.
	return !slices.ContainsFunc(h.Wanted, func(w diff.Wanted) bool {
		return w.Ref.Kind == kinds.RoleBinding && asManaged(w.Ref.Name) == asManaged(c.Ref.Name)
	})
}

func (h holder) scopeInDoubt() bool {
	return (rollout.Awaits(h.rollout, api.Takeover) || h.rollout.Phase == api.PhaseUnknown) && ScopeInDoubt(h.View)
}

// narrowsScope reports whether a component would tell Argo CD that it has lost the cluster, before that is certain.
func (h holder) narrowsScope(component string) bool {
	return components.TraitsOf(component).FollowsScope && h.scopeInDoubt()
}

// ScopeInDoubt reports whether argocd-operator gave the instance's controller the whole cluster, and this operator's settings do not.
// The variable that says so may only have been forgotten.
func ScopeInDoubt(v *state.View) bool {
	name := v.Instance.Ref.Name + "-" + v.Unit.Namespace + "-" + argocd.Controller
	binding := v.Entry(record.Ref{Kind: kinds.ClusterRoleBinding, Name: name})
	return binding.Exists() && binding.Claim == v.Instance.Ref && !binding.Marked && !v.ClusterScoped(v.Unit.Namespace)
}
