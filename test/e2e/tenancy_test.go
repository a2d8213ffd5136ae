package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/harness"
)

const controllerBinding = "rolebinding/argocd-argocd-application-controller"

func expectManaged(h *harness.Test, namespaces ...string) {
	h.Eventually(func() error {
		if got, want := h.SecretValue("argocd-default-cluster-config", "namespaces"), strings.Join(namespaces, ","); got != want {
			return fmt.Errorf("the cluster Secret lists %s, want %s", got, want)
		}
		return nil
	})
}

func TestRightsAreRevokedAfterDowntime(t *testing.T) {
	h := harness.New(t)
	kept, lost := h.In(h.AddNamespace("kept")), h.In(h.AddNamespace("lost"))
	h.Run()
	h.Install("")
	for _, app := range []*harness.Test{kept, lost} {
		app.ManageFrom(h.Namespace)
		app.Expect(controllerBinding, "{.subjects[*].namespace}", h.Namespace)
	}
	expectManaged(h, h.Namespace, kept.Namespace, lost.Namespace)

	h.Operator.Kill()
	lost.ManageFrom("")
	h.Start()
	lost.ExpectObjects(nil)
	expectManaged(h, h.Namespace, kept.Namespace)
	kept.Get(controllerBinding)

	// An instance that goes without its finalizer is swept up after.
	h.Operator.Kill()
	h.Patch(harness.Instance, "metadata: {finalizers: null}")
	h.Delete(harness.Instance)
	h.Start()
	kept.ExpectObjects(nil)
}

func TestTenantCannotReachBeyondItsNamespace(t *testing.T) {
	h := harness.New(t)
	other := h.In(h.AddNamespace("other"))
	h.Run()
	h.Spec("{sourceNamespaces: [" + other.Namespace + "], aggregatedClusterRoles: true}")
	h.ExpectPart(harness.Instance, "{.status.conditions[*].message}", "sourceNamespaces")
	h.Ready()
	for _, request := range cluster.Writes(h.Requests()) {
		if request.Namespace != h.Namespace {
			t.Errorf("it made %v", request)
		}
	}
}

func TestWatchNamespaceLeavesOthersAlone(t *testing.T) {
	h := harness.New(t)
	outside := h.Sibling()
	outside.Spec("")
	outside.ManageFrom(h.Namespace)
	h.Run()
	h.Install("")
	h.Converged()
	outside.Expect(harness.Instance, "{.status}{.metadata.finalizers}", "")
	outside.ExpectObjects(nil)
}

func TestNamespacedNeedsOnlyARole(t *testing.T) {
	h := harness.New(t)
	user, err := h.Cluster.User(h.Namespace + "-operator")
	h.Must(err)
	h.Apply(fmt.Sprintf(`
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: operator}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin}
subjects: [{kind: User, name: %s}]`, user.Name))
	h.Operator.User, h.Settings = user, []string{"--namespaced"}
	h.Run()
	h.Install("applicationSet: {}")
	h.Get("deployment/argocd-applicationset-controller")
	for _, request := range h.Requests() {
		if request.Code == http.StatusForbidden && request.Resource != "customresourcedefinitions" { // an optional check
			t.Errorf("it tried %v", request)
		}
	}
}
