package operator

import (
	"context"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// paceCollector lets garbage take 5 MiB, or a fifth of the live heap if that is more. Go's default would double a large fleet's memory.
// It runs again after each collection, until ctx ends. last is the percentage that it set before.
func paceCollector(ctx context.Context, last uint64) {
	const garbage, leastPercent, mostPercent = 5 << 20, 20, 150
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	percent := min(max(100*garbage/max(live[0].Value.Uint64(), 1), leastPercent), mostPercent)
	if percent != last { // setting it stops every goroutine for a moment
		debug.SetGCPercent(int(percent))
	}
	if ctx.Err() == nil {
		runtime.AddCleanup(&live, func(percent uint64) { paceCollector(ctx, percent) }, percent)
	}
}
