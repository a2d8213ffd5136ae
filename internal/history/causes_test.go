package history_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

const paused = "annotations: {argolog/paused: 'true'}"

func TestHeldChangesKeepTheirOwnCauses(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.apply("cd", "")
	s.apply("cd", "server: {replicas: 2}", paused)
	s.rotate()
	s.apply("cd", "server: {replicas: 2, logLevel: debug}", paused)
	for i := range 40 { // more than the planner keeps, but each overwrites the last
		s.Put(kinds.Get(kinds.ArgoCD), s.argoCD("cd", fmt.Sprintf("server: {replicas: 2, logLevel: debug}, banner: {content: n%d}", i), paused))
	}
	s.apply("cd", "server: {replicas: 2, logLevel: debug}, banner: {content: last}")

	why := must(s.open().Why(server, 1))
	wantInOrder(t, text(why), "the spec changed (generation 3) and the spec changed (generation 2), so update, applied", "event", ", event",
		"→ plan")
	if c := why.Changes[0]; len(c.Causes) != 2 || c.Cause.Seq != c.Causes[0].Seq {
		t.Errorf("the cause is %+v of %+v", c.Cause, c.Causes)
	}
	wantInOrder(t, text(must(s.open().History("", "", 100))),
		"generation 44", "then: 1 update; ready", "generation 43", "then: no writes",
		"generation 3 ", "then: 1 update; restarted argocd-server generation 2", "then: 1 update; restarted argocd-server", "generation 1")
	if v := must(s.open().Verify("v1")); v.Different+v.Reworded > 0 {
		t.Error(text(v))
	}
}

func TestAnEditThatReleasesAnUpgradeIsNotBlamedForIt(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.apply("cd", "")
	s.Configure(record.Settings{Build: "v2", ImagePullSecrets: []string{"mirror"}})
	s.flush()
	must(0, s.log.Begin(s.seq()+1, s.State().Snapshot())) // a file that does not follow on from the last, as after a restart
	s.Advance(0)
	s.converge()
	s.apply("cd", "repo: {replicas: 2}")
	wantInOrder(t, text(must(s.open().Why(server, 1))), "argolog's build or settings changed, so update, applied")
	repo := record.Ref{Kind: kinds.Deployment, Namespace: "cd", Name: "argocd-repo-server"}
	wantInOrder(t, text(must(s.open().Why(repo, 1))), "the spec changed (generation 2) and argolog's build or settings changed, so update")
	wantInOrder(t, text(must(s.open().History("", "", 10))),
		"generation 2", "then: 1 update; restarted argocd-repo-server;", "argolog v2", "it was v1", "then: 4 updates; restarted", "generation 1")
}

func TestHistorySaysWhatRotatedAway(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.apply("cd", "")
	s.apply("cd", "server: {replicas: 2}")
	s.rotate()
	must(0, os.Remove(must(filepath.Glob(filepath.Join(s.dir, "*.db")))[0]))
	s.apply("cd", "server: {replicas: 2}, prometheus: {enabled: false}")
	wantInOrder(t, text(must(s.open().History("", "", 10))), "generation 3", "then: no writes", "generation 2", "then: not recorded")
}

func TestTheLastWriterIsNotBlamedForADeletion(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.apply("cd", "")
	s.edit(instance, "flux", `"metadata":{`, `"metadata":{"deletionTimestamp":"2026-01-01T00:00:00Z",`)
	s.converge()
	why := must(s.open().Why(instance, 10))
	wantInOrder(t, text(why), "someone asked for its deletion")
	if all := fmt.Sprint(why.Changes[0], why.Changes[1]) + text(why) + listed(s.open(), history.Listing{}); strings.Contains(all, "flux") {
		t.Error(all)
	}
}

func TestVerifyTellsWordingFromActing(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.apply("cd", "server: {replicas: 2}")
	s.edit(server, "me", `"replicas":2`, `"replicas":5`)
	plan := s.Plan(record.Unit{Namespace: "cd"})
	plan.Actions[0].Reason, plan.Actions[0].Cause = "as another build says it", record.Cause{Seq: 1}
	must(s.Run(plan))
	wantInOrder(t, text(must(s.open().Verify("v2"))), "0 differently", "1 more plan would make the same writes")
}
