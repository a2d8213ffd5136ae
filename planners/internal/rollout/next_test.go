package rollout_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/internal/rollout"
)

var epoch = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

func target(image, revision string) api.Target {
	return api.Target{Images: api.Images{Image: image}, Revision: revision}
}

// instance plays the planner: it keeps a record, and what the cluster would show.
type instance struct {
	t *testing.T
	api.Rollout
	rollout.Observed
}

// running is a healthy instance with image A under revision 1.
func running(t *testing.T) *instance {
	return &instance{t, api.Rollout{Phase: api.PhaseComplete, Reason: api.Installed, Running: target("A", "1"), Wanted: target("A", "1")},
		rollout.Observed{Now: epoch, Wanted: target("A", "1"), Rollback: true, Timeout: time.Minute, Found: rollout.Found{
			Images: api.Images{Image: "A"},
			Workloads: []rollout.Workload{
				{Name: "repo", ArgoCD: true, First: true, Serving: true, Complete: true},
				{Name: "controller", ArgoCD: true, Serving: true, Complete: true},
			},
		}}}
}

// step changes what is observed, takes one step, and expects a phase, a reason and the images of the repo server and the rest.
func (in *instance) step(change func(*rollout.Observed), want string) {
	in.t.Helper()
	in.Progress = &rollout.Progress{Held: true}
	in.Edited, in.InWave = false, false
	change(&in.Observed)
	in.Rollout = rollout.Next(in.Rollout, in.Observed)
	rest, first := rollout.Rendered(in.Rollout)
	if got := fmt.Sprintf("%s %s %s%s%s", in.Phase, in.Reason, first.Image, rest.Image, rest.Revision); got != want {
		in.t.Fatalf("got %s, want %s: %+v", got, want, in.Rollout)
	}
}

func same(*rollout.Observed)       {}
func wave(o *rollout.Observed)     { o.InWave = true }
func annotate(o *rollout.Observed) { o.Annotated = true }
func late(o *rollout.Observed)     { o.Now = o.Now.Add(time.Minute) }

func wants(image, revision string) func(*rollout.Observed) {
	return func(o *rollout.Observed) {
		o.Wanted, o.Progress.BuildHeld = target(image, revision), revision != "1" && image == "A"
	}
}

func unready(workload int) func(*rollout.Observed) {
	return func(o *rollout.Observed) { o.Workloads[workload].Complete = false }
}

func ready(o *rollout.Observed) { o.Workloads[0].Complete, o.Workloads[1].Complete = true, true }

func TestAnEditStartsAtOnceWithTheRepoServer(t *testing.T) {
	in := running(t)
	in.step(wants("B", "1"), "Rolling RepoServer BA1")
	in.step(func(o *rollout.Observed) { o.Progress.Writing = true }, "Rolling RepoServer BA1")
	in.step(unready(0), "Rolling RepoServer BA1")
	in.step(ready, "Rolling AllComponents BB1")
	in.step(unready(0), "Rolling AllComponents BB1")
	in.step(ready, "Complete Upgraded BB1")
}

func TestOnlyAWaveOrTheAnnotationReleasesAVersion(t *testing.T) {
	for _, release := range []func(*rollout.Observed){wave, annotate} {
		in := running(t)
		in.step(wants("B", "2"), "Waiting Wave AA2")
		in.step(func(o *rollout.Observed) { o.Edited = true }, "Waiting Wave AA2")
		in.step(func(o *rollout.Observed) { o.Wanted.Repo = "own" }, "Waiting Wave AA2")
		in.step(func(o *rollout.Observed) { o.Wanted.Repo = "" }, "Waiting Wave AA2")
		in.step(func(o *rollout.Observed) { o.Blind, o.InWave = true, true }, "Waiting Wave AA2")
		in.step(func(o *rollout.Observed) { o.Blind, o.Paused, o.InWave = false, true, true }, "Waiting Paused AA2")
		in.step(func(o *rollout.Observed) { o.Paused = false }, "Waiting Wave AA2")
		in.step(release, "Rolling RepoServer BA2")
	}
}

