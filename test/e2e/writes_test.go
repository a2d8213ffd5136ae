package e2e

import (
	"context"
	"fmt"
	"net/http"
	"sync"
	"testing"

	"github.com/argolog/argolog/actuators"
	"github.com/argolog/argolog/internal/kube"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/secret/sanitize"
	"github.com/argolog/argolog/store/record"
	"github.com/argolog/argolog/test/internal/harness"
	"github.com/argolog/argolog/test/internal/proxy"
)

// writer runs hand-made plans on ConfigMaps through the actuator, with no operator.
type writer struct {
	*harness.Test
	t         *testing.T
	proxy     *proxy.Proxy
	client    *kube.Client
	sanitizer *sanitize.Sanitizer
}

func newWriter(t *testing.T) *writer {
	h := harness.New(t)
	p, err := proxy.Start(h.Cluster.Config)
	h.Must(err)
	t.Cleanup(p.Close)
	client, err := kube.New(p.Config)
	h.Must(err)
	return &writer{h, t, p, client, sanitize.New()}
}

func (w *writer) Report(k *kinds.Kind, obj kinds.Object, _ bool) *record.Object {
	return w.sanitizer.Observe(k, obj)
}

func (w *writer) Observe(k *kinds.Kind, obj kinds.Object) *record.Object {
	return w.sanitizer.Observe(k, obj)
}

func (*writer) Gone(record.Ref, string) {}

func (*writer) Recall(record.Ref, string, record.Hash) kinds.Object { return nil }

func (*writer) Refreshed(kinds.Object) {}

func (*writer) Writing(record.Ref, record.Verb) func(bool) { return func(bool) {} }

func (w *writer) manifest(name, data string) string {
	return fmt.Sprintf(`{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": %q, "namespace": %q}, "data": %s}`,
		name, w.Namespace, data)
}

// action plans a write on the ConfigMap as it is now. The data is JSON.
func (w *writer) action(verb record.Verb, mode record.Mode, name, data string) record.Action {
	a := record.Action{Component: "test", Verb: verb, Ref: record.Ref{Kind: kinds.ConfigMap, Namespace: w.Namespace, Name: name}}
	if verb != record.Delete {
		a.Desired = &record.Desired{Body: record.Draft([]byte(w.manifest(name, data))), Rules: record.Rules{Mode: mode}}
	}
	if verb != record.Create {
		live, err := w.client.Get(w.t.Context(), a.Ref)
		w.Must(err)
		seen := w.sanitizer.Observe(kinds.Get(kinds.ConfigMap), live)
		a.UID, a.Seen = seen.UID, seen.Body.Hash()
	}
	return a
}

func (w *writer) run(want string, actions ...record.Action) {
	w.t.Helper()
	plan := &record.Plan{Unit: record.Unit{Namespace: w.Namespace}, Actions: actions}
	results := actuators.New(actuators.Options{Client: w.client, Observer: w}).Run(w.t.Context(), plan)
	var effects []record.Effect
	for _, result := range results {
		effects = append(effects, result.Effect)
	}
	if fmt.Sprint(effects) != "["+want+"]" {
		w.t.Fatalf("the results are %+v, want %s", results, want)
	}
}

func (w *writer) expectData(name, want string) {
	w.t.Helper()
	if got := w.Get("configmap/" + name).Field("{.data}"); got != want {
		w.t.Fatalf("%s holds %s, want %s", name, got, want)
	}
}

func TestWritesAreConditional(t *testing.T) {
	const old, mine, theirs = `{"k":"old"}`, `{"k":"mine"}`, `{"k":"theirs"}`
	w := newWriter(t)
	for _, c := range []struct {
		name string
		verb record.Verb
		mode record.Mode
	}{{"replace", record.Update, record.Own}, {"patch", record.Update, record.Keys}, {"delete", record.Delete, ""}} {
		plan := func(name string) record.Action {
			w.Apply(w.manifest(name, old))
			return w.action(c.verb, c.mode, name, mine)
		}
		w.run("applied", plan(c.name+"-untouched"))

		name := c.name + "-edited"
		action := plan(name)
		w.Apply(w.manifest(name, theirs))
		w.run("stale", action)
		w.expectData(name, theirs)

		name = c.name + "-recreated"
		action = plan(name)
		w.Delete("configmap/" + name)
		w.Apply(w.manifest(name, old))
		w.run("stale", action)
		w.expectData(name, old)

		// This edit comes after the actuator has read the object, so only the API server can refuse the write.
		name = c.name + "-raced"
		action = plan(name)
		edit := sync.OnceValue(func() error { return w.Cluster.Apply(context.Background(), w.manifest(name, theirs)) })
		w.proxy.Inject(proxy.Fault(func(answer http.ResponseWriter, r *http.Request, pass http.Handler) bool {
			_ = edit() //nolint:errcheck // it is checked below
			pass.ServeHTTP(answer, r)
			return true
		}).Where(proxy.Writes))
		w.run("stale", action)
		w.proxy.Heal()
		w.Must(edit())
		w.expectData(name, theirs)
	}

	w.Apply(w.manifest("taken", theirs))
	w.run("stale", w.action(record.Create, record.Own, "taken", mine))
	w.expectData("taken", theirs)

	w.Spec("")
	cleanup := w.action(record.Delete, "", "taken", "")
	cleanup.Vanished = record.Ref{Kind: kinds.ArgoCD, Namespace: w.Namespace, Name: "argocd"}
	w.run("stale", cleanup)
	w.expectData("taken", theirs)
}

func TestARefusedWriteStopsOnlyWhatDependsOnIt(t *testing.T) {
	const old, valid, invalid = `{"k":"old"}`, `{"k":"new"}`, `{"not a key":""}`
	w := newWriter(t)
	for _, name := range []string{"first", "refused", "needs", "independent"} {
		w.Apply(w.manifest(name, old))
	}
	first, refused := w.action(record.Update, record.Own, "first", valid), w.action(record.Update, record.Own, "refused", invalid)
	needs, independent := w.action(record.Update, record.Own, "needs", valid), w.action(record.Update, record.Own, "independent", valid)
	refused.Stage, needs.Stage, independent.Stage = 1, 2, 2
	needs.Component, needs.Needs, independent.Component = "second", []string{"test"}, "third"
	w.run("skipped failed skipped applied", first, refused, needs, independent)
	w.expectData("first", old)
	w.expectData("independent", valid)

	dryRun := w.action(record.Update, record.Own, "first", valid)
	dryRun.DryRun = true
	w.run("differs", dryRun)
	w.expectData("first", old)
}
