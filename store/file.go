package store

import (
	"bytes"
	"cmp"
	"fmt"
	"iter"
	"maps"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/store/record"
)

// File is one file of the log, in memory. Its entries come with the hashes of
// their bodies only; Fill adds the content.
type File struct {
	Header
	// Name is what messages call the file.
	Name string

	blocks []block
	// given counts the blocks that Follow has already given in an earlier File.
	given int
	// bodies holds those of the blocks whose numbers are in indexed. likely holds other blocks of which entries have been read.
	bodies  map[record.Hash][]byte
	indexed map[uint32]bool
	likely  []block
	// lacking remembers the words that a block does not have, so that a second search need not unpack it.
	lacking map[blockWord]bool
	// count is how many blocks the file should have, and live whether more may come.
	count int
	live  bool
}

type blockWord struct {
	block uint32
	word  string
}

// newFile sorts the blocks found and notes the holes. There should be count of them, ending at entry last; either may be zero if unknown.
func newFile(name string, found []block, count int, last uint64) *File {
	f := &File{Name: name, count: count}
	slices.SortStableFunc(found, func(a, b block) int { return cmp.Compare(a.number, b.number) })
	for _, b := range slices.CompactFunc(found, func(a, b block) bool { return a.number == b.number }) {
		if b.kind == endOfFile || b.kind == endOfExport {
			f.count = int(b.number)
			break
		}
		f.blocks = append(f.blocks, b)
	}
	if len(f.blocks) == 0 || f.blocks[0].kind != headerBlock || quickjson.Unmarshal(f.blocks[0].payload, &f.Header) != nil {
		f.Damage = append(f.Damage, Damage{File: name, Reason: "its header is missing or damaged"})
	} else if f.Format > Format {
		f.blocks = nil
		reason := fmt.Sprintf("argolog %s wrote it in format %d, and this one reads up to format %d", f.Build, f.Format, Format)
		f.Damage = []Damage{{File: name, Snapshot: true, To: last, Reason: reason}}
		return f
	}
	f.noteHoles(last)
	return f
}

func (f *File) noteHoles(last uint64) {
	var number uint32
	// next is the entry that should come next, or 0 before the first block of entries.
	var next uint64
	inSnapshot := true
	lose := func(to uint64) {
		d := Damage{File: f.Name, From: next, To: to, Snapshot: inSnapshot, Reason: "the data is missing or fails its checksum"}
		if inSnapshot && (d.To <= f.At || d.To < d.From) {
			d.To = 0
		}
		if d.Snapshot || d.To == 0 || d.From <= d.To {
			f.Damage = append(f.Damage, d)
		}
	}
	for _, b := range f.blocks {
		if b.number > number+1 {
			lose(max(b.first, 1) - 1)
			inSnapshot = inSnapshot && b.kind != entriesBlock // its end may have been in the hole
		}
		if b.endsSnapshot() {
			f.At, inSnapshot = b.last, false // in case the header is lost
		}
		if b.kind == entriesBlock {
			next = max(next, b.last+1)
		}
		number = b.number
	}
	lacksBlocks := int(number)+1 < f.count
	lacksEntries := f.count == 0 && next <= last // without a count of blocks, the file's name tells
	if inSnapshot || lacksBlocks || lacksEntries {
		lose(last)
	}
}

// Snapshot gives the events whose fold is the state at the start of the file. See Entries for words.
func (f *File) Snapshot(words ...string) iter.Seq[record.Entry] { return f.read(snapshotBlock, words) }

// Entries gives what followed the snapshot, in order. With words, such as a
// namespace and a name, it skips the entries that lack any of them as a whole
// string, which costs far less than decoding them. A word that ends in * is the
// start of a string, and empty words are ignored. No word selects the event that holds Recent.
func (f *File) Entries(words ...string) iter.Seq[record.Entry] { return f.read(entriesBlock, words) }

// PlannedAt gives the unit of each plan in the file, and the last event that the plan knew. It is quicker than Entries.
func (f *File) PlannedAt() iter.Seq2[record.Unit, uint64] {
	return func(yield func(record.Unit, uint64) bool) {
		for _, line := range f.lines(entriesBlock, []string{"at"}) {
			var entry struct {
				Plan *struct {
					record.Unit
					At uint64 `json:"at"`
				} `json:"plan"`
			}
			if quickjson.Unmarshal(line, &entry) == nil && entry.Plan != nil && !yield(entry.Plan.Unit, entry.Plan.At) {
				return
			}
		}
	}
}

func (f *File) read(kind byte, words []string) iter.Seq[record.Entry] {
	return func(yield func(record.Entry) bool) {
		migrate := f.migration(words)
		for entry := range f.decode(kind, words) {
			if migrate(entry); !yield(entry) {
				return
			}
		}
	}
}

// decode gives entries as they are stored.
func (f *File) decode(kind byte, words []string) iter.Seq[record.Entry] {
	return func(yield func(record.Entry) bool) {
		for b, line := range f.lines(kind, words) {
			if entry, ok := f.decodeLine(b, line); ok && !yield(entry) {
				return
			}
		}
	}
}

func (f *File) decodeLine(b block, line []byte) (entry record.Entry, ok bool) {
	if last := len(f.likely) - 1; !f.indexed[b.number] && (last < 0 || f.likely[last].number != b.number) {
		f.likely = append(f.likely, b)
	}
	if ok = quickjson.Unmarshal(line, &entry) == nil && wellFormed(entry); !ok {
		f.note(Damage{From: b.first, To: b.last, Reason: "an entry is malformed"})
	}
	return entry, ok
}

