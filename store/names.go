package store

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A name says all that the operator needs to know of a file, so that it never has to open an old one.
type name struct {
	number uint32
	// last is the file's last sequence number or, while it is open, an upper bound on that.
	last uint64
	// open means that the file is being written, or was when its writer died.
	open bool
	// idle means that it holds no plan.
	idle bool
}

func (n name) String() string {
	s := fmt.Sprintf("%08d-%d", n.number, n.last)
	if n.open {
		s += ".open"
	}
	if n.idle {
		s += ".idle"
	}
	return s + ".db"
}

func (n name) in(dir string) string { return filepath.Join(dir, n.String()) }

func parseName(s string) (n name, ok bool) {
	_, err := fmt.Sscanf(s, "%d-%d", &n.number, &n.last)
	n.open, n.idle = strings.Contains(s, ".open"), strings.Contains(s, ".idle")
	return n, err == nil && n.String() == s
}

// list gives the log's files, oldest first. It ignores other files in the folder.
func list(dir string) ([]name, error) {
	entries, err := os.ReadDir(dir)
	var names []name
	for _, entry := range entries {
		if n, ok := parseName(entry.Name()); ok {
			names = append(names, n)
		}
	}
	slices.SortFunc(names, func(a, b name) int { return cmp.Compare(a.number, b.number) })
	return names, err
}
