package history_test

import (
	"strings"
	"testing"

	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

func TestTheFleetIsListedAndChosenByState(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.apply("fine", "version: v3.3.1")
	s.apply("warned", "grafana: {enabled: true}")
	s.apply("wrong", "rbac: {policy: 'g, ops'}")
	s.rotate()
	list := func(states ...string) string {
		status := must(s.open().Status("", "", history.Point{}, true))
		status.Keep(states)
		return text(status)
	}
	wantInOrder(t, list(), "VERSION", "fine", "3.3.1", "warned", "1 warning", "wrong", "1 invalid", "The log goes back")
	for states, want := range map[string]string{
		"invalid": "wrong", "WARNING": "warned", "ready": "fine warned", "held not-ready warning": "warned wrong",
	} {
		var got []string
		for line := range strings.Lines(list(strings.Fields(states)...)) {
			if namespace, rest, _ := strings.Cut(line, " "); strings.Contains(rest, "argocd") {
				got = append(got, namespace)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s gives %q", states, got)
		}
	}
}

func TestAHoldNamesTheInstanceThatStoppedTheWavesButAnExportDoesNot(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.apply("cd", "")
	s.Configure(record.Settings{Build: "v2", ImageRegistry: "mirror.example.com"})
	s.converge()
	advice := func(l *history.Log) string {
		return must(l.Status("cd", "", history.Point{}, false)).Instances[0].Advice
	}
	before := advice(s.open())

	s.stall("cd", record.Ref{Kind: kinds.ArgoCD, Namespace: "neighbour", Name: "main"})
	s.rotate()
	wantInOrder(t, advice(s.open()), "the upgrade waves stopped at neighbour/main", "to release it now")
	wantInOrder(t, text(must(s.open().Verify("v1"))), "0 differently")
	part, _ := exported(s.open(), "cd")
	all := listed(part, history.Listing{Snapshots: true, Bodies: true})
	if strings.Contains(all, "neighbour") || !strings.Contains(all, "waves stopped") {
		t.Error("the export of one namespace names another, or has lost the message")
	}

	s.stall("cd", record.Ref{})
	if after := advice(s.open()); after != before {
		t.Errorf("once the waves go on, the advice is %q", after)
	}
}

func (s *scene) stall(namespace string, waitsFor record.Ref) {
	s.Emit(record.Event{Type: record.Stalled, Ref: record.Ref{Kind: kinds.ArgoCD, Namespace: namespace, Name: "argocd"}, WaitsFor: waitsFor})
	s.converge()
}
