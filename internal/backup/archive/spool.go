package archive

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io"
	"math"
	"os"
	"runtime/debug"
	"unicode/utf8"

	"filippo.io/age"
	"github.com/klauspost/compress/gzip"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argolog/argolog/internal/object/quickjson"
)

// Spool keeps objects in a temporary file, under a key that exists only in memory.
// Add them all first. They can then be read, or sealed as an archive, any number of times.
type Spool struct {
	Counts Counts

	file       *os.File
	key        *age.X25519Identity
	encrypted  io.WriteCloser
	compressed *gzip.Writer
	digest     hash.Hash
}

// NewSpool makes an empty spool, which the caller closes.
func NewSpool() (s *Spool, err error) {
	s = &Spool{digest: sha256.New()}
	if s.key, err = age.GenerateX25519Identity(); err != nil {
		return nil, err
	}
	if s.file, err = os.CreateTemp("", "argolog-"); err != nil {
		return nil, err
	}
	if s.encrypted, err = age.Encrypt(s.file, s.key.Recipient()); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	s.compressed = gzip.NewWriter(s.encrypted)
	return s, nil
}

// Close removes the file.
func (s *Spool) Close() error { return errors.Join(s.file.Close(), os.Remove(s.file.Name())) }

// Add appends an object.
func (s *Spool) Add(object *unstructured.Unstructured) error {
	document := encode(object.Object)
	s.Counts.add(object)
	s.digest.Write(document)
	_, err := s.compressed.Write(document)
	return err
}

// encode gives a document, with the characters escaped that JSON allows and YAML does not, or reads as line breaks.
func encode(value any) []byte {
	text := quickjson.Marshal(value)
	document := make([]byte, 0, len(text)+len(separator))
	for _, r := range string(text) {
		if (r >= 0x7f && r <= 0x9f) || r == 0xfeff || r == 0xfffe || r == 0xffff {
			document = fmt.Appendf(document, `\u%04x`, r)
		} else {
			document = utf8.AppendRune(document, r)
		}
	}
	return append(document, separator...)
}

// gzipped gives the documents, still compressed.
func (s *Spool) gzipped() (io.Reader, error) {
	if s.compressed != nil {
		if err := errors.Join(s.compressed.Close(), s.encrypted.Close()); err != nil {
			return nil, err
		}
		s.compressed = nil
	}
	return age.Decrypt(io.NewSectionReader(s.file, 0, math.MaxInt64), s.key)
}

// Each reads the objects in the order in which they were added.
func (s *Spool) Each(visit Visit) error {
	compressed, err := s.gzipped()
	if err != nil {
		return err
	}
	text, err := gzip.NewReader(compressed)
	if err != nil {
		return err
	}
	return (&Reader{documents: splitDocuments(text), isJSON: true}).Each(visit)
}

// Seal gives the archive of the objects. It is two gzip streams, which every reader of gzip takes as one.
func (s *Spool) Seal(header Header, recipients []age.Recipient) (io.Reader, error) {
	var start bytes.Buffer
	compressed := gzip.NewWriter(&start)
	_, err := fmt.Fprintf(compressed, "%s%s", headerPrefix, encode(header))
	rest, restErr := s.gzipped()
	if err := errors.Join(err, compressed.Close(), restErr); err != nil {
		return nil, err
	}
	defer debug.FreeOSMemory() // as in Decrypt
	return age.EncryptReader(io.MultiReader(&start, rest), recipients...)
}

// Prove reads an archive whole, and fails unless it finds the spool's objects.
func (s *Spool) Prove(r *Reader) error {
	found := sha256.New()
	err := r.Each(func(object *unstructured.Unstructured) error {
		_, err := found.Write(encode(object.Object))
		return err
	})
	if err == nil && !bytes.Equal(found.Sum(nil), s.digest.Sum(nil)) {
		return damaged(errors.New("its objects are not those that were saved"))
	}
	return err
}
