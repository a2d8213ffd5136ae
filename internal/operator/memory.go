package operator

import (
	"context"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// paceCollector lets garbage take 5 MiB, or a fifth of the live heap if that is more. Go's default would double a large fleet's memory.
func paceCollector(ctx context.Context) {
	const garbage, leastPercent, mostPercent = 5 << 20, 20, 150
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	for last, wait := uint64(0), 50*time.Millisecond; ; wait = min(2*wait, time.Second) {
		metrics.Read(live)
		percent := min(max(100*garbage/max(live[0].Value.Uint64(), 1), leastPercent), mostPercent)
		if percent != last { // setting it stops every goroutine for a moment
			debug.SetGCPercent(int(percent))
			last, wait = percent, 25*time.Millisecond
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
	}
}
