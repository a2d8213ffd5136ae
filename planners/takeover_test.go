package planners_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/argolog/argolog/internal/cli/simulate"
	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/merge"
	"github.com/argolog/argolog/store/record"
)

const (
	updaterRole       = "ClusterRole/argocd-cd-argocd-image-updater-controller"
	notificationsRole = "ClusterRole/argocd-cd-argocd-notifications-controller"
)

// fromUpstream is a cluster as upstream left it, before argolog's first plan.
func fromUpstream(t *testing.T, env map[string]string) *world {
	const labels = `labels: {app.kubernetes.io/part-of: argocd, app.kubernetes.io/managed-by: argocd}`
	const owned = `namespace: cd, ` + labels + `,
      ownerReferences: [{apiVersion: argoproj.io/v1beta1, kind: ArgoCD, name: argocd, uid: instance, controller: true}]`
	w := newWorld(t, env)
	text, err := os.ReadFile("testdata/upstream.yaml")
	w.must(err)
	_, manifests, _ := strings.Cut(string(text), "\n")
	for manifest := range strings.SplitSeq(strings.NewReplacer("OWNED", owned, "LABELS", labels).Replace(manifests), "\n---\n") {
		w.Load(w.parse(manifest))
	}
	return w
}

// disturbances lists what the changes did to existing objects, other than adding labels, annotations and Secret keys,
// and letting the user's data outlive the instance.
func disturbances(changes []simulate.Change) (lines []string) {
	for _, change := range changes {
		if change.Verb == record.Delete {
			lines = append(lines, "delete "+change.Ref.String())
		}
		if change.Before == nil || change.After == nil {
			continue
		}
		for _, c := range fields.Diff(change.Before, change.After) {
			added := c.Before == nil && (strings.HasPrefix(c.Path, "metadata.") || change.Ref.Kind == kinds.Secret)
			outlives := c.Under("metadata", "ownerReferences") && strings.Contains(string(change.After), kinds.KeptAnnotation)
			if !added && !outlives && !strings.HasPrefix(c.Path, `metadata.annotations["argolog/`) {
				lines = append(lines, change.Ref.String()+" "+c.Path)
			}
		}
	}
	return lines
}

func (w *world) held() (lines []string) {
	for _, plan := range w.Outstanding() {
		for _, action := range plan.Held {
			lines = append(lines, string(action.Verb)+" "+action.Ref.String())
		}
	}
	return lines
}

func (w *world) release() []simulate.Change {
	instance := w.Get(ref(kinds.ArgoCD, "argocd"))
	instance.SetAnnotations(map[string]string{kinds.ReleaseAnnotation: "true"})
	w.Put(kinds.Get(kinds.ArgoCD), instance)
	return w.converge()
}

func (w *world) expectNone(what string, lines []string) {
	w.t.Helper()
	if len(lines) > 0 {
		w.t.Fatalf("%s:\n  %s", what, strings.Join(lines, "\n  "))
	}
}

