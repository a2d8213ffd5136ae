package evidence

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/internal/state"
	"github.com/argolog/argolog/store/record"
)

var now = time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)

func ago(minutes int) time.Time { return now.Add(-time.Duration(minutes) * time.Minute) }

// upgrade began five minutes ago, and its present step one minute ago.
var upgrade = api.Rollout{Began: metav1.NewTime(ago(5)), Since: metav1.NewTime(ago(1)),
	Stable: []string{"stable/0"}, Uncompared: []string{"uncompared/0"}}

type edit = func(*state.Application)

// some gives n healthy Applications of one repository and tool, with edits.
func some(n int, edits ...edit) (apps []state.Application) {
	for range n {
		app := state.Application{Ref: record.Ref{Kind: kinds.Application, Namespace: "cd"},
			Application: &record.Application{Repository: "git", Tool: "Helm", Cluster: localAddress}}
		for _, edit := range edits {
			edit(&app)
		}
		apps = append(apps, app)
	}
	return join(apps)
}

// join names the Applications by their position.
func join(groups ...[]state.Application) []state.Application {
	apps := slices.Concat(groups...)
	for i := range apps {
		apps[i].Ref.Name = fmt.Sprint(i)
	}
	return apps
}

func fails(class record.FailureClass, since time.Time) edit {
	return func(a *state.Application) {
		a.Failure = record.Failure{Class: class, Text: string(class), Since: since}
	}
}

func in(namespace string) edit         { return func(a *state.Application) { a.Ref.Namespace = namespace } }
func from(repository string) edit      { return func(a *state.Application) { a.Repository = repository } }
func on(cluster string) edit           { return func(a *state.Application) { a.Cluster = cluster } }
func overdue(since time.Time) edit     { return func(a *state.Application) { a.Overdue = since } }
func refreshedAt(ended time.Time) edit { return func(a *state.Application) { a.Refreshed = ended } }
func automated(a *state.Application)   { a.Automated = true }
func idle(a *state.Application)        { a.Idle = true }
func refreshing(a *state.Application)  { a.Refreshing = true }

var broken, refreshed = fails(record.BrokenTool, now), refreshedAt(now)

func wantRefreshes(t *testing.T, trial Trial, want string, waits bool) {
	t.Helper()
	var got []string
	for _, ref := range trial.Refresh {
		got = append(got, ref.Name)
	}
	if strings.Join(got, " ") != want || (trial.Waiting != "") != waits {
		t.Errorf("it refreshes %q and waits for %q, want %q and %v", got, trial.Waiting, want, waits)
	}
}

// wantText takes an empty part to mean no text at all.
func wantText(t *testing.T, got, part string) {
	t.Helper()
	if !strings.Contains(got, part) || (part == "" && got != "") {
		t.Errorf("it says %q, want %q", got, part)
	}
}

func TestOnlyANewFailureCountsAgainstAnUpgrade(t *testing.T) {
	for name, c := range map[string]struct {
		apps   []state.Application
		harmed bool
	}{
		"no failure":                       {some(1), false},
		"a tool that broke since":          {join(some(1), some(1, broken)), true},
		"a source that no longer renders":  {some(1, fails(record.Unrenderable, now)), true},
		"a failure from before":            {some(1, fails(record.BrokenTool, ago(6))), false},
		"a team's new mistake":             {some(1, fails(record.Mistake, now)), false},
		"one that failed in the rehearsal": {some(1, broken, in("uncompared")), false},
	} {
		if got := Harmed(c.apps, upgrade); got != c.harmed {
			t.Errorf("%s: harmed is %v", name, got)
		}
	}
}

