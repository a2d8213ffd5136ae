package archive

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/internal/text/yamltext"
)

const (
	separator = "\n---\n"
	// maxDocument holds the largest object that an API server takes, 3 MiB, with every character escaped.
	maxDocument = 20 << 20
)

// Visit is given each object of an archive, and may keep or change it.
type Visit = func(*unstructured.Unstructured) error

// Reader reads an archive's text, once.
type Reader struct {
	// Header is nil for an archive that has none.
	Header *Header
	// Counts are those of the objects that have been read.
	Counts Counts

	documents *bufio.Scanner
	isJSON    bool
}

// Open reads an archive up to its first object.
func (k Keys) Open(sealed io.Reader) (*Reader, error) {
	text, err := k.Decrypt(sealed)
	if err != nil {
		return nil, err
	}
	return newReader(text)
}

func newReader(text io.Reader) (*Reader, error) {
	in := bufio.NewReader(text)
	start, err := in.Peek(len(headerPrefix))
	if err != nil {
		return nil, damaged(err)
	}
	r := &Reader{documents: splitDocuments(in), isJSON: string(start) == headerPrefix}
	if r.isJSON && (!r.documents.Scan() || quickjson.Unmarshal(r.documents.Bytes()[len(headerPrefix):], &r.Header) != nil) {
		return nil, damaged(errors.New("its header cannot be read"))
	}
	return r, nil
}

// splitDocuments gives each document with its last line break, which is part of the value if it ends in a block of text.
func splitDocuments(text io.Reader) *bufio.Scanner {
	documents, searched := bufio.NewScanner(text), 0
	documents.Buffer(nil, maxDocument)
	documents.Split(func(data []byte, atEnd bool) (int, []byte, error) {
		if i := bytes.Index(data[searched:], []byte(separator)); i >= 0 {
			i, searched = i+searched, 0
			return i + len(separator), data[:i+1], nil
		}
		if atEnd && len(data) > 0 {
			searched = 0
			return len(data), data, nil
		}
		searched = max(len(data)-len(separator), 0)
		return 0, nil, nil
	})
	return documents
}

// Each reads the objects. Only if it gives no error was the archive whole.
func (r *Reader) Each(visit Visit) error {
	for number := 1; r.documents.Scan() && r.documents.Err() == nil; number++ {
		object, err := r.decode(r.documents.Bytes())
		if err == nil && object.Object == nil { // an empty document
			continue
		}
		if err != nil || object.GetKind() == "" || object.GetName() == "" {
			return damaged(fmt.Errorf("document %d is not a Kubernetes object", number)) // the parser's message could quote a secret
		}
		r.Counts.add(object)
		if err := visit(object); err != nil {
			return err
		}
	}
	if err := r.documents.Err(); errors.Is(err, bufio.ErrTooLong) {
		return damaged(fmt.Errorf("an object is larger than the limit of %d MiB", maxDocument>>20))
	} else if err != nil {
		return damaged(err)
	}
	if r.Header != nil && !(Header{Counts: r.Counts}).Equal(Header{Counts: r.Header.Counts}) {
		return damaged(errors.New("its objects are not those that its header counts"))
	}
	return nil
}

func (r *Reader) decode(document []byte) (object *unstructured.Unstructured, err error) {
	if !r.isJSON {
		if document, err = toJSON(document); err != nil {
			return nil, err
		}
	}
	object = &unstructured.Unstructured{}
	return object, quickjson.Unmarshal(document, &object.Object)
}

// toJSON reads the YAML of a program that merges nothing, but leaves the key << unquoted, where it would mean a merge.
func toJSON(document []byte) ([]byte, error) {
	var root yaml.Node
	if err := yaml.Unmarshal(document, &root); err != nil {
		return nil, err
	}
	for node := range yamltext.Walk(&root) {
		if node.Alias != nil {
			return nil, errors.New("no backup has aliases")
		}
		for key := range yamltext.Entries(node) {
			key.Tag = "!!str"
		}
	}
	var value any
	if err := root.Decode(&value); err != nil {
		return nil, err
	}
	return json.Marshal(value)
}
