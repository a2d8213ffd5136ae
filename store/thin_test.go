package store

import (
	"slices"
	"testing"

	"github.com/argolog/argolog/store/record"
)

// tenants writes the history of some instances, as the engine would.
type tenants struct {
	*Log
	t      *testing.T
	seq    uint64
	latest map[string]record.Entry
}

// edit logs a new spec of a size, and its plan.
func (w *tenants) edit(namespace string, size int) {
	w.t.Helper()
	if w.Full() {
		var snapshot []record.Entry
		for _, entry := range w.latest {
			snapshot = append(snapshot, entry)
		}
		must(w.t, w.Begin(w.seq, snapshot))
	}
	event := withBody(w.seq+1, "ArgoCD", namespace, noise(w.seq, size))
	// The plan is made at the event before, which may be another tenant's.
	plan := record.Entry{Seq: w.seq + 2, Plan: &record.Plan{Unit: record.Unit{Namespace: namespace}, At: w.seq}}
	must(w.t, w.Append([]record.Entry{event}))
	must(w.t, w.Append([]record.Entry{plan}))
	w.seq, w.latest[namespace] = w.seq+2, event
}

// edits counts the edits of each namespace that read back whole.
func edits(t *testing.T, dir string) (counts map[string]int, files []*File) {
	t.Helper()
	reader, err := Read(dir)
	must(t, err)
	counts = map[string]int{}
	for f := range reader.Files() {
		seen := map[uint64]bool{f.At: true}
		for entry := range f.Entries() {
			seen[entry.Seq] = true
			if entry.Plan != nil && !seen[entry.Plan.At] {
				t.Errorf("plan %d has lost the entry that it was made at", entry.Seq)
			}
			if entry.Event != nil && entry.Event.Object != nil && f.Fill(entry) {
				counts[entry.Event.Ref.Namespace]++
			}
		}
		if len(f.Damage) > 0 {
			t.Errorf("damage: %v", f.Damage)
		}
		if len(files) > 0 {
			if last, _ := files[len(files)-1].Last(); last != f.At {
				t.Errorf("a file ends at %d, and the next begins after %d", last, f.At)
			}
		}
		files = append(files, f)
	}
	return counts, files
}

func TestAQuietTenantsHistoryOutlivesABusyOnes(t *testing.T) {
	const maxSize, rounds = 4 << 20, 40
	dir := t.TempDir()
	w := &tenants{Log: open(t, dir, Options{MaxSize: maxSize}), t: t, latest: map[string]record.Entry{}}
	for round := range rounds {
		w.edit("quiet", 500)
		for range 5 {
			w.edit("busy", 100_000)
		}
		if round == rounds/2 { // what is known of the busy files outlasts a crash
			crash(w.Log)
			w.Log = open(t, dir, Options{MaxSize: maxSize})
		}
		if w.Size() > maxSize+200_000 {
			t.Fatalf("the log takes %d bytes", w.Size())
		}
	}
	must(t, w.Close())
	counts, files := edits(t, dir)
	if counts["quiet"] != rounds || counts["busy"] < 5 || counts["busy"] > 50 {
		t.Errorf("the log holds these edits: %v", counts)
	}
	if !slices.Equal(files[0].Dropped, []string{"busy"}) || len(files) > 7 || w.Capped().IsZero() {
		t.Errorf("the first of %d files has dropped %v, and the log was capped at %v", len(files), files[0].Dropped, w.Capped())
	}
}

func TestATenantThatIsAloneKeepsWholeFiles(t *testing.T) {
	dir := t.TempDir()
	w := &tenants{Log: open(t, dir, Options{MaxSize: 4 << 20}), t: t, latest: map[string]record.Entry{}}
	for range 100 {
		w.edit("busy", 100_000)
	}
	must(t, w.Close())
	counts, files := edits(t, dir)
	if counts["busy"] < 15 || slices.ContainsFunc(files, func(f *File) bool { return len(f.Dropped) > 0 }) {
		t.Errorf("the log holds %v in %d files, some of them thinned", counts, len(files))
	}
}
