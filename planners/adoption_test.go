package planners_test

import (
	"strings"
	"testing"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

const helmServer = `{kind: Deployment, metadata: {name: release-server, namespace: cd, labels: {app.kubernetes.io/part-of: argocd,
	app.kubernetes.io/managed-by: Helm}},
	spec: {template: {spec: {containers: [{name: server, image: "mirror/cd:v3", args: [/usr/local/bin/argocd-server]}]}}}}`

func besideHelm(t *testing.T) *world {
	w := inhabitedWorld(t, true)
	w.put(helmServer)
	w.put(`{kind: ConfigMap, metadata: {name: argocd-cm, namespace: cd, labels: {app.kubernetes.io/part-of: argocd}},
		data: {accounts.ci: apiKey}}`)
	return w
}

func TestAdoption(t *testing.T) {
	t.Run("only the status is written, and only the annotation ends the hold", func(t *testing.T) {
		w := besideHelm(t)
		w.expect(w.apply(`{}`))
		w.expectText(w.condition("Held"), "True Adoption", "Deployment release-server", "argolog/release=true")
		w.expectText(w.condition("Ready"), "False Adoption")
		if finalizers := w.Get(ref(kinds.ArgoCD, "argocd")).GetFinalizers(); len(finalizers) > 0 || w.status().Phase != "Pending" {
			t.Fatalf("the finalizers are %v, and the phase is %s", finalizers, w.status().Phase)
		}
		w.expect(w.apply(`{repo: {replicas: 2}}`))
		w.expect(w.apply(`{}`, `argolog/paused: "true"`))
		w.wave()
		w.Delete(ref(kinds.Deployment, "release-server"))
		w.expect(w.apply(`{}`))
		w = w.restarted(record.Settings{Build: "two"})
		w.expect(w.converge())
		w.expectText(w.condition("Held"), "True Adoption", "its settings may still be there")

		w.expectText(strings.Join(summarize(w.release()), "\n"), "create "+controller, "update ConfigMap/cd/argocd-cm", "create Role/managed/")
		w.expectText(w.condition("Ready"), "True")
		w.expectNone("held", w.held())
	})
	t.Run("a running instance is not held by an Argo CD that comes later, and deletes none of it", func(t *testing.T) {
		w := inhabitedWorld(t, true)
		w.apply(`{}`)
		w.put(helmServer)
		w.expect(w.apply(`{repo: {replicas: 2}}`, `argolog/release: "true"`), "update "+repo)
	})
	t.Run("nothing is written while workloads cannot be listed", func(t *testing.T) {
		w := inhabitedWorld(t, false)
		w.Emit(record.Event{Type: record.Unknown, Ref: record.Ref{Kind: kinds.Deployment}, Error: "forbidden"})
		w.expect(w.apply(`{}`))
		w.expectText(w.condition("Reconciled"), "cannot tell whether another Argo CD runs here")
		w.put(`{kind: ConfigMap, metadata: {name: argocd-cm, namespace: cd}, data: {a: b}}`)
		w.Emit(record.Event{Type: record.Listed, Ref: record.Ref{Kind: kinds.Deployment}})
		w.converge()
		w.expectText(w.condition("Ready"), "True")
		w.expectNone("held", w.held())
	})
}

func TestWhatCountsAsAnotherArgoCD(t *testing.T) {
	const (
		partOf    = `app.kubernetes.io/part-of: argocd`
		managedBy = partOf + `, app.kubernetes.io/managed-by: argocd`
		runs      = `{command: [argocd-application-controller]}`
	)
	for _, c := range []struct {
		name, metadata, container, account string
		held                               bool
	}{
		{"no labels", ``, runs, "default", true},
		{"the label and the image", `labels: {` + partOf + `}`, `{image: "example.com/argocd:v3@sha256:0"}`, "default", true},
		{"the labels alone", `labels: {` + partOf + `, app.kubernetes.io/name: argocd-server}`, `{}`, "default", true},
		{"plain manifests that Argo CD manages", `labels: {` + managedBy + `}`, runs, "argocd-server", true},
		{"another operator's", `ownerReferences: [{apiVersion: a/v1, kind: Release, name: a, uid: a, controller: true}]`, runs, "default", true},
		{"orphaned under another name", `labels: {app.kubernetes.io/managed-by: old}, annotations: {argolog/component: server}`, runs, "default",
			true},
		{"orphaned by argolog", `labels: {` + managedBy + `}, annotations: {argolog/component: server}`, runs, "default", false},
		{"orphaned by upstream", `labels: {` + managedBy + `}`, runs, "argocd-argocd-server", false},
		{"a deleted instance's", `ownerReferences: [{apiVersion: argoproj.io/v1beta1, kind: ArgoCD, name: a, uid: a, controller: true}]`, runs,
			"default", false},
		{"a Redis of the user's", `labels: {` + partOf + `}`, `{image: redis}`, "default", false},
		{"a client", ``, `{image: argocd, command: [argocd, login, argocd-server]}`, "default", false},
	} {
		w := newWorld(t, nil)
		w.put(`{kind: ServiceAccount, metadata: {name: %s, namespace: cd}}`, c.account)
		w.put(`{kind: StatefulSet, metadata: {name: other, namespace: cd, %s}, spec: {template: {spec: {containers: [%s]}}}}`, c.metadata,
			c.container)
		if got := len(w.apply(`{}`)) == 0; got != c.held {
			t.Errorf("%s: held is %v", c.name, got)
		}
		if c.held && kinds.Get(kinds.StatefulSet).RelevanceOf(w.Get(ref(kinds.StatefulSet, "other"))) != kinds.Needed {
			t.Errorf("%s: the informers would drop it", c.name)
		}
	}
}
