// Package store keeps the log: a folder of self-contained bbolt files, each a
// header, a snapshot and the entries that followed. README.md and
// docs/reference/log-format.md have the layout.
//
// A Log writes, and never depends on a file of an earlier boot. A Reader reads a
// folder or an export, holds one file in memory at a time, and accepts any
// bytes: what cannot be read is reported as Damage and the rest is still given.
package store

import (
	"fmt"
	"time"
)

// Format is the version of the files that this build writes, and the newest that it reads.
const Format = 3

// Header opens every file.
type Header struct {
	Format int `json:"format"`
	// Build is the version of the operator that wrote the file.
	Build string `json:"build"`
	// Started is when that process opened the log. It is the same in all the files of one boot.
	Started time.Time `json:"started"`
	// Boot marks the first file of a boot, whose snapshot comes from listing the cluster, not from earlier files.
	Boot bool `json:"boot,omitempty"`
	// Time is when the file was begun.
	Time time.Time `json:"time"`
	// At is the last entry that the snapshot includes.
	At uint64 `json:"at"`
	// Dropped lists the namespaces whose history has been taken out of the file, because they crowded out the others'.
	Dropped []string `json:"dropped,omitempty"`

	// Replica is the pod that an exported file came from, if it was read through the cluster.
	Replica string `json:"replica,omitempty"`
	// Namespace is the only namespace that an exported file covers, if any.
	Namespace string `json:"namespace,omitempty"`
	// Masked means that the export hid inline secrets.
	Masked bool `json:"masked,omitempty"`
	// Damage is what could not be read, of this file or of the one that it was exported from.
	Damage []Damage `json:"damage,omitempty"`
}

// Damage is a part of a file that cannot be read.
type Damage struct {
	File string `json:"file"`
	// From and To bound the entries that are lost. Either is zero where it is not known.
	From uint64 `json:"from,omitempty"`
	To   uint64 `json:"to,omitempty"`
	// Snapshot means that the loss may include part of the snapshot.
	Snapshot bool   `json:"snapshot,omitempty"`
	Reason   string `json:"reason"`
}

func (d Damage) Error() string {
	var lost string
	switch {
	case d.From != 0 && d.From == d.To:
		lost = fmt.Sprintf("entry %d", d.From)
	case d.From != 0 && d.To != 0:
		lost = fmt.Sprintf("entries %d to %d", d.From, d.To)
	case d.From != 0:
		lost = fmt.Sprintf("entries from %d on", d.From)
	case d.To != 0:
		lost = fmt.Sprintf("entries up to %d", d.To)
	}
	switch {
	case d.Snapshot && lost != "":
		lost = "the snapshot and " + lost
	case d.Snapshot:
		lost = "the snapshot"
	case lost == "":
		return d.File + ": " + d.Reason
	}
	return fmt.Sprintf("%s: cannot read %s: %s", d.File, lost, d.Reason)
}
