package harness

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/util/cert"
	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/test/internal/cluster"
)

const (
	namespace = "{apiVersion: v1, kind: Namespace, metadata: {name: %s}}"
	instance  = "{apiVersion: argoproj.io/v1beta1, kind: ArgoCD, metadata: {name: argocd}, spec: %s}"
	tlsSecret = "{apiVersion: v1, kind: Secret, type: kubernetes.io/tls, metadata: {name: %s}, stringData: {tls.crt: %q, tls.key: %q}}"
)

// The refs of the ArgoCD that Spec and Install write, and of its default workloads.
const (
	Instance   = "argocd/argocd"
	Controller = "statefulset/argocd-application-controller"
	Server     = "deployment/argocd-server"
	RepoServer = "deployment/argocd-repo-server"
	Redis      = "deployment/argocd-redis"
)

func (h *Test) client() *cluster.Client { return h.Cluster.In(h.Namespace) }

// AddNamespace creates one more namespace for the test, and gives its name. Call it before Run.
func (h *Test) AddNamespace(suffix string) string {
	h.t.Helper()
	name := h.Namespace + "-" + suffix
	h.Apply(fmt.Sprintf(namespace, name))
	if h.watched != nil {
		h.watch(name)
	}
	return name
}

// Apply applies YAML manifests.
func (h *Test) Apply(manifests string) {
	h.t.Helper()
	h.Must(h.client().Apply(h.Context, manifests))
}

// Spec gives the Instance this spec, in YAML, in place of the last one.
func (h *Test) Spec(spec string) {
	h.t.Helper()
	h.Must(h.TrySpec(spec))
}

// TrySpec is Spec for one that the API server may refuse.
func (h *Test) TrySpec(spec string) error {
	document, err := yaml.YAMLToJSON([]byte(cmp.Or(spec, "{}")))
	if err != nil {
		return err
	}
	// Server-side apply cannot empty a spec: it leaves a null, which no CRD accepts.
	err = h.client().Patch(h.Context, Instance, fmt.Sprintf(`[{"op": "add", "path": "/spec", "value": %s}]`, document))
	if apierrors.IsNotFound(err) {
		return h.client().Apply(h.Context, fmt.Sprintf(instance, document))
	}
	return err
}

// Install is Spec, then Ready.
func (h *Test) Install(spec string) {
	h.t.Helper()
	h.Spec(spec)
	h.Ready()
}

// Ready waits until every ArgoCD in the namespace is Ready at its present generation.
func (h *Test) Ready() {
	h.t.Helper()
	err := cluster.Until(h.Context, h.timeout, func() error {
		instances, err := h.client().List(h.Context, "argocd", "")
		if err == nil && len(instances) == 0 {
			return fmt.Errorf("%s has no instance", h.Namespace)
		}
		for _, instance := range instances {
			if err := instance.Ready(); err != nil {
				return err
			}
		}
		return err
	})
	if err != nil {
		h.logWorkloads()
	}
	h.Must(err)
}

// logWorkloads tells a fault of the operator from a control plane that has fallen behind.
func (h *Test) logWorkloads() {
	h.t.Helper()
	for _, kind := range []string{"deployment", "statefulset", "replicaset", "pod"} {
		for _, object := range h.List(kind) {
			h.t.Logf("%s/%s at generation %d: %s", kind, object.GetName(), object.GetGeneration(), object.Field("{.status}"))
		}
	}
}

// Get waits until the object exists, and gives it. See cluster.Client for refs.
func (h *Test) Get(ref string) (object cluster.Object) {
	h.t.Helper()
	h.Eventually(func() (err error) {
		object, err = h.client().Get(h.Context, ref)
		return err
	})
	return object
}

// List gives the namespace's objects of a kind.
func (h *Test) List(kind string) []cluster.Object {
	h.t.Helper()
	objects, err := h.client().List(h.Context, kind, "")
	h.Must(err)
	return objects
}

