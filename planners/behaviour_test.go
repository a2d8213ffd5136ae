package planners_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

const (
	server     = "Deployment/cd/argocd-server"
	repo       = "Deployment/cd/argocd-repo-server"
	redis      = "Deployment/cd/argocd-redis"
	controller = "StatefulSet/cd/argocd-application-controller"
	repoTLS    = `{kind: Secret, type: kubernetes.io/tls, stringData: {tls.crt: %[1]s, tls.key: %[1]s},
		metadata: {name: argocd-repo-server-tls, namespace: cd, annotations: {argocds.argoproj.io/name: argocd}}}`
)

func installed(t failer, spec string) *world {
	w := newWorld(t, nil)
	w.apply(spec)
	return w
}

func newRedisImage() record.Settings {
	return record.Settings{Build: "two", Env: map[string]string{"ARGOCD_REDIS_IMAGE": "redis:next"}}
}

// forgetRevision makes the status look as upstream leaves it.
func forgetRevision(event *record.Event) {
	if event.Ref.Kind == kinds.ArgoCD && event.Object != nil {
		object := *event.Object
		object.Status, event.Object = json.RawMessage(`{"phase":"Available"}`), &object
	}
}

func TestRollouts(t *testing.T) {
	t.Run("a certificate restarts its readers once and is named as the cause", func(t *testing.T) {
		w := installed(t, `{}`)
		w.put(repoTLS, "first")
		changes := w.converge()
		w.expect(changes, "rollout "+server, "rollout "+repo, "rollout "+controller)
		if len(changes) != 3 || changes[0].Cause.Ref != ref(kinds.Secret, "argocd-repo-server-tls") {
			t.Fatalf("%d writes, caused by %+v", len(changes), changes[0].Cause)
		}
		w.put(repoTLS, "first")
		w.expect(w.converge())
	})
	t.Run("a Secret that cannot be read restarts nothing", func(t *testing.T) {
		w := installed(t, `{}`)
		w.put(repoTLS, "first")
		w.converge()
		w.Emit(record.Event{Type: record.Unknown, Ref: ref(kinds.Secret, "argocd-repo-server-tls"), Error: "forbidden"})
		w.expect(w.converge())
	})
	t.Run("the certificate is renewed before it expires", func(t *testing.T) {
		w := installed(t, `{}`)
		w.Advance(30 * 24 * time.Hour)
		w.expect(w.converge())
		w.Advance(330 * 24 * time.Hour)
		w.expectText(strings.Join(summarize(w.converge()), "\n"), "update Secret/cd/argocd-tls", "update Secret/cd/argocd-secret")
	})
}

func TestDrift(t *testing.T) {
	deployment := ref(kinds.Deployment, "argocd-server")
	t.Run("the repair names the field and who changed it", func(t *testing.T) {
		w := installed(t, `{}`)
		w.edit(deployment, "kubectl-edit", `"image":"`, `"image":"evil.`)
		changes := w.converge()
		w.expect(changes, "update "+server)
		if w.expectText(changes[0].Reason, "kubectl-edit", "containers[argocd-server].image"); !changes[0].Drift {
			t.Fatal("it is not marked as drift")
		}
	})
	t.Run("a fight slows down and becomes a condition", func(t *testing.T) {
		w := installed(t, `{}`)
		for range 5 {
			w.edit(deployment, "rival", `"image":"`, `"image":"rival.`)
			w.expect(w.converge(), "update "+server)
		}
		w.edit(deployment, "rival", `"image":"`, `"image":"rival.`)
		w.expect(w.converge())
		w.expectText(w.condition("Warnings"), "another controller keeps changing Deployment argocd-server")
		w.Advance(2 * time.Second)
		w.expect(w.converge(), "update "+server)
		w.Advance(time.Minute)
		if w.converge(); w.condition("Warnings") != "" {
			t.Fatalf("the warning outlives the fight: %s", w.condition("Warnings"))
		}
	})
}