func TestTakeover(t *testing.T) {
	clusterScope := map[string]string{"ARGOCD_CLUSTER_CONFIG_NAMESPACES": home}
	t.Run("nothing that exists is disturbed until the release", func(t *testing.T) {
		waiting := []string{
			"update " + server, "update Service/cd/argocd-server", "delete Service/cd/argocd-no-longer-made",
			"update Ingress/cd/argocd-server", "update NetworkPolicy/cd/argocd-redis-network-policy",
			"update Secret/cd/argocd-secret", "delete Secret/cd/retired-local-user",
			"update Role/cd/argocd-argocd-server", "update Role/app/argocd-argocd-server", "delete Role/app/argocd-argocd-redis",
			"delete " + updaterRole, "delete " + notificationsRole,
		}
		w := fromUpstream(t, clusterScope)
		changes := w.converge()
		w.expectNone("the takeover disturbed", disturbances(changes))
		w.expectText(strings.Join(summarize(changes), "\n"), "create "+repo, "create RoleBinding/app/argocd-argocd-server")
		w.expectText(strings.Join(w.held(), "\n"), waiting...)
		w.expectText(w.condition("Held"), "True Takeover")

		w = w.restarted(w.State().Settings())
		w.expectNone("a restart disturbed", disturbances(w.converge()))
		w.expectText(strings.Join(summarize(w.release()), "\n"), waiting...)
		w.expectNone("still held", w.held())
	})
	t.Run("cluster rights that argolog never granted wait, also without cluster scope", func(t *testing.T) {
		w := fromUpstream(t, nil)
		w.expectNone("the takeover disturbed", disturbances(w.converge()))
		w.expectText(strings.Join(summarize(w.release()), "\n"), "delete "+updaterRole, "delete "+notificationsRole)
	})
	t.Run("a namespace that withdraws loses the rights at once", func(t *testing.T) {
		w := fromUpstream(t, nil)
		w.converge()
		w.put(`{kind: Namespace, metadata: {name: app}}`)
		w.converge()
		if left := w.State().Refs("app"); len(left) > 0 {
			t.Fatalf("still there: %v", left)
		}
		if list := merge.Values(w.Get(ref(kinds.Secret, "argocd-default-cluster-config")))["namespaces"]; list != home {
			t.Fatalf("Argo CD still watches %s", list)
		}
	})
	t.Run("a certificate is renewed, also in a Secret whose other change waits", func(t *testing.T) {
		w := fromUpstream(t, nil)
		w.converge()
		before := merge.Values(w.Get(ref(kinds.Secret, "argocd-secret")))
		w.Advance(360 * 24 * time.Hour)
		w.converge()
		after := merge.Values(w.Get(ref(kinds.Secret, "argocd-secret")))
		if after["tls.crt"] == before["tls.crt"] || after["accounts.retired.tokens"] == "" {
			t.Fatalf("argocd-secret went from %v to %v", before, after)
		}
	})
	t.Run("an instance that differs only in argolog's marks is not held", func(t *testing.T) {
		w := installed(t, `{server: {ingress: {enabled: true}}}`)
		w.edit(ref(kinds.Deployment, "argocd-server"), "upstream", `"argolog/inputs"`, `"example.com/note"`)
		w.edit(ref(kinds.Ingress, "argocd-server"), "upstream", `"app.kubernetes.io/part-of"`, `"example.com/note"`)
		w = w.restarted(record.Settings{Build: "two"}, forgetRevision)
		w.expect(w.converge(), "update "+server, "update Ingress/cd/argocd-server")
		w.expectNone("held", w.held())
	})
	t.Run("a change beyond the first few fields is held", func(t *testing.T) {
		var labels []string
		for i := range 12 {
			labels = append(labels, fmt.Sprintf("app.kubernetes.io/l%d: a", i))
		}
		w := installed(t, `{server: {service: {labels: {`+strings.Join(labels, ", ")+`}}}}`)
		service := ref(kinds.Service, "argocd-server")
		for i := range labels {
			w.edit(service, "upstream", fmt.Sprintf(`"app.kubernetes.io/l%d":`, i), fmt.Sprintf(`"other%d":`, i))
		}
		w.edit(service, "upstream", `"port":443`, `"port":444`)
		w = w.restarted(record.Settings{Build: "two"}, forgetRevision)
		w.expect(w.converge())
		w.expectText(w.condition("Held"), "update Service argocd-server")
	})
	t.Run("a StatefulSet waits for the workload that it succeeds", func(t *testing.T) {
		w := fromUpstream(t, nil)
		w.put(`{kind: Deployment, metadata: {name: argocd-application-controller, namespace: cd,
			ownerReferences: [{apiVersion: argoproj.io/v1beta1, kind: ArgoCD, name: argocd, uid: instance, controller: true}]}}`)
		w.converge()
		w.expectText(strings.Join(w.held(), "\n"), "create "+controller, "delete Deployment/cd/argocd-application-controller")
	})
}

func TestANarrowedBindingGoesAtOnce(t *testing.T) {
	binding := record.Ref{Kind: kinds.RoleBinding, Namespace: "app", Name: "argocd-argocd-application-controller"}
	narrowed := func(t *testing.T, annotations ...string) *world {
		w := newWorld(t, map[string]string{"CONTROLLER_CLUSTER_ROLE": "cluster-admin"})
		w.put(`{kind: Namespace, metadata: {name: app, labels: {argocd.argoproj.io/managed-by: cd}}}`)
		w.apply(`{}`)
		w.apply(`{}`, annotations...)
		settings := newRedisImage()
		settings.Env["CONTROLLER_CLUSTER_ROLE"] = "view"
		w = w.restarted(settings)
		w.converge()
		return w
	}
	t.Run("during an upgrade hold it is replaced", func(t *testing.T) {
		w := narrowed(t)
		w.expectText(w.condition("Held"), "Upgrade")
		w.expectText(string(w.State().Object(binding).Body.JSON()), `"name":"view"`)
	})
	t.Run("under a pause it is deleted, and its successor waits", func(t *testing.T) {
		w := narrowed(t, `argolog/paused: "true"`)
		if w.Get(binding) != nil || w.Get(ref(binding.Kind, binding.Name)) != nil {
			t.Fatal("a binding is still there")
		}
		w.expectText(strings.Join(w.held(), "\n"), "create "+binding.String())
		w.apply(`{}`)
		w.expectText(string(w.State().Object(binding).Body.JSON()), `"name":"view"`)
	})
}

func TestTheFinalizerWaitsWhileBindingsAreUnknown(t *testing.T) {
	w := inhabitedWorld(t, false)
	w.apply(`{}`)
	w.Emit(record.Event{Type: record.Unknown, Ref: record.Ref{Kind: kinds.RoleBinding}, Error: "forbidden"})
	w.Delete(ref(kinds.ArgoCD, "argocd"))
	w.converge()
	if w.Get(ref(kinds.ArgoCD, "argocd")) == nil {
		t.Fatal("the instance has gone")
	}
	w.expectText(w.condition("Reconciled"), "False", "the finalizer stays", "cannot list RoleBinding")
	w.Emit(record.Event{Type: record.Listed, Ref: record.Ref{Kind: kinds.RoleBinding}})
	w.converge()
	if w.Get(ref(kinds.ArgoCD, "argocd")) != nil || len(w.State().Refs("managed")) > 0 {
		t.Fatalf("the instance or %v is still there", w.State().Refs("managed"))
	}
}