func TestWhichApplicationsAreRefreshedToVerify(t *testing.T) {
	kustomize := func(a *state.Application) { a.Tool = "Kustomize" }
	for name, c := range map[string]struct {
		apps            []state.Application
		refresh         string
		waits, answered bool
	}{
		"three of each repository":            {join(some(4), some(4, from("other"))), "0 1 2 4 5 6", true, false},
		"three of each tool":                  {join(some(4), some(1, kustomize)), "0 1 2 4", true, false},
		"three more for each that fails":      {join(some(1, refreshed, broken), some(9)), "1 2 3 4 5", true, true},
		"twelve at most":                      {join(some(9, refreshed, broken), some(9)), "9 10 11", true, true},
		"none that would sync":                {join(some(1, automated), some(1)), "1", true, false},
		"one that the rehearsal found stable": {some(2, automated, in("stable")), "0", true, false},
		"none that the controller skips":      {join(some(1, idle), some(1)), "1", true, false},
		"none that failed before":             {join(some(1, fails(record.BrokenTool, ago(6))), some(1)), "1", true, false},
		"one refreshed before the step":       {some(1, refreshedAt(ago(2))), "0", true, false},
		"one under way is only waited for":    {some(1, refreshed, refreshing), "", true, false},
		"one repository's answer is enough":   {join(some(1, refreshed), some(1, from("other"))), "1", true, true},
		"no more once three are fine":         {join(some(3, refreshed), some(3)), "", false, true},
	} {
		t.Run(name, func(t *testing.T) {
			trial := Verify(c.apps, upgrade)
			if wantRefreshes(t, trial, c.refresh, c.waits); trial.Answered != c.answered {
				t.Errorf("answered is %v", trial.Answered)
			}
		})
	}
}

func TestAnUpgradeFailsWhenApplicationsFailTogether(t *testing.T) {
	sample := func(failed, fine int, edits ...edit) []state.Application {
		// This class is no outage, so only the sample can fail the upgrade.
		failures := some(failed, append(edits, refreshed, fails(record.Unrenderable, now))...)
		return join(failures, some(fine, append(edits, refreshed)...))
	}
	for name, c := range map[string]struct {
		apps    []state.Application
		failure string
	}{
		"more than half of a sample":         {sample(3, 2), "3 of 5 Applications from git"},
		"all of a small sample":              {sample(1, 0), "1 of 1 Application from git"},
		"one repository among healthy ones":  {join(sample(0, 9), sample(2, 0, from("other"))), "2 of 2 Applications from other"},
		"the first of two is named":          {join(sample(1, 0, from("other")), sample(1, 0)), "from git"},
		"most of those that are not sampled": {some(3, automated, broken), "3 of 3 Applications cannot be compared"},
		"not half":                           {sample(3, 3), ""},
		"not two of three":                   {sample(2, 1), ""},
		"not before the sample is complete":  {join(sample(3, 0), some(1)), ""},
		"not those that failed before":       {some(3, refreshed, fails(record.BrokenTool, ago(6))), ""},
	} {
		t.Run(name, func(t *testing.T) { wantText(t, Verify(c.apps, upgrade).Failure, c.failure) })
	}
}

func TestWhichApplicationsAreRefreshedAfterARollback(t *testing.T) {
	for name, c := range map[string]struct {
		apps    []state.Application
		all     bool
		refresh string
		waits   bool
	}{
		"one that broke, although it may sync":   {some(1, broken, automated), false, "0", true},
		"not one that is fine":                   {some(1), false, "", false},
		"not one that failed before":             {some(1, fails(record.BrokenTool, ago(6))), false, "", false},
		"not one that the controller skips":      {some(1, broken, idle), true, "", false},
		"not twice":                              {some(1, broken, refreshed), true, "", false},
		"one under way is only waited for":       {some(1, broken, refreshed, refreshing), false, "", true},
		"one refreshed in the step's own second": {some(1, broken, refreshedAt(ago(1).Add(time.Second/2))), false, "0", true},
		"with a remote cache, all that are safe": {join(some(1, automated), some(1)), true, "1", true},
	} {
		t.Run(name, func(t *testing.T) { wantRefreshes(t, Recover(c.apps, upgrade, c.all), c.refresh, c.waits) })
	}
}

func TestThirtyRefreshesAreUnderWayAtMost(t *testing.T) {
	wantRefreshes(t, Recover(join(some(28, broken, refreshing), some(9, broken)), upgrade, false), "28 29", true)
}
