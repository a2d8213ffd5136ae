package history_test

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/argolog/argolog/internal/cli/draw"
	"github.com/argolog/argolog/internal/cli/export"
	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/show"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

const inlineSecrets = `server: {env: [{name: DB, value: CANARY}]}, extraConfig: {my.token: CANARY}`

func listed(l *history.Log, listing history.Listing) string {
	var out bytes.Buffer
	for entry := range l.Entries(context.Background(), listing) {
		if entry != nil && listing.Bodies {
			must(0, show.JSONLine(&out, entry))
		} else if entry != nil {
			out.WriteString(printed(func(p *show.Printer) { draw.Entry(p, entry, listing.Kinds) }))
		}
	}
	return out.String()
}

func exported(l *history.Log, namespace string) (*history.Log, *export.Summary) {
	var out bytes.Buffer
	summary := must(export.Write(&out, l, namespace))
	return history.New(must(store.ReadStream("export", &out))), summary
}

func TestHistoryTellsEachGeneration(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.apply("cd", "server: {replicas: 2}")
	s.apply("cd", "server: {replicas: 2, logLevel: debug}")
	s.rotate()
	s.apply("cd", "server: {replicas: 2}")
	s.edit(instance, "flux", `"generation":3`, `"generation":7`)
	wantInOrder(t, text(must(s.open().History("", "", 10))),
		"generation 7", "by flux", "generations 4 to 6 are not in the log",
		"generation 3", "(back to generation 1)", "- spec.server.logLevel: debug", "then: 1 update; restarted argocd-server; ready after",
		"generation 2", "+ spec.server.logLevel: debug", "generation 1", "creates")
	wantInOrder(t, text(must(s.open().History("cd", "argocd", 1))), "generation 7", "3 earlier generations")
}

func TestAGenerationKeepsTheLatestMetadataAndRefusesMasks(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.apply("cd", "server: {replicas: 2}")
	s.apply("cd", inlineSecrets, "labels: {shard: blue}")
	l := s.open()
	wantInOrder(t, string(must(l.Manifest("cd", "", 1))), `"kind":"ArgoCD"`, kinds.Finalizer, `"shard":"blue"`,
		`"spec":{"server":{"replicas":2}}}`)
	_, err := l.Manifest("cd", "", 2)
	wantError(t, err, "--unmasked")
	_, err = l.Manifest("cd", "", 9)
	wantError(t, err, "no generation 9", "it has 2, 1")

	masked, _ := exported(l, "")
	l.Unmasked, masked.Unmasked = true, true
	wantInOrder(t, string(must(l.Manifest("cd", "", 2))), "CANARY")
	_, err = masked.Manifest("cd", "", 2)
	wantError(t, err, "this export masks")
}

func TestStatusShowsWhatIsHeldAndUnhealthy(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.apply("ci", "")
	s.apply("cd", "")
	calm := history.Point{Seq: s.seq()}
	s.rotate()
	s.pod("argocd-server-a-1", &record.Pod{Stuck: "ImagePullBackOff"})
	s.apply("cd", "server: {replicas: 3}", "annotations: {argolog/paused: 'true'}")
	wantInOrder(t, text(must(s.open().Status("cd", "", history.Point{}, false))),
		"ArgoCD argocd in cd, generation 2: Available, OutOfSync, Degraded",
		"Deployment argocd-server OutOfSync Degraded 1/1 ready; update held: the spec changed", "Pod argocd-server-a-1 Degraded ImagePullBackOff",
		"Needs attention:", "Deployment argocd-server is Degraded: 1/1 ready; pod argocd-server-a-1: ImagePullBackOff",
		"1 change held (paused) next: to apply them, remove")
	wantInOrder(t, text(must(s.open().Status("", "", history.Point{}, false))), "cd argocd Available OutOfSync", "held",
		"ci argocd Available Synced Healthy 4/4")
	wantInOrder(t, text(must(s.open().Status("cd", "argocd", calm, false))), "generation 1: Available, Synced, Healthy")
	_, err := s.open().Status("cd", "other", history.Point{}, false)
	wantError(t, err, "no ArgoCD other in namespace cd")
}

func TestLogFilters(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.apply("ci", "")
	s.apply("cd", "server: {replicas: 2}")
	since := history.Point{Seq: s.seq() + 1}
	s.edit(server, "\x1b[2Jme", `"replicas":2`, `"replicas":5`)
	s.converge()
	wantInOrder(t, listed(s.open(), history.Listing{Filter: history.Filter{Since: since}, Diffs: true}),
		`observed Deployment cd/argocd-server: \x1b[2Jme changed spec.replicas`, "2 → 5", "plan cd/argocd", "5 → 2", "acted", "applied")
	for unwanted, filter := range map[string]history.Filter{
		"ci/":           {Namespaces: []string{"cd", "other"}},
		"argocd-server": {Instances: []string{"other"}},
		"ConfigMap":     {Kinds: []string{kinds.Deployment, kinds.Service}},
		"spec.replicas": {Until: history.Point{Seq: since.Seq - 1}},
		"create":        {Since: since},
	} {
		all, got := listed(s.open(), history.Listing{}), listed(s.open(), history.Listing{Filter: filter})
		if !strings.Contains(all, unwanted) || strings.Contains(got, unwanted) {
			t.Errorf("%+v does not filter %q out:\n%s", filter, unwanted, got)
		}
	}
	wantInOrder(t, listed(s.open(), history.Listing{Filter: history.Filter{Instances: []string{"other", "argocd"}}}), "ci/argocd", "cd/argocd")
}

