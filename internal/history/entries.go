package history

import (
	"cmp"
	"context"
	"encoding/json"
	"iter"
	"slices"

	"github.com/argolog/argolog/internal/fields"
	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

// Filter chooses part of the log. What is left empty chooses all.
type Filter struct {
	Namespace string
	// Instance is the name of an ArgoCD resource, and stands for all in its namespace.
	Instance string
	// Kind is a name from the table of kinds.
	Kind         string
	Since, Until Point
}

func (f *Filter) covers(entry record.Entry) bool {
	return !f.Since.after(entry.Seq, entry.Time) && !f.Until.before(entry.Seq, entry.Time)
}

// skips reports whether all of a file lies outside the span.
func (f *Filter) skips(file *store.File) bool {
	last, end := file.Last()
	return f.Since.after(last, end) || !file.Boot && f.Until.before(file.At, file.Time)
}

// places gives the test for the namespaces that the filter chooses in a file. It adds to homes, where the instance has been seen.
func (f *Filter) places(file *store.File, homes map[string]bool) func(namespace string) bool {
	if f.Instance != "" {
		for _, ref := range mentioned(file, record.Ref{Kind: kinds.ArgoCD, Namespace: f.Namespace, Name: f.Instance}, false) {
			homes[ref.Namespace] = true
		}
	}
	return func(namespace string) bool {
		return cmp.Or(f.Namespace, namespace) == namespace && (f.Instance == "" || homes[namespace])
	}
}

// Listing says how to list entries.
type Listing struct {
	Filter
	// Snapshots includes all that each file starts with, and not only the start of a boot.
	Snapshots bool
	// Diffs adds what each event and action changes, and Bodies the manifests.
	Diffs, Bodies bool
	// Follow waits for more.
	Follow bool
}

// Entry is an entry of the log, with what it takes to read it alone.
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

	// kind narrows the actions and results that are printed.
	kind string
}

// Entries lists the log, oldest first. It gives nil whenever it has caught up with a file.
func (l *Log) Entries(ctx context.Context, listing Listing) iter.Seq[*Entry] {
	files := l.forward()
	if listing.Follow {
		files = l.survey(l.reader.Follow(ctx), false)
	}
	return func(yield func(*Entry) bool) {
		r := lister{Log: l, Listing: listing, redactor: newRedactor(l.masker()), homes: map[string]bool{}, last: map[record.Ref]*record.Object{}}
		for f := range files {
			if !r.list(f, yield) || !yield(nil) {
				return
			}
		}
	}
}

type lister struct {
	*Log
	Listing
	redactor *redactor
	homes    map[string]bool
	// last holds each object as it was last seen in the file that was begun at header.
	last   map[record.Ref]*record.Object
	header store.Header
}

func (r *lister) list(f *store.File, yield func(*Entry) bool) bool {
	if !r.header.Time.Equal(f.Time) {
		r.header = f.Header
		clear(r.last)
		clear(r.redactor.bodies)
	}
	if !r.Follow && r.skips(f) {
		return true
	}
	chosen := r.places(f, r.homes)
	for entry, inSnapshot := range everything(f, r.Namespace, r.Kind) {
		var before *record.Object
		if event := entry.Event; event != nil && event.Ref.Kind != "" && event.Type != record.Released {
			before, r.last[event.Ref] = r.last[event.Ref], copyOf(event.Object)
		}
		starts := f.Boot && entry.Event != nil && entry.Event.Type == record.Configured
		if (!inSnapshot || r.Snapshots || starts) && r.covers(entry) && r.concerns(entry, chosen) {
			if r.stopped() || !yield(r.entry(f, entry, before, inSnapshot)) {
				return false
			}
		}
	}
	return true
}

func copyOf(object *record.Object) *record.Object {
	if object == nil {
		return nil
	}
	return new(*object)
}

func (r *lister) concerns(entry record.Entry, chosen func(string) bool) bool {
	var unit record.Unit
	var refs []record.Ref
	switch event := entry.Event; {
	case event == nil:
		unit = entry.Plan.Unit
		for _, action := range slices.Concat(entry.Plan.Actions, entry.Plan.Held) {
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
	ofKind := r.Kind == "" || slices.ContainsFunc(refs, func(ref record.Ref) bool { return ref.Kind == r.Kind })
	return ofKind && (chosen(unit.Namespace) || chosen(unit.Target))
}

func (r *lister) entry(f *store.File, entry record.Entry, before *record.Object, inSnapshot bool) *Entry {
	e := &Entry{Version: Version, Replica: f.Replica, Entry: entry, Snapshot: inSnapshot, Diffs: map[string][]fields.Change{}, kind: r.Kind}
	var diff []fields.Change
	if event := entry.Event; event != nil && event.Object != nil && before != nil && hashOf(before) != hashOf(event.Object) {
		diff = r.diff(event.Ref, f.Body(hashOf(before)), f.Body(hashOf(event.Object)))
	}
	isPod := entry.Event != nil && entry.Event.Ref.Kind == kinds.Pod // its summary needs the deletionTimestamp
	if r.Diffs || r.Bodies || isPod {
		f.Fill(entry)
	}
	if r.Diffs && len(diff) > 0 {
		e.Diffs[entry.Event.Ref.String()] = diff
	} else if r.Diffs && entry.Plan != nil {
		for _, a := range slices.Concat(entry.Plan.Actions, entry.Plan.Held) {
			if diff := r.preview(a.Ref, f.Body(a.Seen), a.Desired); len(diff) > 0 {
				e.Diffs[a.Ref.String()] = diff
			}
		}
	}
	if r.redactor.entry(entry); r.Bodies {
		e.Bodies = map[record.Hash]json.RawMessage{}
		for _, body := range entry.Bodies() {
			if document := body.JSON(); json.Valid(document) {
				e.Bodies[body.Hash()] = document
			}
		}
	}
	e.Summary = summarise(entry, before, diff)
	return e
}
