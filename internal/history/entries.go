package history

import (
	"context"
	"encoding/json"
	"iter"
	"slices"
	"time"

	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/secret/mask"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

// Listing says how to list entries.
type Listing struct {
	Filter
	// Snapshots includes the snapshot at the start of each file. Without it, only the operator's starts are listed from those.
	Snapshots bool
	// Diffs adds what each event and action changes, and Bodies the manifests.
	Diffs, Bodies bool
	// Follow waits for more.
	Follow bool
}

// Entry is an entry of the log, with enough added to be understood by itself.
type Entry struct {
	Version int    `json:"version"`
	Replica string `json:"replica,omitempty"`
	record.Entry
	Snapshot bool   `json:"snapshot,omitempty"`
	Summary  string `json:"summary"`
	// Diffs holds what the event, or each action, changes, by kind/namespace/name.
	Diffs map[string][]fields.Change `json:"diffs,omitempty"`
	// Bodies holds the manifests that the entry mentions, by hash.
	Bodies map[record.Hash]json.RawMessage `json:"bodies,omitempty"`
}

// Entries lists the log, oldest first. It yields nil at the end of each file, which is the time to flush output.
func (l *Log) Entries(ctx context.Context, listing Listing) iter.Seq[*Entry] {
	files := l.Files()
	if listing.Follow {
		files = l.checked(l.reader.Follow(ctx), false)
	}
	return func(yield func(*Entry) bool) {
		r := lister{
			Listing: listing, log: l, masker: mask.NewEntries(l.Masker()),
			namespaces: listing.namespaces(), lastSeen: map[record.Ref]*record.Object{},
		}
		for f := range files {
			if !r.list(f, yield) || !yield(nil) {
				return
			}
		}
	}
}

type lister struct {
	Listing
	log        *Log
	masker     *mask.Entries
	namespaces *namespaceFilter
	// lastSeen holds each object as it was last seen in the current file.
	lastSeen map[record.Ref]*record.Object
	// fileTime identifies the current file, which Follow gives again each time it grows.
	fileTime time.Time
}

// list yields a file's entries, and reports whether to go on.
func (r *lister) list(f *store.File, yield func(*Entry) bool) bool {
	if !r.fileTime.Equal(f.Time) {
		r.fileTime = f.Time
		clear(r.lastSeen)
		r.masker.NextFile()
	}
	if !r.Follow && r.skips(f) {
		return true
	}
	r.namespaces.learn(f)
	for entry, inSnapshot := range allEntries(f, r.Namespaces.Only(), r.Kinds.Only()) {
		before := r.remember(entry.Event)
		startsBoot := f.Boot && entry.Event != nil && entry.Event.Type == record.Configured
		if inSnapshot && !r.Snapshots && !startsBoot {
			continue
		}
		if !r.inRange(entry.Seq, entry.Time) || !r.selects(entry) {
			continue
		}
		if r.log.Stopped() || !yield(r.newEntry(f, entry, before, inSnapshot)) {
			return false
		}
	}
	return true
}

// remember stores an event's object, and returns the previous version of that object.
func (r *lister) remember(event *record.Event) (before *record.Object) {
	if event == nil || !isAboutAnObject(event) {
		return nil
	}
	before = r.lastSeen[event.Ref]
	r.lastSeen[event.Ref] = nil
	if event.Object != nil {
		r.lastSeen[event.Ref] = new(*event.Object) // a copy, because masking changes the event
	}
	return before
}

// selects applies the filters on kind and namespace.
func (r *lister) selects(entry record.Entry) bool {
	var unit record.Unit
	var refs []record.Ref
	event := entry.Event
	switch {
	case event == nil:
		unit = entry.Plan.Unit
		for _, action := range allActions(entry.Plan) {
			refs = append(refs, action.Ref)
		}
	case event.Outcome != nil:
		unit = event.Outcome.Unit
		for _, result := range event.Outcome.Results {
			refs = append(refs, result.Ref)
		}
	case event.Ref.Kind == kinds.Namespace:
		unit, refs = record.Unit{Namespace: event.Ref.Name}, []record.Ref{event.Ref}
	default:
		unit, refs = record.Unit{Namespace: event.Ref.Namespace}, []record.Ref{event.Ref}
	}
	ofKind := len(r.Kinds) == 0 || slices.ContainsFunc(refs, func(ref record.Ref) bool { return r.Kinds.Admits(ref.Kind) })
	inNamespace := r.namespaces.selects(unit.Namespace) || r.namespaces.selects(unit.Target)
	return ofKind && inNamespace
}

func (r *lister) newEntry(f *store.File, entry record.Entry, before *record.Object, inSnapshot bool) *Entry {
	e := &Entry{Version: Version, Replica: f.Replica, Entry: entry, Snapshot: inSnapshot, Diffs: map[string][]fields.Change{}}
	eventDiff := r.eventDiff(f, entry.Event, before)
	isPod := entry.Event != nil && entry.Event.Ref.Kind == kinds.Pod // its summary needs the deletionTimestamp
	if r.Diffs || r.Bodies || isPod {
		f.Fill(entry)
	}
	if r.Diffs && len(eventDiff) > 0 {
		e.Diffs[entry.Event.Ref.String()] = eventDiff
	}
	if r.Diffs && entry.Plan != nil {
		for _, a := range allActions(entry.Plan) {
			if diff := r.log.actionDiff(a.Ref, f.Body(a.Seen), a.Desired); len(diff) > 0 {
				e.Diffs[a.Ref.String()] = diff
			}
		}
	}
	r.masker.Mask(entry)
	if r.Bodies {
		e.Bodies = map[record.Hash]json.RawMessage{}
		for _, body := range entry.Bodies() {
			if document := body.JSON(); json.Valid(document) {
				e.Bodies[body.Hash()] = document
			}
		}
	}
	e.Summary = summarise(entry, before, eventDiff)
	return e
}

func (r *lister) eventDiff(f *store.File, event *record.Event, before *record.Object) []fields.Change {
	if event == nil || event.Object == nil || before == nil {
		return nil
	}
	was, is := hashOf(before), hashOf(event.Object)
	if was == is {
		return nil
	}
	return r.log.diff(event.Ref, f.Body(was), f.Body(is))
}