func TestTheAnnotationReleasesOnce(t *testing.T) {
	in := running(t)
	in.HoldEdits = true
	in.step(annotate, "Complete Installed AA1")
	in.step(wants("B", "1"), "Waiting Wave AA1")
	in.step(func(o *rollout.Observed) { o.Annotated = false }, "Waiting Wave AA1")
	in.step(annotate, "Rolling RepoServer BA1")
}

func TestABuildWaitsOnlyIfItChangesSomething(t *testing.T) {
	in := running(t)
	in.step(func(o *rollout.Observed) { o.Wanted.Revision, o.Progress = "2", nil }, "Waiting Wave AA1")
	in.step(func(o *rollout.Observed) { o.Progress = &rollout.Progress{Blocked: true} }, "Waiting Wave AA1")
	in.step(func(o *rollout.Observed) { o.Progress = &rollout.Progress{} }, "Complete Applied AA2")
	in.step(wants("A", "3"), "Waiting Wave AA2")
	in.step(func(o *rollout.Observed) { o.Edited = true; o.Progress = &rollout.Progress{} }, "Complete Applied AA3")
}

func TestAWindowHoldsOnlyTheStart(t *testing.T) {
	in := running(t)
	in.WindowClosed = true
	in.step(wants("B", "1"), "Waiting Window AA1")
	in.step(func(o *rollout.Observed) { o.WindowClosed = false }, "Rolling RepoServer BA1")
	in.step(func(o *rollout.Observed) { o.WindowClosed = true }, "Rolling AllComponents BB1")
	in.HoldEdits = true
	in.step(wants("A", "1"), "Rolling AllComponents AA1")
}

func TestAVersionThatIsNotReadyInTimeIsUndone(t *testing.T) {
	in := running(t)
	in.step(wants("B", "1"), "Rolling RepoServer BA1")
	in.step(unready(0), "Rolling RepoServer BA1")
	in.step(func(o *rollout.Observed) { late(o); o.Watching = o.Now }, "Rolling RepoServer BA1")
	in.step(late, "RollingBack RepoServer AA1")
	in.step(ready, "RolledBack RepoServer AA1")
	if !strings.Contains(in.Message, "repo was not ready within 1m0s") {
		t.Error(in.Message)
	}
	in.step(wave, "RolledBack RepoServer AA1")
	in.step(annotate, "Rolling RepoServer BA1")

	in.Rollback = false
	in.step(func(o *rollout.Observed) { unready(0)(o); late(o) }, "Failed RepoServer BA1")
	in.step(wants("C", "1"), "Rolling RepoServer CA1")
}

func TestAnInstanceWithNothingServingIsNotGuarded(t *testing.T) {
	in := running(t)
	in.Workloads = []rollout.Workload{{Name: "repo", ArgoCD: true, First: true}, {Name: "controller", ArgoCD: true}}
	in.step(wants("B", "1"), "Rolling AllComponents BB1")
	in.step(late, "Rolling AllComponents BB1")
	in.step(ready, "Complete Applied BB1")
}

