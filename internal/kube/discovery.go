package kube

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/argolog/argolog/internal/object/kinds"
)

const (
	discoveryTimeout = 10 * time.Second
	// checkPatience rides out a hiccup, and keeps a wrong address from hanging the start.
	checkPatience = 2 * time.Second
	// crdPatience is how long a server may take to serve a CRD that it has accepted.
	crdPatience = time.Minute

	crdPath = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/argocds.argoproj.io"
)

func (c *Client) getJSON(ctx context.Context, path string, into any) error {
	ctx, cancel := context.WithTimeout(ctx, discoveryTimeout)
	defer cancel()
	result := c.other.Get().AbsPath(path).Do(ctx)
	if err := result.Error(); err != nil {
		return err
	}
	document, _ := result.Raw()
	return json.Unmarshal(document, into)
}

// Resources names what the server serves in a kind's group and version.
func (c *Client) Resources(ctx context.Context, k *kinds.Kind) (names []string, err error) {
	var list metav1.APIResourceList
	if err := c.getJSON(ctx, groupPath(k), &list); err != nil && !apierrors.IsNotFound(err) {
		return nil, err
	}
	for _, resource := range list.APIResources {
		names = append(names, resource.Name)
	}
	return names, nil
}

// Check says in one message why there are no ArgoCD resources to be had from this server, if so.
func (c *Client) Check(ctx context.Context) error {
	argocd := kinds.Get(kinds.ArgoCD)
	var resources []string
	var err error
	start := time.Now()
	_ = wait.PollUntilContextTimeout(ctx, 250*time.Millisecond, crdPatience, true, func(context.Context) (bool, error) {
		if resources, err = c.Resources(ctx, argocd); slices.Contains(resources, argocd.Resource) {
			return true, nil
		}
		return time.Since(start) > checkPatience && (err != nil || c.getJSON(ctx, crdPath, &struct{}{}) != nil), nil
	})
	switch {
	case apierrors.IsUnauthorized(err) || apierrors.IsForbidden(err):
		return fmt.Errorf("the API server at %s refuses these credentials: %w", c.host, err)
	case err != nil:
		return fmt.Errorf("cannot reach the API server at %s: %w", c.host, err)
	case !slices.Contains(resources, argocd.Resource):
		return errors.New("the ArgoCD CRD is not installed: run `argolog crds install`")
	}
	return nil
}

// CheckSchema fails if the installed CRD would drop what argolog keeps in the
// status. A CRD that cannot be read passes, since reading it is an optional right.
func (c *Client) CheckSchema(ctx context.Context) error {
	type version struct {
		Storage bool
		Schema  struct {
			OpenAPIV3Schema struct {
				Properties struct {
					Status *struct{ Properties struct{ Revision *struct{} } }
				}
			}
		}
	}
	var crd struct{ Spec struct{ Versions []version } }
	_ = c.getJSON(ctx, crdPath, &crd)
	for _, v := range crd.Spec.Versions {
		if status := v.Schema.OpenAPIV3Schema.Properties.Status; v.Storage && status != nil && status.Properties.Revision == nil {
			return errors.New("the ArgoCD CRD is not argolog's: run `argolog crds install`")
		}
	}
	return nil
}
