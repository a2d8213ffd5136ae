package history_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

func TestTheTimelineTellsHowEachHoldEnded(t *testing.T) {
	t.Parallel()
	const paused = "annotations: {argolog/paused: 'true'}"
	s := newScene(t)
	s.apply("cd", "server: {replicas: 2}")
	s.apply("cd", "server: {replicas: 3}", paused)
	s.apply("cd", "server: {replicas: 2}", paused)
	s.apply("cd", "server: {replicas: 4}", paused)
	s.apply("cd", "server: {replicas: 5}", paused)
	s.rotate()
	s.apply("cd", "server: {replicas: 5}")
	s.apply("cd", "server: {replicas: 6}", paused)
	var ends []string
	for _, step := range s.open().Timeline(history.Filter{}, 1000).Changes {
		if step.HoldEnd != nil {
			ends = append(ends, step.HoldEnd.How)
		} else if step.Hold != "" {
			ends = append(ends, "still held")
		}
	}
	if got := strings.Join(ends, ", "); got != "dropped, replaced, released, still held" {
		t.Error(got)
	}
}

func TestAnInstancesTimelineHasItsManagedNamespaces(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.apply("cd", "")
	s.apply("ci", "")
	s.putYAML(kinds.Namespace, "metadata: {name: stranger}")
	s.putYAML(kinds.Namespace, "metadata: {name: team, labels: {argocd.argoproj.io/managed-by: cd}}")
	s.Delete(record.Ref{Kind: kinds.Namespace, Name: "team"})
	s.converge()
	var got strings.Builder
	for _, step := range s.open().Timeline(history.Filter{Namespaces: []string{"cd"}}, 1000).Changes {
		fmt.Fprintln(&got, step.Verb, step.Ref, step.Concerns, step.Diff)
	}
	wantInOrder(t, got.String(), "create Deployment/cd/argocd-server [cd]", "image:", "create Namespace/team [cd team]", "managed-by",
		"delete Namespace/team [cd team]", "delete Role/team/argocd-argocd-server [cd team]")
	if strings.Contains(got.String(), "stranger") || strings.Contains(got.String(), "/ci/") {
		t.Error(&got)
	}
}

func TestTheCausesOfARedisRotationLeadBackToWhoAskedForIt(t *testing.T) {
	t.Parallel()
	for _, newFileBeforeReply := range []bool{false, true} {
		s := newScene(t)
		s.apply("cd", "")
		s.flush()
		since := s.next()
		secret := record.Ref{Kind: kinds.Secret, Namespace: "cd", Name: "argocd-redis-initial-password"}
		s.edit(secret, "me", `"annotations":{`, `"annotations":{"argolog/rotate":"true",`)
		plan := s.Plan(record.Unit{Namespace: "cd"})
		before, at := s.State().Snapshot(), s.seq()+1
		must(s.Run(plan))
		if newFileBeforeReply {
			must(0, s.log.Append(s.Entries()[s.written:at]))
			must(0, s.log.Begin(at, before))
			s.written = int(at)
		}
		s.converge()

		changes, shownBy := s.open().Timeline(since, 100).Changes, map[uint64]*history.Change{}
		for _, step := range changes {
			shownBy[step.Seq] = step.Change
			for _, seq := range step.Events {
				shownBy[seq] = step.Change
			}
		}
		var chain string
		for c := changes[len(changes)-1].Change; c != nil; c = shownBy[c.Cause.Seq] {
			chain += fmt.Sprintf("%s %s %q; ", c.Verb, c.Ref.Name, c.Manager)
		}
		wantInOrder(t, chain, "rollout argocd-", `update argocd-redis-initial-password "";`, `update argocd-redis-initial-password "me";`)
	}
}