func TestALostRecordIsRebuiltCautiously(t *testing.T) {
	condition := func(kind, reason string) []metav1.Condition { return []metav1.Condition{{Type: kind, Reason: reason}} }
	saved := &api.Rollout{
		Phase: api.PhaseRolledBack, Reason: api.NotReady, Running: target("A", "2"), Trying: target("B", "2"), Wanted: target("B", "2"),
	}
	for _, c := range []struct {
		name   string
		status api.ArgoCDStatus
		found  func(*rollout.Observed)
		want   string
	}{
		{"no status", api.ArgoCDStatus{}, same, "Waiting Wave AA"},
		{"nothing can be seen", api.ArgoCDStatus{}, func(o *rollout.Observed) { o.Blind = true }, "Unknown  "},
		{"a new instance", api.ArgoCDStatus{}, func(o *rollout.Observed) { o.Found = rollout.Found{} }, "Complete Installed BB2"},
		{"a copy of the record", api.ArgoCDStatus{}, func(o *rollout.Observed) { o.Saved = saved }, "RolledBack NotReady AA2"},
		{"the copy before the workloads", api.ArgoCDStatus{}, func(o *rollout.Observed) { o.Found = rollout.Found{Saved: saved} },
			"RolledBack NotReady AA2"},
		{"an old copy", api.ArgoCDStatus{}, func(o *rollout.Observed) { o.Saved, o.Images.Image = saved, "C" }, "Waiting Wave CC"},
		{"argocd-operator's workloads", api.ArgoCDStatus{}, func(o *rollout.Observed) { o.Upstream = true }, "Waiting Release AA"},
		{"argocd-operator's status", api.ArgoCDStatus{Phase: "Available"}, wave, "Waiting Release AA"},
		{"another Argo CD", api.ArgoCDStatus{}, func(o *rollout.Observed) { o.Foreign = true }, "Waiting Release "},
		{"held without a record", api.ArgoCDStatus{Phase: "Available", Revision: "1", Conditions: condition("Held", "Upgrade")}, same,
			"Waiting Wave AA1"},
		{"in a wave without a record", api.ArgoCDStatus{Phase: "Available", Revision: "1", Conditions: condition("Ready", "Upgrading")},
			unready(1), "Rolling AllComponents AA1"},
		{"in a handover without a record", api.ArgoCDStatus{Phase: "Pending", Conditions: condition("Held", "Adoption")}, annotate,
			"HandingOver AllComponents BB2"},
	} {
		t.Run(c.name, func(t *testing.T) {
			in := running(t)
			in.Rollout = rollout.Stored(&c.status)
			in.step(func(o *rollout.Observed) { o.Wanted, o.Progress.BuildHeld = target("B", "2"), true; c.found(o) }, c.want)
		})
	}
}

func TestWindows(t *testing.T) {
	saturdays := &api.Window{Schedule: "0 2 * * 6", Duration: "4h", TimeZone: "Europe/Berlin"}
	opens := time.Date(2026, 1, 3, 1, 0, 0, 0, time.UTC)
	for _, c := range []struct {
		after time.Duration
		open  bool
		until time.Duration
	}{{-time.Second, false, 0}, {0, true, 4 * time.Hour}, {4*time.Hour - 1, true, 4 * time.Hour}, {4 * time.Hour, false, 7 * 24 * time.Hour}} {
		open, until, err := rollout.WindowAt(saturdays, opens.Add(c.after))
		if err != nil || open != c.open || !until.Equal(opens.Add(c.until)) {
			t.Errorf("after %v: open is %v until %v, %v", c.after, open, until, err)
		}
	}
	for _, bad := range []api.Window{
		{Schedule: "0 2 * *", Duration: "4h"}, {Schedule: "0 2 * * 6", Duration: "4"}, {Schedule: "0 2 30 2 *", Duration: "4h"},
		{Schedule: "0 2 * * 6", Duration: "4h", TimeZone: "Berlin"}, {Schedule: "TZ=UTC", Duration: "4h"},
	} {
		if open, _, err := rollout.WindowAt(&bad, opens); open || err == nil {
			t.Errorf("%+v is accepted", bad)
		}
	}
}

func TestAFixWaitsUntilTheApplicationsAreCleared(t *testing.T) {
	in := running(t)
	in.HasApplications = true
	in.step(wants("B", "1"), "Rolling RepoServer BA1")
	in.step(same, "Rolling AllComponents BB1")
	in.step(same, "Verifying Applications BB1")
	in.Harmed, in.Verdict = true, rollout.Verdict{Waiting: "a refresh"}
	in.step(func(o *rollout.Observed) { wants("C", "1")(o); annotate(o) }, "RollingBack Applications AA1")
	in.step(wave, "Clearing Applications AA1")
	in.HasApplications, in.MayHaveApplications = false, true
	if in.step(wave, "Clearing Applications AA1"); in.Released {
		t.Error("the release by hand is spent")
	}
	in.step(func(o *rollout.Observed) { late(o); o.Progress.Frozen = true }, "RolledBack Applications AA1")
	in.step(same, "Rolling RepoServer CA1")
}
