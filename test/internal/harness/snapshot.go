package harness

import (
	"fmt"
	"maps"
	"strings"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/test/internal/cluster"
)

// Objects gives, by ref, the YAML of what the namespace holds beyond an empty
// one. It leaves out all that differs between two installs of one spec: the
// namespace's name, what the server allocates, generated values and restart stamps.
func (h *Test) Objects() map[string]string {
	h.t.Helper()
	home, _, _ := strings.Cut(h.Namespace, "-")
	objects := map[string]string{}
	for kind := range strings.FieldsSeq(`serviceaccount role rolebinding networkpolicy secret configmap service
		deployment statefulset horizontalpodautoscaler poddisruptionbudget ingress`) {
		for _, object := range h.List(kind) {
			ref := kind + "/" + object.GetName()
			if ref == "serviceaccount/default" || ref == "configmap/kube-root-ca.crt" {
				continue
			}
			text, err := yaml.Marshal(essence(object))
			h.Must(err)
			objects[ref] = strings.ReplaceAll(string(text), home, "HOME")
		}
	}
	return objects
}

// ExpectObjects waits until Objects gives want.
func (h *Test) ExpectObjects(want map[string]string) {
	h.t.Helper()
	h.Eventually(func() error { return Diff(want, h.Objects()) })
}

// Diff describes how two results of Objects differ, or gives nil.
func Diff(want, got map[string]string) error {
	if maps.Equal(want, got) {
		return nil
	}
	return fmt.Errorf("the objects differ (-want +got):\n%s", cmp.Diff(want, got))
}

func essence(object cluster.Object) map[string]any {
	for _, path := range [][]string{
		{"status"}, {"spec", "clusterIP"}, {"spec", "clusterIPs"},
		{"metadata", "annotations", "deployment.kubernetes.io/revision"}, {"metadata", "annotations", kinds.InputsAnnotation},
		{"metadata", "annotations", "argolog/hosts"}, {"metadata", "annotations", kinds.LoginAnnotation},
		{"metadata", "annotations", kinds.WrittenAnnotation}, {"metadata", "annotations", kinds.PasswordAnnotation},
		{"spec", "template", "metadata", "annotations", kinds.RestartAnnotation},
	} {
		unstructured.RemoveNestedField(object.Object, path...)
	}
	if annotations := []string{"spec", "template", "metadata", "annotations"}; object.Field("{."+strings.Join(annotations, ".")+"}") == "{}" {
		unstructured.RemoveNestedField(object.Object, annotations...)
	}
	data, _ := object.Object["data"].(map[string]any)
	for key := range data {
		if object.GetKind() == kinds.Secret || key == "tls.crt" {
			data[key] = "generated"
		}
	}
	object.Object["metadata"] = map[string]any{
		"labels": object.GetLabels(), "annotations": object.GetAnnotations(), "owners": object.Field("{.metadata.ownerReferences[*].name}"),
	}
	return object.Object
}
