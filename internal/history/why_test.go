package history_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// wantWhy checks the server's changes since it was created, newest first.
func wantWhy(s *scene, want ...string) {
	s.Helper()
	var got []string
	for _, c := range must(s.open().Why(server, 100)).Changes {
		got = append(got, strings.TrimSuffix(strings.TrimSuffix(c.Summary, ", applied in 1 ms"), notOurs))
	}
	if diff := cmp.Diff(append(want, "the instance is new, so create"), got); diff != "" {
		s.Error(diff)
	}
}

func TestWhyTellsADriftRepairAsOneChain(t *testing.T) {
	s := newScene(t)
	s.apply("cd", "server: {replicas: 2}")
	s.rotate()
	s.edit(server, "kubectl-edit", `"replicas":2`, `"replicas":5`)
	s.converge()
	wantWhy(s, "kubectl-edit changed spec.replicas, so update")
	wantInOrder(t, text(must(s.open().Why(server, 1))), "by kubectl-edit → plan", "→ outcome", "~ spec.replicas: 5 → 2")
}

func TestWhySaysWhatArgologDidNotCause(t *testing.T) {
	s := newScene(t)
	s.apply("cd", "server: {replicas: 2}")
	s.pod("argocd-server-a-1", &record.Pod{})
	s.pod("argocd-server-a-2", &record.Pod{})
	s.rotate()
	s.pod("argocd-server-a-1", &record.Pod{Restarts: 1, Container: "server", Exit: "OOMKilled"})
	s.pod("argocd-server-a-1", &record.Pod{Restarts: 1, Disruption: "Evicted"})
	s.pod("argocd-server-a-1", nil)
	s.pod("argocd-server-a-2", nil)
	s.pod("argocd-server-a-3", &record.Pod{})
	s.edit(server, "kubectl-rollout", `"template":{"metadata":{`, `"template":{"metadata":{"annotations":{"kubectl.kubernetes.io/restartedAt":"now"},`)
	s.pod("argocd-server-b-1", &record.Pod{Revision: "b"})
	s.pod("argocd-server-a-3", nil)
	s.converge()
	wantWhy(s,
		"kubectl-rollout restarted the pods, as kubectl rollout restart does",
		"someone deleted pod argocd-server-a-2",
		"the cluster removed pod argocd-server-a-1 (Evicted)",
		"container server of pod argocd-server-a-1 ended (OOMKilled) and was restarted")

	gone := must(history.ParseRef([]string{"argocd-server-a-1"}, ""))
	wantInOrder(t, text(must(s.open().Why(gone, 1))), "belongs to Deployment argocd-server", "argolog did not cause this", "--limit")
}

func TestWhyNamesAHoldOnce(t *testing.T) {
	const paused = "annotations: {argolog/paused: 'true'}"
	s := newScene(t)
	s.apply("cd", "")
	s.apply("cd", "server: {replicas: 3}", paused)
	s.apply("cd", "server: {replicas: 3}, repo: {replicas: 2}", paused)
	wantWhy(s, "the spec changed (generation 2), so update, held (paused)")
}

func TestWhyFindsAnOutcomeInTheNextFile(t *testing.T) {
	s := newScene(t)
	s.apply("cd", "server: {replicas: 2}")
	s.edit(server, "me", `"replicas":2`, `"replicas":5`)
	plan := s.Plan(record.Unit{Namespace: "cd"})
	s.flush()
	at := s.seq() + 1
	must(0, s.log.Append([]record.Entry{{Seq: at, Time: s.State().Now(), Plan: &plan}}))
	wantWhy(s, "me changed spec.replicas, so update, with no outcome on record")

	must(0, s.log.Begin(at, s.State().Snapshot()))
	outcome := &record.Outcome{Unit: plan.Unit, Plan: at, Results: []record.Result{{Ref: server, Effect: record.Failed, Error: "denied: password=hunter2"}}}
	must(0, s.log.Append([]record.Entry{{Seq: at + 1, Event: &record.Event{Type: record.Acted, Outcome: outcome}}}))
	wantWhy(s, "me changed spec.replicas, so update, failed: denied: password=(masked:1)")
}

func TestWhyHelpsWithNames(t *testing.T) {
	s := newScene(t)
	_, err := s.open().Why(server, 1)
	wantError(t, err, "the log has no Deployment argocd-server in namespace cd")
	s.apply("cd", "")
	s.apply("ci", "")
	_, err = s.open().Why(record.Ref{Kind: kinds.Deployment, Name: server.Name}, 1)
	wantError(t, err, "which Deployment?", "-n cd", "-n ci")
	_, err = s.open().Why(record.Ref{Kind: kinds.Deployment, Namespace: "cd", Name: "server"}, 1)
	wantError(t, err, "no Deployment server", "it has", "argocd-server")
	_, err = history.ParseRef([]string{"gadget/x"}, "")
	wantError(t, err, `no kind "gadget"`)
}

func TestWhyGivesTheLastOutcomeOfAPlanThatRanAgain(t *testing.T) {
	s := newScene(t)
	s.apply("cd", "server: {replicas: 2}")
	s.edit(server, "kubectl-edit", `"replicas":2`, `"replicas":5`)
	plan := s.Plan(record.Unit{Namespace: "cd"})
	plan.Actions[0].UID = "another" // which makes the first run stale
	must(s.Run(plan))
	again := record.Outcome{Unit: plan.Unit, Plan: s.seq() - 1, Results: []record.Result{{Ref: server, Effect: record.Applied}}}
	s.Emit(record.Event{Type: record.Acted, Outcome: &again})
	wantWhy(s, "kubectl-edit changed spec.replicas, so update")
}
