// Package crds installs the CustomResourceDefinitions that the binary carries.
//
// argolog's own are created or brought up to date, whoever installed them.
// For Argo CD's it carries stand-ins, which never replace a full definition.
// Installing twice changes nothing, and nothing is ever deleted.
package crds

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/deploy"
	"github.com/argolog/argolog/internal/object/kinds"
)

// Effect is what installing did to one definition.
type Effect string

// The effects. Kept is for a full definition of Argo CD's that was already there.
const (
	Created   Effect = "created"
	Updated   Effect = "updated"
	Unchanged Effect = "unchanged"
	Kept      Effect = "kept"
)

// Install writes each definition, reports it, and returns once all are served. Those in full take the place of their stand-ins.
func Install(ctx context.Context, config *rest.Config, full Full, report func(name string, effect Effect)) error {
	client, err := dynamic.NewForConfig(config)
	if err != nil {
		return fmt.Errorf("connect to the cluster: %w", err)
	}
	definitions, err := embedded(full)
	if err != nil {
		return err
	}
	in := installer{client.Resource(schema.GroupVersionResource{Group: "apiextensions.k8s.io", Version: "v1", Resource: "customresourcedefinitions"})}
	lostRace := func(err error) bool { return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) }
	for _, d := range definitions {
		err := retry.OnError(retry.DefaultBackoff, lostRace, func() error {
			effect, err := in.write(ctx, d)
			if err == nil {
				report(d.GetName(), effect)
			}
			return err
		})
		if err != nil {
			return fmt.Errorf("install %s: %w", d.GetName(), err)
		}
	}
	for _, d := range definitions {
		if err := in.await(ctx, d.GetName()); err != nil {
			return fmt.Errorf("wait for %s: %w", d.GetName(), err)
		}
	}
	return nil
}

type definition struct {
	*unstructured.Unstructured
	standIn bool
}

func embedded(full Full) ([]definition, error) {
	var all []definition
	for _, folder := range []fs.FS{deploy.CRDs, deploy.ArgoCDCRDs} {
		paths, _ := fs.Glob(folder, "*/*.yaml") // fails only for a bad pattern
		for _, path := range paths {
			d := definition{&unstructured.Unstructured{}, folder == deploy.ArgoCDCRDs}
			text, err := fs.ReadFile(folder, path)
			if err = errors.Join(err, yaml.Unmarshal(text, d.Unstructured)); err != nil {
				return nil, fmt.Errorf("read %s: %w", path, err)
			}
			if given := full[d.GetName()]; given != nil {
				d = definition{given, false}
			}
			all = append(all, d)
		}
	}
	return all, nil
}

type installer struct{ api dynamic.ResourceInterface }

func (in installer) write(ctx context.Context, d definition) (Effect, error) {
	live, err := in.api.Get(ctx, d.GetName(), metav1.GetOptions{})
	switch {
	case apierrors.IsNotFound(err):
		_, err := in.api.Create(ctx, d.Unstructured, metav1.CreateOptions{FieldManager: kinds.FieldManager})
		return Created, err
	case err != nil:
		return "", err
	case live.GetDeletionTimestamp() != nil:
		return "", errors.New("it is being deleted; try again once it is gone")
	case d.standIn && !isStandIn(live):
		return Kept, nil
	}
	// Replace the whole spec, because a merge would keep argocd-operator's conversion webhook.
	// Also remove the annotations that inject that webhook's CA, which would now fail for ever.
	live.Object["spec"] = d.Object["spec"]
	for _, injector := range []string{"cert-manager.io/inject-ca-from", "service.beta.openshift.io/inject-cabundle"} {
		unstructured.RemoveNestedField(live.Object, "metadata", "annotations", injector)
	}
	written, err := in.api.Update(ctx, live, metav1.UpdateOptions{FieldManager: kinds.FieldManager})
	if err == nil && written.GetGeneration() == live.GetGeneration() {
		return Unchanged, nil
	}
	return Updated, err
}

// isStandIn tells a stand-in, of any version of argolog, by its keeping unknown fields at the top. Argo CD's own never do.
func isStandIn(live *unstructured.Unstructured) bool {
	versions, _, _ := unstructured.NestedSlice(live.Object, "spec", "versions")
	if len(versions) != 1 {
		return false
	}
	version, _ := versions[0].(map[string]any)
	keeps, _, _ := unstructured.NestedBool(version, "schema", "openAPIV3Schema", "x-kubernetes-preserve-unknown-fields")
	return keeps
}

func (in installer) await(ctx context.Context, name string) error {
	// The ArgoCD CRD is so large that asking for it more often would delay the API server.
	return wait.PollUntilContextCancel(ctx, 500*time.Millisecond, true, func(ctx context.Context) (bool, error) {
		live, err := in.api.Get(ctx, name, metav1.GetOptions{})
		if err != nil {
			return false, err
		}
		var crd struct {
			Status struct {
				Conditions []metav1.Condition `json:"conditions"`
			} `json:"status"`
		}
		if err := runtime.DefaultUnstructuredConverter.FromUnstructured(live.Object, &crd); err != nil {
			return false, err
		}
		if meta.IsStatusConditionTrue(crd.Status.Conditions, "Established") {
			return true, nil
		}
		if c := meta.FindStatusCondition(crd.Status.Conditions, "NamesAccepted"); c != nil && c.Status == metav1.ConditionFalse {
			return false, errors.New(c.Message)
		}
		return false, nil
	})
}