// lines gives the entries that have all the words, undecoded, each with its block. A line is valid until the next one is given.
func (f *File) lines(kind byte, words []string) iter.Seq2[block, []byte] {
	var needles [][]byte
	for _, word := range words {
		if word != "" {
			needles = append(needles, bytes.TrimSuffix(quickjson.Marshal(word), []byte(`*"`)))
		}
	}
	return func(yield func(block, []byte) bool) {
		var text []byte
		for b := range f.blocksWith(kind, needles) {
			var err error
			if text, err = b.text(text); err != nil {
				f.note(Damage{From: b.first, To: b.last, Reason: err.Error()})
			}
			for line := range bytes.Lines(text) {
				selected := len(needles) == 0 || (firstLacking(line, needles) == nil && !holdsRecent(line))
				if selected && !yield(b, line) {
					return
				}
			}
		}
	}
}

// blocksWith gives the blocks of a kind that have all the needles, or cannot be unpacked.
func (f *File) blocksWith(kind byte, needles [][]byte) iter.Seq[block] {
	blocks := slices.DeleteFunc(slices.Clone(f.blocks[f.given:]), func(b block) bool {
		return b.kind != kind || slices.ContainsFunc(needles, func(n []byte) bool { return f.lacking[blockWord{b.number, string(n)}] })
	})
	if len(needles) == 0 {
		return slices.Values(blocks)
	}
	if f.lacking == nil {
		f.lacking = map[blockWord]bool{}
	}
	return func(yield func(block) bool) {
		texts := make([][]byte, runtime.GOMAXPROCS(0))
		for batch := range slices.Chunk(blocks, 32*len(texts)) { // the caller may want only the first
			for i, lacked := range search(batch, needles, texts) {
				if lacked != nil {
					f.lacking[blockWord{batch[i].number, string(lacked)}] = true
				} else if !yield(batch[i]) {
					return
				}
			}
		}
	}
}

// search gives the first needle that each block lacks. It runs a goroutine for each of the buffers.
func search(blocks []block, needles, buffers [][]byte) [][]byte {
	lacks := make([][]byte, len(blocks))
	var searching sync.WaitGroup
	for n := range buffers {
		searching.Go(func() {
			for i := n; i < len(blocks); i += len(buffers) {
				var err error
				if buffers[n], err = blocks[i].text(buffers[n]); err == nil {
					lacks[i] = firstLacking(buffers[n], needles)
				}
			}
		})
	}
	searching.Wait()
	return lacks
}

func firstLacking(text []byte, needles [][]byte) []byte {
	for _, needle := range needles {
		// A search is quick if its first byte is rare, and JSON is full of quotes and letters.
		rare := max(bytes.IndexAny(needle, "-./"), 1)
		if !bytes.Contains(text, needle[rare:]) || !bytes.Contains(text, needle) {
			return needle
		}
	}
	return nil
}

// wellFormed reports whether an entry has the parts that its type promises, so that no reader need check.
func wellFormed(e record.Entry) bool {
	if e.Event == nil || e.Plan != nil {
		return e.Event == nil && e.Plan != nil
	}
	switch e.Event.Type {
	case record.Observed:
		return e.Event.Object != nil
	case record.Configured:
		return e.Event.Settings != nil
	case record.Acted:
		return e.Event.Outcome != nil
	}
	return true
}

// Last gives the number and time of the last entry that can be read, or else the snapshot's.
func (f *File) Last() (uint64, time.Time) {
	seq, when := f.At, f.Time
	end := len(f.blocks)
	for end > 0 && (f.blocks[end-1].kind != entriesBlock || f.blocks[end-1].endsSnapshot()) {
		end--
	}
	tail := File{blocks: f.blocks[max(end-1, 0):end]}
	for entry := range tail.decode(entriesBlock, nil) {
		seq, when = entry.Seq, entry.Time
	}
	return seq, when
}

// Body gives the content that has a hash, or the zero Body if the file lacks it.
func (f *File) Body(hash record.Hash) record.Body {
	packed := f.packed(hash)
	if len(packed) > 0 && packed[0] == chunkListMark {
		return f.join(hash, packed[1:])
	}
	if body, err := record.Unpack(hash, packed); err == nil {
		return body
	}
	return record.Body{}
}

// packed looks first in the blocks that have been read, since a body is stored with the first entry that mentions it.
func (f *File) packed(hash record.Hash) []byte {
	if f.bodies == nil {
		f.bodies, f.indexed = map[record.Hash][]byte{}, map[uint32]bool{}
	}
	for _, blocks := range [][]block{f.likely, f.blocks} {
		if f.bodies[hash] != nil || hash == (record.Hash{}) || len(f.indexed) == len(f.blocks) {
			break
		}
		for _, b := range blocks {
			if !f.indexed[b.number] && b.kind != headerBlock {
				maps.Insert(f.bodies, b.bodies())
			}
			f.indexed[b.number] = true
		}
		f.likely = nil
	}
	return f.bodies[hash]
}

// Fill adds the content to an entry's bodies, and reports whether all of it was there.
func (f *File) Fill(entry record.Entry) bool {
	whole := true
	for _, body := range entry.Bodies() {
		if body.IsZero() || body.Packed() != "" {
			continue
		}
		if filled := f.Body(body.Hash()); !filled.IsZero() {
			*body = filled
		} else {
			whole = false
		}
	}
	if !whole && len(f.Damage) == 0 { // otherwise it is in a hole that has been noted
		f.note(Damage{Reason: "the content of entry " + strconv.FormatUint(entry.Seq, 10) + " is missing"})
	}
	return whole
}

// note adds damage that shows only on decoding.
func (f *File) note(d Damage) {
	d.File = f.Name
	if !slices.Contains(f.Damage, d) {
		f.Damage = append(f.Damage, d)
	}
}
