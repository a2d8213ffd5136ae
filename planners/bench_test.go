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

// BenchmarkDiff plans a converged instance: with receipts, and as after a restart, when every object is compared.
func BenchmarkDiff(b *testing.B) {
	w := installed(b, `{}`)
	restarted := w.restarted(w.State().Settings())
	restarted.converge()
	for name, state := range map[string]*planners.State{"receipts": w.State(), "restarted": restarted.State()} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				state.Plan(record.Unit{Namespace: home})
			}
		})
	}
}
