package history_test

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/cli/draw"
	"github.com/argolog/argolog/internal/cli/export"
	"github.com/argolog/argolog/internal/cli/simulate"
	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/internal/text/show"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

var (
	instance = record.Ref{Kind: kinds.ArgoCD, Namespace: "cd", Name: "argocd"}
	server   = record.Ref{Kind: kinds.Deployment, Namespace: "cd", Name: "argocd-server"}
)

// A scene is a simulated cluster whose log goes to a real data folder.
type scene struct {
	testing.TB
	*simulate.Cluster
	dir     string
	log     *store.Log
	written int
}

func newScene(t testing.TB, optionalKinds ...string) *scene {
	s := &scene{TB: t, dir: t.TempDir()}
	served := func(k *kinds.Kind) bool {
		return k.Use == kinds.Presence || k.Use == kinds.Audited || slices.Contains(optionalKinds, k.Name)
	}
	s.Cluster = simulate.New(record.Settings{Build: "v1"}, time.Now(), served)
	s.Fetch = func(record.Ref) (kinds.Object, error) { return nil, nil }
	s.log = must(store.Open(s.dir, store.Options{Build: "v1"}))
	t.Cleanup(func() { must(0, s.log.Close()) })
	s.written = len(s.Entries())
	s.rotate()
	return s
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (s *scene) flush() {
	for batch := range slices.Chunk(s.Entries()[s.written:], 16) {
		must(0, s.log.Append(batch))
	}
	s.written = len(s.Entries())
}

func (s *scene) rotate() {
	s.flush()
	must(0, s.log.Begin(s.seq(), s.State().Snapshot()))
}

func (s *scene) seq() uint64 { return s.Entries()[len(s.Entries())-1].Seq }

// open reads the log beside its writer.
func (s *scene) open() *history.Log {
	s.flush()
	return must(history.Open(s.dir))
}

func (s *scene) converge() { must(s.Converge()) }

// apply gives a namespace's instance a spec, and optionally metadata, both in YAML.
func (s *scene) apply(namespace, spec string, metadata ...string) {
	s.Put(kinds.Get(kinds.ArgoCD), s.argoCD(namespace, spec, metadata...))
	s.converge()
}

func (s *scene) argoCD(namespace, spec string, metadata ...string) kinds.Object {
	manifest := fmt.Sprintf("{metadata: {name: argocd, namespace: %s, %s}, spec: {%s}}", namespace, strings.Join(metadata, ""), spec)
	return must(kinds.Get(kinds.ArgoCD).Decode(must(yaml.YAMLToJSON([]byte(manifest)))))
}

// edit changes the text of an object's manifest, as a field manager.
func (s *scene) edit(ref record.Ref, manager, old, replacement string) {
	object := *s.State().Object(ref)
	if !bytes.Contains(object.Body.JSON(), []byte(old)) {
		s.Fatalf("%s is not in %s", old, object.Body.JSON())
	}
	kind := kinds.Get(ref.Kind)
	edited := must(kind.Decode(bytes.Replace(object.Body.JSON(), []byte(old), []byte(replacement), 1)))
	object.Manager, object.Body = manager, record.NewBody(kind.Encode(edited))
	s.Emit(record.Event{Type: record.Observed, Ref: ref, Object: &object})
}

// pod reports a pod of the server, or with nil its absence.
func (s *scene) pod(name string, status *record.Pod) {
	event := record.Event{Type: record.Absent, Ref: record.Ref{Kind: kinds.Pod, Namespace: "cd", Name: name}}
	if status != nil {
		status.Workload, status.Revision = server, cmp.Or(status.Revision, "a")
		body := record.NewBody(fmt.Appendf(nil, `{"metadata":{"name":%q,"namespace":"cd"}}`, name))
		event.Type, event.Object = record.Observed, &record.Object{UID: name, Body: body, Status: quickjson.Marshal(status)}
	}
	s.Emit(event)
}

const notOurs = "; argolog did not cause this"

// text gives what the command for an answer prints.
func text(answer any) string {
	return printed(func(p *show.Printer) {
		switch answer := answer.(type) {
		case *history.Why:
			draw.Why(p, answer)
		case *history.Status:
			draw.Status(p, answer)
		case *history.History:
			draw.History(p, answer)
		case *history.Verified:
			draw.Verified(p, answer)
		case *export.Summary:
			draw.Export(p, answer)
		default:
			panic(fmt.Sprintf("cannot draw a %T", answer))
		}
	})
}

func printed(write func(*show.Printer)) string {
	var out bytes.Buffer
	p := show.NewPrinter(&out)
	write(p)
	must(0, p.Flush())
	return out.String()
}

// wantInOrder checks that the parts follow each other in text, however many spaces align them.
func wantInOrder(t testing.TB, text string, parts ...string) {
	t.Helper()
	rest := strings.Join(strings.Fields(text), " ")
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("%q is missing or out of order in:\n%s", part, text)
		}
	}
}

func wantError(t testing.TB, err error, parts ...string) {
	t.Helper()
	wantInOrder(t, fmt.Sprint(err), parts...)
}
