package kube

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/kube/jsonapi"
	"github.com/argolog/argolog/internal/object/kinds"
)

const (
	discoveryTimeout = 10 * time.Second
	// checkPatience rides out a hiccup, and keeps a wrong address from hanging the start.
	checkPatience = 2 * time.Second
	// crdPatience is how long a server may take to serve a CRD that it has accepted.
	crdPatience = time.Minute

	ownCRD   = "argocds.argoproj.io"
	crdsPath = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/"
)

func discover[T any](ctx context.Context, c *Client, path string) (*T, error) {
	ctx, cancel := context.WithTimeout(ctx, discoveryTimeout)
	defer cancel()
	return jsonapi.Read[T](ctx, c.other.Get().AbsPath(path))
}

// Resources names what the server serves in a kind's group and version.
func (c *Client) Resources(ctx context.Context, k *kinds.Kind) (names []string, err error) {
	list, err := discover[metav1.APIResourceList](ctx, c, groupPath(k.GVK.GroupVersion()))
	if apierrors.IsNotFound(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	for _, resource := range list.APIResources {
		names = append(names, resource.Name)
	}
	return names, nil
}

// Check says in one message why there are no ArgoCD resources to be had from this server, if so.
func (c *Client) Check(ctx context.Context) error {
	own := kinds.Get(kinds.ArgoCD)
	start := time.Now()
	resources, err := c.Resources(ctx, own)
	for !slices.Contains(resources, own.Resource) && ctx.Err() == nil && time.Since(start) < crdPatience {
		if time.Since(start) > checkPatience && (err != nil || !c.hasCRD(ctx)) {
			break
		}
		time.Sleep(250 * time.Millisecond)
		resources, err = c.Resources(ctx, own)
	}
	switch {
	case apierrors.IsUnauthorized(err) || apierrors.IsForbidden(err):
		return fmt.Errorf("the API server at %s refuses these credentials: %w", c.host, err)
	case err != nil:
		return fmt.Errorf("cannot reach the API server at %s: %w", c.host, err)
	case !slices.Contains(resources, own.Resource):
		return errors.New("the ArgoCD CRD is not installed: run `argolog crds install`")
	}
	return nil
}

func (c *Client) hasCRD(ctx context.Context) bool {
	_, err := discover[struct{}](ctx, c, crdsPath+ownCRD)
	return err == nil
}

// CheckSchema fails if the installed CRD would drop what argolog keeps in the
// status. A CRD that cannot be read passes, since reading it is an optional right.
func (c *Client) CheckSchema(ctx context.Context) error {
	if schema, err := c.statusSchema(ctx, ownCRD); err == nil && schema.Properties["status"] != nil && !schema.Keeps("status.rollout") {
		return errors.New("the ArgoCD CRD is not this argolog's: run `argolog crds install`")
	}
	return nil
}

// DroppedFields names those of argocd.WrittenFields that the installed CRDs would drop.
// A CRD that is not there, or that the operator may not read, drops none.
func (c *Client) DroppedFields(ctx context.Context) (ids []string, err error) {
	for _, crd := range argocd.StatusCRDs() {
		schema, err := c.statusSchema(ctx, crd)
		if apierrors.IsNotFound(err) || apierrors.IsForbidden(err) {
			continue
		} else if err != nil {
			return nil, err
		}
		for _, field := range argocd.WrittenFields() {
			if field.CRD == crd && !schema.Keeps(field.Path) {
				ids = append(ids, field.ID())
			}
		}
	}
	return ids, nil
}

// statusSchema gives the schema of a CRD's stored version with the status alone, as the rest is large.
func (c *Client) statusSchema(ctx context.Context, name string) (schema argocd.Schema, err error) {
	type root struct {
		KeepUnknown bool `json:"x-kubernetes-preserve-unknown-fields"`
		Properties  struct {
			Status *argocd.Schema `json:"status"`
		} `json:"properties"`
	}
	crd, err := discover[struct {
		Spec struct {
			Versions []struct {
				Storage bool            `json:"storage"`
				Schema  map[string]root `json:"schema"`
			} `json:"versions"`
		} `json:"spec"`
	}](ctx, c, crdsPath+name)
	if err != nil {
		return schema, err
	}
	for _, version := range crd.Spec.Versions {
		if root := version.Schema["openAPIV3Schema"]; version.Storage {
			schema = argocd.Schema{KeepUnknown: root.KeepUnknown, Properties: map[string]*argocd.Schema{"status": root.Properties.Status}}
		}
	}
	return schema, nil
}
