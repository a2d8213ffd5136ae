package store

import (
	"slices"

	"github.com/restic/chunker"

	"github.com/argolog/argolog/store/record"
)

// A large body is cut into chunks at places that its content decides, and a file stores each chunk once.
// An edit then adds only the chunks that it touches. A spec and the ConfigMap made from it share theirs.
const (
	// chunkedFrom is the compressed size from which a body is cut.
	chunkedFrom = 4 << 10
	// Chunks take about 5 KiB.
	minChunk, maxChunk, chunkBits = 1 << 10, 16 << 10, 12
	// polynomial may be any irreducible one. Readers do not need it.
	polynomial = chunker.Pol(0x3DA3358B4DC173)
	// chunkListMark starts a list of chunks. No compressed body does, as that would be an empty one.
	chunkListMark = 0
	// maxJoined bounds what a list of chunks can make a reader allocate.
	maxJoined = 32 << 20
)

// appendInChunks adds the chunks of a body that the file lacks, and then the list of them all.
func (e *encoder) appendInChunks(data []byte, body *record.Body) []byte {
	cutter := chunker.NewBase(polynomial, chunker.WithBaseBoundaries(minChunk, maxChunk), chunker.WithBaseAverageBits(chunkBits))
	list := []byte{chunkListMark}
	for rest := body.JSON(); len(rest) > 0; {
		end := cutter.NextSplitPoint(rest)
		if end < 0 {
			end = len(rest)
		}
		chunk := record.Draft(rest[:end])
		hash := chunk.Hash()
		data, list, rest = e.appendBody(data, &chunk), append(list, hash[:]...), rest[end:]
	}
	hash := body.Hash()
	return appendSized(append(data, hash[:]...), list)
}

// join gives the body that a list of chunks stands for, or the zero Body if any is missing.
func (f *File) join(hash record.Hash, list []byte) record.Body {
	var document []byte
	for item := range slices.Chunk(list, len(hash)) {
		if len(item) < len(hash) || len(document) > maxJoined {
			return record.Body{}
		}
		chunk, err := record.Unpack(record.Hash(item), f.packed(record.Hash(item)))
		if err != nil {
			return record.Body{}
		}
		document = append(document, chunk.JSON()...)
	}
	if body := record.NewBody(document); body.Hash() == hash {
		return body
	}
	return record.Body{}
}
