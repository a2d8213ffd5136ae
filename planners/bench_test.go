package planners_test

import (
	"testing"

	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/store/record"
)

func BenchmarkFold(b *testing.B) {
	entries := installed(b, `{}`).Entries()
	for b.Loop() {
		state := planners.NewState()
		for _, entry := range entries {
			state.Fold(entry)
		}
	}
	b.ReportMetric(float64(b.N*len(entries))/b.Elapsed().Seconds(), "events/s")
}

func BenchmarkRender(b *testing.B) {
	state := installed(b, `{}`).State()
	for b.Loop() {
		state.Desired(record.Unit{Namespace: home})
	}
}

// BenchmarkDiff plans a converged instance: again, and for the first time after a restart, when every object is compared.
func BenchmarkDiff(b *testing.B) {
	w, unit := installed(b, `{}`), record.Unit{Namespace: home}
	b.Run("again", func(b *testing.B) {
		for b.Loop() {
			w.State().Plan(unit)
		}
	})
	b.Run("restarted", func(b *testing.B) {
		settled := w.restarted(w.State().Settings())
		settled.converge()
		snapshot := settled.State().Snapshot()
		for b.Loop() {
			b.StopTimer()
			state := planners.NewState()
			for _, entry := range snapshot {
				state.Fold(entry)
			}
			b.StartTimer()
			state.Plan(unit)
		}
	})
}
