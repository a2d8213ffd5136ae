package planners_test

import (
	"testing"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/store/record"
)

func TestALogOfABuildWithFewerKindsStarts(t *testing.T) {
	for stated, want := range map[int]bool{0: true, kinds.Count() - 2: true, kinds.Count(): false} {
		state := planners.NewState()
		state.Fold(record.Entry{Event: &record.Event{Type: record.Configured, Settings: &record.Settings{}, Kinds: stated}})
		for _, kind := range kinds.All()[2:] {
			state.Fold(record.Entry{Event: &record.Event{Type: record.Listed, Ref: record.Ref{Kind: kind.Name}}})
		}
		if state.Started() != want {
			t.Errorf("with %d kinds stated and all but two listed, Started is %v", stated, !want)
		}
	}
}
