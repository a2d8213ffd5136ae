package diff

import (
	"reflect"
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/planners/internal/state"
	"github.com/argolog/argolog/store/record"
)

// KeepInBounds drops every change that the tenant boundary forbids, whatever the components asked for.
func (d *Draft) KeepInBounds() {
	d.Drop(func(c *Change) bool {
		if permitted(d.view, c) {
			return false
		}
		d.Report(record.Problem{Severity: record.Invalid, Component: c.Component, Message: c.Ref.String() + " is outside the instance's bounds"})
		return true
	})
}

// permitted is the tenant boundary. Only the operator's settings give cluster scope.
// Without it, an instance may write in another namespace only if that namespace asks for it.
func permitted(v *state.View, c *Change) bool {
	namespace := kinds.NamespaceOf(c.Ref)
	// A unit with a target covers that namespace. The main unit covers the instance's, and the cluster-scoped objects.
	covered := namespace == v.Unit.Target || (!v.HasTarget() && namespace == v.Unit.Namespace)
	switch {
	case !covered:
		return false
	case v.Inside(c.Ref) || v.ClusterScoped(v.Unit.Namespace) || Revokes(v, c):
		return true
	}
	return c.Ref.Namespace != "" && v.Invited()
}

// grant is the part of a manifest that gives rights.
type grant struct {
	Metadata struct {
		Labels map[string]string `json:"labels"`
	} `json:"metadata"`
	Rules       []rbacv1.PolicyRule     `json:"rules"`
	Aggregation *rbacv1.AggregationRule `json:"aggregationRule"`
	Subjects    []rbacv1.Subject        `json:"subjects"`
	RoleRef     rbacv1.RoleRef          `json:"roleRef"`
}

func grantOf(body record.Body) grant { return quickjson.Read[grant](body.JSON()) }

// Revokes reports whether a change only takes away rights that the instance has outside its own namespace.
func Revokes(v *state.View, c *Change) bool {
	live := v.Object(c.Ref)
	switch {
	case v.Inside(c.Ref) || live == nil || c.Replace:
		return false
	case c.Verb == record.Delete:
		return true
	}
	before, after := grantOf(live.Body), grantOf(c.Desired.Body)
	if c.Ref.Kind == kinds.Namespace {
		for key, value := range after.Metadata.Labels {
			if before.Metadata.Labels[key] != value {
				return false
			}
		}
		return true
	}
	if !kinds.Get(c.Ref.Kind).RBAC() || after.Aggregation != nil {
		return false
	}
	dropsSome := len(after.Rules)+len(after.Subjects) < len(before.Rules)+len(before.Subjects)
	addsNone := within(after.Rules, before.Rules) && within(after.Subjects, before.Subjects)
	return dropsSome && addsNone
}

func within[T any](part, whole []T) bool {
	return !slices.ContainsFunc(part, func(a T) bool {
		return !slices.ContainsFunc(whole, func(b T) bool { return reflect.DeepEqual(a, b) })
	})
}

// SwapsCustomRole reports whether a change points a RoleBinding to or away from a ClusterRole, which only the
// operator's settings do. The rules of those roles are not known here, so every such swap counts as narrowing.
func SwapsCustomRole(v *state.View, c *Change) bool {
	if c.Ref.Kind != kinds.RoleBinding || !c.Replace {
		return false
	}
	return grantOf(v.Object(c.Ref).Body).RoleRef.Kind == kinds.ClusterRole || grantOf(c.Desired.Body).RoleRef.Kind == kinds.ClusterRole
}
