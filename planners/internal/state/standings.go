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

// Standings gives those on record for the units of a namespace's instance, the main unit's first.
func (s *State) Standings(namespace string) (standings []*record.Standing) {
	for _, in := range s.standings.from(record.Unit{Namespace: namespace}, func(u record.Unit) bool { return u.Namespace == namespace }) {
		standings = append(standings, in.Event.Standing)
	}
	return standings
}
