package store

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/argolog/argolog/store/record"
)

// busyShare is the part of a file from which a namespace counts as busy: an eighth.
const busyShare = 8

// usage is what each namespace has added to a file.
type usage map[string]*namespaceUsage

type namespaceUsage struct {
	bytes       int64
	hasInstance bool
}

func (u usage) add(entry record.Entry, size int) {
	unit := unitOf(entry)
	namespace := cmp.Or(unit.Target, unit.Namespace) // anyone can make an instance clean up in their own namespace
	if namespace == "" {
		return
	}
	if u[namespace] == nil {
		u[namespace] = &namespaceUsage{}
	}
	u[namespace].bytes += int64(size)
	if entry.Event != nil && entry.Event.Ref.Kind == "ArgoCD" {
		u[namespace].hasInstance = true
	}
}

// unitOf gives the namespaces whose history an entry is. It gives none for one that concerns all.
func unitOf(entry record.Entry) record.Unit {
	switch {
	case entry.Plan != nil:
		return entry.Plan.Unit
	case entry.Event == nil:
		return record.Unit{}
	case entry.Event.Outcome != nil:
		return entry.Event.Outcome.Unit
	}
	return record.Unit{Namespace: entry.Event.Ref.Namespace}
}

// busy gives the namespaces that have added more than limit, sorted. It gives none unless some other instance would gain.
func (u usage) busy(limit int64) (namespaces []string) {
	othersGain := false
	for namespace, used := range u {
		if used.bytes > limit {
			namespaces = append(namespaces, namespace)
		} else if used.hasInstance {
			othersGain = true
		}
	}
	if !othersGain {
		return nil
	}
	slices.Sort(namespaces)
	return namespaces
}

// busyList is the path of the file that lists a file's busy namespaces, one on each line.
func (n name) busyList(dir string) string {
	return filepath.Join(dir, fmt.Sprintf("%08d.busy", n.number))
}

func readBusy(dir string, n name) []string {
	text, _ := os.ReadFile(n.busyList(dir)) //nolint:errcheck // most files have none
	return strings.Fields(string(text))
}

// noteBusy brings the current file's list up to date, so that it is there after a crash too. The caller holds mu.
func (l *Log) noteBusy(file *segment) {
	if file.size-l.counted < l.options.FileSize/growthSteps {
		return
	}
	l.counted = file.size
	busy := file.encoder.usage.busy(l.capacity() / busyShare)
	if !slices.Equal(busy, l.busy) {
		l.busy = busy
		//nolint:errcheck // without it, the file is deleted whole
		_ = os.WriteFile(l.name.busyList(l.dir), []byte(strings.Join(busy, "\n")), 0o600)
	}
}
