package kube

import (
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/rest"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
)

// Source lists and watches some objects.
type Source struct {
	// Page reads one page of a list. It hands on each object as that arrives, so large objects are never in memory together.
	Page  func(ctx context.Context, options metav1.ListOptions, each func(kinds.Object)) (metav1.ListMeta, error)
	Watch func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error)
}

func withOptions(request *rest.Request, options metav1.ListOptions) *rest.Request {
	return request.SpecificallyVersionedParams(&options, metav1.ParameterCodec, metav1.SchemeGroupVersion)
}

// Objects gives whole objects, in all namespaces if namespace is empty.
func (c *Client) Objects(k *kinds.Kind, namespace, selector string) Source {
	request := func(options metav1.ListOptions) *rest.Request {
		options.LabelSelector = selector
		return withOptions(c.request("GET", k, namespace), options)
	}
	decoder := items{fromJSON: k.Decode}
	if k.Typed() {
		decoder.forProtobuf = k.New
	}
	return Source{
		Page: func(ctx context.Context, options metav1.ListOptions, each func(kinds.Object)) (metav1.ListMeta, error) {
			return decoder.readPage(ctx, request(options), each)
		},
		Watch: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			options.Watch = true
			return request(options).Watch(ctx)
		},
	}
}

// List reads all objects of a kind in a namespace or, if that is empty, in all. An optional API that is absent has none.
func (c *Client) List(ctx context.Context, k *kinds.Kind, namespace string) (all []kinds.Object, err error) {
	_, err = c.Objects(k, namespace, "").Page(ctx, metav1.ListOptions{}, func(obj kinds.Object) { all = append(all, obj) })
	if k.Optional && apierrors.IsNotFound(err) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("list %s: %w", k.Resource, err)
	}
	return all, nil
}

// Metadata gives any resource by its metadata alone.
func (c *Client) Metadata(resource schema.GroupVersionResource, namespace string) Source {
	const asMetadata = ";as=PartialObjectMetadataList;g=meta.k8s.io;v=v1"
	decoder := items{
		fromJSON: func(item []byte) (kinds.Object, error) {
			return new(quickjson.Read[metav1.PartialObjectMetadata](item)), nil
		},
		forProtobuf: func() kinds.Object { return &metav1.PartialObjectMetadata{} },
	}
	return Source{
		Page: func(ctx context.Context, options metav1.ListOptions, each func(kinds.Object)) (metav1.ListMeta, error) {
			request := withOptions(at(c.typed.Get(), resource, namespace), options)
			request.SetHeader("Accept", runtime.ContentTypeProtobuf+asMetadata+","+runtime.ContentTypeJSON+asMetadata)
			return decoder.readPage(ctx, request, each)
		},
		Watch: c.metadata.Resource(resource).Namespace(namespace).Watch,
	}
}
