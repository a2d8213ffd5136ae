package store

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// sample writes a snapshot of entries 1 to 20 and then 21 to 120, five at a time.
func sample(t testing.TB, stop func(*Log)) (path string, data []byte) {
	l := open(t, t.TempDir(), Options{})
	must(t, l.Begin(20, events(1, 20)))
	for seq := uint64(21); seq < 120; seq += 5 {
		must(t, l.Append(events(seq, seq+4)))
	}
	stop(l)
	data, err := os.ReadFile(l.name.in(l.dir))
	must(t, err)
	return l.name.in(l.dir), data
}

func export(t testing.TB, headers ...Header) []byte {
	var out bytes.Buffer
	x := NewExporter(&out)
	for _, h := range headers {
		must(t, x.File(h, slices.Values(events(h.At-19, h.At)), slices.Values(events(h.At+1, h.At+40))))
	}
	must(t, x.Close())
	return out.Bytes()
}

func TestWhateverIsLostIsReported(t *testing.T) {
	closed, closedData := sample(t, func(l *Log) { must(t, l.Close()) })
	crashed, crashedData := sample(t, crash)
	exported := filepath.Join(t.TempDir(), "export")
	for name, c := range map[string]struct {
		file, read string
		data       []byte
	}{
		"closed":  {closed, filepath.Dir(closed), closedData},
		"crashed": {crashed, filepath.Dir(crashed), crashedData},
		"export":  {exported, exported, export(t, Header{At: 20}, Header{At: 80})},
	} {
		t.Run(name, func(t *testing.T) {
			random, harmed := rand.New(rand.NewPCG(1, 2)), 0
			for round := range 150 {
				data, at := slices.Clone(c.data), headSize+random.IntN(len(c.data)-headSize)
				least := 80 // one block at most is lost
				if round%3 == 0 {
					data, least = data[:at], 0
				} else {
					data[at] ^= 1 << random.IntN(8)
				}
				must(t, os.WriteFile(c.file, data, 0o600))
				seqs, damage := contents(t, c.read)
				if len(seqs) < least {
					t.Fatalf("byte %d: only %d entries still read", at, len(seqs))
				}
				for seq := uint64(1); seq <= 120; seq++ {
					if !slices.Contains(seqs, seq) &&
						!slices.ContainsFunc(damage, func(d Damage) bool { return d.From <= seq && (d.To == 0 || seq <= d.To) }) {
						t.Fatalf("round %d, byte %d: entry %d is lost, but the damage is %v", round, at, seq, damage)
					}
				}
				harmed += min(len(damage), 1)
			}
			if harmed < 30 {
				t.Fatalf("only %d rounds did harm", harmed)
			}
		})
	}
}

func TestDamageNamesFileAndRange(t *testing.T) {
	path, data := sample(t, func(l *Log) { must(t, l.Close()) })
	body := []byte(observed(43).Event.Object.Body.Packed())
	must(t, os.WriteFile(path, bytes.ReplaceAll(data, body, make([]byte, len(body))), 0o600))
	seqs, damage := contents(t, filepath.Dir(path))
	want := path + ": cannot read entries 41 to 45: the data is missing or fails its checksum"
	if len(seqs) != 115 || len(damage) != 1 || damage[0].Error() != want {
		t.Fatalf("read %d entries with damage %v, want 115 and %q", len(seqs), damage, want)
	}
}

func TestNewerFormatIsNamedAndNotGuessedAt(t *testing.T) {
	dir := t.TempDir()
	s, err := create(dir, name{number: 1, last: 3}, Header{Format: Format + 1, Build: "v9", At: 3}, slices.Values(events(1, 3)), 0)
	must(t, err)
	must(t, s.close())
	if seqs, damage := contents(t, dir); len(seqs) > 0 || len(damage) != 1 || !strings.Contains(damage[0].Reason, "v9 wrote it in format 4") {
		t.Fatalf("read %v with damage %v", seqs, damage)
	}
}

func TestWordsSelectWholeStrings(t *testing.T) {
	r, err := ReadStream("export", bytes.NewReader(export(t, Header{At: 20})))
	must(t, err)
	defer func() { must(t, r.Close()) }()
	f := slices.Collect(r.Files())[0]
	for words, want := range map[[2]string]int{{"team-3", "argocd-cm"}: 4, {"team-3", "argocd"}: 0, {"eam-3"}: 0, {}: 40} {
		if got := len(slices.Collect(f.Entries(words[:]...))); got != want {
			t.Errorf("%q selects %d entries, want %d", words, got, want)
		}
	}
}

func TestMergeOrdersFilesByTime(t *testing.T) {
	replicas := map[string]*Reader{}
	for replica, times := range map[string][2]int64{"a": {1, 4}, "b": {2, 3}} {
		r, err := ReadStream(replica,
			bytes.NewReader(export(t, Header{At: 20, Time: time.Unix(times[0], 0)}, Header{At: 80, Time: time.Unix(times[1], 0)})))
		must(t, err)
		replicas[replica] = r
	}
	merged, order := Merge(replicas), ""
	for f := range merged.Files() {
		order += f.Replica
	}
	if must(t, merged.Close()); order != "abba" {
		t.Fatalf("order %s, want abba", order)
	}
}

func TestReadRefusesOtherFiles(t *testing.T) {
	if _, err := ReadStream("notes", strings.NewReader(strings.Repeat("kind: ArgoCD\n", 9))); err == nil ||
		!strings.Contains(err.Error(), "neither an export") {
		t.Fatalf("got %v", err)
	}
}

func FuzzRead(f *testing.F) {
	_, file := sample(f, crash)
	f.Add(file[:32<<10])
	f.Add(export(f, Header{At: 20})[:16<<10])
	payload, err := newEncoder(1).entries(entriesBlock, events(1, 2))
	must(f, err)
	f.Add(payload[headSize:])
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, data []byte) {
		path := name{number: 1, open: true}.in(dir)
		must(t, os.WriteFile(path, data, 0o600))
		// Sealed, the same bytes get past the checksums to the decoders.
		sealed := block{kind: entriesBlock}.seal(append(make([]byte, headSize), data...))
		files := []*File{loadClosed(dir, name{number: 1, open: true}), newFile("sealed", scan(sealed), 0, 0)}
		if r, err := ReadStream("export", bytes.NewReader(data)); err == nil {
			files = slices.AppendSeq(files, r.Files())
			must(t, r.Close())
		}
		for _, file := range files {
			for _, entry := range slices.AppendSeq(slices.Collect(file.Snapshot()), file.Entries()) {
				if !file.Fill(entry) && len(file.Damage) == 0 {
					t.Fatalf("entry %d lacks a body, and no damage is reported", entry.Seq)
				}
			}
		}
	})
}
