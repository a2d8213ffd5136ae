package store

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/argolog/argolog/store/record"
)

func withBody(seq uint64, kind, namespace string, document []byte) record.Entry {
	return record.Entry{Seq: seq, Event: &record.Event{
		Type: record.Observed, Ref: record.Ref{Kind: kind, Namespace: namespace, Name: "argocd"},
		Object: &record.Object{Body: record.NewBody(document)},
	}}
}

// noise gives text that does not compress.
func noise(seed uint64, size int) []byte {
	data := make([]byte, size/2)
	_, _ = rand.NewChaCha8([32]byte{byte(seed), byte(seed >> 8)}).Read(data)
	return fmt.Appendf(nil, "%x", data)
}

func TestASmallEditOfALargeObjectIsASmallEntry(t *testing.T) {
	var policy []byte
	for i := range 16_000 {
		policy = fmt.Appendf(policy, `p, role:t%d, applications, get, project-%d/*, allow\n`, i, i)
	}
	for name, text := range map[string][]byte{"a policy": policy, "noise": noise(1, 890_000)} {
		t.Run(name, func(t *testing.T) {
			const edits = 30
			dir := t.TempDir()
			l := open(t, dir, Options{})
			must(t, l.Begin(0, nil))
			var versions [][]byte
			var first int64
			for i := range edits + 1 {
				text = slices.Insert(text, i*25_000, []byte("an edit")...)
				versions = append(versions, fmt.Appendf(nil, `{"metadata":{"generation":%d},"policy":"%s"}`, i, text))
				must(t, l.Append([]record.Entry{withBody(uint64(i+1), "ArgoCD", "team", versions[i])}))
				if i == 0 {
					first = l.Size()
				}
			}
			if each := (l.Size() - first) / edits; each > 32<<10 {
				t.Errorf("an edit of %d bytes takes %d", len(text), each)
			}
			reader, err := Read(dir)
			must(t, err)
			for f := range reader.Files() {
				for entry := range f.Entries() {
					if f.Fill(entry) && bytes.Equal(entry.Event.Object.Body.JSON(), versions[0]) {
						versions = versions[1:]
					}
				}
			}
			if len(versions) > 0 {
				t.Errorf("%d versions do not read back", len(versions))
			}
		})
	}
}

func TestABodyWithALostChunkIsMissing(t *testing.T) {
	entry := withBody(1, "ArgoCD", "team", noise(1, 100_000))
	hash := entry.Event.Object.Body.Hash()
	data, err := newEncoder(1).entries(entriesBlock, []record.Entry{entry})
	must(t, err)
	f := &File{blocks: scan(data)}
	if f.Body(hash) != entry.Event.Object.Body {
		t.Fatal("the body does not read back")
	}
	delete(f.bodies, record.Hash(f.bodies[hash][1:]))
	if !f.Body(hash).IsZero() {
		t.Error("part of the body is taken for the whole")
	}
}

func TestAFleetsBodiesArePackedTogether(t *testing.T) {
	var snapshot []record.Entry
	for i := range uint64(blockEntries) {
		snapshot = append(snapshot, withBody(i+1, "ArgoCD", "team", fmt.Appendf(nil, `{"namespace":"team-%d","alike":"%s"}`, i, noise(1, 500))))
	}
	data, err := newEncoder(1).entries(snapshotBlock, snapshot)
	must(t, err)
	if each := len(data) / len(snapshot); each > 150 {
		t.Errorf("each entry takes %d bytes", each)
	}
	f := &File{blocks: scan(data)}
	for _, entry := range snapshot {
		if body := entry.Event.Object.Body; f.Body(body.Hash()) != body {
			t.Fatalf("the body of entry %d does not read back", entry.Seq)
		}
	}
}
