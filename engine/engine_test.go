package engine_test

import (
	"context"
	"fmt"
	"os"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rs/zerolog"

	"github.com/argolog/argolog/engine"
	"github.com/argolog/argolog/internal/cli/simulate"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/metrics"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

// refusing is an engine with a real log and a fake clock, before a cluster that refuses every write.
type refusing struct {
	*engine.Engine
	t   *testing.T
	dir string

	mu      sync.Mutex
	runs    []time.Time
	notices []engine.Notice
}

func beforeRefusals(t *testing.T, shadow bool, test func(*refusing)) {
	r := &refusing{dir: t.TempDir()}
	log, err := store.Open(r.dir, store.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close() //nolint:errcheck // one test takes its folder away
	synctest.Test(t, func(t *testing.T) {
		r.t, r.Engine = t, engine.New(engine.Options{Log: log, Metrics: metrics.New("test"), Logger: zerolog.Nop()})
		cluster := engine.Cluster{Follow: r.followAsAbsent(), Act: r.refuse, Announce: func(n engine.Notice) { r.notices = append(r.notices, n) }}
		if shadow {
			cluster.Act = nil
		}
		ctx, stop := context.WithCancel(t.Context())
		var running sync.WaitGroup
		running.Go(func() { r.Run(ctx, cluster) })
		defer running.Wait()
		defer stop()
		if r.Ready() == nil {
			t.Fatal("it is ready before any kind is listed")
		}
		for _, entry := range simulate.New(record.Settings{}, time.Now(), func(*kinds.Kind) bool { return true }).Entries() {
			r.Submit(*entry.Event)
		}
		r.submitInstance(1)
		test(r)
	})
}

func (r *refusing) submitInstance(generation int) {
	body := fmt.Appendf(nil, `{"metadata":{"generation":%d},"spec":{"version":"v%[1]d"}}`, generation)
	ref := record.Ref{Kind: kinds.ArgoCD, Namespace: "cd", Name: "argocd"}
	r.Submit(record.Event{Type: record.Observed, Ref: ref, Object: &record.Object{UID: "1", Body: record.NewBody(body)}})
}

func (r *refusing) followAsAbsent() func(record.Unit, []record.Ref) {
	told := map[record.Ref]bool{}
	return func(_ record.Unit, refs []record.Ref) {
		for _, ref := range refs {
			if !told[ref] {
				told[ref] = true
				r.Submit(record.Event{Type: record.Absent, Ref: ref, Found: true})
			}
		}
	}
}

func (r *refusing) refuse(_ context.Context, plan *record.Plan) (results []record.Result) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.runs = append(r.runs, time.Now())
	for _, a := range plan.Actions {
		results = append(results, record.Result{Ref: a.Ref, Component: a.Component, Desire: a.Desire, Effect: record.Failed, Error: "refused"})
	}
	return results
}

// after lets time pass, and gives what the log then holds.
func (r *refusing) after(d time.Duration) (plans int, events []record.EventType) {
	time.Sleep(d)
	synctest.Wait()
	reader, err := store.Read(r.dir)
	if err != nil {
		r.t.Fatal(err)
	}
	defer reader.Close()
	for file := range reader.Files() {
		for entry := range file.Entries() {
			if entry.Plan != nil {
				plans++
			} else {
				events = append(events, entry.Event.Type)
			}
		}
	}
	return plans, events
}

func TestARepeatedFailureBacksOffAndStaysOutOfTheLog(t *testing.T) {
	beforeRefusals(t, false, func(r *refusing) {
		plans, events := r.after(time.Minute)
		notices := len(r.notices)
		laterPlans, laterEvents := r.after(time.Hour)
		if plans == 0 || laterPlans != plans || len(laterEvents) != len(events) || len(r.notices) != notices {
			r.t.Fatalf("%d plans and %d events grew to %d and %d", plans, len(events), laterPlans, len(laterEvents))
		}
		if n := len(r.runs); n > 80 || r.runs[n-1].Sub(r.runs[n-2]) != time.Minute {
			r.t.Fatalf("%d runs, the last two %s apart", n, r.runs[n-1].Sub(r.runs[n-2]))
		}
		if r.Live() != nil || r.Ready() != nil || !r.notices[0].Warning {
			r.t.Fatalf("live: %v, ready: %v, notice: %+v", r.Live(), r.Ready(), r.notices[0])
		}
	})
}

func TestTheLogHasTheLatestStandingUntilTheInstanceGoes(t *testing.T) {
	for _, shadow := range []bool{false, true} {
		beforeRefusals(t, shadow, func(r *refusing) {
			if all := r.standings(); len(all) != 1 || all[0].Instance != "argocd" || !all[0].OutOfSync || !all[0].Missing {
				r.t.Fatalf("shadow %v: an instance that is not installed stands as %s", shadow, quickjson.Marshal(all))
			}
			r.Submit(record.Event{Type: record.Absent, Ref: record.Ref{Kind: kinds.ArgoCD, Namespace: "cd", Name: "argocd"}})
			if all := r.standings(); len(all) > 0 {
				r.t.Fatalf("shadow %v: an instance that is gone stands as %s", shadow, quickjson.Marshal(all))
			}
		})
	}
}

func (r *refusing) standings() []*record.Standing {
	r.after(time.Minute)
	reader, err := store.Read(r.dir)
	if err != nil {
		r.t.Fatal(err)
	}
	defer reader.Close()
	return engine.Replay(reader.Files()).State.Standings("cd")
}

func TestANewSpecDoesNotWaitForTheBackOff(t *testing.T) {
	beforeRefusals(t, false, func(r *refusing) {
		r.after(10*time.Minute + time.Second)
		runs := len(r.runs)
		r.submitInstance(2)
		if r.after(time.Millisecond); len(r.runs) == runs {
			r.t.Fatal("it was not tried at once")
		}
	})
}

func TestABusyUnitLogsAtABoundedRate(t *testing.T) {
	beforeRefusals(t, true, func(r *refusing) {
		for generation := range 60 {
			r.submitInstance(2 + generation)
			time.Sleep(20 * time.Millisecond)
		}
		if plans, _ := r.after(time.Second); plans < 30 || plans > 30+4*3 {
			r.t.Fatalf("%d plans in under 3 seconds", plans)
		}
	})
}

func TestShadowLogsEachPlanOnce(t *testing.T) {
	beforeRefusals(t, true, func(r *refusing) {
		r.after(time.Second)
		r.submitInstance(1)
		if plans, events := r.after(time.Hour); plans != 1 || slices.Contains(events, record.Acted) {
			r.t.Fatalf("%d plans, and events %v", plans, events)
		}
	})
}

func TestWorkGoesOnWithoutTheLog(t *testing.T) {
	beforeRefusals(t, false, func(r *refusing) {
		r.after(time.Minute)
		runs := len(r.runs)
		if err := os.RemoveAll(r.dir); err != nil {
			r.t.Fatal(err)
		}
		if err := os.WriteFile(r.dir, nil, 0o600); err != nil { // so that the folder cannot be made again
			r.t.Fatal(err)
		}
		r.submitInstance(2)
		time.Sleep(time.Second)
		if synctest.Wait(); len(r.runs) == runs {
			r.t.Fatal("no plan ran")
		}
	})
}
