package planners_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/cli/simulate"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store/record"
)

// TestMain seeds the property tests. Flags on the command line still win: -rapid.seed=0 explores.
func TestMain(m *testing.M) {
	defaults := map[string]string{"rapid.seed": "1", "rapid.checks": "60", "rapid.nofailfile": "true", "rapid.shrinktime": "20s"}
	if slices.Contains(os.Args, "-test.short=true") {
		defaults["rapid.checks"], defaults["simulation.runs"], defaults["causes.actions"] = "10", "3", "50"
	}
	debug.SetGCPercent(400)
	for name, value := range defaults {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

const home = "cd"

// failer is what testing.TB and rapid.T have in common.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// world is a simulated cluster that serves every API but OpenShift's, and in which what was not put is absent.
type world struct {
	*simulate.Cluster
	t failer
}

func newWorld(t failer, env map[string]string) *world {
	served := func(k *kinds.Kind) bool { return k.GVK.Group != "config.openshift.io" }
	w := adopt(t, simulate.New(record.Settings{Build: "one", Env: env}, time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC), served))
	w.put(`{kind: Namespace, metadata: {name: cd}}`)
	return w
}

func adopt(t failer, c *simulate.Cluster) *world {
	c.Fetch = func(record.Ref) (kinds.Object, error) { return nil, nil }
	return &world{c, t}
}

func ref(kind, name string) record.Ref { return record.Ref{Kind: kind, Namespace: home, Name: name} }

// put applies a manifest.
func (w *world) put(manifest string, args ...any) {
	w.t.Helper()
	w.Put(w.parse(fmt.Sprintf(manifest, args...)))
}

// parse reads a manifest in YAML, which needs no apiVersion.
func (w *world) parse(manifest string) (*kinds.Kind, kinds.Object) {
	w.t.Helper()
	var head struct{ Kind string }
	document, err := yaml.YAMLToJSON([]byte(manifest))
	if err == nil {
		err = json.Unmarshal(document, &head)
	}
	w.must(err)
	obj, err := kinds.Get(head.Kind).Decode(document)
	w.must(err)
	return kinds.Get(head.Kind), obj
}

// apply sets the instance's spec and annotations, and converges.
func (w *world) apply(spec string, annotations ...string) []simulate.Change {
	w.t.Helper()
	w.put(`{kind: ArgoCD, metadata: {name: argocd, namespace: cd, annotations: {%s}}, spec: %s}`, strings.Join(annotations, ", "), spec)
	return w.converge()
}

// converge gives the writes, but for those to the ArgoCD resources.
func (w *world) converge() (changes []simulate.Change) {
	w.t.Helper()
	steps, err := w.Converge()
	w.must(err)
	for _, step := range steps {
		for _, change := range step.Changes {
			if change.Ref.Kind != kinds.ArgoCD && change.Effect == record.Applied {
				changes = append(changes, change)
			}
		}
	}
	for _, plan := range w.Outstanding() {
		for _, problem := range plan.Problems {
			if strings.Contains(problem.Message, "internal error") || strings.Contains(problem.Message, "outside the instance's bounds") {
				w.t.Fatalf("%s: %s", problem.Component, problem)
			}
		}
	}
	return changes
}

// edit changes an object behind argolog's back, by replacing text in its JSON.
func (w *world) edit(at record.Ref, manager, old, replacement string) {
	w.t.Helper()
	object := *w.State().Object(at)
	body := string(object.Body.JSON())
	if !strings.Contains(body, old) {
		w.t.Fatalf("%s has no %s: %s", at, old, body)
	}
	object.Body, object.Manager = record.NewBody([]byte(strings.Replace(body, old, replacement, 1))), manager
	w.Emit(record.Event{Type: record.Observed, Ref: at, Object: &object})
}

// restarted is the same cluster under a new process, which knows only what it lists. Each event passes through meanwhile.
func (w *world) restarted(settings record.Settings, meanwhile ...func(*record.Event)) *world {
	state := planners.NewState()
	for _, entry := range w.State().Snapshot() {
		event := *entry.Event
		switch event.Found, event.Receipt = true, nil; {
		case event.Type == record.Configured:
			event.Settings = &settings
		case event.Type == record.Compared && event.Application != nil:
			app := *event.Application
			app.Refreshed, event.Application = time.Time{}, &app
		case event.Type != record.Observed && (event.Ref.Kind == "" || event.Ref.Name != ""):
			continue
		}
		for _, change := range meanwhile {
			change(&event)
		}
		state.Fold(record.Entry{Seq: state.Seq() + 1, Time: w.State().Now(), Event: &event})
	}
	next := adopt(w.t, simulate.From(state))
	next.Sanitizer = w.Sanitizer
	return next
}

// wave releases what the instance wants now, as a wave would.
func (w *world) wave() {
	w.Emit(record.Event{Type: record.Released, Ref: ref(kinds.ArgoCD, "argocd"), Target: planners.TargetID(w.status().Rollout.Wanted)})
}

func (w *world) status() (status api.ArgoCDStatus) {
	w.must(json.Unmarshal(w.State().Object(ref(kinds.ArgoCD, "argocd")).Status, &status))
	return status
}

// condition gives status, reason and message in one line, or nothing.
func (w *world) condition(name string) string {
	if c := meta.FindStatusCondition(w.status().Conditions, name); c != nil {
		return fmt.Sprintf("%s %s: %s", c.Status, c.Reason, c.Message)
	}
	return ""
}

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatalf("%v", err)
	}
}

func summarize(changes []simulate.Change) (lines []string) {
	for _, change := range changes {
		lines = append(lines, string(change.Verb)+" "+change.Ref.String())
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

func (w *world) expect(changes []simulate.Change, want ...string) {
	w.t.Helper()
	if got := summarize(changes); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		w.t.Fatalf("writes:\n  %s\nwant:\n  %s", strings.Join(got, "\n  "), strings.Join(want, "\n  "))
	}
}

func (w *world) expectText(text string, parts ...string) {
	w.t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			w.t.Fatalf("%q lacks %q", text, part)
		}
	}
}
