package history_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

// checkedIn gives the log of a format, and its export, which has today's.
func checkedIn(t *testing.T, format string) []*history.Log {
	l := must(history.Open("../../store/testdata/" + format))
	t.Cleanup(func() { must(0, l.Close()) })
	copied, _ := exported(l, "")
	return []*history.Log{l, copied}
}

func TestAnswersFromALogOfFormat1(t *testing.T) {
	t.Parallel()
	for _, l := range checkedIn(t, "format1") {
		why := func(name string) string { return text(must(l.Why(must(history.ParseRef([]string{name}, "cd")), 10))) }
		wantInOrder(t, why("argocd-server"), "the spec changed (generation 4), so update, held (paused)",
			"kubectl-edit changed spec.replicas, so update, applied", "5 → 2", "argocd-repo-server-tls changed, so rollout", "so create")
		wantInOrder(t, why("argocd-redis"), "kubectl-edit restarted the pods", "container redis of pod", "ended (OOMKilled) and was restarted")
		wantInOrder(t, text(must(l.History("", "", 10))), "generation 4", "no writes; 1 held (paused)",
			"generation 3", "1 update; restarted argocd-repo-server; ready after 361 ms", "generation 1", "40 creates")
		wantInOrder(t, text(must(l.Status("", "", history.Point{}, false))),
			"generation 4: Available, OutOfSync, Healthy", "Deployment argocd-server OutOfSync Healthy 2/2 ready", "held (paused)")
		wantInOrder(t, text(must(l.Status("", "", history.Point{Seq: 210}, false))), "Running, 1 restart, last OOMKilled")

		// The watch was quicker than the reply to this write, which only removes a field.
		wantInOrder(t, listed(l, history.Listing{}), "252", "argocd-repo-server: argolog changed spec.template")
		var others []uint64
		for _, step := range l.Timeline(history.Filter{}, 1000).Changes {
			if !step.ByArgolog {
				others = append(others, step.Seq)
			}
		}
		if want := []uint64{40, 131, 181, 210, 211, 229, 250, 270, 271}; !slices.Equal(others, want) {
			t.Errorf("other people's changes are the entries %v, want %v", others, want)
		}
	}
}

func TestAnswersFromALogOfFormat2(t *testing.T) {
	t.Parallel()
	for _, l := range checkedIn(t, "format2") {
		why := text(must(l.Why(record.Ref{Kind: kinds.ConfigMap, Name: "argocd-rbac-cm"}, 10)))
		if wantInOrder(t, why, "(generation 2), so update, applied in 17 ms", "so create"); strings.Contains(why, notOurs) {
			t.Error(why)
		}
		wantInOrder(t, text(must(l.History("", "", 10))), "generation 2", "then: 1 update; ready after 61 ms", "generation 1", "40 creates")
		wantInOrder(t, text(must(l.Status("", "", history.Point{}, true))), "quiet argocd Available", "Healthy 4/4 - - v3.4.7 - - -")
	}
}

func TestAnswersFromALogOfFormat3(t *testing.T) {
	t.Parallel()
	for _, l := range checkedIn(t, "format3") {
		wantInOrder(t, text(must(l.Why(record.Ref{Kind: kinds.Deployment, Name: "argocd-server"}, 10))),
			"kubectl-set changed", "(generation 2), so update, applied in 30 ms", "held (upgrade)", "so create")
		wantInOrder(t, text(must(l.History("", "", 10))), "1 Application began to fail", "Complete (Upgraded), at v3.4.7",
			"Rolling (RepoServer)", "Waiting (Wave)", "generation 2", "ready after 5.", "generation 1", "40 creates")
	}
}

// The first logs of format 1 have only the total of a pod's restarts, and the last reason if there was one.
func TestRestartsInTheOldestLogs(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.apply("cd", "")
	s.pod("argocd-server-a-1", &record.Pod{})
	for i, exit := range []string{"", "OOMKilled", "OOMKilled", "Error"} {
		s.pod("argocd-server-a-1", &record.Pod{Restarts: int32(i + 1), Container: map[bool]string{true: "server"}[exit != ""], Exit: exit})
	}
	var out bytes.Buffer
	x := store.NewExporter(&out)
	must(0, x.File(store.Header{}, slices.Values([]record.Entry{}), slices.Values(s.Entries())))
	out.Bytes()[50] ^= 1 // a file without its header counts as old
	wantInOrder(t, text(must(history.New(must(store.ReadStream("old", &out))).Why(server, 10))),
		"container server of pod argocd-server-a-1 ended (Error) and", "ended (OOMKilled) and", "ended (OOMKilled) and",
		"a container of pod argocd-server-a-1 was restarted, and the reason was not recorded")
}
