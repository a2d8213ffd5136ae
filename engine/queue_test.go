package engine

import (
	"slices"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/argolog/argolog/store/record"
)

func TestChangesToRunningInstancesGoFirst(t *testing.T) {
	q := newQueue(DefaultWorkers, prometheus.NewGauge(prometheus.GaugeOpts{}))
	defer q.units.ShutDown()
	install, followUp, drifted := record.Unit{Namespace: "new"}, record.Unit{Namespace: "a"}, record.Unit{Namespace: "b"}
	away := record.Unit{Namespace: "a", Target: "app"}
	q.setRunning("a", true)
	q.setRunning("b", true)
	change, outcome := &record.Event{Type: record.Observed}, &record.Event{Type: record.Acted}
	q.add(install, change, time.Now())
	q.add(followUp, outcome, time.Now())
	q.add(drifted, outcome, time.Now())
	q.add(away, change, time.Now())
	q.add(drifted, change, time.Now())

	var order []record.Unit
	for q.units.Len() > 0 {
		unit, _ := q.units.Get()
		order = append(order, unit)
	}
	if want := []record.Unit{drifted, away, install, followUp}; !slices.Equal(order, want) {
		t.Fatalf("order %v, want %v", order, want)
	}
}

func TestOneWorkerIsKeptForRepairs(t *testing.T) {
	q := newQueue(3, prometheus.NewGauge(prometheus.GaugeOpts{}))
	defer q.units.ShutDown()
	change := &record.Event{Type: record.Observed}
	for _, namespace := range []string{"new-1", "new-2", "new-3"} {
		q.add(record.Unit{Namespace: namespace}, change, time.Now())
	}
	first, _ := q.units.Get()
	q.units.Get()
	if n := q.units.Len(); n != 0 {
		t.Fatalf("the last worker may take %d installs", n)
	}

	drifted := record.Unit{Namespace: "running"}
	q.setRunning(drifted.Namespace, true)
	q.add(drifted, change, time.Now())
	if unit, _ := q.units.Get(); unit != drifted {
		t.Fatalf("the last worker got %v", unit)
	}
	q.done(drifted)
	q.done(first)
	if unit, _ := q.units.Get(); unit.Namespace != "new-3" {
		t.Fatalf("after an install ended, its worker got %v", unit)
	}
}
