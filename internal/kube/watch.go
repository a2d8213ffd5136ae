package kube

import (
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"

	"github.com/argolog/argolog/internal/object/kinds"
)

// Objects lists and watches whole objects, in all namespaces if namespace is empty.
func (c *Client) Objects(k *kinds.Kind, namespace, selector string) *cache.ListWatch {
	request := func(options metav1.ListOptions) *rest.Request {
		options.LabelSelector = selector
		return c.request("GET", k, namespace).SpecificallyVersionedParams(&options, metav1.ParameterCodec, metav1.SchemeGroupVersion)
	}
	return &cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
			if k.Typed() {
				return request(options).Do(ctx).Get()
			}
			list := &unstructured.UnstructuredList{}
			return list, request(options).Do(ctx).Into(list)
		},
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			options.Watch = true
			return request(options).Watch(ctx)
		},
	}
}

// List reads all objects of a kind in a namespace or, if that is empty, in all. An optional API that is absent has none.
func (c *Client) List(ctx context.Context, k *kinds.Kind, namespace string) (all []kinds.Object, err error) {
	list, err := c.Objects(k, namespace, "").ListWithContext(ctx, metav1.ListOptions{})
	if k.Optional && apierrors.IsNotFound(err) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("list %s: %w", k.Resource, err)
	}
	err = meta.EachListItem(list, func(item runtime.Object) error {
		all = append(all, item.(kinds.Object))
		return nil
	})
	return all, err
}

// Metadata lists and watches any resource by its metadata alone.
func (c *Client) Metadata(resource schema.GroupVersionResource, namespace string) *cache.ListWatch {
	client := c.metadata.Resource(resource).Namespace(namespace)
	return &cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
			return client.List(ctx, options)
		},
		WatchFuncWithContext: client.Watch,
	}
}
