package engine

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/argolog/argolog/store/record"
)

func TestChangesToRunningInstancesGoFirst(t *testing.T) {
	q := newQueue(DefaultWorkers, prometheus.NewGauge(prometheus.GaugeOpts{}))
	defer q.units.ShutDown()
	install, followUp, drifted := record.Unit{Namespace: "new"}, record.Unit{Namespace: "a"}, record.Unit{Namespace: "b"}
	away := record.Unit{Namespace: "a", Target: "app"}
	released := record.Unit{Namespace: "c"}
	q.setRunning("c", true)
	q.setRunning("a", true)
	q.setRunning("b", true)
	change, outcome := &record.Event{Type: record.Observed}, &record.Event{Type: record.Acted}
	q.add(install, change, time.Now())
	q.add(followUp, outcome, time.Now())
	q.add(drifted, outcome, time.Now())
	q.add(away, change, time.Now())
	q.add(released, &record.Event{Type: record.Released}, time.Now())
	q.add(drifted, change, time.Now())

	var order []record.Unit
	for q.units.Len() > 0 {
		unit, _ := q.units.Get()
		order = append(order, unit)
	}
	if want := []record.Unit{drifted, away, released, install, followUp}; !slices.Equal(order, want) {
		t.Fatalf("order %v, want %v", order, want)
	}
}

func TestOneWorkerIsKeptForRepairs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := newQueue(3, prometheus.NewGauge(prometheus.GaugeOpts{}))
		defer q.stop()
		startWith(q, []record.Unit{{Namespace: "a"}, {Namespace: "b"}, {Namespace: "c"}, {Namespace: "d"}}...)
		taken := make(chan string, 4)
		go func() {
			for unit, stopped := q.next(); !stopped; unit, stopped = q.next() {
				taken <- unit.Namespace
			}
		}()
		expect := func(want ...string) {
			t.Helper()
			var got []string
			for synctest.Wait(); len(taken) > 0; {
				got = append(got, <-taken)
			}
			if !slices.Equal(got, want) {
				t.Fatalf("the workers took %v, want %v", got, want)
			}
		}
		expect("a", "b")
		q.add(record.Unit{Namespace: "d"}, &record.Event{Type: record.Observed}, time.Now())
		expect("d")
		q.done(record.Unit{Namespace: "d"})
		expect()
		q.done(record.Unit{Namespace: "a"})
		expect("c")
	})
}

func TestTheCheckAfterAStartBeginsWithWhatChangedLast(t *testing.T) {
	var r recency
	observed := func(kind, namespace, version string) {
		r.note(&record.Event{Type: record.Observed, Ref: record.Ref{Kind: kind, Namespace: namespace}, Object: &record.Object{Version: version}})
	}
	observed("Service", "a", "9")
	observed("Deployment", "c", "100")
	observed("Service", "c", "8")
	observed("Service", "b", "20")
	r.note(&record.Event{Type: record.Absent, Ref: record.Ref{Kind: "Role", Namespace: "app"}})
	observed("Pod", "a", "200")
	a, b, c := record.Unit{Namespace: "a"}, record.Unit{Namespace: "b"}, record.Unit{Namespace: "c"}
	away := record.Unit{Namespace: "a", Target: "app"}
	units := []record.Unit{a, away, b, c}
	if r.sort(units, func(string) bool { return true }); !slices.Equal(units, []record.Unit{away, c, b, a}) {
		t.Errorf("the order is %v", units)
	}
}

func TestAUnitThatWaitedForInputsKeepsItsPlace(t *testing.T) {
	q := newQueue(DefaultWorkers, prometheus.NewGauge(prometheus.GaugeOpts{}))
	defer q.stop()
	first := record.Unit{Namespace: "a"}
	startWith(q, []record.Unit{first, {Namespace: "b"}}...)
	unit, _ := q.next()
	q.putBack(unit, q.take(unit))
	q.done(unit)
	q.add(first, &record.Event{Type: record.Absent, Found: true}, time.Now())
	if unit, _ := q.next(); unit != first {
		t.Errorf("%v comes next", unit)
	}
}

func startWith(q *queue, units ...record.Unit) {
	for _, unit := range units {
		q.setRunning(unit.Namespace, true)
		q.request(unit, startup, time.Now())
	}
}
