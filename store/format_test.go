package store

import (
	"bytes"
	"encoding/json"
	"testing"
)

// The log in testdata was written by a real operator, and is never written again: users have logs like it.
func TestFormat1IsReadWhole(t *testing.T) {
	reader, err := Read("testdata/format1")
	must(t, err)
	defer reader.Close()
	var entries, plans int
	for f := range reader.Files() {
		for entry := range f.Snapshot() {
			f.Fill(entry)
		}
		var written bytes.Buffer
		for entry := range f.Entries() {
			if entries++; entry.Plan != nil {
				plans++
			}
			f.Fill(entry)
			must(t, json.NewEncoder(&written).Encode(entry))
		}
		if f.Format != 1 || len(f.Damage) > 0 {
			t.Errorf("format %d, damage %v", f.Format, f.Damage)
		}
		for _, b := range f.blocks {
			if text, _ := b.text(nil); b.kind == entriesBlock && !bytes.Equal(written.Next(len(text)), text) {
				t.Fatalf("entries %d to %d lose or change a field on reading", b.first, b.last)
			}
		}
	}
	if entries != 235 || plans != 27 {
		t.Errorf("read %d entries and %d plans", entries, plans)
	}
}
