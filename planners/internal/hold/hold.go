// Package hold decides which of a draft's changes wait, and for what.
//
// Each change has some classes, and each hold lets some classes through. Whatever the table
// in classes.go does not name waits, so a new kind or field is held without anyone adding it to a list.
package hold

import (
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/internal/diff"
	"github.com/argolog/argolog/planners/internal/rollout"
	"github.com/argolog/argolog/planners/internal/state"
	"github.com/argolog/argolog/store/record"
)

// Apply holds the changes that the instance's rollout or its user does not allow yet.
// ahead is the draft for the images that the instance waits for, or nil. It gives what the rollout has left to do.
func Apply(v *state.View, d, ahead *diff.Draft, r api.Rollout) *rollout.Progress {
	progress := &rollout.Progress{Blocked: len(d.Blocked) > 0}
	h := holder{View: v, Draft: d, rollout: r}
	defer h.addDisownings()
	switch {
	case v.Refusal() != nil || r.Phase == api.PhaseUnknown:
		d.Drop(func(c *diff.Change) bool { return !h.passes(c, frozen) })
		return nil
	case rollout.Awaits(r, api.Adoption):
		h.holdForAdoption()
	case r.Phase == api.PhaseHandingOver:
		progress.HandedOver = h.handOver()
	case rollout.Revision(r) != v.Revision():
		progress.BuildHeld = h.holdForBuild()
	}
	progress.Writing = d.Any(func(c *diff.Change) bool { return c.OnWorkload() && c.Hold != record.NoPrune })
	progress.Unsettled = progress.Blocked || d.Any((*diff.Change).Runs)
	for component := range d.Blocked {
		progress.Frozen = progress.Frozen || v.Entry(d.Output.WorkloadOf(component)).Exists()
	}
	h.keepAlone()
	if ahead != nil {
		h.holdAhead(ahead)
	}
	progress.Held = d.Any(func(c *diff.Change) bool { return c.Hold == h.releaseHold() })
	if v.Paused() && !rollout.Awaits(r, api.Adoption) {
		h.holdForPause()
	}
	if progress.Blocked && v.Failed {
		return nil
	}
	return progress
}

// holder is the draft with what its holds depend on.
type holder struct {
	*state.View
	*diff.Draft
	rollout api.Rollout
}

// releaseHold is the hold that a release ends.
func (h holder) releaseHold() record.Hold {
	if rollout.Awaits(h.rollout, api.Takeover) {
		return record.Takeover
	}
	return record.Upgrade
}

// holdForBuild holds every change that may not pass, so that no component moves to a new build alone. It reports whether there is one.
func (h holder) holdForBuild() bool {
	if h.scopeInDoubt() && !h.HasTarget() {
		h.Warn("", "argocd-operator let this instance deploy to every namespace, and this operator's settings do not. To keep that, add "+
			h.Unit.Namespace+" to its ARGOCD_CLUSTER_CONFIG_NAMESPACES. To give it up, release the instance")
	}
	hold, held := h.releaseHold(), map[record.Ref]bool{}
	var dryRuns []diff.Change
	h.Hold(hold, func(c *diff.Change) bool {
		if h.passes(c, hold) {
			return false
		}
		if held[c.Ref] = true; c.Verify {
			dryRuns = append(dryRuns, *c)
		}
		return true
	})
	if len(held) == 0 {
		return false
	}
	// A workload's triggers depend on which ConfigMaps are held. So its update is planned again, once dry runs have settled that.
	wholes := map[record.Ref]*diff.Change{}
	for _, c := range h.Changes {
		wholes[c.Ref] = &c
	}
	h.Drop(func(c *diff.Change) bool {
		return c.Runs() && c.OnWorkload() && c.Desired != nil && c.Verb != record.Create
	})
	for _, c := range dryRuns {
		c.DryRun = true
		h.Add(&c)
	}
	if len(dryRuns) == 0 {
		h.addPassingParts(held, wholes)
	}
	return true
}

// holdAhead lists what the images that the instance waits for would change.
func (h holder) holdAhead(ahead *diff.Draft) {
	for _, w := range ahead.Wanted {
		if now := h.Find(w.Ref); now != nil && now.Hash() == w.Hash() {
			continue
		}
		c := ahead.Compare(w)
		if c == nil || c.Verb == record.Create && h.Find(w.Ref) != nil {
			continue
		}
		c.Hold, c.Ahead, c.Drift = h.releaseHold(), true, false
		h.Drop(func(other *diff.Change) bool { return other.Ref == c.Ref && other.Hold == c.Hold })
		h.Add(c)
	}
}

// holdForPause holds every write but the status and the loss of rights.
func (h holder) holdForPause() {
	for i, c := range h.Changes {
		// In the instance's own namespace, a binding that differs may also be the paused instance's own experiment.
		byAdministrator := !h.Inside(c.Ref) || rollout.Revision(h.rollout) != h.Revision()
		if c.Runs() && byAdministrator && diff.SwapsCustomRole(h.View, &c) { // the next plan holds the creation of its successor
			unbind := record.Action{Component: c.Component, Verb: record.Delete, Ref: c.Ref, Stage: c.Stage, UID: c.UID, Seen: c.Seen}
			h.Changes[i] = diff.Change{Action: unbind, Whole: &c}
		}
	}
	h.Hold(record.Paused, func(c *diff.Change) bool { return !h.passes(c, record.Paused) })
}
