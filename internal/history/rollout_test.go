package history_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store/record"
)

// wavesScene has an instance in each namespace, which runs v3.3.1 and waits for a wave to bring it v3.4.7.
func wavesScene(t *testing.T, namespaces ...string) *scene {
	s := newScene(t)
	s.Configure(record.Settings{Build: "v1", HoldVersions: true, Waves: record.Waves{Size: 1, Soak: time.Hour}})
	for _, namespace := range namespaces {
		s.apply(namespace, "version: v3.3.1")
		s.apply(namespace, "version: v3.4.7")
	}
	return s
}

// editRollout changes an instance's record, as argolog's write of the status would.
func (s *scene) editRollout(namespace string, edit func(*api.Rollout)) {
	ref := record.Ref{Kind: kinds.ArgoCD, Namespace: namespace, Name: "argocd"}
	object := *s.State().Object(ref)
	status := quickjson.Read[api.ArgoCDStatus](object.Status)
	edit(status.Rollout)
	object.Status = quickjson.Marshal(status)
	s.Emit(record.Event{Type: record.Observed, Ref: ref, Object: &object, Own: true})
}

func failing(message string) func(*api.Rollout) {
	return func(r *api.Rollout) {
		r.Phase, r.Reason, r.Message, r.Trying = api.PhaseRolledBack, api.NotReady, message, r.Wanted
	}
}

func TestEachStepOfARolloutIsInEveryAnswer(t *testing.T) {
	t.Parallel()
	s := wavesScene(t, "cd")
	s.rotate()
	s.editRollout("cd", func(r *api.Rollout) { r.Phase, r.Reason, r.Message = "Dreaming", "Sheep", "counting them" })
	s.editRollout("cd", func(r *api.Rollout) { r.Phase, r.Reason, r.Message = api.PhaseWaiting, api.ForWave, "" })
	s.Waves = true
	s.converge()
	s.rotate()
	const move = ", from v3.3.1 to v3.4.7"
	steps := []string{
		"Complete (Installed), at v3.3.1", "Waiting (Wave)" + move, "Dreaming (Sheep)" + move + ": counting them", "Waiting (Wave)" + move,
		"Rolling (RepoServer)" + move, "Rolling (AllComponents)" + move, "Complete (Upgraded), at v3.4.7",
	}
	var timeline string
	for _, step := range s.open().Timeline(history.Filter{}, 1000).Changes {
		timeline += step.Summary + "\n"
	}
	for name, answer := range map[string]string{
		"log": listed(s.open(), history.Listing{}), "report": timeline,
		"why": backwards(text(must(s.open().Why(instance, 100)))), "history": backwards(text(must(s.open().History("", "", 10)))),
	} {
		var got []string
		for line := range strings.Lines(answer) {
			if _, step, found := strings.Cut(strings.TrimSpace(line), "the rollout is "); found && !strings.Contains(line, "ConfigMap") {
				got = append(got, step)
			}
		}
		if fmt.Sprintf("%q", got) != fmt.Sprintf("%q", steps) {
			t.Errorf("%s has the steps\n%s", name, strings.Join(got, "\n"))
		}
	}
	wantInOrder(t, listed(s.open(), history.Listing{}), "released ArgoCD cd/argocd: a wave released it")
	wantInOrder(t, text(must(s.open().History("", "", 10))), "Upgraded", "Waiting", "generation 2", "Installed", "generation 1")
	if latest := text(must(s.open().History("", "", 1))); strings.Contains(latest, "Installed") {
		t.Errorf("a step of a generation that is left out is listed:\n%s", latest)
	}
}

func backwards(text string) (reversed string) {
	for line := range strings.Lines(text) {
		reversed = line + reversed
	}
	return reversed
}

func TestTheCopyOfARolloutsRecordIsBookkeeping(t *testing.T) {
	t.Parallel()
	const name = "argocd-argolog-rollout"
	s := wavesScene(t, "cd")
	answers := text(must(s.open().Status("cd", "", history.Point{}, false)))
	s.Waves = true
	s.converge()
	wantInOrder(t, listed(s.open(), history.Listing{}), "create ConfigMap "+name, "delete ConfigMap "+name, name+": deleted by argolog")
	auditor := history.NewAuditor(func(r *history.AuditRecord) { answers += string(quickjson.Marshal(r)) })
	for _, entry := range s.Entries() {
		auditor.Add(entry)
	}
	answers += string(quickjson.Marshal(s.open().Timeline(history.Filter{}, 1000)))
	if strings.Contains(answers, name) {
		t.Error("the status, the audit or the timeline has it")
	}
	wantInOrder(t, text(must(s.open().History("", "", 10))), "generation 2", "then: 3 updates; restarted", "generation 1")

	s.editRollout("cd", failing("")) // so that the copy is due
	if status := text(must(s.open().Status("cd", "", history.Point{}, false))); strings.Contains(status, name) {
		t.Error(status)
	}
}

func TestStatusSaysWhereTheWavesStand(t *testing.T) {
	t.Parallel()
	s := wavesScene(t, "a", "b", "c")
	status := func(namespace string) *history.Status {
		return must(s.open().Status(namespace, "", history.Point{}, false))
	}
	wantInOrder(t, text(status("")), "a argocd", "v3.3.1", "advisories (5 critical) and has reached its end of support, fixed in v3.4.15")
	wantInOrder(t, text(status("")), "VERSION WANTED ROLLOUT SINCE", "a argocd", "v3.3.1 v3.4.7 Waiting (Wave) 20",
		"Waves of v3.4.7: 0 running it, 0 trying it, 3 waiting", "a/argocd: waiting for the release, which is due",
		"b/argocd, c/argocd: waiting for a/argocd, which is in the current wave")

	s.Waves = true
	s.converge()
	wantInOrder(t, text(status("")), "a argocd", "v3.4.7 - Complete (Upgraded)", "1 running it, 0 trying it, 2 waiting",
		"b/argocd, c/argocd: waiting for the end of the soak, at 20")

	s.editRollout("b", failing("argocd-server was not ready within 10m0s"))
	const skip = "to go past b/argocd, set the label argolog/skip-waves=true on its namespace or on that ArgoCD"
	wantInOrder(t, text(status("")), "b argocd", "RolledBack (NotReady)", "c argocd", "waits for b/argocd",
		"1 running it, 1 trying it, 1 waiting", "c/argocd: waiting for b/argocd, on which it failed", skip)
	wantInOrder(t, text(status("b")), "Rollout: RolledBack (NotReady) since 20", "not ready within 10m0s", "runs v3.3.1 tries v3.4.7")
	wantInOrder(t, text(status("c")), "Rollout: Waiting (Wave) since", "runs v3.3.1 wants v3.4.7 waits for b/argocd, on which it failed", skip)
	wantInOrder(t, string(quickjson.Marshal(status(""))), `"rollout":{"phase":"Waiting","reason":"Wave","since":"20`,
		`"turn":{"wait":"failure","for":{"kind":"ArgoCD","namespace":"b"`, `"name":"v3.4.7","running":1,"trying":1,"waiting":1}`)

	part, _ := exported(s.open(), "c")
	if in := must(part.Status("", "", history.Point{}, true)).Instances[0]; in.Turn != nil || in.Rollout == nil {
		t.Errorf("the export of one namespace cannot know of the waves, but has the turn %+v and the rollout %+v", in.Turn, in.Rollout)
	}
}

func TestEventsOfWavesAreNoNewsOfTheInstance(t *testing.T) {
	t.Parallel()
	s := wavesScene(t, "cd")
	since := s.next()
	s.stall("cd", record.Ref{Kind: kinds.ArgoCD, Namespace: "ci", Name: "main"})
	s.Emit(record.Event{Type: record.Released, Ref: instance})
	s.Put(kinds.Get(kinds.ArgoCD), s.argoCD("cd", "version: v3.4.7", "labels: {team: a}"))
	wantInOrder(t, listed(s.open(), history.Listing{Filter: since}),
		"the upgrade waves of ArgoCD cd/argocd wait for ArgoCD ci/main", "ArgoCD cd/argocd: someone changed metadata.labels.team")
	if changes := s.open().Timeline(since, 10).Changes; len(changes) != 1 || changes[0].Verb != record.Update {
		t.Errorf("the changes are %s", quickjson.Marshal(changes))
	}
}

func TestSecretsInARolloutsMessageAreMasked(t *testing.T) {
	t.Parallel()
	s := wavesScene(t, "cd")
	s.editRollout("cd", failing("password=CANARY"))
	wantMasked(s, questions{
		"why": func(l *history.Log) any { return must(l.Why(instance, 1)) }, "history": askHistory, "status": askStatus,
		"log": askLog, "export": askExport, "timeline": func(l *history.Log) any { return l.Timeline(history.Filter{}, 1000) },
	})
}

func TestTargetsAreNamedByWhatTellsThemApart(t *testing.T) {
	t.Parallel()
	running := api.Target{Images: api.Images{Image: "argocd:v3.4.7", Version: "v3.4.7"}, Revision: "old"}
	for want, change := range map[string]func(*api.Target){
		"v3.5.1":                         func(t *api.Target) { t.Image, t.Version = "argocd:v3.5.1", "v3.5.1" },
		"mirror/argocd:v3.4.7":           func(t *api.Target) { t.Image = "mirror/argocd:v3.4.7" },
		"argocd:latest":                  func(t *api.Target) { t.Image, t.Version = "argocd:latest", "" },
		"argocd:v3.4.7 and repo:plugins": func(t *api.Target) { t.Repo = "repo:plugins" },
		"v3.4.7 (revision new)":          func(t *api.Target) { t.Revision = "new" },
	} {
		wanted := running
		if change(&wanted); history.NameTarget(wanted, running) != want {
			t.Errorf("%q, want %q", history.NameTarget(wanted, running), want)
		}
	}
}
