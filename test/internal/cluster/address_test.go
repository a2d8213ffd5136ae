package cluster_test

import (
	"net"
	"runtime"
	"testing"

	"github.com/argolog/argolog/test/internal/cluster"
)

func TestFreeAddressIsGivenOnce(t *testing.T) {
	given := map[string]bool{}
	for range 600 { // enough that ports drawn at random would repeat
		address := cluster.FreeAddress()
		if given[address] {
			t.Fatalf("%s was given twice", address)
		}
		given[address] = true
	}
	runtime.GC() // closes sockets that nothing refers to
	for address := range given {
		if claim, err := new(net.ListenConfig).ListenPacket(t.Context(), "udp", address); err == nil {
			_ = claim.Close() //nolint:errcheck // the test fails anyway
			t.Fatalf("another process could claim %s", address)
		}
	}
}
