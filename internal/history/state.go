package history

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

const maskedNote = "the export is masked, so objects made from masked values may wrongly seem to differ"

// Moment is what the operator knew at some point.
type Moment struct {
	State *planners.State
	// Header is the header of the file that contains the point.
	Header store.Header
	// Seq and Time are those of the last entry up to the point.
	Seq  uint64
	Time time.Time

	file *store.File
}

// StateAt rebuilds the planner's state at a point of the log. The zero Point is its end.
// With a scope, it reads only what the plans of those namespaces need, and widens the scope to match.
func (l *Log) StateAt(at Point, scope planners.Scope) (*Moment, error) {
	return l.momentAt(at, func(f *store.File) *Moment { return foldScope(f, at, scope) })
}

// Around gives the scope of one namespace or, for none, the nil one that stands for all.
func Around(namespace string) planners.Scope {
	if namespace == "" {
		return nil
	}
	return planners.Scope{namespace: true}
}

func (l *Log) momentAt(at Point, fold func(*store.File) *Moment) (*Moment, error) {
	var oldest store.Header
	for f := range l.filesNewestFirst() {
		if f.Format > 0 {
			oldest = f.Header
		}
		if at.before(f.At, f.Time) {
			continue
		}
		moment := fold(f)
		switch {
		case !moment.State.Started():
			l.Note("the snapshot of %s is incomplete, so an earlier file is used", f.Name)
			continue
		case at.Seq > moment.Seq:
			return nil, fmt.Errorf("the log has no entry %d: the nearest before it is %d", at.Seq, moment.Seq)
		case f.Masked:
			l.Note(maskedNote)
		}
		return moment, nil
	}
	if at.before(oldest.At, oldest.Time) {
		return nil, fmt.Errorf("the log does not go back to %s: it begins at entry %d, %s", &at, oldest.At, words.Time(oldest.Time))
	}
	return nil, cmp.Or(l.errIfEmpty(), errors.New("no file of the log has a snapshot that can be read"))
}

func foldScope(f *store.File, to Point, scope planners.Scope) *Moment {
	keep := func(h *store.Head) bool { return scope == nil || scope[h.Ref.Namespace] || IsLink(h) }
	for {
		if m := fold(f, to, reading{keep: keep}); scope == nil || !m.State.Widen(scope) {
			return m
		}
	}
}

// IsLink reports whether an entry is about an object that may bear on an instance in another namespace.
func IsLink(h *store.Head) bool {
	kind := kinds.Get(h.Ref.Kind)
	return kind != nil && planners.Links(kind, kind.RBAC() && h.Has("controller"))
}

// reading says which part of a file is folded, besides the events that are about no namespace.
type reading struct {
	// keep is shown every entry.
	keep func(*store.Head) bool
	// needsBody, if it is set, chooses the objects whose manifests are read.
	needsBody func(record.Ref) bool
	// causeless leaves out the recent changes, for a state that will not be planned.
	causeless bool
}

func fold(f *store.File, to Point, r reading) *Moment {
	m := &Moment{State: planners.NewState(), Header: f.Header, Seq: f.At, Time: f.Time, file: f}
	clock, past := record.Entry{Event: &record.Event{Type: record.Woken}}, false
	keep := func(h *store.Head) bool {
		if past = !h.InSnapshot && to.before(h.Seq, h.Time); past {
			return true
		}
		if !h.InSnapshot {
			m.Seq, m.Time = h.Seq, h.Time
		}
		if h.Type != "" {
			clock.Seq, clock.Time = h.Seq, h.Time
		}
		return (r.keep(h) || h.Ref.Namespace == "") && h.Type != ""
	}
	// Until a state has its settings, it spends no time on working out whom each event concerns.
	var settings record.Entry
	apply := func(entry record.Entry, holdSettings bool) {
		switch event := entry.Event; {
		case event == nil:
		case event.Type == record.Configured && holdSettings:
			settings = entry
		case (r.needsBody != nil && !r.needsBody(event.Ref)) || f.Fill(entry):
			m.State.Fold(entry)
		}
	}
	snapshot, entries := f.Select(keep)
	for entry := range snapshot {
		apply(entry, true)
	}
	if !r.causeless {
		m.State.Fold(settings)
	}
	for entry := range entries {
		if past {
			break
		}
		apply(entry, r.causeless)
	}
	if r.causeless {
		m.State.Fold(settings)
	}
	m.State.Fold(clock)
	return m
}
