package state

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"github.com/argolog/argolog/store/record"
)

// Snapshot gives events, in their original order, whose fold is this state.
func (s *State) Snapshot() []record.Entry { return slices.Collect(s.Events()) }

// Events gives the same as Snapshot, one at a time, which takes far less memory.
func (s *State) Events() iter.Seq[record.Entry] {
	return func(yield func(record.Entry) bool) {
		objects := make([]*Entry, 0, s.objects.len())
		for _, e := range s.objects.all() {
			objects = append(objects, e)
		}
		slices.SortFunc(objects, func(a, b *Entry) int { return cmp.Compare(a.Seq, b.Seq) })
		others := s.eventsAboutNoObject()
		if len(objects)+len(others) == 0 {
			return
		}
		for len(objects)+len(others) > 0 {
			var next record.Entry
			if len(others) == 0 || (len(objects) > 0 && objects[0].Seq < others[0].Seq) {
				next, objects = objects[0].event(), objects[1:]
			} else {
				next, others = others[0], others[1:]
			}
			if !yield(next) {
				return
			}
		}
		yield(record.Entry{Seq: s.seq, Time: s.now, Event: &record.Event{Type: record.Woken, Recent: s.recentSnapshot()}})
	}
}

func (s *State) eventsAboutNoObject() []record.Entry {
	entries := slices.Collect(maps.Values(s.apis))
	for _, entry := range []record.Entry{s.configured, s.appList} {
		if entry.Event != nil {
			entries = append(entries, entry)
		}
	}
	for _, app := range s.apps.all() {
		entries = append(entries, app.event())
	}
	for _, event := range s.standings.all() {
		entries = append(entries, event)
	}
	for _, event := range s.unitEvents.all() {
		entries = append(entries, event)
	}
	slices.SortFunc(entries, func(a, b record.Entry) int { return cmp.Compare(a.Seq, b.Seq) })
	return entries
}

func (e *Entry) event() record.Entry {
	event := &record.Event{Type: record.Observed, Ref: e.Ref, Object: e.Object, Error: e.Problem, Found: e.Found, Receipt: e.Receipt}
	event.OverBudget = e.OverBudget
	if e.Problem != "" {
		event.Type = record.Unknown
	} else if e.Object == nil {
		event.Type = record.Absent
	}
	return record.Entry{Seq: e.Seq, Time: e.Time, Event: event}
}
