package faults

import (
	"errors"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/argolog/argolog/test/internal/harness"
)

// A limit of zero on file sizes fails every write, as a full disk does, and needs no privilege.
func TestDiskIsFull(t *testing.T) {
	s := newScene(t, harness.New(t))
	limitFiles := func(bytes uint64) {
		s.h.Must(unix.Prlimit(s.h.Operator.PID(), unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: bytes, Max: unix.RLIM_INFINITY}, nil))
	}
	s.run("and then freed", func() {
		limitFiles(0)
		s.change(size(6, 60))
		s.inputs.config++
		s.inputs.apply(s.h)
		s.h.Ready()
		if s.h.Metric("argolog_append_errors_total") == 0 {
			s.t.Error("no metric shows the failed appends")
		}
		limitFiles(unix.RLIM_INFINITY)
		s.h.Eventually(func() error {
			s.change(1)
			log := s.h.Argolog("", "log", "--output=json")
			return errors.Join(log.Err(), harness.Contains(log.Stdout, `"gap"`))
		})
	})
}
