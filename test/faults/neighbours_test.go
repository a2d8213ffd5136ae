package faults

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	admissionv1 "k8s.io/api/admission/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/harness"
)

const webhook = `
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: %[1]s}
webhooks:
  - name: faults.example.com
    clientConfig: {url: %[2]q, caBundle: %[3]s}
    namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %[1]s}}
    rules: [{apiGroups: [apps], apiVersions: [v1], resources: [deployments], operations: [CREATE, UPDATE]}]
    admissionReviewVersions: [v1]
    sideEffects: None
    timeoutSeconds: 30`

// admit puts a webhook before the Deployments of h's namespace, and waits until the API server calls it.
func admit(t *testing.T, h *harness.Test, decide func(*admissionv1.AdmissionRequest) admissionv1.AdmissionResponse) {
	t.Helper()
	var called atomic.Bool
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var review admissionv1.AdmissionReview
		if err := json.NewDecoder(r.Body).Decode(&review); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		called.Store(true)
		response := decide(review.Request)
		response.UID, review.Response = review.Request.UID, &response
		_ = json.NewEncoder(w).Encode(review) //nolint:errcheck // the API server reports a broken answer
	}))
	t.Cleanup(server.Close)
	ca := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	h.Apply(fmt.Sprintf(webhook, h.Namespace, server.URL, base64.StdEncoding.EncodeToString(ca)))
	h.Eventually(func() error {
		if h.Patch(harness.Redis, "{}"); !called.Load() {
			return errors.New("the webhook has not been called")
		}
		return nil
	})
}

func TestWebhookMutates(t *testing.T) {
	s := newScene(t, harness.New(t))
	s.inputs.apply(s.twin)
	s.twin.Ready()
	for _, side := range []*harness.Test{s.h, s.twin} {
		admit(t, side, func(*admissionv1.AdmissionRequest) admissionv1.AdmissionResponse {
			return admissionv1.AdmissionResponse{Allowed: true, PatchType: new(admissionv1.PatchTypeJSONPatch), Patch: []byte(`[
				{"op": "add", "path": "/spec/template/spec/hostAliases", "value": [{"ip": "127.0.0.1", "hostnames": ["mesh"]}]},
				{"op": "add", "path": "/spec/template/spec/containers/0/stdin", "value": true}]`)}
		})
		for _, ref := range []string{harness.Server, harness.RepoServer, harness.Redis} {
			side.Patch(ref, "{}")
			s.reasons[ref] = 1
		}
	}
	s.run("during changes", func() { s.change(size(6, 60)) })
	s.run("a restart writes nothing", func() {
		// Many edits of one object count as a fight, and the status is written when that warning lapses.
		s.h.Expect(harness.Instance, harness.Condition("Warnings", "message"), "")
		s.h.Quiet(time.Second)
		before := len(cluster.Writes(s.h.Requests()))
		s.h.Operator.Kill()
		s.h.Start()
		s.h.Quiet(2 * time.Second)
		if writes := cluster.Writes(s.h.Requests())[before:]; len(writes) > 0 {
			s.t.Errorf("it made %v", writes)
		}
	})
}

// A preview takes this for drift, so the test cannot end with one.
func TestWebhookReplacesWhatArgologSets(t *testing.T) {
	h := harness.New(t)
	h.Start()
	h.Install("")
	admit(t, h, func(*admissionv1.AdmissionRequest) admissionv1.AdmissionResponse {
		return admissionv1.AdmissionResponse{Allowed: true, PatchType: new(admissionv1.PatchTypeJSONPatch), Patch: []byte(
			`[{"op": "replace", "path": "/spec/template/spec/containers/0/image", "value": "mirror.example.com/image"}]`)}
	})
	h.Install("version: v3.4.0")
	h.Expect(harness.Server, "{.spec.template.spec.containers[0].image}", "mirror.example.com/image")
	h.Quiet(time.Second)
	before := len(cluster.Writes(h.Requests()))
	h.Operator.Kill()
	h.Start()
	h.Quiet(2 * time.Second)
	if writes := cluster.Writes(h.Requests())[before:]; len(writes) > 0 {
		t.Errorf("a restart made %v", writes)
	}
	h.Expect(harness.Instance, harness.Condition("Warnings", "message"), "")
}

