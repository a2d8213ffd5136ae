package store

import (
	"bytes"
	"encoding/binary"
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
	// Snapshots and exports are cut into blocks of blockEntries, or fewer if their bodies take more than blockBodies.
	blockEntries, blockBodies = 256, 1 << 20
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

func (b block) endsSnapshot() bool { return b.kind == entriesBlock && b.first > b.last }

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
	return unpack(buffer, packed)
}

func unpack(buffer, packed []byte) ([]byte, error) {
	if n, err := s2.DecodedLen(packed); err != nil || n > maxText {
		return nil, s2.ErrCorrupt
	}
	return s2.Decode(buffer[:cap(buffer)], packed)
}

// bodies gives the compressed bodies that are stored in the block.
func (b block) bodies() iter.Seq2[record.Hash, []byte] {
	return func(yield func(record.Hash, []byte) bool) {
		_, rest := cutSized(b.payload)
		if together, found := bytes.CutPrefix(rest, make([]byte, len(record.Hash{}))); found {
			packed, _ := cutSized(together)
			rest, _ = unpack(nil, packed) //nolint:errcheck // if that fails, the bodies are missing
		}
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
