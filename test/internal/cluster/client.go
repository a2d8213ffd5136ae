package cluster

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/discovery/cached/memory"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/restmapper"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/yaml"
)

// Client reads and writes objects of any kind, as a person with kubectl would.
//
// A ref is kind/name or kind/namespace/name, where kind is a singular or plural
// such as deployment or roles. A ref or manifest without a namespace is in the client's.
type Client struct {
	// Dynamic is there for what the methods do not cover.
	Dynamic dynamic.Interface

	discovery *discovery.DiscoveryClient
	mapper    *restmapper.DeferredDiscoveryRESTMapper
	namespace string
}

// NewClient makes a client without a namespace, whose lists cover the cluster.
func NewClient(config *rest.Config) (*Client, error) {
	apis, err := discovery.NewDiscoveryClientForConfig(config)
	if err != nil {
		return nil, err
	}
	objects, err := dynamic.NewForConfig(config)
	return &Client{Dynamic: objects, discovery: apis, mapper: restmapper.NewDeferredDiscoveryRESTMapper(memory.NewMemCacheClient(apis))}, err
}

// In gives the client with another namespace.
func (c *Client) In(namespace string) *Client {
	other := *c
	other.namespace = namespace
	return &other
}

// Apply applies YAML manifests, server-side and in order.
func (c *Client) Apply(ctx context.Context, manifests string) error {
	objects, err := Parse(manifests)
	if err != nil {
		return err
	}
	for _, object := range objects {
		kind := object.GroupVersionKind()
		resource, err := c.resource(kind.GroupVersion().WithResource(strings.ToLower(kind.Kind)), object.GetNamespace())
		if err == nil {
			_, err = resource.Apply(ctx, object.GetName(), object.Unstructured, metav1.ApplyOptions{FieldManager: "kubectl", Force: true})
		}
		if err != nil {
			return fmt.Errorf("apply %s/%s: %w", object.GetKind(), object.GetName(), err)
		}
	}
	return nil
}

// Get reads one object.
func (c *Client) Get(ctx context.Context, ref string) (Object, error) {
	resource, name, err := c.resolve(ref)
	if err != nil {
		return Object{}, err
	}
	object, err := resource.Get(ctx, name, metav1.GetOptions{})
	return Object{object}, err
}

// List reads the objects of a kind that match a label selector, which may be empty.
func (c *Client) List(ctx context.Context, kind, selector string) ([]Object, error) {
	resource, _, err := c.resolve(kind)
	if err != nil {
		return nil, err
	}
	list, err := resource.List(ctx, metav1.ListOptions{LabelSelector: selector})
	if err != nil {
		return nil, err
	}
	objects := make([]Object, len(list.Items))
	for i := range objects {
		objects[i] = Object{&list.Items[i]}
	}
	return objects, nil
}

// Patch takes YAML: a list is a JSON patch, and a map is a merge patch.
func (c *Client) Patch(ctx context.Context, ref, patch string, subresource ...string) error {
	resource, name, err := c.resolve(ref)
	if err != nil {
		return err
	}
	document, err := yaml.YAMLToJSON([]byte(patch))
	if err != nil {
		return fmt.Errorf("parse the patch for %s: %w", ref, err)
	}
	flavour := types.MergePatchType
	if document[0] == '[' {
		flavour = types.JSONPatchType
	}
	_, err = resource.Patch(ctx, name, flavour, document,
		metav1.PatchOptions{FieldManager: "kubectl-edit", FieldValidation: metav1.FieldValidationStrict}, subresource...)
	return err
}

// Delete asks for an object to go, and does not wait.
func (c *Client) Delete(ctx context.Context, ref string) error {
	resource, name, err := c.resolve(ref)
	if err != nil {
		return err
	}
	return resource.Delete(ctx, name, metav1.DeleteOptions{})
}

// Logs gives what a pod's container has printed, in its present run or the one before.
func (c *Client) Logs(ctx context.Context, pod, container string, previous bool) ([]byte, error) {
	return c.discovery.RESTClient().Get().AbsPath("/api/v1/namespaces", c.namespace, "pods", pod, "log").
		Param("container", container).Param("previous", strconv.FormatBool(previous)).DoRaw(ctx)
}

// Follow hands over, in the background, every object of a kind and then every new version, until ctx ends.
func (c *Client) Follow(ctx context.Context, kind string, handle func(Object)) error {
	resource, _, err := c.resolve(kind)
	if err == nil {
		go follow(ctx, resource, 0, handle)
	}
	return err
}

func follow(ctx context.Context, resource dynamic.ResourceInterface, resync time.Duration, handle func(Object)) {
	added := func(object any) {
		if u, ok := object.(*unstructured.Unstructured); ok {
			handle(Object{u})
		}
	}
	_, informer := cache.NewInformerWithOptions(cache.InformerOptions{
		ListerWatcher: &cache.ListWatch{
			ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
				return resource.List(ctx, options)
			},
			WatchFuncWithContext: resource.Watch,
		},
		ObjectType:   &unstructured.Unstructured{},
		ResyncPeriod: resync,
		Handler:      cache.ResourceEventHandlerFuncs{AddFunc: added, UpdateFunc: func(_, object any) { added(object) }},
	})
	informer.RunWithContext(ctx)
}

func (c *Client) resolve(ref string) (resource dynamic.ResourceInterface, name string, err error) {
	kind, name, _ := strings.Cut(ref, "/")
	namespace, rest, qualified := strings.Cut(name, "/")
	if qualified {
		name = rest
	} else {
		namespace = ""
	}
	resource, err = c.resource(schema.ParseGroupResource(kind).WithVersion(""), namespace)
	return resource, name, err
}

func (c *Client) resource(partial schema.GroupVersionResource, namespace string) (dynamic.ResourceInterface, error) {
	kind, err := c.mapper.KindFor(partial)
	if meta.IsNoMatchError(err) { // its CRD may be newer than the last discovery
		c.mapper.Reset()
		kind, err = c.mapper.KindFor(partial)
	}
	if err != nil {
		return nil, err
	}
	mapping, err := c.mapper.RESTMapping(kind.GroupKind(), kind.Version)
	if err != nil {
		return nil, err
	}
	if mapping.Scope.Name() == meta.RESTScopeNameRoot {
		return c.Dynamic.Resource(mapping.Resource), nil
	}
	return c.Dynamic.Resource(mapping.Resource).Namespace(cmp.Or(namespace, c.namespace)), nil
}
