package planners_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

var (
	causeActions = flag.Int("causes.actions", 200, "how many actions the counterfactual test of causes checks")
	causeSeed    = flag.Uint64("causes.seed", 0, "the seed of its first history")
)

// TestEachCauseMattersAndNoneIsMissing draws histories, and has an oracle check the causes of every action in them.
func TestEachCauseMattersAndNoneIsMissing(t *testing.T) {
	var total verdicts
	seed := *causeSeed
	for ; total.actions < *causeActions; seed++ {
		s := newStory(t, seed, &total)
		for range 12 {
			s.step()
		}
	}
	t.Logf("%d histories, %d actions: %d with several causes, %d wrong, %d unknown (%d of those with no downtime before them)",
		seed-*causeSeed, total.actions, total.several, total.wrong, total.unknown, total.unknownWhileRunning)
	if total.unknownWhileRunning*100 > total.actions {
		t.Error("too many causes are not recorded although argolog saw everything")
	}
}

// story is one history of an instance.
type story struct {
	*world
	*oracle
	random *rand.Rand
	// instance is the ArgoCD's manifest.
	instance map[string]any
}

func newStory(t *testing.T, seed uint64, total *verdicts) *story {
	s := &story{random: rand.New(rand.NewPCG(seed, 0)), instance: map[string]any{"kind": kinds.ArgoCD}}
	s.world = inhabitedWorld(t, seed%2 == 0)
	s.set(home, "metadata", "namespace")
	s.set("argocd", "metadata", "name")
	s.set([]any{map[string]any{"name": "tenant", "allowManagedBy": true}}, "spec", "namespaceManagement")
	s.putInstance()
	s.converge()
	s.oracle = &oracle{test: t, total: total, story: fmt.Sprint("seed ", seed)}
	s.begin(s.world)
	return s
}

func pick[T any](s *story, options ...T) T { return options[s.random.IntN(len(options))] }

// step makes one to four changes, which thus overlap, and then lets argolog run for one plan or until it is done.
func (s *story) step() {
	for i := range pick(s, 1, 2, 3, 4) {
		if i > 0 {
			s.planAll()
		}
		pick(s, s.editSpec, s.editSpec, s.editSpec, s.editInput, s.editInput, s.drift, s.drift, s.annotate, s.rarely)()
	}
	for range pick(s, 1, 8, 8) {
		acted := false
		for _, unit := range s.State().Units() {
			plan := s.Plan(unit)
			s.check(plan)
			if len(plan.Actions) > 0 {
				_, err := s.Run(plan)
				s.must(err)
				acted = true
			}
		}
		if !acted {
			break
		}
	}
}

// planAll lets the oracle see which objects are in sync.
func (s *story) planAll() {
	for _, unit := range s.State().Units() {
		s.note(bare(s.Cluster, unit))
	}
}

func (s *story) set(value any, path ...string) {
	if value == nil {
		unstructured.RemoveNestedField(s.instance, path...)
	} else {
		s.must(unstructured.SetNestedField(s.instance, value, path...))
	}
}

func (s *story) putInstance() {
	manifest, err := json.Marshal(s.instance)
	s.must(err)
	s.put("%s", manifest)
}

func (s *story) editSpec() {
	choices := [][]any{
		{"server.replicas", int64(2), int64(3)}, {"server.logLevel", "debug", "warn"}, {"server.host", "a.example", "b.example"},
		{"server.insecure", true}, {"server.ingress.enabled", true}, {"repo.replicas", int64(2), int64(3)}, {"repo.logLevel", "debug", "warn"},
		{"rbac.policy", "g, ops, role:admin", "g, dev, role:readonly"}, {"banner.content", "one", "two"}, {"version", "v3.4.1", "v3.4.2"},
		{"applicationSet.replicas", int64(1), int64(2)}, {"notifications.enabled", true}, {"import.name", "old"}, {"ha.enabled", true},
		{"sourceNamespaces", []any{"apps"}}, {"controller.logLevel", "debug", "loud"},
		{"repo.systemCATrust.configMaps", []any{map[string]any{"name": "trust"}}},
	}
	choice := pick(s, choices...)
	path := strings.Split("spec."+choice[0].(string), ".")
	value := pick(s, append(choice[1:], choice[1], nil)...)
	if value == nil && path[1] == "import" {
		path = path[:2]
	}
	s.set(value, path...)
	s.tell("%v = %v", choice[0], value)
	s.putInstance()
}

