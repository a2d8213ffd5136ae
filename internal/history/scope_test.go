package history_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/store/record"
)

func (s *scene) namespace(name, manager string) {
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}
	if manager != "" {
		namespace.Labels = map[string]string{kinds.ManagedByLabel: manager}
	}
	s.Put(kinds.Get(kinds.Namespace), namespace)
}

// At each stage, a part of the log must give the plans that all of it gives, and the fleet's table what each instance's plan gives.
func TestAPartOfTheLogAnswersAsAllOfItDoes(t *testing.T) {
	s := newScene(t)
	settings := record.Settings{Build: "v1", Env: map[string]string{"ARGOCD_CLUSTER_CONFIG_NAMESPACES": "central"}}
	s.Configure(settings)
	homes := []string{"alone", "cd", "central", "manager"}
	for _, name := range append(homes, "apps") {
		s.namespace(name, "")
	}
	s.namespace("tenant", "manager")
	s.namespace("former", "manager")
	for _, name := range homes {
		s.apply(name, map[string]string{"central": "sourceNamespaces: [app*]"}[name])
	}
	settle := func() {
		s.converge()
		for _, unit := range s.State().Units() {
			ref := record.Ref{Namespace: unit.Namespace, Name: unit.Target}
			s.Emit(record.Event{Type: record.Assessed, Ref: ref, Standing: s.State().Decide(unit).Standing})
		}
	}
	compare := func(stage string, wantPlanned int) {
		t.Helper()
		log, planned := s.open(), 0
		log.Progress = func(what string, _, total int) {
			if what == "planning instance" {
				planned = total
			}
		}
		whole, fleet := must(log.StateAt(history.Point{}, nil)).State, must(log.Status("", "", history.Point{}, true))
		if planned != wantPlanned {
			t.Errorf("%s: the fleet's table planned %d instances, not %d", stage, planned, wantPlanned)
		}
		for i, name := range homes {
			part := must(log.StateAt(history.Point{}, history.Around(name))).State
			if part.Len() > whole.Len()/2 {
				t.Errorf("%s: %s takes %d objects of %d", stage, name, part.Len(), whole.Len())
			}
			for _, unit := range whole.Units() {
				if unit.Namespace != name {
					continue
				}
				want, got := quickjson.Marshal(whole.Plan(unit).Plan), quickjson.Marshal(part.Plan(unit).Plan)
				if diff := cmp.Diff(string(want), string(got)); diff != "" {
					t.Errorf("%s: the plan of %v (-whole +part):\n%s", stage, unit, diff)
				}
			}
			want, got := quickjson.Marshal(must(log.Status(name, "", history.Point{}, true)).Instances[0]), quickjson.Marshal(fleet.Instances[i])
			if diff := cmp.Diff(string(want), string(got)); diff != "" {
				t.Errorf("%s: the status of %s (-alone +in the fleet):\n%s", stage, name, diff)
			}
		}
	}
	compare("before any standing", len(homes))
	settle()
	compare("installed", 1) // the one with rights in the whole cluster
	s.Emit(record.Event{Type: record.Assessed, Ref: record.Ref{Namespace: "manager", Name: "tenant"}})
	compare("without the standing of a managed namespace", 2)
	settle()
	s.namespace("former", "")
	s.edit(server, "me", `"image":"`, `"image":"other/`)
	compare("before the repairs", 3)
	s.apply("alone", "", "annotations: {argolog/paused: 'true', argolog/prune: maybe}")
	s.Emit(record.Event{Type: record.Absent, Ref: record.Ref{Kind: kinds.Deployment, Namespace: "alone", Name: "argocd-server"}})
	settle()
	s.rotate()
	compare("paused, with a warning and a missing workload", 1)
	s.pod("argocd-server-1", &record.Pod{Stuck: "CrashLoopBackOff"})
	s.Emit(record.Event{
		Type: record.Compared, Ref: record.Ref{Kind: kinds.Application, Namespace: "alone", Name: "shop"},
		Application: &record.Application{Controller: "alone", Sync: history.OutOfSync},
	})
	settle()
	compare("with a stuck pod and an Application", 1)
	settings.ImageRegistry = "mirror.example"
	s.Configure(settings)
	settle()
	compare("waiting for a wave", 1)

	all := must(s.open().Rights(history.Filter{}))
	for _, name := range append(homes, "tenant", "former", "apps") {
		want := slices.DeleteFunc(slices.Clone(all), func(r *history.AuditRecord) bool {
			return r.Object.Namespace != name && r.Instance.Namespace != name
		})
		got := must(s.open().Rights(history.Filter{Namespaces: history.Choice{name}}))
		if diff := cmp.Diff(string(quickjson.Marshal(want)), string(quickjson.Marshal(got))); diff != "" || len(want) == 0 {
			t.Errorf("the rights of %s, %d records (-among all +alone):\n%s", name, len(want), diff)
		}
	}
}
