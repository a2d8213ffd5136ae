package kube

import (
	"context"
	"io"
	"net/http"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/rest"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
)

// Partial lists and watches a custom kind, and decodes each object into T alone, as it streams by. For large objects
// of which little is needed, that takes a fraction of the time and memory. wrap must keep the name and the resourceVersion.
func Partial[T any](c *Client, k *kinds.Kind, namespace string, wrap func(*T) kinds.Object) Source {
	request := func(options metav1.ListOptions) *rest.Request {
		return withOptions(c.request("GET", k, namespace), options)
	}
	decode := func(item []byte) (kinds.Object, error) { return wrap(new(quickjson.Read[T](item))), nil }
	return Source{
		Page: func(ctx context.Context, options metav1.ListOptions, each func(kinds.Object)) (metav1.ListMeta, error) {
			return items{fromJSON: decode}.readPage(ctx, request(options), each)
		},
		Watch: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			options.Watch = true
			body, err := stream(ctx, request(options))
			if err != nil {
				return nil, err
			}
			reporter := apierrors.NewClientErrorReporter(http.StatusInternalServerError, "GET", "ClientWatchDecoding")
			return watch.NewStreamWatcher(&partialEvents[T]{body, quickjson.NewStream(body), wrap}, reporter), nil
		},
	}
}

type partialEvents[T any] struct {
	body   io.Closer
	stream *quickjson.Stream
	wrap   func(*T) kinds.Object
}

func (p *partialEvents[T]) Decode() (watch.EventType, runtime.Object, error) {
	var event struct {
		Type   watch.EventType `json:"type"`
		Object struct {
			Item T `json:",embed"` //nolint:staticcheck // quickjson knows this option
			// These are those of a Status, which an error has in place of an object.
			Code    int32               `json:"code"`
			Reason  metav1.StatusReason `json:"reason"`
			Message string              `json:"message"`
		} `json:"object"`
	}
	if err := p.stream.Next(&event); err != nil {
		return "", nil, err
	}
	if o := &event.Object; event.Type == watch.Error {
		return event.Type, &metav1.Status{Status: metav1.StatusFailure, Code: o.Code, Reason: o.Reason, Message: o.Message}, nil
	}
	return event.Type, p.wrap(&event.Object.Item), nil
}

func (p *partialEvents[T]) Close() { p.body.Close() } //nolint:errcheck // it was only read
