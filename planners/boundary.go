package planners

import (
	"encoding/json"
	"reflect"
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/store/record"
)

// keepInBounds passes every action through the tenant boundary, whatever the components asked for.
func (p *planner) keepInBounds() {
	outside := func(a record.Action) bool {
		if p.permitted(&a) {
			return false
		}
		p.report(record.Problem{Severity: record.Invalid, Component: a.Component, Message: a.Ref.String() + " is outside the instance's bounds"})
		return true
	}
	p.plan.Actions, p.plan.Held = slices.DeleteFunc(p.plan.Actions, outside), slices.DeleteFunc(p.plan.Held, outside)
}

// permitted is the tenant boundary. Only the operator's settings give cluster
// scope, and only that or a namespace's own consent opens another namespace.
func (p *planner) permitted(a *record.Action) bool {
	home, at := p.unit.Namespace, place(a.Ref)
	switch {
	case !p.away() && p.inside(a.Ref):
		return true
	case at != p.unit.Target && (p.away() || at != home): // the home unit also has its own Namespace
		return false
	case components.ClusterScoped(p.settings, home) || p.revokes(a):
		return true
	case a.Ref.Namespace == "":
		return false
	}
	return p.request(home, at, kinds.Namespace) != nil || p.request(home, at, kinds.NamespaceManagement) != nil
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

// revokes reports whether an action does nothing but take away from what the instance has outside its namespace.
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
	return kinds.Get(a.Ref.Kind).RBAC() && after.Aggregation == nil &&
		len(after.Rules)+len(after.Subjects) < len(before.Rules)+len(before.Subjects) &&
		within(after.Rules, before.Rules) && within(after.Subjects, before.Subjects)
}

func within[T any](part, whole []T) bool {
	return !slices.ContainsFunc(part, func(a T) bool {
		return !slices.ContainsFunc(whole, func(b T) bool { return reflect.DeepEqual(a, b) })
	})
}
