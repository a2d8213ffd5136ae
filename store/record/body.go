package record

import (
	"crypto/sha256"
	_ "embed"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"sync"

	"github.com/klauspost/compress/s2"
)

// maxBody is far above what an API server stores; it bounds what a damaged log can make a reader allocate.
const maxBody = 32 << 20

// Hash is the first half of a SHA-256 sum. The zero Hash stands for nothing.
type Hash [16]byte

// Sum hashes data.
func Sum(data []byte) Hash {
	sum := sha256.Sum256(data)
	return Hash(sum[:16])
}

func (h Hash) String() string { return hex.EncodeToString(h[:]) }

// MarshalText gives the hash in hex.
func (h Hash) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, h[:]), nil }

// UnmarshalText reads what MarshalText wrote.
func (h *Hash) UnmarshalText(text []byte) error {
	if len(text) != 2*len(h) {
		return fmt.Errorf("hash %q has the wrong length", text)
	}
	_, err := hex.Decode(h[:], text)
	return err
}

// Body is a JSON document, kept compressed and addressed by its hash. It is
// encoded as that hash alone: the log stores each content once, apart from the
// entries that mention it (see Entry.Bodies).
type Body struct {
	hash    Hash
	content string
	plain   bool
}

// samples are a default instance's objects, which most bodies nearly repeat. They are part of the log's format, and never change.
//
//go:embed dictionary.jsonl
var samples []byte

var dictionary = sync.OnceValue(func() *s2.Dict { return s2.MakeDict(samples, nil) })

// NewBody compresses a JSON document.
func NewBody(document []byte) Body {
	return Body{hash: Sum(document), content: pack(document)}
}

// buffers are for what is compressed, and then copied at its real size.
var buffers = sync.Pool{New: func() any { return new([32 << 10]byte) }}

func pack(document []byte) string {
	buffer, _ := buffers.Get().(*[32 << 10]byte)
	defer buffers.Put(buffer)
	return string(dictionary().Encode(buffer[:], document))
}

// Draft is NewBody for a document that is unlikely to be kept. It is compressed only if it is stored.
func Draft(document []byte) Body { return Body{Sum(document), string(document), true} }

// Unpack rebuilds a Body from its Packed form, and checks it against its hash.
func Unpack(hash Hash, packed []byte) (Body, error) {
	if n, err := s2.DecodedLen(packed); err != nil || n > maxBody {
		return Body{}, errors.New("body has an impossible size")
	}
	if document, err := dictionary().Decode(nil, packed); err != nil || Sum(document) != hash {
		return Body{}, errors.New("body does not match its hash")
	}
	return Body{hash: hash, content: string(packed)}, nil
}

// Hash addresses the content.
func (b Body) Hash() Hash { return b.hash }

// Packed is the compressed content, or empty if only the hash has been read.
func (b Body) Packed() string {
	if b.plain {
		return pack([]byte(b.content))
	}
	return b.content
}

// JSON is the content, or nil if only the hash has been read.
func (b Body) JSON() []byte {
	if b.plain {
		return []byte(b.content)
	}
	document, _ := dictionary().Decode(nil, []byte(b.content)) //nolint:errcheck // checked when the Body was made
	return document
}

// Size is the length of the JSON, or 0 if only the hash has been read.
func (b Body) Size() int {
	if b.plain {
		return len(b.content)
	}
	size, _ := binary.Uvarint([]byte(b.content[:min(len(b.content), binary.MaxVarintLen32)])) // S2 starts with it
	return int(size)
}

// IsZero reports whether there is no body.
func (b Body) IsZero() bool { return b.hash == Hash{} }

// MarshalText gives the hash.
func (b Body) MarshalText() ([]byte, error) { return b.hash.MarshalText() }

// UnmarshalText reads the hash and leaves the content to be filled in.
func (b *Body) UnmarshalText(text []byte) error { return b.hash.UnmarshalText(text) }
