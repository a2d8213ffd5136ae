package planners

import (
	"encoding/json"
	"reflect"
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/store/record"
)

// keepInBounds drops every action that the tenant boundary forbids, whatever the components asked for.
func (p *planner) keepInBounds() {
	outside := func(a record.Action) bool {
		if p.permitted(&a) {
			return false
		}
		p.report(record.Problem{Severity: record.Invalid, Component: a.Component, Message: a.Ref.String() + " is outside the instance's bounds"})
		return true
	}
	p.plan.Actions = slices.DeleteFunc(p.plan.Actions, outside)
	p.plan.Held = slices.DeleteFunc(p.plan.Held, outside)
}

// permitted is the tenant boundary. Only the operator's settings give cluster scope.
// Without it, an instance may write in another namespace only if that namespace asks for it.
func (p *planner) permitted(a *record.Action) bool {
	switch {
	case !p.unitCovers(a.Ref):
		return false
	case p.inside(a.Ref):
		return true
	case components.ClusterScoped(p.settings, p.unit.Namespace) || p.revokes(a):
		return true
	case a.Ref.Namespace == "":
		return false
	}
	labelled := p.asks(p.unit.Namespace, a.Ref.Namespace, kinds.Namespace)
	applied := p.asks(p.unit.Namespace, a.Ref.Namespace, kinds.NamespaceManagement)
	return labelled || applied
}

// unitCovers reports whether an object is this unit's to plan. A unit with a target covers
// that namespace. The main unit covers the instance's namespace and the cluster-scoped objects.
func (p *planner) unitCovers(ref record.Ref) bool {
	namespace := namespaceOf(ref)
	if p.hasTarget() {
		return namespace == p.unit.Target
	}
	return namespace == p.unit.Namespace || namespace == ""
}

// grant is the part of a manifest that gives rights.
type grant struct {
	Metadata struct {
		Labels map[string]string `json:"labels"`
	} `json:"metadata"`
	Rules       []rbacv1.PolicyRule     `json:"rules"`
	Aggregation *rbacv1.AggregationRule `json:"aggregationRule"`
	Subjects    []rbacv1.Subject        `json:"subjects"`
}

// revokes reports whether an action only takes away rights that the instance has outside its own namespace.
func (p *planner) revokes(a *record.Action) bool {
	live := p.Object(a.Ref)
	if p.inside(a.Ref) || live == nil || a.Replace {
		return false
	}
	if a.Verb == record.Delete {
		return true
	}
	var before, after grant
	if json.Unmarshal(live.Body.JSON(), &before) != nil || json.Unmarshal(a.Desired.Body.JSON(), &after) != nil {
		return false
	}
	if a.Ref.Kind == kinds.Namespace {
		for key, value := range after.Metadata.Labels {
			if before.Metadata.Labels[key] != value {
				return false
			}
		}
		return true
	}
	if !kinds.Get(a.Ref.Kind).RBAC() || after.Aggregation != nil {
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
