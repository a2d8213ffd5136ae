package store

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/argolog/argolog/store/record"
)

// observed makes an event whose body depends on seq alone and takes about 600 bytes compressed.
func observed(seq uint64) record.Entry {
	noise := make([]byte, 300)
	_, _ = rand.NewChaCha8([32]byte{byte(seq), byte(seq >> 8), byte(seq >> 16)}).Read(noise)
	return record.Entry{Seq: seq, Event: &record.Event{
		Type:   record.Observed,
		Ref:    record.Ref{Kind: "ConfigMap", Namespace: fmt.Sprint("team-", seq%10), Name: "argocd-cm"},
		Object: &record.Object{Body: record.NewBody(fmt.Appendf(nil, `{"data":{"noise":"%x"}}`, noise))},
	}}
}

func events(from, to uint64) (entries []record.Entry) {
	for seq := from; seq <= to; seq++ {
		entries = append(entries, observed(seq))
	}
	return entries
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t testing.TB, dir string, o Options) *Log {
	t.Helper()
	l, err := Open(dir, o)
	must(t, err)
	t.Cleanup(func() { _ = l.Close() }) //nolint:errcheck // the test may have closed or broken it
	return l
}

// crash leaves the folder as a killed process would.
func crash(l *Log) {
	l.tidying.Lock()
	defer l.tidying.Unlock()
	_ = l.file.close() //nolint:errcheck // a crash reports nothing
	l.file = nil
	l.release()
}

// contents gives the sequence numbers that read back whole, and checks their bodies.
func contents(t testing.TB, path string) (seqs []uint64, damage []Damage) {
	t.Helper()
	r, err := Read(path)
	must(t, err)
	defer func() { must(t, r.Close()) }()
	for f := range r.Files() {
		for _, entry := range slices.Concat(slices.Collect(f.Snapshot()), slices.Collect(f.Entries())) {
			if !f.Fill(entry) {
				continue
			}
			if entry.Event != nil && entry.Event.Object.Body != observed(entry.Seq).Event.Object.Body {
				t.Fatalf("entry %d has another's body", entry.Seq)
			}
			seqs = append(seqs, entry.Seq)
		}
		damage = append(damage, f.Damage...)
	}
	return seqs, damage
}

func wantWhole(t *testing.T, path string, count int) {
	t.Helper()
	if seqs, damage := contents(t, path); len(seqs) != count || len(damage) > 0 || !slices.IsSorted(seqs) {
		t.Fatalf("read %d entries with damage %v, want %d in order and none", len(seqs), damage, count)
	}
}

func TestReadsBesideTheWriterAndAfterIt(t *testing.T) {
	for name, folder := range map[string]string{"short path": "d", "path too long for a socket": strings.Repeat("d", 150)} {
		t.Run(name, func(t *testing.T) {
			dir := filepath.Join(t.TempDir(), folder)
			l := open(t, dir, Options{})
			must(t, l.Begin(1500, events(1, 1500)))
			must(t, l.Append(events(1501, 1600)))
			must(t, l.Append(events(1601, 1601)))
			if _, err := ask(dir, request{File: 1}, 0); err != nil {
				t.Fatalf("the socket does not answer: %v", err)
			}
			wantWhole(t, dir, 1601)
			must(t, l.Close())
			wantWhole(t, dir, 1601)

			file := filepath.Join(dir, "00000001-1601.idle.db")
			wantWhole(t, file, 1601)
			info, err := os.Stat(file)
			if must(t, err); info.Mode().Perm() != 0o600 || info.Size() != l.Size() {
				t.Errorf("mode %v and size %d, want 0600 and %d", info.Mode(), info.Size(), l.Size())
			}
			renamed := filepath.Join(dir, "copy")
			must(t, os.Rename(file, renamed))
			wantWhole(t, renamed, 1601)
		})
	}
}

