//go:build !unix

package store

import (
	"errors"
	"os"
)

func lock(*os.File) error { return errors.New("a log can be read on this system, but not written") }

func dropPages(uintptr, int64) {}
