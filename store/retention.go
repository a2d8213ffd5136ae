package store

import (
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	// cappedName is the file that carries Capped from one boot to the next.
	cappedName = "capped"
	// filesPerRetention is how many files the retention is at least spread over, since only whole files are deleted.
	filesPerRetention = 10
)

// Capped is the newest moment whose history was deleted to keep to MaxSize, or zero.
func (l *Log) Capped() time.Time { return l.capped }

// aged reports whether the file being written has been open for its share of the retention.
func (l *Log) aged() bool {
	return l.options.Retention > 0 && time.Since(l.begun) >= l.options.Retention/filesPerRetention
}

// trim deletes the closed files that ended before the retention, and then more until the rest total at most limit.
// Those without a plan go first, so that a crash loop cannot push history out. It gives the size of the rest.
func (l *Log) trim(current uint32, limit int64) (total int64) {
	names, _ := list(l.dir) // a folder that cannot be listed fails the next write
	var idle, planned []os.FileInfo
	for _, n := range names {
		info, err := os.Stat(n.in(l.dir))
		if err != nil || n.number == current {
			continue
		}
		expired := l.options.Retention > 0 && time.Since(info.ModTime()) > l.options.Retention
		if expired && os.Remove(n.in(l.dir)) == nil {
			continue
		}
		total += info.Size()
		if n.idle {
			idle = append(idle, info)
		} else {
			planned = append(planned, info)
		}
	}
	for _, info := range append(idle, planned...) {
		if total > limit && os.Remove(filepath.Join(l.dir, info.Name())) == nil {
			total -= info.Size()
			l.noteCapped(info.ModTime())
		}
	}
	return total
}

func (l *Log) noteCapped(end time.Time) {
	if end.After(l.capped) {
		l.capped = end
		// If this fails, only the next boot lacks the time.
		_ = os.WriteFile(filepath.Join(l.dir, cappedName), []byte(end.UTC().Format(time.RFC3339)+"\n"), 0o600)
	}
}

// readCapped gives the zero time for a file that is missing or damaged.
func readCapped(dir string) time.Time {
	text, _ := os.ReadFile(filepath.Join(dir, cappedName))
	end, _ := time.Parse(time.RFC3339, strings.TrimSpace(string(text)))
	return end
}
