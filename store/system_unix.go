//go:build unix

package store

import (
	"errors"
	"os"
	"syscall"
)

func lock(file *os.File) error {
	err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	if errors.Is(err, syscall.EWOULDBLOCK) {
		return errors.New("another argolog is using it; stop that one, or give this one a --data-dir of its own")
	}
	return os.NewSyscallError("flock", err)
}

// dropPages takes a read-only mapping's pages out of memory. They come back when read.
func dropPages(address uintptr, size int64) {
	_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, address, uintptr(size), syscall.MADV_DONTNEED) //nolint:errcheck // it is only advice
}
