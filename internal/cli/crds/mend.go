package crds

import (
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/retry"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/internal/object/kinds"
)

// Mend has Argo CD's installed definitions keep whatever any version writes in a status. What they check stays as it is.
func Mend(ctx context.Context, config *rest.Config, report func(name string, effect Effect)) error {
	api, err := definitionsIn(config)
	if err != nil {
		return err
	}
	for _, name := range argocd.StatusCRDs() {
		err := retry.RetryOnConflict(retry.DefaultBackoff, func() error {
			live, err := api.Get(ctx, name, metav1.GetOptions{})
			if err != nil {
				return err
			}
			versions, _ := fields.MapAt(live.Object, "spec")["versions"].([]any)
			for _, version := range versions {
				version, _ := version.(map[string]any)
				openStatus(fields.MapAt(version, "schema", "openAPIV3Schema"))
			}
			written, err := api.Update(ctx, live, metav1.UpdateOptions{FieldManager: kinds.FieldManager})
			if err == nil {
				report(name, effectOf(live, written))
			}
			return err
		})
		if err != nil && !apierrors.IsNotFound(err) {
			return fmt.Errorf("mend %s: %w", name, err)
		}
	}
	return nil
}

const keepUnknown = "x-kubernetes-preserve-unknown-fields"

func openStatus(root map[string]any) {
	properties := fields.MapAt(root, "properties")
	switch {
	case properties["status"] != nil:
		open(fields.MapAt(properties, "status"))
	case root == nil || root[keepUnknown] == true:
	case properties == nil:
		root["properties"] = map[string]any{}
		openStatus(root)
	default:
		properties["status"] = map[string]any{"type": "object", keepUnknown: true}
	}
}

// open goes to every level, because a field that a schema names is pruned by its own schema again.
func open(schema map[string]any) {
	if schema["type"] == "object" && schema["additionalProperties"] == nil {
		schema[keepUnknown] = true
	}
	if items := fields.MapAt(schema, "items"); items != nil {
		open(items)
	}
	for name := range fields.MapAt(schema, "properties") {
		open(fields.MapAt(schema, "properties", name))
	}
}
