package operator

import (
	"context"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// PaceCollector lets garbage take so many bytes, or a percentage of the live heap if that is more, unless GOGC is set.
// Go's default would spend a third of a small job on collecting, and double a large fleet's memory. It lasts until ctx ends.
func PaceCollector(ctx context.Context, garbage uint64, leastPercent func() uint64) {
	const leastHeap = 4 << 20 // Go's own floor
	var pace func(last uint64)
	pace = func(last uint64) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		percent := max(100*garbage/max(live[0].Value.Uint64(), leastHeap), leastPercent())
		if percent != last { // setting it stops every goroutine for a moment
			debug.SetGCPercent(int(percent)) //nolint:gosec // it is small
		}
		if ctx.Err() == nil {
			runtime.AddCleanup(&live, pace, percent) // after the next collection
		}
	}
	if os.Getenv("GOGC") == "" {
		pace(0)
	}
}

// leastGarbage is a percentage of the live heap. It is higher while a start lists the cluster, when the heap is at its smallest.
func (o *operator) leastGarbage() uint64 {
	if o.engine.Ready() != nil {
		return 100
	}
	return 30
}
