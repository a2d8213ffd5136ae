package rollout_test

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/internal/rollout"
	"github.com/argolog/argolog/planners/rehearsaljob"
)

var epoch = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

func target(image, revision string) api.Target {
	return api.Target{Images: api.Images{Image: image}, Revision: revision}
}

// A story begins with a healthy instance that runs image A under revision 1. Each line is one plan, as in
//
//	wants:B1 > Rolling RepoServer BA1 origin:Edit
//
// On the left is what has happened since the last plan: see instance.happen. On the right are the phase, the reason,
// and what is rendered: the repo server's image, the others' image and the revision. Facts may follow: see instance.fact.
type story []string

func (s story) then(lines ...string) story { return slices.Concat(s, lines) }

func play(t *testing.T, stories map[string]story) {
	for name, lines := range stories {
		t.Run(name, func(t *testing.T) {
			in := newInstance(t)
			for _, line := range lines {
				in.step(line)
			}
		})
	}
}

// instance plays the planner: it keeps a record, and what the cluster would show.
type instance struct {
	t      *testing.T
	record api.Rollout
	seen   rollout.Observed
}

func newInstance(t *testing.T) *instance {
	first := target("A", "1")
	return &instance{t, api.Rollout{Phase: api.PhaseComplete, Reason: api.Installed, Running: first, Wanted: first},
		rollout.Observed{Now: epoch, Wanted: first, Rollback: true, Timeout: time.Minute, Found: rollout.Found{
			Images: first.Images,
			Workloads: []rollout.Workload{
				{Name: "repo", ArgoCD: true, First: true, Serving: true, Complete: true},
				{Name: "controller", ArgoCD: true, Serving: true, Complete: true},
			},
		}}}
}

func (in *instance) step(line string) {
	in.t.Helper()
	events, outcome, _ := strings.Cut(line, ">")
	in.seen.Progress, in.seen.Edited, in.seen.InWave = &rollout.Progress{Held: true}, false, false
	for word := range strings.FieldsSeq(events) {
		in.happen(word)
	}
	in.record = rollout.Next(in.record, in.seen)

	rest, first := rollout.Rendered(in.record)
	want := strings.Fields(outcome)
	got := []string{string(in.record.Phase), cmp.Or(string(in.record.Reason), "-"), cmp.Or(first.Image+rest.Image+rest.Revision, "-")}
	for _, word := range want[len(got):] {
		name, value, _ := strings.Cut(word, ":")
		got = append(got, name+":"+in.fact(name, value))
	}
	if !slices.Equal(got, want) {
		in.t.Fatalf("%s\ngot %v: %+v", line, got, in.record)
	}
}

func (in *instance) fact(name, want string) string {
	r := in.record
	if name == "says" && want != "" && strings.Contains(r.Message, want) {
		return want
	}
	var reached string
	for _, images := range rollout.Reached(r) {
		reached += images.Image
	}
	return map[string]string{
		"says": r.Message, "origin": string(r.Origin), "running": r.Running.Image + r.Running.Revision, "reached": reached,
		"saved": strconv.FormatBool(rollout.WorthSaving(r)), "queued": strconv.FormatBool(rollout.WantsWave(r)),
		"failed": strconv.FormatBool(rollout.HasFailed(r)), "watched": strings.Join(r.Watched, ","),
		"deadline": strconv.FormatBool(!rollout.Deadline(r, in.seen).IsZero()), "version": r.Running.Version,
		"since": in.seen.Now.Sub(r.Since.Time).String(), "began": in.seen.Now.Sub(r.Began.Time).String(),
	}[name]
}

// switches are the words that turn something on, or with a minus off. edit, wave and those of Progress last for one plan.
func (in *instance) switches() map[string]*bool {
	o, progress := &in.seen, cmp.Or(in.seen.Progress, &rollout.Progress{})
	return map[string]*bool{
		"edit": &o.Edited, "wave": &o.InWave, "hand": &o.Annotated, "paused": &o.Paused, "blind": &o.Blind, "closed": &o.WindowClosed,
		"holdEdits": &o.HoldEdits, "rehearse": &o.Rehearse, "rollback": &o.Rollback, "available": &o.Available,
		"upstream": &o.Upstream, "foreign": &o.Foreign, "scopeInDoubt": &o.ScopeInDoubt,
		"apps": &o.HasApplications, "unlisted": &o.MayHaveApplications, "harmed": &o.Harmed,
		"answered": &o.Verdict.Answered, "noVerdict": &o.Verdict.Unknown,
		"held": &progress.Held, "buildHeld": &progress.BuildHeld, "blocked": &progress.Blocked, "frozen": &progress.Frozen,
		"writing": &progress.Writing, "unsettled": &progress.Unsettled, "handedOver": &progress.HandedOver,
	}
}

func (in *instance) happen(word string) {
	o := &in.seen
	name, value, _ := strings.Cut(word, ":")
	if on := in.switches()[strings.TrimPrefix(name, "-")]; on != nil {
		*on = name[0] != '-'
		return
	}
	workload := func() *rollout.Workload {
		return &o.Workloads[slices.IndexFunc(o.Workloads, func(w rollout.Workload) bool { return w.Name == value })]
	}
	do := map[string]func(){
		"wants":     func() { o.Wanted = target(value[:1], value[1:]) },
		"repoImage": func() { o.Wanted.Repo = value },
		"pods":      func() { o.Images.Image = value },
		"noPods":    func() { o.Workloads, o.Images = nil, api.Images{} },
		"redis":     func() { o.Workloads = append(o.Workloads, rollout.Workload{Name: "redis", Complete: true}) },
		"unready":   func() { workload().Complete = false },
		"dead":      func() { workload().Complete, workload().Serving = false, false },
		"ready":     func() { workload().Complete, workload().Serving = true, true },
		"late":      func() { o.Now = o.Now.Add(o.Timeout) },
		"hour":      func() { o.Now = o.Now.Add(time.Hour) },
		"restart":   func() { o.Watching = o.Now },
		"unplanned": func() { o.Progress = nil },
		"crdLacks":  func() { o.LackedField = value },
		"job":       func() { o.Rehearsal = &rehearsaljob.Result{} },
		"jobEnds":   func() { o.Rehearsal = &rehearsaljob.Result{Done: true, Objection: value} },
		"refreshes": func() { o.Verdict.Waiting = "refreshes" },
		"fails":     func() { o.Verdict = rollout.Verdict{Failure: "fails"} },
		"fine":      func() { o.Verdict = rollout.Verdict{} },
		"save":      func() { o.Saved = new(in.record) },
		"lose":      func() { in.record = rollout.Stored(&api.ArgoCDStatus{}) },
	}[name]
	if do == nil {
		in.t.Fatalf("%q is not a word of a story", word)
	}
	do()
}
