package planners

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/argolog/argolog/internal/argocd/catalogue"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/planners/internal/diff"
	"github.com/argolog/argolog/planners/internal/evidence"
	"github.com/argolog/argolog/planners/internal/state"
	"github.com/argolog/argolog/planners/internal/status"
	"github.com/argolog/argolog/store/record"
)

// IsChange leaves out dry runs, and argolog's bookkeeping: statuses and the copy of a rollout's record.
func IsChange(a record.Action) bool {
	return !a.DryRun && (a.Desired == nil || a.Desired.Mode != record.Status) && a.Stage != kinds.StageSaved
}

// Mends reports whether an action shows that its object is out of sync.
func Mends(a record.Action) bool {
	return IsChange(a) && !a.Unverified && a.Verb != record.Refresh && a.Component != statusComponent
}

// standingOf gives nil for a unit that has nothing left. summary may be nil.
func standingOf(v *state.View, draft *diff.Draft, summary *Summary) *record.Standing {
	s := &record.Standing{Problems: draft.Problems}
	if summary != nil {
		s.Instance, s.Phase, s.Version, s.Ready = summary.Ref.Name, summary.Phase, summary.Version, summary.Ready
		s.Hold, s.Advice = summary.Hold, summary.Advice
	}
	note := func(ref record.Ref) {
		s.Missing = s.Missing || v.Object(ref) == nil
		if kinds.Get(ref.Kind).Workload() && !slices.Contains(s.Workloads, ref) {
			s.Workloads = append(s.Workloads, ref)
		}
	}
	for _, w := range draft.Wanted {
		if !w.Desired.Existing && w.Desired.Mode != record.Status {
			note(w.Ref)
		}
	}
	for _, c := range draft.Changes {
		if !Mends(c.Action) {
			continue
		}
		note(c.Ref)
		if s.OutOfSync = true; !c.Runs() {
			s.Held, s.Hold = s.Held+1, cmp.Or(s.Hold, c.Hold)
		}
	}
	if len(draft.Wanted) == 0 && reflect.ValueOf(*s).IsZero() {
		return nil
	}
	return s
}

// Outlook gives what a Standing leaves out, as it changes with the Applications and the catalogue. The instance must exist.
func (s *State) Outlook(namespace string) (Applications, *catalogue.Risk) {
	v := state.NewView(s.State, record.Unit{Namespace: namespace})
	var running components.Output
	apps, r := v.Applications(namespace), storedRollout(v)
	if len(apps) > 0 {
		running.Components = []components.Component{runningController(v)}
	}
	return evidence.Of(v, apps, running), status.RiskOf(v, r)
}

// runningController gives the application controller and the settings that it reads, as they are in the cluster.
func runningController(v *state.View) components.Component {
	c := components.Component{Name: components.Controller}
	for ref, e := range v.In(v.Unit.Namespace) {
		workload := kinds.Get(ref.Kind).Workload() && e.Exists() && e.Object.Controller == v.Instance.Object.UID
		if !workload && ref.Kind != kinds.ConfigMap {
			continue
		}
		obj := v.Decode(e)
		if obj == nil || (workload && kinds.PartOf(obj) != kinds.ControllerPart) {
			continue
		}
		if c.Objects = append(c.Objects, components.Object{Kind: ref.Kind, Manifest: obj}); workload {
			c.Workload = ref
		}
	}
	return c
}
