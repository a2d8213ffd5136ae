// Package faults breaks the operator's world while its instance keeps changing.
//
// After each fault, the objects must be those that an undisturbed operator makes
// from the same inputs, no generated value may have changed, no workload may
// have rolled without a reason, and the log must replay. The seed fixes the
// changes and the choice of victims, but not the timing of the processes.
package faults

import (
	"flag"
	"testing"

	"github.com/argolog/argolog/test/internal/harness"
)

var (
	soak = flag.Bool("soak", false, "run the long form")
	seed = flag.Uint64("seed", 1, "seed of the changes and faults")
)

func TestMain(m *testing.M) { harness.Main(m) }

// size chooses between the short form and the long one.
func size[T any](short, long T) T {
	if *soak {
		return long
	}
	return short
}