func TestFollowGivesWhatIsAddedOnce(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.apply("cd", "server: {replicas: 2}")
	var summaries []string
	for entry := range s.open().Entries(t.Context(), history.Listing{Follow: true, Filter: s.next()}) {
		if entry != nil {
			summaries = append(summaries, entry.Summary)
			continue
		} else if len(summaries) == 2 {
			break
		}
		s.edit(server, "me", `"replicas":`, `"replicas":1`)
		s.flush()
	}
	wantInOrder(t, strings.Join(summaries, "\n"), "me changed spec.replicas", "me changed spec.replicas")
}

func TestExportsReplay(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.apply("cd", "ha: {enabled: true}, applicationSet: {}, notifications: {enabled: true}, argoCDAgent: {principal: {enabled: true}}")
	s.apply("other", "")
	s.rotate()
	s.apply("cd", "server: {replicas: 2}")
	s.apply("other", inlineSecrets)

	whole, summary := exported(s.open(), "")
	wantInOrder(t, text(summary), "Masked 1 value", "--unmasked")
	if v := must(whole.Verify("v1")); v.Different > 0 || v.Same != must(s.open().Verify("v1")).Same {
		t.Errorf("masking single values should cost no plan:\n%s", text(v))
	}
	part, summary := exported(s.open(), "cd")
	if v := must(part.Verify("v1")); v.Same == 0 || v.Different+len(v.Unverifiable)+len(v.Pending)+len(v.Notes)+summary.Masked > 0 {
		t.Errorf("%s%s%v", text(summary), text(v), v.Notes)
	}
	if all := listed(part, history.Listing{Snapshots: true, Bodies: true}); strings.Contains(all, `"other"`) {
		t.Error("the export of one namespace mentions another")
	}

	s.apply("other", `overrides: [{target: {kind: Deployment}, patch: "spec: {minReadySeconds: 5}"}]`)
	whole, _ = exported(s.open(), "")
	wantInOrder(t, text(must(whole.Verify("v1"))), "0 differently", "cannot be verified, because the export is masked")
}

func TestVerifyShowsTheFirstDifference(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.apply("cd", "server: {replicas: 2}")
	wantInOrder(t, text(must(s.open().Verify("v1"))), "0 differently", "nothing left to do")

	s.edit(server, "me", `"replicas":2`, `"replicas":5`)
	wantInOrder(t, text(must(s.open().Verify("v1"))), "this build plans", "update Deployment argocd-server", "5 → 2")
	plan := s.Plan(record.Unit{Namespace: "cd"})
	desired := plan.Actions[0].Desired
	desired.Body = record.NewBody(bytes.Replace(desired.Body.JSON(), []byte(`"replicas":2`), []byte(`"replicas":4`), 1))
	must(s.Run(plan))
	wantInOrder(t, text(must(s.open().Verify("v2"))),
		"for cd/argocd differs", "actions[Deployment argocd-server].manifest.spec.replicas: 4 → 2", "argolog v1 recorded it", "1 differently")
}

func TestDamageAndGapsAreNamedAndTheRestIsRead(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	for _, spec := range []string{"", "server: {replicas: 2}", "server: {replicas: 3}", "server: {replicas: 4}"} {
		s.apply("cd", spec)
		s.rotate()
	}
	files := must(filepath.Glob(filepath.Join(s.dir, "*.db")))
	must(0, os.Truncate(files[0], must(os.Stat(files[0])).Size()/2))
	must(0, os.Remove(files[2]))
	generations := must(s.open().History("", "", 10))
	wantInOrder(t, text(generations), "generation 4", "generation 3", "generation 2")
	wantInOrder(t, strings.Join(generations.Notes, "\n"), files[0], "cannot read", "gap: entries", "are not in the log")
	if v := must(s.open().Verify("v1")); v.Different > 0 || v.Same == 0 || !v.Damaged {
		t.Error(text(v))
	}
}

func TestPoints(t *testing.T) {
	t.Parallel()
	now := time.Date(2026, 3, 1, 15, 0, 0, 0, time.FixedZone("", 3600))
	for _, text := range []string{"55m", "14:05", "14:05:00", "2026-03-01 14:05", "2026-03-01T13:05:00Z"} {
		if p := must(history.ParsePoint(text, now)); !p.Time.Equal(now.Add(-55 * time.Minute)) {
			t.Errorf("%s is %v", text, p.Time)
		}
	}
	_, err := history.ParsePoint("yesterday", now)
	wantError(t, err, "give a sequence number")

	s := newScene(t)
	_, err = s.open().StateAt(history.Point{Time: now.AddDate(-10, 0, 0)}, nil)
	wantError(t, err, "does not go back to")
	_, err = s.open().StateAt(history.Point{Seq: 5000}, nil)
	wantError(t, err, "no entry 5000")
	_, err = must(history.Open(t.TempDir())).StateAt(history.Point{}, nil)
	wantError(t, err, "the log is empty")
}
