package planners_test

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

func (w *world) body(at record.Ref) string {
	w.t.Helper()
	object := w.State().Object(at)
	if object == nil {
		w.t.Fatalf("there is no %s", at)
		return ""
	}
	return string(object.Body.JSON())
}

func TestChosenAccount(t *testing.T) {
	w := inhabitedWorld(t, true)
	w.put(`{kind: ServiceAccount, metadata: {name: cloud, namespace: cd, annotations: {role: mine}}, automountServiceAccountToken: true}`)
	w.apply(`{sourceNamespaces: [apps], controller: {serviceAccountName: cloud}, repo: {serviceAccountName: repo},
		server: {serviceAccountName: cloud, serviceAccountAnnotations: {team: a}}}`)
	w.expectText(w.condition("Ready"), "True")

	account, _ := w.Get(ref(kinds.ServiceAccount, "cloud")).(*corev1.ServiceAccount)
	if account.Annotations["role"] != "mine" || account.Annotations["team"] != "a" || account.AutomountServiceAccountToken == nil {
		t.Errorf("the account is now %+v", account)
	}
	w.expectText(w.body(ref(kinds.Deployment, "argocd-server")), `"serviceAccountName":"cloud"`)
	w.expectText(w.body(ref(kinds.Deployment, "argocd-repo-server")), `"serviceAccountName":"repo"`)
	for _, namespace := range []string{"", home, "managed", "apps"} {
		for _, at := range w.State().Refs(namespace) {
			_, subjects, _ := strings.Cut(w.body(at), `"subjects"`)
			subjects, _, _ = strings.Cut(subjects, "]")
			if strings.Contains(subjects, "argocd-server") || strings.Contains(subjects, "application-controller") {
				t.Errorf("%s binds a built-in account: %s", at, subjects)
			}
		}
	}

	w.apply(`{}`)
	w.body(ref(kinds.ServiceAccount, "cloud"))
	w.body(ref(kinds.ServiceAccount, "repo"))
}

func TestChosenServerService(t *testing.T) {
	w := newWorld(t, nil)
	w.put(`{kind: Service, metadata: {name: front, namespace: cd}, spec: {clusterIP: 10.0.0.7, ports: [{name: https, port: 443}]}}`)
	w.apply(`{server: {service: {name: front}, ingress: {enabled: true}, route: {enabled: true}, httpRoute: {enabled: true,
		parentRefs: [{name: a}]}}}`)
	w.expectText(w.body(ref(kinds.Service, "front")), `"clusterIP":"10.0.0.7"`, `"selector":{"app.kubernetes.io/name":"argocd-server"}`)
	for _, kind := range []string{kinds.Ingress, kinds.Route, kinds.HTTPRoute, kinds.BackendTLSPolicy} {
		w.expectText(w.body(ref(kind, "argocd-server")), `"name":"front"`)
	}
	if w.State().Object(ref(kinds.Service, "argocd-server")) != nil {
		t.Error("the server has two Services")
	}
}
