package planners

import (
	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/argolog/argolog/store/record"
)

// stall notes which instance the upgrade waves wait for, and gives the units of the instances that wait for a wave.
func (s *State) stall(in record.Entry) (units []record.Unit) {
	s.stalled = in
	if in.Event.WaitsFor == (record.Ref{}) {
		s.stalled = record.Entry{}
	}
	waiting := s.instancesWhere(func(cr *entry) bool {
		held := meta.FindStatusCondition(cr.argocd.Status.Conditions, heldCondition)
		return held != nil && held.Reason == upgradeReason
	})
	for _, namespace := range waiting {
		units = append(units, record.Unit{Namespace: namespace})
	}
	return normalizeUnits(units)
}

// describeStall gives the sentence that goes before the advice of an upgrade hold, or nothing while the waves go on.
func (p *planner) describeStall() string {
	event := p.stalled.Event
	if event == nil || event.WaitsFor == p.cr.ref {
		return ""
	}
	return "the upgrade waves stopped at " + event.WaitsFor.Namespace + "/" + event.WaitsFor.Name + ", which is not Ready again; "
}
