package store

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"hash/crc32"
	"iter"

	"github.com/klauspost/compress/s2"

	"github.com/argolog/argolog/store/record"
)

// The kinds of block. Only streams have the last two.
const (
	headerBlock   = 'H'
	snapshotBlock = 'S'
	entriesBlock  = 'E'
	endOfFile     = 'F'
	endOfExport   = 'Z'
)

const (
	// magic is not valid UTF-8, so no JSON text contains it.
	magic    = "\xffLOG"
	headSize = 41
	// maxText bounds what a block can make a reader allocate.
	maxText = 256 << 20
	// blockEntries is the size of the blocks that snapshots and exports are cut into.
	blockEntries = 256
)

// A block is what one transaction stores. It names and checks itself, so the
// same bytes serve as a bbolt value, on the socket and in an export.
type block struct {
	kind byte
	// file numbers the file, and number the block within it, from zero.
	file, number uint32
	// first and last are the sequence numbers in a block of entries.
	first, last uint64
	payload     []byte
}

// seal fills in the head of data, which is headSize spare bytes and then the payload.
func (b block) seal(data []byte) []byte {
	be := binary.BigEndian
	head := append(append(data[:0], magic...), b.kind)
	head = be.AppendUint32(be.AppendUint32(head, b.file), b.number)
	head = be.AppendUint64(be.AppendUint64(head, b.first), b.last)
	head = be.AppendUint32(head, uint32(len(data)-headSize))
	head = be.AppendUint32(head, crc32.ChecksumIEEE(data[headSize:]))
	be.PutUint32(data[len(head):], crc32.ChecksumIEEE(head))
	return data
}

// parseHead reads the head that data starts with, and the size and checksum of its payload.
func parseHead(data []byte) (b block, size int64, sum uint32, ok bool) {
	be := binary.BigEndian
	if len(data) < headSize || string(data[:4]) != magic || crc32.ChecksumIEEE(data[:37]) != be.Uint32(data[37:]) {
		return b, 0, 0, false
	}
	b = block{kind: data[4], file: be.Uint32(data[5:]), number: be.Uint32(data[9:]), first: be.Uint64(data[13:]), last: be.Uint64(data[21:])}
	return b, int64(be.Uint32(data[29:])), be.Uint32(data[33:]), true
}

// scan finds the intact blocks in data, whatever lies between them. Readers use
// it on bbolt files too, because one wrong page number makes a bbolt cursor
// loop for ever, and one lost page hides all those under it.
func scan(data []byte) (blocks []block) {
	for {
		start := bytes.Index(data, []byte(magic))
		if start < 0 {
			return blocks
		}
		data = data[start:]
		b, size, sum, ok := parseHead(data)
		if !ok || size > int64(len(data)-headSize) || crc32.ChecksumIEEE(data[headSize:headSize+size]) != sum {
			data = data[1:]
			continue
		}
		b.payload, data = data[headSize:headSize+size], data[headSize+size:]
		blocks = append(blocks, b)
	}
}

// An encoder makes the blocks of one file, and puts each body in the first that mentions it.
type encoder struct {
	file, count uint32
	stored      map[record.Hash]struct{}
}

func newEncoder(file uint32) *encoder {
	return &encoder{file: file, stored: map[record.Hash]struct{}{}}
}

func (e *encoder) seal(b block, data []byte) []byte {
	b.file, b.number = e.file, e.count
	e.count++
	return b.seal(data)
}

// begin puts the blocks that every file starts with.
func (e *encoder) begin(h Header, snapshot iter.Seq[record.Entry], put func([]byte) error) error {
	text, err := json.Marshal(h)
	if err != nil {
		return err
	}
	if err := put(e.seal(block{kind: headerBlock}, append(make([]byte, headSize), text...))); err != nil {
		return err
	}
	if err := e.cut(snapshotBlock, snapshot, put); err != nil {
		return err
	}
	// An empty block of entries tells readers that the snapshot ends here.
	return put(e.seal(block{kind: entriesBlock, first: h.At + 1, last: h.At}, appendSized(make([]byte, headSize), s2.Encode(nil, nil))))
}

// cut puts entries in blocks of a bounded size.
func (e *encoder) cut(kind byte, entries iter.Seq[record.Entry], put func([]byte) error) error {
	batch := make([]record.Entry, 0, blockEntries)
	flush := func() error {
		if len(batch) == 0 {
			return nil
		}
		data, err := e.entries(kind, batch)
		batch = batch[:0]
		if err != nil {
			return err
		}
		return put(data)
	}
	for entry := range entries {
		batch = append(batch, entry)
		if len(batch) == blockEntries {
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
	for i := range entries {
		if err := lines.Encode(&entries[i]); err != nil {
			return nil, err
		}
		for _, body := range entries[i].Bodies() {
			bodies = e.appendBody(bodies, body)
		}
	}
	if text.Len() > maxText {
		return nil, errors.New("too many entries for one transaction")
	}
	packed := s2.Encode(nil, text.Bytes())
	data := append(appendSized(make([]byte, headSize, headSize+4+len(packed)+len(bodies)), packed), bodies...)
	return e.seal(block{kind: kind, first: entries[0].Seq, last: entries[len(entries)-1].Seq}, data), nil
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
	return appendSized(append(data, hash[:]...), packed)
}

func appendSized[T string | []byte](data []byte, value T) []byte {
	return append(binary.BigEndian.AppendUint32(data, uint32(len(value))), value...)
}

func cutSized(data []byte) (value, rest []byte) {
	if len(data) < 4 || int64(binary.BigEndian.Uint32(data)) > int64(len(data)-4) {
		return nil, nil
	}
	end := 4 + int(binary.BigEndian.Uint32(data))
	return data[4:end], data[end:]
}

// text gives the block's lines of JSON, in buffer if they fit.
func (b block) text(buffer []byte) ([]byte, error) {
	packed, _ := cutSized(b.payload)
	if n, err := s2.DecodedLen(packed); err != nil || n > maxText {
		return nil, s2.ErrCorrupt
	}
	return s2.Decode(buffer[:cap(buffer)], packed)
}

// bodies gives the compressed bodies that are stored in the block.
func (b block) bodies() iter.Seq2[record.Hash, []byte] {
	return func(yield func(record.Hash, []byte) bool) {
		_, rest := cutSized(b.payload)
		for len(rest) > len(record.Hash{}) {
			hash := record.Hash(rest)
			var packed []byte
			packed, rest = cutSized(rest[len(hash):])
			if !yield(hash, packed) {
				return
			}
		}
	}
}
