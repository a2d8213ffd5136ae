package cluster

import (
	"context"
	"math/rand/v2"
	"net"
	"strconv"
	"sync"
)

// claims keeps the garbage collector from closing the sockets that reserve addresses.
var claims sync.Map

// FreeAddress gives a FreePort with its host.
func FreeAddress() string { return net.JoinHostPort(loopback, FreePort()) }

// FreePort gives a port of loopback that nothing listens on. It is
// below the range for outgoing connections, so none takes it in the meantime,
// and no other call gets it, in any process, until this process ends.
func FreePort() string {
	for range 1000 {
		if port := strconv.Itoa(10_000 + rand.IntN(22_000)); reserve(net.JoinHostPort(loopback, port)) {
			return port
		}
	}
	panic("no free port on " + loopback)
}

// reserve holds the UDP port as a lock on the TCP port of the same number.
func reserve(address string) bool {
	claim, err := new(net.ListenConfig).ListenPacket(context.Background(), "udp", address)
	if err != nil {
		return false
	}
	claims.Store(address, claim)
	// A trial listener would stay open in any child that is being forked, so this dials instead.
	connection, err := new(net.Dialer).DialContext(context.Background(), "tcp", address)
	if err == nil {
		_ = connection.Close() //nolint:errcheck // nothing was sent
	}
	return err != nil
}
