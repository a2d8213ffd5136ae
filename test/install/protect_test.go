//go:build tools

package install

import (
	"errors"
	"fmt"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/harness"
)

func TestAProtectedInstanceAndItsNamespaceCannotBeDeleted(t *testing.T) {
	t.Parallel()
	h := harness.Alone(t, cluster.Options{})
	h.Apply(helm(t, h, "template", "--show-only=templates/protect.yaml"))
	plain, empty := h.In(h.AddNamespace("plain")), h.AddNamespace("empty")
	plain.Spec("")
	h.Spec("")
	h.Patch(harness.Instance, "metadata: {annotations: {argolog/protect: 'true'}}")

	// Policies take a moment to apply, so the first tries are dry runs.
	dryRun := metav1.DeleteOptions{DryRun: []string{metav1.DryRunAll}}
	instances := func(version string) schema.GroupVersionResource {
		return schema.GroupVersionResource{Group: "argoproj.io", Version: version, Resource: "argocds"}
	}
	refused := func(err error) error {
		if err == nil {
			return errors.New("the deletion is allowed")
		}
		return harness.Contains(err.Error(), "argolog/protect=true; remove that first")
	}
	namespaces := h.Cluster.Dynamic.Resource(schema.GroupVersionResource{Version: "v1", Resource: "namespaces"})
	h.Eventually(func() error { return refused(namespaces.Delete(t.Context(), h.Namespace, dryRun)) })
	for _, version := range []string{"v1beta1", "v1alpha1"} {
		resource := h.Cluster.Dynamic.Resource(instances(version)).Namespace(h.Namespace)
		h.Eventually(func() error { return refused(resource.Delete(t.Context(), "argocd", dryRun)) })
		h.Must(refused(resource.DeleteCollection(t.Context(), metav1.DeleteOptions{}, metav1.ListOptions{})))
	}
	h.Must(refused(h.Cluster.Delete(t.Context(), "namespace/"+h.Namespace)))

	definitions := h.Cluster.Dynamic.Resource(
		schema.GroupVersionResource{Group: "apiextensions.k8s.io", Version: "v1", Resource: "customresourcedefinitions"})
	h.Eventually(func() error {
		return harness.Contains(fmt.Sprint(definitions.Delete(t.Context(), "argocds.argoproj.io", dryRun)), "argolog/protect=false first")
	})
	h.Delete("namespace/" + empty)
	h.Delete("namespace/" + plain.Namespace)
	h.Patch(harness.Instance, "metadata: {annotations: {argolog/protect: null}}")
	h.Eventually(func() error { return namespaces.Delete(t.Context(), h.Namespace, dryRun) })
	h.Delete(harness.Instance)
}
