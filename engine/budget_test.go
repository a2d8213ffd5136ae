package engine

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/argolog/argolog/metrics"
	"github.com/argolog/argolog/store/record"
)

func TestAUnitPastItsBudgetWaitsAndIsTold(t *testing.T) {
	updates := func(n int) *record.Plan {
		return &record.Plan{Actions: slices.Repeat([]record.Action{{Verb: record.Update}, {Verb: record.Create}}, n)}
	}
	for name, c := range map[string]struct{ burst, fourSeconds func(*budget) }{
		"planning": {func(b *budget) { b.planning.Spend(10_000) }, func(b *budget) { b.planning.Spend(1000) }},
		"updates":  {func(b *budget) { b.spendOn(updates(500)) }, func(b *budget) { b.spendOn(updates(20)) }},
	} {
		synctest.Test(t, func(t *testing.T) {
			e, unit, b := &Engine{metrics: metrics.New("test")}, record.Unit{Namespace: "cd"}, newBudget()
			e.queue = newQueue(1, e.metrics.QueueDepth.WithLabelValues("units"))
			defer e.queue.units.ShutDown()
			if c.burst(&b); e.overBudget(unit, &b) {
				t.Fatalf("%s: the burst is not free", name)
			}
			c.fourSeconds(&b)
			start := time.Now()
			if !e.overBudget(unit, &b) {
				t.Fatalf("%s: the unit does not wait", name)
			}
			e.queue.units.Get()
			if waited := time.Since(start); waited != 4*time.Second || e.overBudget(unit, &b) {
				t.Fatalf("%s: the unit waited %s", name, waited)
			}
			time.Sleep(time.Minute)
			e.overBudget(unit, &b)
			if told := e.journal.waiting; len(told) != 2 || told[0].event.Error == "" || told[1].event.Error != "" {
				t.Errorf("%s: the planner got %d events", name, len(told))
			}
		})
	}
}
