//go:build tools

package e2e

import (
	"strings"
	"testing"
	"time"

	"github.com/argolog/argolog/internal/cli/report/browser"
	"github.com/argolog/argolog/test/internal/harness"
)

func TestTheReportOfARealOperator(t *testing.T) {
	h := harness.New(t)
	team := h.In(h.AddNamespace("team"))
	team.ManageFrom(h.Namespace)
	h.Run()
	h.Install("")
	team.Get("role/argocd-argocd-server")

	t.Log("the API server refuses a write, and the spec gets an inline secret instead")
	h.Patch("configmap/argocd-rbac-cm", "immutable: true")
	h.Spec("rbac: {policy: 'g, ops, role:admin'}")
	h.Expect(harness.Instance, "{.status.phase}", "Failed")
	h.Install("repo: {env: [{name: GIT_TOKEN, value: hunter2}]}")

	t.Log("a change is held, a managed namespace is deleted meanwhile, and the change is released")
	h.Patch(harness.Instance, "metadata: {annotations: {argolog/paused: 'true'}}")
	h.Patch(harness.Instance, "spec: {server: {replicas: 3}}")
	h.Expect(harness.Instance, condition("Held"), "True Paused")
	h.Delete("namespace/" + team.Namespace)
	h.ExpectGone("namespace/" + team.Namespace)
	h.Quiet(300 * time.Millisecond)
	whileHeld := h.Argolog("", "report", "--out", "-")
	h.Patch(harness.Instance, "metadata: {annotations: {argolog/paused: null}}")
	h.Expect(harness.Server, "{.spec.replicas}", "3")
	h.Ready()
	h.Converged()

	page := h.Argolog("", "report", "-n", h.Namespace, "--out", "-")
	h.Must(page.Err())
	if strings.Contains(page.Stdout, "hunter2") {
		t.Error("the page holds the inline secret")
	}
	b := browser.Open(t, page.Stdout)
	b.Set("#namespace", h.Namespace)
	show := func(search string, parts ...string) {
		t.Helper()
		b.Set("#search", search)
		b.Eval(`document.querySelector("#row-0")?.click()`)
		b.Want("#detail", parts...)
	}
	show("failed argocd-rbac-cm", "field is immutable", "role:admin")
	show("update deployment git_token", "(masked:1)", "applied in")
	show("create deployment containers[redis]", "Deployment argocd-redis in", "+ spec.replicas: 1")
	show("delete role argocd-argocd-server", "argocd-argocd-server in "+team.Namespace)
	if detail := b.Text("#detail"); strings.Contains(detail, "generation") {
		t.Errorf("a Role of the deleted namespace is blamed on the held change: %s", detail)
	}
	show("namespace "+team.Namespace+" deletionTimestamp", "Namespace "+team.Namespace)
	show("delete namespace someone", "Namespace "+team.Namespace)
	show("released deployment", "released at entry", "applied in", "spec.replicas", "generation 4")
	if row := b.Text("#row-0"); strings.Contains(row, "held") || strings.Contains(b.Text("#detail"), team.Namespace) {
		t.Errorf("the released change still reads as held, or is blamed on the namespace: %s\n%s", row, b.Text("#detail"))
	}
	b.Set("#search", "")
	b.Resize(390, 800)
	b.Load(h.Argolog("", "report", "--unmasked", "--out", "-").Stdout)
	b.Await(`document.querySelector("#unmasked").checkVisibility()`, "true")

	b.Load(whileHeld.Stdout)
	show("held deployment", "held (paused)", "spec.replicas")
}