// SecretValue waits until the Secret has the key, and gives its value.
func (h *Test) SecretValue(name, key string) string {
	h.t.Helper()
	field := "{.data." + strings.ReplaceAll(key, ".", `\.`) + "}"
	value, err := base64.StdEncoding.DecodeString(h.ExpectChange("secret/"+name, field, ""))
	h.Must(err)
	return string(value)
}

// Patch takes YAML: a list is a JSON patch, and a map is a merge patch.
func (h *Test) Patch(ref, patch string, subresource ...string) {
	h.t.Helper()
	h.Must(h.client().Patch(h.Context, ref, patch, subresource...))
}

// Delete asks for an object to go.
func (h *Test) Delete(ref string) {
	h.t.Helper()
	h.Must(h.client().Delete(h.Context, ref))
}

// Expect waits until a JSONPath template, filled in from the object, gives want.
func (h *Test) Expect(ref, template, want string) {
	h.t.Helper()
	h.await(ref, template, fmt.Sprintf("%q", want), func(got string) bool { return got == want })
}

// ExpectPart waits until it contains part.
func (h *Test) ExpectPart(ref, template, part string) {
	h.t.Helper()
	h.await(ref, template, fmt.Sprintf("it to contain %q", part), func(got string) bool { return strings.Contains(got, part) })
}

// ExpectChange waits until it is no longer old, and gives the new text.
func (h *Test) ExpectChange(ref, template, old string) string {
	h.t.Helper()
	return h.await(ref, template, "a change", func(got string) bool { return got != old })
}

func (h *Test) await(ref, template, want string, accept func(string) bool) (got string) {
	h.t.Helper()
	h.Eventually(func() error {
		object, err := h.client().Get(h.Context, ref)
		if err != nil {
			return err
		}
		if got = object.Field(template); !accept(got) {
			return fmt.Errorf("%s: %s is %q, want %s", ref, template, got, want)
		}
		return nil
	})
	return got
}

// ExpectGone waits until the objects do not exist.
func (h *Test) ExpectGone(refs ...string) {
	h.t.Helper()
	for _, ref := range refs {
		h.Eventually(func() error {
			_, err := h.client().Get(h.Context, ref)
			if err == nil {
				return fmt.Errorf("%s still exists", ref)
			} else if apierrors.IsNotFound(err) {
				return nil
			}
			return err
		})
	}
}

// ExpectEvent waits for a Kubernetes Event about the Instance whose reason and message together contain every part.
func (h *Test) ExpectEvent(parts ...string) {
	h.t.Helper()
	h.Eventually(func() error {
		var texts []string
		for _, event := range h.List("events") {
			if event.Field("{.involvedObject.kind}") != "ArgoCD" {
				continue
			}
			text := event.Field("{.reason} {.message}")
			if Contains(text, parts...) == nil {
				return nil
			}
			texts = append(texts, text)
		}
		return fmt.Errorf("no Event has %q among %q", parts, texts)
	})
}

// Condition gives the template for a field of a status condition.
func Condition(name, field string) string {
	return fmt.Sprintf("{.status.conditions[?(@.type==%q)].%s}", name, field)
}

// Contains names the first part that text lacks, or gives nil.
func Contains(text string, parts ...string) error {
	for _, part := range parts {
		if !strings.Contains(text, part) {
			return fmt.Errorf("%q is missing from:\n%s", part, text)
		}
	}
	return nil
}

// ManageFrom labels the namespace as managed by the instance in another, or with "" takes the label off.
func (h *Test) ManageFrom(home string) {
	h.t.Helper()
	h.Patch("namespace/"+h.Namespace, "metadata: {labels: {argocd.argoproj.io/managed-by: "+cmp.Or(home, "null")+"}}")
}

// TLSSecret gives the manifest of a Secret of type kubernetes.io/tls with a new certificate.
func TLSSecret(name string) string {
	certificate, key, err := cert.GenerateSelfSignedCertKey(name, nil, nil)
	if err != nil {
		panic(err) // only if the system has no randomness
	}
	return fmt.Sprintf(tlsSecret, name, certificate, key)
}
