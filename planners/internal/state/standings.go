package state

import "github.com/argolog/argolog/store/record"

func (s *State) assessed(in record.Entry) {
	unit := record.Unit{Namespace: in.Event.Ref.Namespace, Target: in.Event.Ref.Name}
	if in.Event.Standing == nil {
		s.standings.delete(unit)
	} else {
		s.standings.set(unit, in)
	}
}

// Standings gives those of the units of a namespace's instance, the main unit's first, or nil unless each has one on record.
func (s *State) Standings(namespace string) (standings []*record.Standing) {
	for _, unit := range normalizeUnits(append(s.targetUnits(namespace), record.Unit{Namespace: namespace})) {
		in := s.standings.get(unit)
		if in.Event == nil {
			return nil
		}
		standings = append(standings, in.Event.Standing)
	}
	return standings
}
