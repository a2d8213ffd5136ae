package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"iter"

	"github.com/klauspost/compress/s2"

	"github.com/argolog/argolog/store/record"
)

// textCompression is about how much smaller S2 makes lines of entries.
const textCompression = 2

// An encoder makes the blocks of one file, and puts each body in the first that mentions it.
type encoder struct {
	file, count uint32
	stored      map[record.Hash]struct{}
	usage       usage
}

func newEncoder(file uint32) *encoder {
	return &encoder{file: file, stored: map[record.Hash]struct{}{}, usage: usage{}}
}

func (e *encoder) seal(b block, data []byte) []byte {
	b.file, b.number = e.file, e.count
	e.count++
	return b.seal(data)
}

// begin puts the blocks that every file starts with. With a nil snapshot, the caller puts that later.
func (e *encoder) begin(h Header, snapshot iter.Seq[record.Entry], put func([]byte) error) error {
	text, err := json.Marshal(h)
	if err != nil {
		return err
	}
	if err := put(e.seal(block{kind: headerBlock}, append(make([]byte, headSize), text...))); err != nil || snapshot == nil {
		return err
	}
	return e.snapshot(h.At, snapshot, put)
}

func (e *encoder) snapshot(at uint64, snapshot iter.Seq[record.Entry], put func([]byte) error) error {
	if err := e.cut(snapshotBlock, snapshot, put); err != nil {
		return err
	}
	// An empty block of entries tells readers that the snapshot ends here.
	return put(e.seal(block{kind: entriesBlock, first: at + 1, last: at}, appendSized(make([]byte, headSize), s2.Encode(nil, nil))))
}

// cut puts entries in blocks of a bounded size.
func (e *encoder) cut(kind byte, entries iter.Seq[record.Entry], put func([]byte) error) error {
	batch, size := make([]record.Entry, 0, blockEntries), 0
	flush := func() error {
		if len(batch) == 0 {
			return nil
		}
		data, err := e.entries(kind, batch)
		clear(batch)
		batch, size = batch[:0], 0
		if err != nil {
			return err
		}
		return put(data)
	}
	for entry := range entries {
		batch = append(batch, entry)
		for _, body := range entry.Bodies() {
			size += body.Size()
		}
		if len(batch) == blockEntries || size > blockBodies {
			if err := flush(); err != nil {
				return err
			}
		}
	}
	return flush()
}

func (e *encoder) end(kind byte) []byte { return e.seal(block{kind: kind}, make([]byte, headSize)) }

// entries encodes at least one entry: compressed lines of JSON, and then the new bodies.
func (e *encoder) entries(kind byte, entries []record.Entry) ([]byte, error) {
	var text bytes.Buffer
	var bodies []byte
	lines := json.NewEncoder(&text)
	for _, entry := range entries {
		textBefore, bodiesBefore := text.Len(), len(bodies)
		if err := lines.Encode(&entry); err != nil {
			return nil, err
		}
		for _, body := range entry.Bodies() {
			bodies = e.appendBody(bodies, body)
		}
		e.usage.add(entry, (text.Len()-textBefore)/textCompression+len(bodies)-bodiesBefore)
	}
	if text.Len() > maxText {
		return nil, errors.New("too many entries for one transaction")
	}
	packed := s2.Encode(nil, text.Bytes())
	bodies = packTogether(bodies)
	data := append(appendSized(make([]byte, headSize, headSize+4+len(packed)+len(bodies)), packed), bodies...)
	return e.seal(block{kind: kind, first: entries[0].Seq, last: entries[len(entries)-1].Seq}, data), nil
}

// packTogether compresses many bodies once more, as one under the zero hash, if they are alike. Those of a fleet's snapshot are.
func packTogether(bodies []byte) []byte {
	const worthTrying = 16 << 10
	if len(bodies) < worthTrying {
		return bodies
	}
	together := appendSized(make([]byte, len(record.Hash{})), s2.EncodeBetter(nil, bodies))
	if len(together) > len(bodies)*3/4 {
		return bodies
	}
	return together
}

// appendBody adds a body, unless the file has it or only its hash is known.
func (e *encoder) appendBody(data []byte, body *record.Body) []byte {
	hash := body.Hash()
	if _, stored := e.stored[hash]; stored {
		return data
	}
	packed := body.Packed()
	if packed == "" {
		return data
	}
	e.stored[hash] = struct{}{}
	if len(packed) >= chunkedFrom && body.Size() > maxChunk {
		return e.appendInChunks(data, body)
	}
	return appendSized(append(data, hash[:]...), packed)
}