func TestWebhookDenies(t *testing.T) {
	const reason = "the repo server is frozen"
	s := newScene(t, harness.New(t))
	var frozen atomic.Bool
	admit(t, s.h, func(request *admissionv1.AdmissionRequest) admissionv1.AdmissionResponse {
		allowed := !frozen.Load() || request.Name != "argocd-repo-server"
		return admissionv1.AdmissionResponse{Allowed: allowed, Result: &metav1.Status{Message: reason}}
	})
	s.run("one component", func() {
		frozen.Store(true)
		defer frozen.Store(false)
		s.inputs.repoEnv, s.inputs.replicas = 1, 2
		s.reasons[harness.RepoServer], s.reasons[harness.Server] = 1, 1
		s.inputs.apply(s.h)
		s.h.ExpectPart(harness.Instance, harness.Condition("Reconciled", "message"), reason)
		s.h.Expect(harness.Server, "{.spec.replicas}", "2")
		s.h.Quiet(time.Second) // it backs off
		s.change(size(3, 30))
	})
}

func TestControllerFights(t *testing.T) {
	s := newScene(t, harness.New(t))
	s.run("over replicas", func() {
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		client, start := s.h.Cluster.In(s.h.Namespace), time.Now()
		var blows atomic.Int64
		s.h.Must(client.Follow(ctx, "deployment", func(o cluster.Object) {
			if o.GetName() == "argocd-redis" && o.Field("{.spec.replicas}") == "1" &&
				client.Patch(ctx, harness.Redis, "spec: {replicas: 2}") == nil {
				blows.Add(1)
			}
		}))
		s.h.ExpectPart(harness.Instance, harness.Condition("Warnings", "message"), "another controller keeps changing")
		time.Sleep(size(2*time.Second, time.Minute))
		s.t.Logf("the field changed hands %d times in %.0f s", blows.Load(), time.Since(start).Seconds())
		if blows.Load() > 15 {
			s.t.Error("the operator does not back off")
		}
	})
}

func TestNamespaceTerminates(t *testing.T) {
	const anchor = "{apiVersion: v1, kind: ConfigMap, metadata: {name: anchor, finalizers: [example.com/hold]}}"
	h := harness.New(t)
	leaving := h.In(h.AddNamespace("leaving"))
	s := newScene(t, h)
	s.run("a managed one", func() {
		leaving := leaving.For(s.t)
		leaving.Apply(anchor)
		leaving.ManageFrom(h.Namespace)
		leaving.Get("role/argocd-argocd-server")
		s.h.Delete("namespace/" + leaving.Namespace)
		leaving.ExpectGone("role/argocd-argocd-server")
		s.change(size(3, 30))
	})
	h.Delete("namespace/" + h.Namespace)
	h.ExpectGone("namespace/" + h.Namespace)
	app(h).ExpectObjects(nil)
	h.Converged()
}

func TestCRDIsInstalledLate(t *testing.T) {
	h := harness.Alone(t, cluster.Options{})
	h.Run()
	h.Install("prometheus: {enabled: true}")
	h.ExpectPart(harness.Instance, harness.Condition("Warnings", "message"), "ServiceMonitor")
	crd, err := harness.SchemalessCRD("monitoring.coreos.com", "ServiceMonitor")()
	h.Must(err)
	h.Apply(crd)
	// The API server delays creates on a new CRD. One that lands during the CRD's deletion stalls that for a minute.
	for _, name := range []string{"argocd-metrics", "argocd-repo-server-metrics", "argocd-server-metrics"} {
		h.Get("servicemonitor/" + name)
	}
	h.Expect(harness.Instance, harness.Condition("Warnings", "message"), "")

	h.Delete("customresourcedefinition/servicemonitors.monitoring.coreos.com")
	h.ExpectPart(harness.Instance, harness.Condition("Warnings", "message"), "ServiceMonitor")
	h.Ready()
}