func TestOpenExplainsItsRefusals(t *testing.T) {
	dir := t.TempDir()
	open(t, dir, Options{})
	for want, try := range map[string]func() (*Log, error){
		"another argolog is using it": func() (*Log, error) { return Open(dir, Options{}) },
		"is not writable":             func() (*Log, error) { return Open(filepath.Join(dir, lockName, "d"), Options{}) },
		"no more than its total size": func() (*Log, error) { return Open(t.TempDir(), Options{FileSize: 2, MaxSize: 1}) },
	} {
		if _, err := try(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestNumbersKeepRising(t *testing.T) {
	dir := t.TempDir()
	l := open(t, dir, Options{})
	must(t, l.Begin(2, events(l.Next(), 2)))
	must(t, l.Close())
	if l = open(t, dir, Options{}); l.Next() != 3 {
		t.Fatalf("after a clean stop Next is %d, want 3", l.Next())
	}
	must(t, l.Begin(3, events(3, 3)))
	must(t, l.Append(events(5*stride, 5*stride)))
	crash(l)
	if l = open(t, dir, Options{}); l.Next() <= 5*stride {
		t.Fatalf("after a crash Next is %d, which has been used", l.Next())
	}
	wantWhole(t, dir, 4)
}

func TestCapEvictsTheOldestButIdleFilesFirst(t *testing.T) {
	dir, o := t.TempDir(), Options{FileSize: 64 << 10, MaxSize: 1 << 20}
	l := open(t, dir, o)
	for seq := uint64(1); seq < 3000; seq += 10 {
		if l.Full() {
			must(t, l.Begin(seq-1, nil))
		}
		must(t, l.Append(append(events(seq, seq+8), record.Entry{Seq: seq + 9, Plan: &record.Plan{}})))
		if l.Size() > o.MaxSize+32<<10 {
			t.Fatalf("the log has grown to %d bytes", l.Size())
		}
	}
	must(t, l.Close())
	seqs, _ := contents(t, dir)
	if seqs[0] == 1 || len(seqs) != int(3001-seqs[0]) {
		t.Fatalf("kept %d entries from %d, want the latest only", len(seqs), seqs[0])
	}
	for range 30 {
		l = open(t, dir, o)
		must(t, l.Begin(l.Next()+99, events(l.Next(), l.Next()+99)))
		if l.Full() {
			t.Fatal("a snapshot counts toward the file's size")
		}
		crash(l)
	}
	if seqs, _ = contents(t, dir); !slices.Contains(seqs, 2700) {
		t.Fatalf("a crash loop evicted history: the log starts at %d", seqs[0])
	}
}

func TestAppendFailsAndBeginRecovers(t *testing.T) {
	for name, harm := range map[string]func(file string) error{
		"file deleted":   os.Remove,
		"folder deleted": func(file string) error { return os.RemoveAll(filepath.Dir(file)) },
		"file emptied":   func(file string) error { return os.Truncate(file, 0) },
		"file truncated": func(file string) error { return os.Truncate(file, 9000) },
		"file zeroed":    func(file string) error { return os.WriteFile(file, make([]byte, 1<<20), 0o600) },
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			l := open(t, dir, Options{})
			must(t, l.Begin(50, events(1, 50)))
			must(t, harm(l.file.path))
			if err := l.Append(events(51, 51)); err == nil || !l.Full() {
				t.Fatalf("Append gave %v and Full %v", err, l.Full())
			}
			must(t, l.Begin(51, nil))
			must(t, l.Append(events(52, 52)))
			if _, err := ask(dir, request{File: 2}, 0); err != nil {
				t.Fatalf("the socket does not answer: %v", err)
			}
			if seqs, _ := contents(t, dir); !slices.Contains(seqs, 52) {
				t.Fatalf("read %v, want 52", seqs)
			}
		})
	}
}

func TestFollowGivesEachEntryOnce(t *testing.T) {
	dir := t.TempDir()
	l := open(t, dir, Options{})
	must(t, l.Begin(0, nil))
	steps := []func(){
		func() { must(t, l.Append(events(1, 2))) },
		func() { must(t, l.Append(events(3, 3))); must(t, l.Begin(3, events(1, 3))) },
		func() {},
		func() { must(t, l.Append(events(4, 4))); crash(l) },
		func() { l = open(t, dir, Options{}); must(t, l.Begin(4, nil)); must(t, l.Append(events(5, 5))) },
	}
	r, err := Read(dir)
	must(t, err)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var seqs []uint64
	for f := range r.Follow(ctx) {
		for entry := range f.Entries() {
			seqs = append(seqs, entry.Seq)
		}
		if len(steps) == 0 {
			stop()
			continue
		}
		steps[0]()
		steps = steps[1:]
	}
	if !slices.Equal(seqs, []uint64{1, 2, 3, 4, 5}) {
		t.Fatalf("followed %v", seqs)
	}
}

// BenchmarkAppend reports the cost of one synced transaction, and how much of the file stays in memory.
func BenchmarkAppend(b *testing.B) {
	for _, size := range []uint64{1, 16, 256} {
		b.Run(fmt.Sprint(size, " entries"), func(b *testing.B) {
			l := open(b, b.TempDir(), Options{})
			pool, at := events(1, 256*size), uint64(0)
			b.ReportAllocs()
			for b.Loop() {
				if at%uint64(len(pool)) == 0 {
					b.StopTimer()
					must(b, l.Begin(0, nil))
					b.StartTimer()
				}
				must(b, l.Append(pool[at%uint64(len(pool)):][:size]))
				at += size
			}
			b.ReportMetric(float64(at)/b.Elapsed().Seconds(), "entries/s")
			b.ReportMetric(residentKiB(l.file.path), "mapped-KiB")
		})
	}
}

func residentKiB(path string) (kib float64) {
	maps, _ := os.ReadFile("/proc/self/smaps") //nolint:errcheck // only Linux has it
	_, mapping, _ := strings.Cut(string(maps), path)
	_, rss, _ := strings.Cut(mapping, "Rss:")
	_, _ = fmt.Sscan(rss, &kib) //nolint:errcheck // a file that is not mapped takes no memory
	return kib
}

func TestASnapshotInTheBackgroundHoldsNoEntryUp(t *testing.T) {
	dir := t.TempDir()
	l := open(t, dir, Options{})
	taken := make(chan struct{})
	must(t, l.BeginInBackground(1500, func(yield func(record.Entry) bool) {
		<-taken
		slices.Values(events(1, 1500))(yield)
	}))
	must(t, l.Append(events(1501, 1510)))
	if _, damage := contents(t, l.file.path); len(damage) == 0 || !damage[0].Snapshot {
		t.Errorf("a crash would now leave the damage %v", damage)
	}
	close(taken)
	for seq := uint64(1511); seq <= 1520; seq++ {
		must(t, l.Append(events(seq, seq)))
	}
	wantWhole(t, dir, 1520)
	must(t, l.Close())
	wantWhole(t, dir, 1520)
	if last, _ := loadClosed(dir, l.name).Last(); last != 1520 {
		t.Errorf("the file ends at %d", last)
	}
}
