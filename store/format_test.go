package store

import (
	"bytes"
	"encoding/json"
	"fmt"
	"testing"
)

// The logs in testdata were written by real operators, and are never written again: users have logs like them.
func TestEachFormatIsReadWhole(t *testing.T) {
	readWhole(t, 1, 235, 27)
	readWhole(t, 2, 104, 8) // it has been thinned, and has a manifest in chunks
	readWhole(t, 3, 134, 20)
}

func readWhole(t *testing.T, format, wantEntries, wantPlans int) {
	reader, err := Read(fmt.Sprint("testdata/format", format))
	must(t, err)
	defer reader.Close()
	var entries, plans int
	for f := range reader.Files() {
		for entry := range f.Snapshot() {
			f.Fill(entry)
		}
		var written bytes.Buffer
		stored := f.Format
		f.Format = Format // so that the migration adds nothing
		for entry := range f.Entries() {
			if entries++; entry.Plan != nil {
				plans++
			}
			f.Fill(entry)
			must(t, json.NewEncoder(&written).Encode(entry))
		}
		if stored != format || len(f.Damage) > 0 {
			t.Errorf("format %d, damage %v", stored, f.Damage)
		}
		for _, b := range f.blocks {
			if text, err := b.text(nil); b.kind == entriesBlock && (err != nil || !bytes.Equal(written.Next(len(text)), text)) {
				t.Fatalf("entries %d to %d lose or change a field on reading", b.first, b.last)
			}
		}
	}
	if entries != wantEntries || plans != wantPlans {
		t.Errorf("read %d entries and %d plans", entries, plans)
	}
}