func (s *story) annotate() {
	key, value := pick(s, kinds.PausedAnnotation, kinds.PausedAnnotation, kinds.PruneAnnotation, "note"), pick(s, "true", "false")
	if (&unstructured.Unstructured{Object: s.instance}).GetAnnotations()[kinds.PausedAnnotation] == "true" {
		key, value = kinds.PausedAnnotation, "false"
	}
	s.tell("%s = %s", key, value)
	s.set(value, "metadata", "annotations", key)
	s.putInstance()
}

func (s *story) editInput() {
	value := pick(s, "one", "two", "three")
	manifest := pick(s,
		`{kind: Secret, type: kubernetes.io/tls, metadata: {name: argocd-repo-server-tls, namespace: cd}, stringData: {tls.crt: %s, tls.key: k}}`,
		`{kind: Secret, type: kubernetes.io/tls, metadata: {name: argocd-server-tls, namespace: cd}, stringData: {tls.crt: %s, tls.key: k}}`,
		`{kind: ConfigMap, metadata: {name: trust, namespace: cd}, data: {ca.crt: %s}}`,
		`{kind: Secret, metadata: {name: one, namespace: cd}, stringData: {one: %s}}`,
		`{kind: ArgoCDExport, metadata: {name: old, namespace: cd, labels: {a: %s}}, spec: {argocd: argocd, storage: {backend: local}}}`,
		`{kind: Namespace, metadata: {name: %s, labels: {argocd.argoproj.io/managed-by: cd}}}`,
		`{kind: Namespace, metadata: {name: %s}}`,
		`{kind: NamespaceManagement, metadata: {name: please, namespace: tenant, labels: {a: %s}}, spec: {managedBy: cd}}`)
	kind, object := s.parse(fmt.Sprintf(manifest, value))
	at := record.Ref{Kind: kind.Name, Namespace: object.GetNamespace(), Name: object.GetName()}
	if s.State().Object(at) == nil || s.random.IntN(3) > 0 {
		s.tell(manifest, value)
		s.Put(kind, object)
		return
	}
	s.tell("delete %s", at)
	if kind.Name == kinds.Namespace {
		s.edit(at, "flux", `"metadata":{`, `"metadata":{"deletionTimestamp":"2026-01-01T00:00:00Z",`)
		s.planAll()
		for _, inside := range s.State().Refs(at.Name) {
			s.Delete(inside)
		}
	}
	s.Delete(at)
}

func (s *story) drift() {
	at := pick(s, ref(kinds.Deployment, "argocd-server"), ref(kinds.Deployment, "argocd-repo-server"), ref(kinds.ConfigMap, "argocd-cm"),
		ref(kinds.Service, "argocd-server"), ref(kinds.Secret, "argocd-redis-initial-password"),
		record.Ref{Kind: kinds.Role, Namespace: "managed", Name: "argocd-argocd-server"})
	object := s.State().Object(at)
	if object == nil {
		return
	}
	if s.random.IntN(4) == 0 {
		s.tell("delete %s", at)
		s.Delete(at)
		return
	}
	path := pick(s, []string{"metadata", "labels", "team"}, []string{"metadata", "labels", kinds.PartOfLabel}, map[string][]string{
		kinds.Deployment: {"spec", "template", "spec", "serviceAccountName"}, kinds.ConfigMap: {"data", "admin.enabled"},
		kinds.Service: {"spec", "selector", "other"}, kinds.Secret: {"metadata", "labels", "team"}, kinds.Role: {"metadata", "labels", "team"},
	}[at.Kind])
	value := pick(s, "x", "y")
	s.tell("%s %v = %s", at, path, value)
	manifest := parseJSON(object.Body.JSON())
	s.must(unstructured.SetNestedField(manifest, value, path...))
	edited := withManifest(at, object, manifest)
	edited.Manager = "kubectl-edit"
	s.Emit(record.Event{Type: record.Observed, Ref: at, Object: edited})
}

// rarely lets certificates expire, or restarts argolog: perhaps with other settings, and perhaps after a change that it misses.
func (s *story) rarely() {
	if s.random.IntN(3) == 0 {
		s.tell("a year passes")
		s.Advance(350 * 24 * time.Hour)
		return
	}
	s.tell("argolog stops")
	if s.random.IntN(2) == 0 {
		pick(s, s.editSpec, s.editInput, s.drift)()
	}
	settings := s.State().Settings()
	s.earlierSettings = append(s.earlierSettings, settings)
	settings.ImageRegistry = pick(s, settings.ImageRegistry, "a.example", "b.example")
	s.tell("argolog starts with the registry %q", settings.ImageRegistry)
	s.catchUp()
	s.world = s.restarted(settings)
	s.restarts++
	s.begin(s.world)
}
