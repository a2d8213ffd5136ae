// Package quickjson reads and writes Kubernetes objects and the log as JSON.
//
// It decodes as Kubernetes does, and several times faster than encoding/json. Names match by their exact case, so
// every field of a struct needs a json tag. In untyped values, a whole number is an int64 and any other a float64.
package quickjson

import (
	stdjson "encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
)

var options = json.JoinOptions(
	jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true), jsonv1.FormatDurationAsNano(true),
	json.WithUnmarshalers(json.UnmarshalFromFunc(func(decoder *jsontext.Decoder, into *any) (err error) {
		*into, err = untyped(decoder)
		return err
	})),
)

// Unmarshal decodes a document, and stops at the first error.
func Unmarshal(document []byte, into any) error {
	return stable(json.Unmarshal(document, into, options))
}

// UnmarshalRead is Unmarshal for a document that is still arriving.
func UnmarshalRead(in io.Reader, into any) error {
	return stable(json.UnmarshalRead(in, into, options))
}

// Each stands in for a list that is too long to keep. It is called with each item, which is valid during that call.
type Each func(item []byte) error

// UnmarshalJSONFrom reads the list.
func (visit *Each) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if token, err := decoder.ReadToken(); err != nil || token.Kind() == 'n' {
		return err
	}
	for decoder.PeekKind() != ']' {
		item, err := decoder.ReadValue()
		if err == nil {
			err = (*visit)(item)
		}
		if err != nil {
			return err
		}
	}
	_, err := decoder.ReadToken()
	return err
}

// stable fixes a word that the library varies from one process to the next, since a plan that quotes an error has to replay.
func stable(err error) error {
	if err == nil {
		return nil
	}
	return errors.New(strings.Replace(err.Error(), "unable to", "cannot", 1))
}

// Read decodes as much of a document as fits T. A field of another type stays empty, and so does all of T if the text is not JSON.
func Read[T any](document []byte) (value T) {
	_ = json.Unmarshal(document, &value, options, jsonv1.ReportErrorsWithLegacySemantics(true)) //nolint:errcheck // that is the contract
	return value
}

// As copies plain data into another type by way of JSON. What does not fit that type is left out.
func As[T any](value any) T { return Read[T](Marshal(value)) }

// Marshal encodes plain data: API types, the log's types, and what was decoded from JSON. It panics on anything that JSON cannot hold.
// The bytes are those of encoding/json, and must stay so, because logs hold their hashes.
func Marshal(value any) []byte {
	document, err := stdjson.Marshal(value)
	if err != nil {
		panic(fmt.Sprintf("%T is not plain data: %v", value, err))
	}
	return document
}

// PathOf writes a JSON pointer as Kubernetes names fields, such as spec.containers[0].image.
func PathOf(pointer jsontext.Pointer) string {
	var path strings.Builder
	for step := range pointer.Tokens() {
		if _, err := strconv.Atoi(step); err == nil {
			path.WriteString("[" + step + "]")
		} else {
			path.WriteString("." + step)
		}
	}
	return strings.TrimPrefix(path.String(), ".")
}

// untyped reads the next value. The library's own way makes every number a float64.
func untyped(decoder *jsontext.Decoder) (any, error) {
	token, err := decoder.ReadToken()
	if err != nil {
		return nil, err
	}
	switch token.Kind() {
	case '{':
		return untypedObject(decoder)
	case '[':
		return untypedList(decoder)
	case '"':
		return token.String(), nil
	case 't', 'f':
		return token.Bool(), nil
	case '0':
		if whole, err := strconv.ParseInt(token.String(), 10, 64); err == nil {
			return whole, nil
		}
		number, err := strconv.ParseFloat(token.String(), 64)
		if err != nil {
			return nil, strconv.ErrRange
		}
		return number, nil
	}
	return nil, nil
}

func untypedObject(decoder *jsontext.Decoder) (map[string]any, error) {
	object := map[string]any{}
	for decoder.PeekKind() != '}' {
		token, err := decoder.ReadToken()
		if err != nil {
			return nil, err
		}
		key := token.String() // the next read voids the token
		if object[key], err = untyped(decoder); err != nil {
			return nil, err
		}
	}
	_, err := decoder.ReadToken()
	return object, err
}

func untypedList(decoder *jsontext.Decoder) ([]any, error) {
	list := []any{}
	for decoder.PeekKind() != ']' {
		item, err := untyped(decoder)
		if err != nil {
			return nil, err
		}
		list = append(list, item)
	}
	_, err := decoder.ReadToken()
	return list, err
}

// Stream decodes one document after another.
type Stream struct{ decoder *jsontext.Decoder }

// NewStream reads from in.
func NewStream(in io.Reader) *Stream { return &Stream{jsontext.NewDecoder(in, options)} }

// Next decodes as much of the next document as fits, as Read does. It fails only if the stream ends or is not JSON.
func (s *Stream) Next(into any) error {
	document, err := s.decoder.ReadValue()
	if err == nil && json.Unmarshal(document, into, options) != nil {
		_ = json.Unmarshal(document, into, options, jsonv1.ReportErrorsWithLegacySemantics(true)) //nolint:errcheck // that is the contract
	}
	return err
}
