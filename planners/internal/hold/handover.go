package hold

import (
	"slices"
	"time"

	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/planners/internal/diff"
	"github.com/argolog/argolog/store/record"
)

// holdForAdoption holds everything, creations too: they would erase the other Argo CD's settings, and run a second controller beside it.
// It also lists the deletions that the release will bring.
func (h holder) holdForAdoption() {
	old := h.predecessors()
	h.replaceGroups()
	h.Hold(record.Adoption, func(c *diff.Change) bool { return !h.passes(c, record.Adoption) })
	h.warnOfLostScope(old)
	for _, o := range old {
		if c := h.retire(o); c != nil {
			c.Hold = record.Adoption
			h.Add(c)
		}
	}
}

// handOver takes a released instance from the other Argo CD, in three steps. Each waits for the one before:
//
//  1. Accounts, rights, Secrets and settings are written.
//  2. Workloads are updated in place. An old controller under another name is stopped before its successor is created.
//  3. Once every workload is ready, the remaining old workloads and rights are deleted.
//
// It reports whether nothing is left to do.
func (h holder) handOver() bool {
	old := h.predecessors()
	preparing := len(h.Blocked) > 0 || h.Any(func(c *diff.Change) bool { return c.Runs() && c.Stage < kinds.StageService })
	h.replaceGroups()
	h.Hold(record.Adoption, func(c *diff.Change) bool { return (preparing && c.OnWorkload()) || h.leavesOldServerEarly(c) })
	unready := func(w diff.Wanted) bool { return kinds.Get(w.Ref.Kind).Workload() && !h.Complete(w.Ref) }
	busy := h.Any(func(c *diff.Change) bool { return c.Runs() || c.Hold == record.Adoption })
	settled := !preparing && !busy && !slices.ContainsFunc(h.Wanted, unready)

	drained := settled && h.oldServerDrained(old)
	for _, o := range old {
		c := h.retire(o)
		if c != nil && !drained && (preparing || !o.traits().Alone) {
			c.Hold = record.Adoption
		}
		h.Add(c)
	}
	return settled && len(old) == 0
}

// leavesOldServerEarly reports whether a change points a Service that users call at pods that are not ready yet.
func (h holder) leavesOldServerEarly(c *diff.Change) bool {
	if c.Ref.Kind != kinds.Service || c.Verb != record.Update || !components.TraitsOf(c.Component).Public {
		return false
	}
	foreign := h.Object(c.Ref).Controller != h.Instance.Object.UID
	selectsOthers := slices.ContainsFunc(c.Differences, func(d fields.Change) bool { return d.Under("spec", "selector") })
	server := h.Output.WorkloadOf(c.Component)
	return foreign && selectsOthers && server != record.Ref{} && !h.Complete(server)
}

// oldServerDrained reports whether proxies have had time to leave an old server that is not updated in place.
func (h holder) oldServerDrained(old []predecessor) bool {
	if !slices.ContainsFunc(old, func(o predecessor) bool { return o.traits().Public }) {
		return true
	}
	var changed time.Time
	for _, w := range h.Wanted {
		e := h.Entry(w.Ref)
		if e != nil && w.Ref.Kind == kinds.Service && components.TraitsOf(w.Component).Public && e.Time.After(changed) {
			changed = e.Time
		}
	}
	drained := changed.Add(kinds.DrainSeconds * time.Second)
	h.WakeAt(drained)
	return !h.Now().Before(drained)
}

// replaceGroups replaces an adopted group at once, as members with argolog's scripts cannot join the old ones.
func (h holder) replaceGroups() {
	for i := range h.Changes {
		c := &h.Changes[i]
		isGroup := components.TraitsOf(c.Component).Together && c.Ref.Kind == kinds.StatefulSet
		if isGroup && c.Verb == record.Update && h.Object(c.Ref).Controller != h.Instance.Object.UID {
			c.Replace, c.Verify, c.Unverified = true, false, false
		}
	}
}
