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
	"io"
	"io/fs"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/deploy"
	"github.com/argolog/argolog/internal/cli/manifest"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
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

// Full holds Argo CD's own definitions, by name.
type Full map[string]*unstructured.Unstructured

// ReadFull finds Argo CD's definitions in files, in folders and, for the path "-", in stdin. It skips all other objects.
func ReadFull(paths []string, stdin io.Reader) (Full, error) {
	names := []string{
		"applications.argoproj.io", "applicationsets.argoproj.io", "appprojects.argoproj.io", "imageupdaters.argocd-image-updater.argoproj.io",
	}
	full := Full{}
	for _, path := range paths {
		objects, err := manifest.NewReader().ReadDefinitions(path, stdin)
		if err != nil {
			return nil, err
		}
		before := len(full)
		for _, object := range objects {
			found := unstructured.Unstructured{Object: quickjson.Read[map[string]any](object.JSON)}
			if name := found.GetName(); slices.Contains(names, name) && found.Object["spec"] != nil {
				// The output of kubectl get has more, which means nothing in another cluster.
				full[name] = &unstructured.Unstructured{Object: map[string]any{"spec": found.Object["spec"]}}
				full[name].SetGroupVersionKind(found.GroupVersionKind())
				full[name].SetName(name)
				full[name].SetLabels(found.GetLabels())
			}
		}
		if len(full) == before {
			return nil, fmt.Errorf("%s adds no definition of Application, ApplicationSet, AppProject or ImageUpdater", path)
		}
	}
	return full, nil
}

// Install writes each definition, reports it, and returns once all are served. Those in full take the place of their stand-ins.
func Install(ctx context.Context, config *rest.Config, full Full, report func(name string, effect Effect)) error {
	api, err := definitionsIn(config)
	if err != nil {
		return err
	}
	definitions, err := embedded(full)
	if err != nil {
		return err
	}
	lostRace := func(err error) bool { return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) }
	for _, d := range definitions {
		err := retry.OnError(retry.DefaultBackoff, lostRace, func() error {
			effect, err := write(ctx, api, d)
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
		if err := await(ctx, api, d.GetName()); err != nil {
			return fmt.Errorf("wait for %s: %w", d.GetName(), err)
		}
	}
	return nil
}

func definitionsIn(config *rest.Config) (dynamic.ResourceInterface, error) {
	client, err := dynamic.NewForConfig(config)
	if err != nil {
		return nil, fmt.Errorf("connect to the cluster: %w", err)
	}
	group := schema.GroupVersion{Group: "apiextensions.k8s.io", Version: "v1"}
	return client.Resource(group.WithResource("customresourcedefinitions")), nil
}

type definition struct {
	*unstructured.Unstructured
	standIn bool
}

func embedded(full Full) ([]definition, error) {
	var all []definition
	for _, folder := range []fs.FS{deploy.CRDs, deploy.ArgoCDCRDs} {
		paths, _ := fs.Glob(folder, "*/*.yaml") //nolint:errcheck // fails only for a bad pattern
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

func write(ctx context.Context, api dynamic.ResourceInterface, d definition) (Effect, error) {
	live, err := api.Get(ctx, d.GetName(), metav1.GetOptions{})
	switch {
	case apierrors.IsNotFound(err):
		_, err := api.Create(ctx, d.Unstructured, metav1.CreateOptions{FieldManager: kinds.FieldManager})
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
	written, err := api.Update(ctx, live, metav1.UpdateOptions{FieldManager: kinds.FieldManager})
	if err != nil {
		return "", err
	}
	return effectOf(live, written), nil
}

func effectOf(before, after *unstructured.Unstructured) Effect {
	if after.GetGeneration() == before.GetGeneration() {
		return Unchanged
	}
	return Updated
}

// isStandIn tells a stand-in, of any version of argolog, by its keeping unknown fields at the top. Argo CD's own never do.
func isStandIn(live *unstructured.Unstructured) bool {
	type version struct {
		Schema map[string]map[string]any `json:"schema"`
	}
	versions := quickjson.As[struct {
		Versions []version `json:"versions"`
	}](live.Object["spec"]).Versions
	return len(versions) == 1 && versions[0].Schema["openAPIV3Schema"][keepUnknown] == true
}

func await(ctx context.Context, api dynamic.ResourceInterface, name string) error {
	// The ArgoCD CRD is so large that asking for it more often would delay the API server.
	return wait.PollUntilContextCancel(ctx, 500*time.Millisecond, true, func(ctx context.Context) (bool, error) {
		live, err := api.Get(ctx, name, metav1.GetOptions{})
		if err != nil {
			return false, err
		}
		status := quickjson.As[struct {
			Conditions []metav1.Condition `json:"conditions"`
		}](live.Object["status"])
		if meta.IsStatusConditionTrue(status.Conditions, "Established") {
			return true, nil
		}
		if c := meta.FindStatusCondition(status.Conditions, "NamesAccepted"); c != nil && c.Status == metav1.ConditionFalse {
			return false, errors.New(c.Message)
		}
		return false, nil
	})
}
