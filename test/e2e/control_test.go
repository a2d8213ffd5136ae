package e2e

import (
	"fmt"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/harness"
)

func TestPauseHoldsChangesButNotRevocation(t *testing.T) {
	h := harness.New(t)
	app := h.In(h.AddNamespace("app"))
	h.Run()
	app.ManageFrom(h.Namespace)
	h.Install("")
	app.Get("rolebinding/argocd-argocd-server")

	h.Patch(harness.Instance, "metadata: {annotations: {argolog/paused: 'true'}}")
	h.Spec("server: {replicas: 3}")
	h.Expect(harness.Instance, condition("Held"), "True Paused")
	h.Delete("service/argocd-repo-server")
	h.ExpectPart(harness.Instance, harness.Condition("Held", "message"), "create Service")
	app.ManageFrom("")
	app.ExpectObjects(nil)
	h.Expect(harness.Server, "{.spec.replicas}", "1")
	h.ExpectGone("service/argocd-repo-server")

	h.Patch(harness.Instance, "metadata: {annotations: {argolog/paused: null}}")
	h.Ready()
	h.Expect(harness.Server, "{.spec.replicas}", "3")
	h.Get("service/argocd-repo-server")
}

func TestPruneFalseKeepsWhatIsNoLongerWanted(t *testing.T) {
	h := harness.New(t)
	h.Run()
	h.Install("server: {ingress: {enabled: true}}")
	h.Patch(harness.Instance, "metadata: {annotations: {argolog/prune: 'false'}}")
	h.Install("server: {replicas: 2}")
	h.Expect(harness.Instance, condition("Held"), "True PruneDisabled")
	h.Expect(harness.Server, "{.spec.replicas}", "2")
	h.Get("ingress/argocd-server")

	h.Patch(harness.Instance, "metadata: {annotations: {argolog/prune: null}}")
	h.ExpectGone("ingress/argocd-server")
	h.Expect(harness.Instance, harness.Condition("Held", "status"), "")
}

func TestShadowPlansAndWritesNothing(t *testing.T) {
	h := harness.New(t)
	h.Spec("")
	h.Run("--shadow")
	h.Eventually(func() error { return harness.Contains(h.Argolog("", "log").Stdout, "argocd-repo-server") })
	h.Quiet(time.Second)
	if writes := cluster.Writes(h.Requests()); len(writes) > 0 {
		t.Errorf("it wrote: %v", writes)
	}
	h.ExpectObjects(nil)
	h.Must(h.Argolog("", "replay", "--verify").Err())

	h.Operator.Stop()
	h.Start()
	h.Ready()
}

// spent counts, by verb and resource, the requests from the start of act until the operator is at rest.
// Events and the status are left out, since their number depends on timing.
func spent(h *harness.Test, act func()) map[string]int {
	before := len(h.Requests())
	act()
	h.Ready()
	h.Converged()
	h.Quiet(time.Second)
	counts := map[string]int{}
	for _, request := range h.Requests()[before:] {
		if request.Resource != "events" && request.Resource != "argocds" && request.Resource != "argocds/status" {
			counts[request.Verb+" "+request.Resource]++
		}
	}
	return counts
}

func TestRequests(t *testing.T) {
	// Every operator watches the ClusterRoles of all instances, so those of another test would enter its log.
	h := harness.Serial(t)
	h.Run()
	install := spent(h, func() { h.Spec("") })

	t.Run("an install creates each object once", func(t *testing.T) {
		want := map[string]int{
			"create serviceaccounts": 4, "create roles": 4, "create rolebindings": 4, "create networkpolicies": 5, "create secrets": 6,
			"create configmaps": 7, "create services": 6, "create deployments": 3, "create statefulsets": 1,
		}
		if diff := cmp.Diff(want, install); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	})
	t.Run("at rest there are none, and the log does not grow, whatever strangers do", func(t *testing.T) {
		h := h.For(t)
		requests, log := len(h.Requests()), h.Argolog("", "log").Stdout
		for i := range 10 {
			h.Apply(secret("unrelated", fmt.Sprintf("revision: r%d", i)))
		}
		h.Quiet(2 * time.Second)
		if made := h.Requests()[requests:]; len(made) > 0 {
			t.Errorf("it made %v", made)
		}
		if diff := cmp.Diff(log, h.Argolog("", "log").Stdout); diff != "" {
			t.Errorf("the log grew:\n%s", diff)
		}
	})
	t.Run("a restart writes nothing and reads no object", func(t *testing.T) {
		h := h.For(t)
		h.Operator.Kill()
		before := len(h.Requests())
		spent(h, func() { h.Start() })
		for _, request := range h.Requests()[before:] {
			if request.Write() || request.DryRun || (request.Verb == "get" && request.Namespace != "") {
				t.Errorf("it made %v", request)
			}
		}
	})
}
