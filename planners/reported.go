package planners

import (
	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/planners/internal/evidence"
	"github.com/argolog/argolog/planners/internal/state"
	"github.com/argolog/argolog/store/record"
)

// Scope is the namespaces that a question is about.
type Scope = state.Scope

// Links reports whether a Scope needs an object of a kind, with or without a controller, whatever namespace it is in.
func Links(kind *kinds.Kind, controlled bool) bool { return state.Links(kind, controlled) }

// Reported gives an instance's summary from its stored status, without a plan. It gives nil unless that status is
// current and says that all is well, and the instance has nothing in other namespaces, of which a status says little.
func (s *State) Reported(ref record.Ref) *Summary {
	v := state.NewView(s.State, record.Unit{Namespace: ref.Namespace})
	if !v.Active() || !v.InCharge() || !v.Alive() || v.Instance.Ref != ref || v.Paused() || len(v.Targets())+len(v.Referrers()) > 0 {
		return nil
	}
	stored := v.Stored()
	r := stored.Rollout
	current := stored.Revision == s.Revision() && stored.ObservedGeneration == v.Instance.ArgoCD.Generation
	well := meta.IsStatusConditionTrue(stored.Conditions, api.ReadyCondition) &&
		meta.FindStatusCondition(stored.Conditions, api.HeldCondition) == nil &&
		meta.FindStatusCondition(stored.Conditions, api.WarningsCondition) == nil
	if !s.Checked() || !current || !well || r == nil || r.Phase != api.PhaseComplete {
		return nil
	}
	var running components.Output
	apps := v.Applications(ref.Namespace)
	if len(apps) > 0 {
		running.Components = []components.Component{runningController(v)}
	}
	report := evidence.Of(v, apps, running)
	if len(report.Outages) > 0 { // each is a warning
		return nil
	}
	return &Summary{
		Ref: ref, UID: v.Instance.Object.UID, Phase: stored.Phase, Ready: true, Version: stored.Version, Rollout: *r,
		Risk: s.Catalogue().Assess(components.VersionsIn(r.Running.Images)...), Applications: report,
	}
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
