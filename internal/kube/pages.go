package kube

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"google.golang.org/protobuf/encoding/protowire"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
)

// client-go holds a whole page while it decodes it, so a tenant with large objects could fill the operator's memory.
// A list through a watch avoids that too, but costs the API server more, and not every server has it.

// protobufMagic starts every answer in protobuf.
const protobufMagic = "k8s\x00"

// stream asks for an uncompressed answer, as compressing would take most of the server's time.
func stream(ctx context.Context, request *rest.Request) (io.ReadCloser, error) {
	return request.SetHeader("Accept-Encoding", "identity").Stream(ctx)
}

// items decodes those of a list.
type items struct {
	fromJSON func([]byte) (kinds.Object, error)
	// forProtobuf gives an empty object of a built-in type. It is nil for requests that accept only JSON.
	forProtobuf func() kinds.Object
}

func (i items) readPage(ctx context.Context, request *rest.Request, each func(kinds.Object)) (meta metav1.ListMeta, err error) {
	body, err := stream(ctx, request)
	if err != nil {
		return meta, err
	}
	defer body.Close()
	in := bufio.NewReader(body)
	if start, _ := in.Peek(len(protobufMagic)); string(start) == protobufMagic && i.forProtobuf != nil { //nolint:errcheck // it comes again
		err = i.readProtobuf(in, &meta, each)
	} else {
		err = i.readJSON(in, &meta, each)
	}
	if err != nil {
		return meta, fmt.Errorf("read the list: %w", err)
	}
	return meta, nil
}

func (i items) readJSON(in io.Reader, meta *metav1.ListMeta, each func(kinds.Object)) error {
	return quickjson.UnmarshalRead(in, &struct {
		Metadata *metav1.ListMeta `json:"metadata"`
		Items    quickjson.Each   `json:"items"`
	}{meta, func(item []byte) error {
		obj, err := i.fromJSON(item)
		if err == nil {
			each(obj)
		}
		return err
	}})
}

// readProtobuf reads an envelope whose field 2 is the list. That has its metadata in field 1, and each item in a field 2.
func (i items) readProtobuf(in *bufio.Reader, meta *metav1.ListMeta, each func(kinds.Object)) error {
	const metadataField, listField = 1, 2
	var value bytes.Buffer // Unmarshal copies what it keeps
	inList := func(number protowire.Number, field io.Reader) error {
		value.Reset()
		if _, err := value.ReadFrom(field); err != nil {
			return err
		}
		if number == metadataField {
			return meta.Unmarshal(value.Bytes())
		}
		obj := i.forProtobuf()
		err := obj.(interface{ Unmarshal(data []byte) error }).Unmarshal(value.Bytes())
		if err == nil {
			each(obj)
		}
		return err
	}
	_, err := in.Discard(len(protobufMagic))
	lacking := io.ErrUnexpectedEOF
	err = cmp.Or(err, eachField(in, func(number protowire.Number, field io.Reader) error {
		if number != listField {
			return nil
		}
		lacking = nil
		return eachField(field, inList)
	}))
	return cmp.Or(err, lacking)
}

// eachField visits the fields of a message that has only strings and other messages.
func eachField(from io.Reader, visit func(protowire.Number, io.Reader) error) error {
	in := bufio.NewReader(from)
	for {
		tag, err := binary.ReadUvarint(in)
		if errors.Is(err, io.EOF) {
			return nil
		}
		size, sizeErr := binary.ReadUvarint(in)
		number, _ := protowire.DecodeTag(tag)
		field := &io.LimitedReader{R: in, N: int64(size)} //nolint:gosec // a size that overflows reads nothing, and leaves N negative
		if err = cmp.Or(err, sizeErr); err == nil {
			err = visit(number, field)
		}
		if _, skipErr := io.Copy(io.Discard, field); err != nil || skipErr != nil || field.N != 0 {
			return cmp.Or(err, skipErr, io.ErrUnexpectedEOF)
		}
	}
}