func TestHolds(t *testing.T) {
	t.Run("a takeover waits for the annotation, and still creates what is missing", func(t *testing.T) {
		w := installed(t, `{}`)
		w.Delete(ref(kinds.Service, "argocd-redis"))
		w = w.restarted(newRedisImage(), forgetRevision)
		w.expect(w.converge(), "create Service/cd/argocd-redis")
		w.expectText(w.condition("Held"), "Takeover", "update Deployment argocd-redis")
		w.wave()
		w.expect(w.converge())
		w.expect(w.apply(`{}`, `argolog/release: "true"`), "update "+redis)
		if left := w.Get(ref(kinds.ArgoCD, "argocd")).GetAnnotations(); len(left) > 0 || w.condition("Held") != "" {
			t.Fatalf("after the release: %v, %s", left, w.condition("Held"))
		}
	})
	t.Run("an upgrade waits for the engine", func(t *testing.T) {
		w := installed(t, `{}`).restarted(newRedisImage())
		w.expect(w.converge())
		w.expectText(w.condition("Held"), "Upgrade")
		w.wave()
		w.expect(w.converge(), "update "+redis)
	})
	t.Run("a new spec releases", func(t *testing.T) {
		w := installed(t, `{}`).restarted(newRedisImage())
		w.converge()
		w.expect(w.apply(`{repo: {replicas: 2}}`), "update "+redis, "update "+repo)
	})
	t.Run("a trigger restarts a held template as it is", func(t *testing.T) {
		w := installed(t, `{}`).restarted(record.Settings{Build: "two", Env: map[string]string{"ARGOCD_IMAGE": "argocd:next"}})
		w.converge()
		w.put(repoTLS, "first")
		changes := w.converge()
		w.expect(changes, "rollout "+server, "rollout "+repo, "rollout "+controller)
		if strings.Contains(string(changes[0].After), "argocd:next") {
			t.Fatal("the held image came along")
		}
	})
	t.Run("a pause holds all but the revocation of rights", func(t *testing.T) {
		w := installed(t, `{}`)
		w.put(`{kind: Namespace, metadata: {name: app, labels: {argocd.argoproj.io/managed-by: cd}}}`)
		w.converge()
		w.expect(w.apply(`{repo: {replicas: 2}}`, `argolog/paused: "true"`))
		w.expectText(w.condition("Held"), "Paused", "update Deployment argocd-repo-server")
		w.put(`{kind: Namespace, metadata: {name: app}}`)
		if w.converge(); len(w.State().Refs("app")) > 0 {
			t.Fatalf("still there: %v", w.State().Refs("app"))
		}
		w.expect(w.apply(`{repo: {replicas: 2}}`), "update "+repo, "update Secret/cd/argocd-default-cluster-config")
	})
	t.Run("prune=false holds deletions only", func(t *testing.T) {
		w := installed(t, `{server: {ingress: {enabled: true}}}`)
		for _, change := range w.apply(`{repo: {replicas: 2}}`, `argolog/prune: "false"`) {
			if change.Verb == record.Delete {
				t.Fatalf("deleted %s", change.Ref)
			}
		}
		w.expectText(w.condition("Held"), "PruneDisabled", "delete Ingress argocd-server")
		w.expect(w.apply(`{repo: {replicas: 2}}`), "delete Ingress/cd/argocd-server")
	})
}

func TestOwnership(t *testing.T) {
	t.Run("a kind that cannot be listed is not pruned", func(t *testing.T) {
		w := installed(t, `{server: {autoscale: {enabled: true}}}`)
		w.Emit(record.Event{Type: record.Unknown, Ref: record.Ref{Kind: kinds.HorizontalPodAutoscaler}, Error: "forbidden"})
		w.expect(w.apply(`{}`), "update "+server)
	})
	t.Run("what another controller owns blocks its component", func(t *testing.T) {
		w := newWorld(t, nil)
		w.put(`{kind: Service, metadata: {name: argocd-redis, namespace: cd,
			ownerReferences: [{apiVersion: example/v1, kind: Cache, name: theirs, uid: "1", controller: true}]}}`)
		writes := strings.Join(summarize(w.apply(`{}`)), "\n")
		if w.expectText(writes, "create "+repo); strings.Contains(writes, redis) {
			t.Fatalf("Redis went ahead:\n%s", writes)
		}
		w.expectText(w.condition("Reconciled"), "False", "Service argocd-redis is controlled by Cache theirs")
	})
	t.Run("the oldest instance in a namespace wins", func(t *testing.T) {
		w := installed(t, `{}`)
		w.Advance(time.Minute)
		w.put(`{kind: ArgoCD, metadata: {name: another, namespace: cd}}`)
		w.expect(w.converge())
		w.expectText(string(w.State().Object(ref(kinds.ArgoCD, "another")).Status), "already has the instance argocd")
	})
	t.Run("rights are swept up after an instance that vanished", func(t *testing.T) {
		w := installed(t, `{}`)
		w.put(`{kind: Namespace, metadata: {name: app, labels: {argocd.argoproj.io/managed-by: cd}}}`)
		w.converge()
		w.Emit(record.Event{Type: record.Absent, Ref: ref(kinds.ArgoCD, "argocd")})
		changes := w.converge()
		if len(changes) != 4 || changes[0].Vanished != ref(kinds.ArgoCD, "argocd") || len(w.State().Refs("app")) > 0 {
			t.Fatalf("writes: %v", summarize(changes))
		}
	})
	t.Run("a pattern may match the instance's own namespace", func(t *testing.T) {
		w := inhabitedWorld(t, true)
		w.apply(`{sourceNamespaces: ["*"]}`)
		w.expectText(w.condition("Ready"), "True")
		w.expectText(string(w.State().Object(record.Ref{Kind: kinds.Namespace, Name: home}).Body.JSON()), "managed-by-cluster-argocd")
		w.expectText(strings.Join(summarize(w.apply(`{}`)), "\n"), "update Namespace/cd")
	})
	t.Run("another shard's instance is left alone", func(t *testing.T) {
		w := installed(t, `{}`)
		w.Delete(ref(kinds.Service, "argocd-redis"))
		if steps, err := w.restarted(record.Settings{Selector: "shard=blue"}).Converge(); len(steps) > 0 || err != nil {
			t.Fatalf("it planned %+v: %v", steps, err)
		}
	})
	t.Run("an event wakes only the instances that it concerns", func(t *testing.T) {
		w := installed(t, `{}`)
		w.put(`{kind: ArgoCD, metadata: {name: argocd, namespace: other}}`)
		w.put(`{kind: Namespace, metadata: {name: app, labels: {argocd.argoproj.io/managed-by: cd}}}`)
		entries := w.Entries()
		for _, unit := range w.State().Fold(entries[len(entries)-1]) {
			if unit.Namespace == "other" {
				t.Fatalf("it woke %v", unit)
			}
		}
	})
}
