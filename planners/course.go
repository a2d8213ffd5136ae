package planners

import (
	"cmp"
	"time"

	"k8s.io/utils/ptr"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/planners/internal/diff"
	"github.com/argolog/argolog/planners/internal/hold"
	"github.com/argolog/argolog/planners/internal/rollout"
	"github.com/argolog/argolog/planners/internal/state"
	"github.com/argolog/argolog/store/record"
)

// course is an instance's rollout in the course of one plan.
// Each step observes more, and asks again what follows from the stored record.
type course struct {
	stored api.Rollout
	// now is the record that the plan acts on, and next the one to store. They differ by what only the diff shows.
	now, next api.Rollout
	seen      rollout.Observed
	// follows is set for a unit that has no say in the rollout: one in another namespace, or of an instance that is being deleted.
	follows bool
	// apps are the instance's Applications, unless they are still listing, and refresh those that the step waits for.
	apps    []state.Application
	listing bool
	refresh []record.Ref
	// window is when the upgrade window next opens or closes, and problem what keeps the record from moving.
	window  time.Time
	problem *record.Problem
}

func storedRollout(v *state.View) api.Rollout {
	if v.Instance == nil {
		return api.Rollout{}
	}
	return rollout.Stored(v.Stored())
}

func wantedImages(v *state.View, r api.Rollout) api.Images {
	return components.WantedImages(inputs(v, r, api.Images{}))
}

// observe gathers what the rollout depends on before anything is rendered.
func observe(v *state.View) *course {
	c := &course{stored: storedRollout(v), follows: v.HasTarget() || !v.Alive()}
	c.now, c.next = c.stored, c.stored
	if !v.Alive() || !v.InCharge() || (c.follows && c.stored.Phase != api.PhaseUnknown) {
		return c
	}
	cr, settings := v.Instance.ArgoCD, v.Settings()
	c.seen = rollout.Observed{
		Now: v.Now(), Wanted: api.Target{Images: wantedImages(v, c.stored), Revision: v.Revision()},
		Paused: v.Paused(), Available: v.Stored().Phase == "Available", Edited: v.Edited(), ScopeInDoubt: hold.ScopeInDoubt(v),
		Annotated: v.Annotation(kinds.ReleaseAnnotation) == "true",
		HoldEdits: settings.HoldVersions,
		Rehearse:  ptr.Deref(cr.Spec.Upgrade.Rehearse, true), Rollback: ptr.Deref(cr.Spec.Upgrade.Rollback, true),
		Timeout:  cmp.Or(settings.Waves.Timeout, record.DefaultTimeout),
		Watching: v.Watching(),
	}
	open, until, err := rollout.WindowAt(cr.Spec.Upgrade.Window, v.Now())
	if c.seen.WindowClosed, c.window = !open, until; err != nil {
		c.problem = &record.Problem{Severity: record.Invalid, Field: "spec.upgrade.window", Message: err.Error() + "; no upgrade starts"}
	}
	if settled := c.stored.Phase == api.PhaseComplete && c.stored.Running == c.seen.Wanted; !settled {
		if c.seen.Found, err = find(v, c.stored, c.seen.Wanted.Images); err != nil {
			c.seen.Blind = true
		}
	}
	if c.stored.Phase == api.PhaseUnknown { // only the workloads tell which patch runs
		c.seen.Wanted.Images = wantedImages(v, api.Rollout{Running: api.Target{Images: c.seen.Images}})
	}
	if release := v.Last(record.Released).Event; release != nil {
		c.seen.InWave = release.Target == state.TargetID(c.seen.Wanted)
	}
	if c.seen.Blind && c.stored.Phase == api.PhaseUnknown {
		c.problem = &record.Problem{Severity: record.Blocked, Message: "cannot tell whether another Argo CD runs here: " + err.Error()}
	}
	c.seen.Blind = c.seen.Blind || v.Refusal() != nil // part of the spec is missing
	if !c.follows {
		c.observeApplications(v)
	}
	c.step()
	return c
}

func (c *course) step() {
	if c.follows {
		c.now = rollout.Rebuild(c.stored, c.seen)
	} else {
		c.now = rollout.Next(c.stored, c.seen)
	}
	c.next = c.now
}

// noteOutput counts a switch of Redis TLS as an edit, as all pods must follow it together.
func (c *course) noteOutput(output components.Output) {
	if output.SwitchesTLS && !c.follows {
		c.seen.Edited = true
		c.step()
	}
}

// noteProgress gives the rollout what the draft has left to do, and the draft the times at which the rollout may move.
func (c *course) noteProgress(draft *diff.Draft, progress *rollout.Progress) {
	if c.follows {
		return
	}
	c.seen.Progress = progress
	c.next = rollout.Next(c.stored, c.seen)
	draft.WakeAt(rollout.Deadline(c.next, c.seen))
	if c.next.Phase == api.PhaseWaiting {
		draft.WakeAt(c.window)
	}
	if c.problem != nil {
		draft.Report(*c.problem)
	}
}
