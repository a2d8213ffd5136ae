package history_test

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/argolog/argolog/actuators"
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
	t.Parallel()
	s := newScene(t)
	s.apply("cd", "server: {replicas: 2}")
	s.rotate()
	s.edit(server, "kubectl-edit", `"replicas":2`, `"replicas":5`)
	s.converge()
	wantWhy(s, "kubectl-edit changed spec.replicas, so update")
	wantInOrder(t, text(must(s.open().Why(server, 1))), "by kubectl-edit → plan", "→ outcome", "~ spec.replicas: 5 → 2")
}

func TestWhySaysWhatArgologDidNotCause(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.apply("cd", "server: {replicas: 2}")
	s.pod("argocd-server-a-1", &record.Pod{})
	s.pod("argocd-server-a-2", &record.Pod{})
	s.rotate()
	s.pod("argocd-server-a-1", oomKilled(1))
	s.pod("argocd-server-a-1", &record.Pod{Restarts: 1, Disruption: "Evicted"})
	s.pod("argocd-server-a-1", nil)
	s.pod("argocd-server-a-2", nil)
	s.pod("argocd-server-a-3", &record.Pod{})
	s.edit(server, "kubectl-rollout", `"template":{"metadata":{`,
		`"template":{"metadata":{"annotations":{"kubectl.kubernetes.io/restartedAt":"now"},`)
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
	t.Parallel()
	const paused = "annotations: {argolog/paused: 'true'}"
	s := newScene(t)
	s.apply("cd", "")
	s.apply("cd", "server: {replicas: 3}", paused)
	s.apply("cd", "server: {replicas: 3}, repo: {replicas: 2}", paused)
	wantWhy(s, "the spec changed (generation 2), so update, held (paused)")
}

func TestWhyFindsAnOutcomeInTheNextFile(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.apply("cd", "server: {replicas: 2}")
	s.edit(server, "me", `"replicas":2`, `"replicas":5`)
	plan := s.Plan(record.Unit{Namespace: "cd"})
	s.flush()
	at := s.seq() + 1
	must(0, s.log.Append([]record.Entry{{Seq: at, Time: s.State().Now(), Plan: &plan}}))
	wantWhy(s, "me changed spec.replicas, so update, with no outcome on record")

	must(0, s.log.Begin(at, s.State().Snapshot()))
	outcome := plan.Outcome(at, []record.Result{{Ref: server, Effect: record.Failed, Error: "denied: password=hunter2"}})
	must(0, s.log.Append([]record.Entry{{Seq: at + 1, Event: &record.Event{Type: record.Acted, Outcome: outcome}}}))
	wantWhy(s, "me changed spec.replicas, so update, failed: denied: password=(masked:1)")
}

func TestWhyHelpsWithNames(t *testing.T) {
	t.Parallel()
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
	t.Parallel()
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

func oomKilled(restarts int32) *record.Pod {
	exit := &record.Exit{Reason: "OOMKilled", Code: 137, Finished: time.Unix(int64(restarts), 0)}
	return &record.Pod{Restarts: restarts, Containers: []record.Container{{Name: "server", Restarts: restarts, LastExit: exit}}}
}

// A StatefulSet's next pod has the same name.
func TestWhyGoesOnReportingAPodAfterItWasOnItsWayOut(t *testing.T) {
	t.Parallel()
	const name, killed = "argocd-server-0", "container server of pod argocd-server-0 ended (OOMKilled) and was restarted"
	s := newScene(t)
	s.apply("cd", "")
	s.pod(name, &record.Pod{Stuck: "ImagePullBackOff"})
	ref := record.Ref{Kind: kinds.Pod, Namespace: "cd", Name: name}
	stuck := record.Action{Verb: record.Delete, Ref: ref, Reason: "it is stuck", UID: name, Seen: s.State().Object(ref).Body.Hash()}
	must(s.Run(record.Plan{Unit: record.Unit{Namespace: "cd"}, Actions: []record.Action{stuck}}))
	s.pod(name, &record.Pod{})
	s.pod(name, oomKilled(1))
	evicted := oomKilled(1)
	evicted.Disruption = "EvictionByEvictionAPI"
	s.pod(name, evicted)
	s.pod(name, oomKilled(1)) // the cluster has thought better of it
	s.pod(name, oomKilled(2))
	s.pod(name, nil)
	wantWhy(s, "someone deleted pod "+name, killed, "the cluster removed pod "+name+" (EvictionByEvictionAPI)", killed,
		"it is stuck, so delete pod "+name)
}

func TestWhyKeepsAWriteWhoseReplyWasLost(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.apply("cd", "server: {replicas: 2}")
	s.edit(server, "me", `"replicas":2`, `"replicas":5`)
	plan, at := s.Plan(record.Unit{Namespace: "cd"}), s.seq()+1
	s.Intercept = func(client actuators.Client) actuators.Client { return losesReplies{client} }
	if _, err := s.Run(plan); err == nil {
		t.Fatal("the write did not fail")
	}
	again := record.Outcome{Unit: plan.Unit, Plan: at, Results: []record.Result{{Ref: server, Effect: record.Stale}}}
	s.Emit(record.Event{Type: record.Acted, Outcome: &again})
	wantWhy(s, "me changed spec.replicas, so update, failed: Deployment/cd/argocd-server: update: EOF")
}

type losesReplies struct{ actuators.Client }

func (c losesReplies) Update(ctx context.Context, k *kinds.Kind, obj kinds.Object, dryRun bool) (kinds.Object, error) {
	_, err := c.Client.Update(ctx, k, obj, dryRun)
	return nil, errors.Join(err, io.EOF)
}
