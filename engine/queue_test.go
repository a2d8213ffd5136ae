package engine

import (
	"slices"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/argolog/argolog/store/record"
)

func TestChangesToRunningInstancesGoFirst(t *testing.T) {
	q := newQueue(prometheus.NewGauge(prometheus.GaugeOpts{}))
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
