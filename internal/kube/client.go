// Package kube is one client for every kind in the table: protobuf for built-in
// kinds, and unstructured JSON for the others, so that no field is lost.
//
// It caches nothing, and its errors are the API server's own.
package kube

import (
	"context"
	"errors"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/store/record"
)

// Client talks to one API server. It is safe for concurrent use.
type Client struct {
	host         string
	scheme       *runtime.Scheme
	typed, other *rest.RESTClient
	metadata     metadata.Interface
	contact      contact
}

// New makes a client without contacting the server.
func New(config *rest.Config) (*Client, error) {
	c := &Client{host: config.Host, scheme: runtime.NewScheme()}
	groups := runtime.NewSchemeBuilder(corev1.AddToScheme, appsv1.AddToScheme, authenticationv1.AddToScheme, autoscalingv1.AddToScheme,
		batchv1.AddToScheme, networkingv1.AddToScheme, policyv1.AddToScheme, rbacv1.AddToScheme)
	config = rest.CopyConfig(config)
	config.Wrap(c.contact.wrap)
	transport, err := rest.HTTPClientFor(config)
	if err = errors.Join(err, groups.AddToScheme(c.scheme)); err != nil {
		return nil, fmt.Errorf("set up the client: %w", err)
	}
	typed := rest.CopyConfig(config)
	typed.ContentType, typed.NegotiatedSerializer = runtime.ContentTypeProtobuf, serializer.NewCodecFactory(c.scheme).WithoutConversion()
	var errs [3]error
	c.typed, errs[0] = rest.UnversionedRESTClientForConfigAndClient(typed, transport)
	c.other, errs[1] = rest.UnversionedRESTClientForConfigAndClient(dynamic.ConfigFor(config), transport)
	c.metadata, errs[2] = metadata.NewForConfigAndClient(config, transport)
	if err := errors.Join(errs[:]...); err != nil {
		return nil, fmt.Errorf("set up the client: %w", err)
	}
	return c, nil
}

// RefOf names an object.
func RefOf(k *kinds.Kind, obj metav1.Object) record.Ref {
	return record.Ref{Kind: k.Name, Namespace: obj.GetNamespace(), Name: obj.GetName()}
}

func groupPath(group schema.GroupVersion) string {
	if group.Group == "" {
		return "/api/" + group.Version
	}
	return "/apis/" + group.String()
}

func at(request *rest.Request, resource schema.GroupVersionResource, namespace string) *rest.Request {
	return request.AbsPath(groupPath(resource.GroupVersion())).NamespaceIfScoped(namespace, namespace != "").Resource(resource.Resource)
}

func (c *Client) request(verb string, k *kinds.Kind, namespace string) *rest.Request {
	client := c.other
	if k.Typed() {
		client = c.typed
	}
	return at(client.Verb(verb), k.GVR(), namespace)
}

func (c *Client) write(verb string, k *kinds.Kind, namespace string, dryRun bool) *rest.Request {
	request := c.request(verb, k, namespace).Param("fieldManager", kinds.FieldManager)
	if dryRun {
		request.Param("dryRun", metav1.DryRunAll)
	}
	return request
}

func answer(ctx context.Context, k *kinds.Kind, request *rest.Request) (kinds.Object, error) {
	obj := k.New()
	if err := request.Do(ctx).Into(obj); err != nil {
		return nil, err
	}
	return obj, nil
}

// Get reads an object, consistently.
func (c *Client) Get(ctx context.Context, ref record.Ref) (kinds.Object, error) {
	k := kinds.Get(ref.Kind)
	return answer(ctx, k, c.request("GET", k, ref.Namespace).Name(ref.Name))
}

// Create gives the object as the server made it.
func (c *Client) Create(ctx context.Context, k *kinds.Kind, obj kinds.Object, dryRun bool) (kinds.Object, error) {
	return answer(ctx, k, c.write("POST", k, obj.GetNamespace(), dryRun).Body(obj))
}

// Update replaces an object if its resourceVersion still holds.
func (c *Client) Update(ctx context.Context, k *kinds.Kind, obj kinds.Object, dryRun bool) (kinds.Object, error) {
	return answer(ctx, k, c.write("PUT", k, obj.GetNamespace(), dryRun).Name(obj.GetName()).Body(obj))
}

// Patch sends a JSON merge patch to an object or its subresource.
func (c *Client) Patch(ctx context.Context, ref record.Ref, patch []byte, dryRun bool, subresource ...string) (kinds.Object, error) {
	k := kinds.Get(ref.Kind)
	request := c.write("PATCH", k, ref.Namespace, dryRun).Name(ref.Name).SubResource(subresource...)
	return answer(ctx, k, request.SetHeader("Content-Type", string(types.MergePatchType)).Body(patch))
}

// Delete removes an object if its UID and resourceVersion still hold.
func (c *Client) Delete(ctx context.Context, k *kinds.Kind, obj metav1.Object, policy metav1.DeletionPropagation) error {
	options := quickjson.Marshal(metav1.DeleteOptions{
		Preconditions:     &metav1.Preconditions{UID: new(obj.GetUID()), ResourceVersion: new(obj.GetResourceVersion())},
		PropagationPolicy: &policy,
	})
	request := c.request("DELETE", k, obj.GetNamespace()).Name(obj.GetName())
	return request.SetHeader("Content-Type", runtime.ContentTypeJSON).Body(options).Do(ctx).Error()
}

// Token requests a token of a ServiceAccount.
func (c *Client) Token(ctx context.Context, namespace, account string, seconds int64) (authenticationv1.TokenRequestStatus, error) {
	token := &authenticationv1.TokenRequest{Spec: authenticationv1.TokenRequestSpec{ExpirationSeconds: &seconds}}
	err := c.request("POST", kinds.Get(kinds.ServiceAccount), namespace).Name(account).SubResource("token").Body(token).Do(ctx).Into(token)
	return token.Status, err
}
