package backup

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/util/retry"

	"github.com/argolog/argolog/internal/object/kinds"
)

// write creates one object of an archive, or merges it into the one that exists.
func (r *Restore) write(ctx context.Context, manifest []byte, dryRun bool) error {
	saved := &unstructured.Unstructured{}
	if err := saved.UnmarshalJSON(manifest); err != nil {
		return err
	}
	// The server's certificate is for the old instance's host names.
	if isArgoSecret(saved) {
		unstructured.RemoveNestedField(saved.Object, "data", corev1.TLSCertKey)
		unstructured.RemoveNestedField(saved.Object, "data", corev1.TLSPrivateKeyKey)
	}
	var dryRunOption []string
	if dryRun {
		dryRunOption = []string{metav1.DryRunAll}
	}
	api := r.resource(saved.GetKind(), saved.GetNamespace())
	// Argo CD and the operator are running, and write to the same objects.
	lostRace := func(err error) bool { return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) }
	err := retry.OnError(retry.DefaultBackoff, lostRace, func() error {
		live, err := api.Get(ctx, saved.GetName(), metav1.GetOptions{})
		if apierrors.IsNotFound(err) {
			_, err = api.Create(ctx, saved, metav1.CreateOptions{FieldManager: fieldManager, DryRun: dryRunOption})
			return err
		}
		if err != nil {
			return err
		}
		merged := merge(live.DeepCopy(), saved)
		if !reflect.DeepEqual(merged, live) {
			_, err = api.Update(ctx, merged, metav1.UpdateOptions{FieldManager: fieldManager, DryRun: dryRunOption})
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("%s %s/%s: %w", saved.GetKind(), saved.GetNamespace(), saved.GetName(), err)
	}
	return nil
}

// merge gives live the saved spec, or the saved keys. Keys that only live has stay.
func merge(live, saved *unstructured.Unstructured) *unstructured.Unstructured {
	if !madeByOperator(live) { // whose labels and annotations describe the new instance
		live.SetLabels(overlay(live.GetLabels(), saved.GetLabels()))
		live.SetAnnotations(overlay(live.GetAnnotations(), saved.GetAnnotations()))
	}
	if isArgoSecret(live) {
		// Without its record of the password, the operator keeps the restored hash, which may be of one that was set in the UI.
		unstructured.RemoveNestedField(live.Object, "metadata", "annotations", kinds.PasswordAnnotation)
	}
	for _, finalizer := range saved.GetFinalizers() {
		if !slices.Contains(live.GetFinalizers(), finalizer) {
			live.SetFinalizers(append(live.GetFinalizers(), finalizer))
		}
	}
	if spec, ok := saved.Object["spec"]; ok {
		live.Object["spec"] = spec
	}
	for _, field := range []string{"data", "binaryData"} {
		liveData, _, _ := unstructured.NestedStringMap(live.Object, field)
		savedData, _, _ := unstructured.NestedStringMap(saved.Object, field)
		if field == "data" && saved.GetKind() == kinds.ConfigMap && saved.GetName() == knownHosts {
			for key, hosts := range savedData {
				savedData[key] = withLines(hosts, liveData[key])
			}
		}
		if len(savedData) > 0 {
			_ = unstructured.SetNestedStringMap(live.Object, overlay(liveData, savedData), field) // a top-level field can always be set
		}
	}
	return live
}

func overlay(live, saved map[string]string) map[string]string {
	if live == nil {
		return saved
	}
	maps.Copy(live, saved)
	return live
}

// withLines adds to text the lines of more that it lacks.
func withLines(text, more string) string {
	has := map[string]bool{"": true}
	for line := range strings.Lines(text) {
		has[strings.TrimSpace(line)] = true
	}
	var added strings.Builder
	for line := range strings.Lines(more) {
		line = strings.TrimSpace(line)
		if !has[line] {
			added.WriteString(line + "\n")
		}
	}
	if added.Len() > 0 && text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return text + added.String()
}
