package e2e

import (
	"testing"

	"github.com/argolog/argolog/test/internal/harness"
)

func TestDeletingAnInstanceWarnsOfWhatIsLost(t *testing.T) {
	h := harness.New(t)
	h.Run()
	h.Install("")
	h.Apply(`{apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {},
  metadata: {name: shop, finalizers: [resources-finalizer.argocd.argoproj.io]}}`)
	h.Apply(`{apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {}, metadata: {name: no-finalizer}}`)
	const stranded = "no controller is left for the finalizers of Application shop. "

	preview := h.Plan("--delete", "-n", h.Namespace)
	h.Must(harness.Contains(preview.Stdout+preview.Stderr, "argocd-secret", stranded))
	h.Delete(harness.Instance)
	h.ExpectEvent("Deleting", "argocd-secret")
	h.ExpectEvent("FinalizersLeft", stranded)
	h.ExpectGone(harness.Instance)
}

func TestAnInstanceBesideAnotherArgoCDIsHeld(t *testing.T) {
	h := harness.New(t)
	h.Run()
	h.Apply(`
apiVersion: apps/v1
kind: Deployment
metadata: {name: release-server}
spec:
  selector: {matchLabels: {app: cd}}
  template:
    metadata: {labels: {app: cd}}
    spec: {containers: [{name: server, image: cd, command: [argocd-server]}]}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-cm, labels: {app.kubernetes.io/part-of: argocd}}, data: {accounts.ci: apiKey}}`)
	h.Expect("deployment/release-server", "{.status.readyReplicas}", "1")
	h.Spec("")
	h.Expect(harness.Instance, condition("Held"), "True Adoption")
	h.Spec("repo: {replicas: 2}")
	h.Expect(harness.Instance, harness.Condition("Held", "observedGeneration"), "2")
	for _, request := range h.Requests() {
		if request.Write() && request.Resource != "argocds/status" {
			t.Errorf("it wrote %s", request)
		}
	}
	h.Delete("deployment/release-server")
	h.Patch(harness.Instance, "metadata: {annotations: {argolog/release: 'true'}}")
	h.Ready()
}
