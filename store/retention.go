package store

import (
	"os"
	"path/filepath"
	"slices"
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
func (l *Log) Capped() time.Time {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.capped
}

// aged reports whether the file being written has been open for its share of the retention.
func (l *Log) aged() bool {
	return l.options.Retention > 0 && time.Since(l.begun) >= l.options.Retention/filesPerRetention
}

// closedFile is a file that is not being written.
type closedFile struct {
	name
	size  int64
	ended time.Time
	// busy lists the namespaces that have had more than their share of it.
	busy []string
}

// closedFiles gives all files but the current one, oldest first.
func (l *Log) closedFiles(current uint32) (files []closedFile) {
	names, _ := list(l.dir) //nolint:errcheck // a folder that cannot be listed fails the next write
	for _, n := range names {
		if n.number == current {
			continue
		}
		if info, err := os.Stat(n.in(l.dir)); err == nil {
			files = append(files, closedFile{n, info.Size(), info.ModTime(), readBusy(l.dir, n)})
		}
	}
	return files
}

func sizeOf(files []closedFile) (total int64) {
	for _, f := range files {
		total += f.size
	}
	return total
}

func (l *Log) remove(f closedFile) bool {
	_ = os.Remove(f.busyList(l.dir)) //nolint:errcheck // most files have none
	return os.Remove(f.in(l.dir)) == nil
}

// trim deletes the closed files that ended before the retention, and then makes the rest total at most limit. It gives their size.
// Files without a plan go first, so that a crash loop cannot push history out. Then busy namespaces lose theirs, and then everyone.
func (l *Log) trim(current uint32, limit int64) int64 {
	l.removeUntil(current, 0, l.expired)
	l.removeUntil(current, limit, func(f closedFile) bool { return f.idle })
	l.thinOut(current, limit)
	return l.removeUntil(current, limit, func(closedFile) bool { return true })
}

func (l *Log) expired(f closedFile) bool {
	return l.options.Retention > 0 && time.Since(f.ended) > l.options.Retention
}

// removeUntil deletes the oldest of the chosen files while all total more than limit, and gives the total.
func (l *Log) removeUntil(current uint32, limit int64, chosen func(closedFile) bool) int64 {
	files := l.closedFiles(current)
	total := sizeOf(files)
	for _, f := range files {
		if total <= limit || !chosen(f) || !l.remove(f) {
			continue
		}
		total -= f.size
		if !l.expired(f) {
			l.noteCapped(f.ended)
		}
	}
	return total
}

// thinOut takes busy namespaces out of the oldest files while all total more than limit, and reports whether it did.
// Their files keep half of the limit, so that quiet tenants' old history does not crowd out their recent one.
func (l *Log) thinOut(current uint32, limit int64) (thinned bool) {
	isQuiet := func(f closedFile) bool { return len(f.busy) == 0 }
	for {
		files := l.closedFiles(current)
		busy := slices.DeleteFunc(slices.Clone(files), isQuiet)
		if len(busy) == 0 || sizeOf(files) <= limit || sizeOf(busy) <= limit/2 {
			return thinned
		}
		oldest := slices.IndexFunc(files, func(f closedFile) bool { return !isQuiet(f) })
		if l.thin(files[:oldest], files[oldest]) == nil {
			l.noteCapped(files[oldest].ended)
			thinned = true
		}
		// A file that cannot be thinned is not tried again, and waits its turn to be deleted.
		if err := os.Remove(files[oldest].busyList(l.dir)); err != nil {
			return thinned
		}
	}
}

func (l *Log) noteCapped(end time.Time) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if end.After(l.capped) {
		l.capped = end
		//nolint:errcheck // if this fails, only the next boot lacks the time.
		_ = os.WriteFile(filepath.Join(l.dir, cappedName), []byte(end.UTC().Format(time.RFC3339)+"\n"), 0o600)
	}
}

// readCapped gives the zero time for a file that is missing or damaged.
func readCapped(dir string) time.Time {
	text, readErr := os.ReadFile(filepath.Join(dir, cappedName))
	if end, err := time.Parse(time.RFC3339, strings.TrimSpace(string(text))); readErr == nil && err == nil {
		return end
	}
	return time.Time{}
}
