package store

import (
	"cmp"
	"slices"
	"testing"

	"github.com/argolog/argolog/store/record"
)

// A Head relies on the order of the fields, in the logs of each format and in what this build writes.
func TestHeadsAgreeWithTheEntries(t *testing.T) {
	for _, path := range []string{"testdata/format1", "testdata/format2"} {
		reader, err := Read(path)
		must(t, err)
		checked := 0
		for f := range reader.Files() {
			data, err := newEncoder(1).entries(entriesBlock, slices.Concat(slices.Collect(f.Snapshot()), slices.Collect(f.Entries())))
			must(t, err)
			checked += checkHeads(t, f) + checkHeads(t, &File{Header: f.Header, blocks: scan(data)})
		}
		if must(t, reader.Close()); checked == 0 {
			t.Errorf("%s has no entries", path)
		}
	}
}

func checkHeads(t *testing.T, f *File) (checked int) {
	var got Head
	var at uint64
	_, entries := f.Select(func(h *Head) bool {
		if !h.Has("changes") || h.Has("recent") { // the parts of a Recent follow its own head
			got, at = *h, h.At()
		}
		return true
	})
	for entry := range entries {
		event, wantAt := cmp.Or(entry.Event, &record.Event{}), at
		ref := event.Ref
		if plan := entry.Plan; plan != nil {
			ref, wantAt = record.Ref{Namespace: plan.Namespace, Name: plan.Target}, plan.At
		} else if outcome := event.Outcome; outcome != nil {
			ref, wantAt = record.Ref{Namespace: outcome.Namespace, Name: outcome.Target}, outcome.At
		}
		if checked++; got.Seq != entry.Seq || !got.Time.Equal(entry.Time) || got.Type != event.Type || got.Ref != ref || at != wantAt {
			t.Fatalf("entry %d is %s %v at %d, and its head %d is %s %v at %d", entry.Seq, event.Type, ref, wantAt, got.Seq, got.Type, got.Ref, at)
		}
	}
	return checked
}
