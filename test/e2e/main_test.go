// Package e2e tests the argolog binary from outside, on a real control plane.
package e2e

import (
	"testing"

	"github.com/argolog/argolog/test/internal/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }
