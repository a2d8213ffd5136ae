//go:build node

package node

import (
	"fmt"
	"testing"

	"github.com/argolog/argolog/test/internal/harness"
)

func TestWorking(t *testing.T) {
	a := install(t, `extraConfig: {timeout.reconciliation: 30s, timeout.reconciliation.jitter: 0s}`)
	r := a.newRepository()
	a.argocd(r.addCommand()...)
	for i := range 3 {
		app := &application{r, fmt.Sprint("shop-", i), a.Namespace}
		app.write("first")
		a.argocd(app.createCommand()...)
	}
	working := harness.Condition("Working", "status") + " " + harness.Condition("Working", "message")
	refresh := func() { a.must("annotate", "applications", "--all", "--overwrite", "argocd.argoproj.io/refresh=hard") }
	notices := func(what, message string, spoil, mend func()) {
		t.Helper()
		t.Log(what)
		spoil()
		a.ExpectPart(harness.Instance, working, message)
		a.ExpectPart(harness.Instance, working, "False ")
		t.Log(a.Get(harness.Instance).Field(working))
		mend()
		a.Expect(harness.Instance, working, "True ")
	}
	a.Expect(harness.Instance, working, "True ")

	t.Log("restarts and a new Redis password do not count")
	since := a.Get(harness.Instance).Field(harness.Condition("Working", "lastTransitionTime"))
	a.rolls(func() { a.rotate(redisPasswordSecret, "auth") }, harness.Redis, harness.RepoServer, harness.Server, harness.Controller)
	a.answers([]string{"app", "get", "shop-0", "--refresh"}, "OutOfSync")
	a.Expect(harness.Instance, harness.Condition("Working", "lastTransitionTime"), since)

	password := r.password
	notices("a wrong repository password", "authentication required",
		func() { r.password = "other"; refresh() }, func() { r.password = password; refresh() })

	each := func(patch string) func() {
		return func() {
			for _, app := range a.List("application") {
				a.Patch("application/"+app.GetName(), patch)
			}
			refresh()
		}
	}
	notices("a plugin that does not run", "cmp-server",
		each("spec: {source: {plugin: {name: gone}}}"), each("spec: {source: {plugin: null}}"))

	far := "https://" + suite.host + ":1" // nothing listens there
	a.Apply(fmt.Sprintf(`{apiVersion: v1, kind: Secret, metadata: {name: far, labels: {argocd.argoproj.io/secret-type: cluster}},
		stringData: {name: far, server: %q, config: "{}"}}`, far))
	notices("a cluster that cannot be reached", "connection refused", func() {
		each(fmt.Sprintf("spec: {destination: {server: %q}}", far))()
		a.ExpectPart(harness.Instance, harness.Condition("Warnings", "message"), "of the cluster "+far)
	}, each(fmt.Sprintf("spec: {destination: {server: %q}}", inCluster)))

	notices("a controller whose pod is ready and does nothing", "no Application has been compared",
		func() {
			a.Patch(harness.Instance, `spec: {controller: {extraCommandArgs: [--status-processors, "0"]}}`)
		},
		func() { a.Patch(harness.Instance, "spec: {controller: null}") })
}
