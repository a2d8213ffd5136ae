package planners

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/internal/merge"
	"github.com/argolog/argolog/store/record"
)

// releaseHold gives the hold that keeps the instance's pods from following a new operator, build or setting, if any.
func (p *planner) releaseHold() record.Hold {
	if p.hasTarget() || !p.running() {
		return ""
	}
	if len(p.waitingImages) > 0 {
		return record.Upgrade
	}
	stored := p.stored()
	switchedTLS := (stored.RedisTLSChecksum == "") != (p.output.Status.RedisTLSChecksum == "")
	switch {
	case stored.Revision == p.revision || p.specIsNew() || switchedTLS || p.annotation(kinds.ReleaseAnnotation) == "true":
		return ""
	case stored.Revision == "":
		return record.Takeover
	case p.lastEvent(p.unit, record.Released).Event != nil:
		return ""
	}
	return record.Upgrade
}

// disturbs reports whether an update changes what running pods are, read or are reached by. A trigger alone does not.
func (p *planner) disturbs(a record.Action) bool {
	if a.Verb == record.Create || a.Verb == record.Delete || a.Desired.Mode != record.Own || !p.inside(a.Ref) {
		return false
	}
	under := func(prefix string) bool {
		return slices.ContainsFunc(a.Fields, func(field string) bool { return strings.HasPrefix(field, prefix) })
	}
	switch a.Ref.Kind {
	case kinds.Deployment, kinds.StatefulSet:
		return under(podTemplate) || (a.Replace && a.Verb != record.Rollout)
	case kinds.ConfigMap:
		return under("data")
	case kinds.Service:
		return under("spec")
	}
	return false
}

// holdForRelease holds the disturbing updates and the pruning together, so that no component moves alone.
func (p *planner) holdForRelease() {
	p.waitingImages = p.unreleasedImages()
	p.createWithRunningImages()
	hold := p.releaseHold()
	if hold == "" || !slices.ContainsFunc(p.plan.Actions, p.disturbs) {
		return
	}
	held := map[record.Ref]bool{}
	var probes []record.Action
	p.holdWhere(hold, func(a record.Action) bool {
		held[a.Ref] = p.disturbs(a)
		if held[a.Ref] && a.Verify {
			a.DryRun = true
			probes = append(probes, a)
		}
		return held[a.Ref] || (a.Verb == record.Delete && p.inside(a.Ref) && a.Stage == kinds.StageDelete && a.Ref.Kind != kinds.Pod)
	})
	// The workloads are planned again, as they are but for their triggers, once it is certain what is held.
	p.plan.Actions = slices.DeleteFunc(p.plan.Actions, func(a record.Action) bool {
		return kinds.Get(a.Ref.Kind).Workload() && (a.Verb == record.Update || a.Verb == record.Rollout)
	})
	if p.plan.Actions = append(p.plan.Actions, probes...); len(probes) > 0 {
		return
	}
	for _, w := range p.wanted {
		if object := p.Object(w.Ref); object != nil && kinds.Get(w.Ref.Kind).Workload() {
			p.add(p.compare(asItIs(w, object, held)))
		}
	}
}

// asItIs leaves a held workload's spec alone, and keeps triggers from getting ahead of held ConfigMaps.
func asItIs(w Wanted, object *record.Object, held map[record.Ref]bool) Wanted {
	desired := *w.Desired
	if held[w.Ref] {
		desired.Mode, desired.Adopt = record.Keys, true
	}
	desired.Triggers = slices.Clone(desired.Triggers)
	for i := range desired.Triggers {
		trigger := &desired.Triggers[i]
		trigger.Recreate = trigger.Recreate && !held[w.Ref]
		if slices.ContainsFunc(trigger.Sources, func(ref record.Ref) bool { return held[ref] }) {
			// With no hash on record, one that matches nothing makes the release restart the pods.
			trigger.Equivalents = nil
			trigger.Hash, trigger.Unknown = "held", merge.Recorded(readOutline(object), trigger.Name)
		}
	}
	w.Desired = &desired
	return w
}

// holdOnRequest holds the writes of a paused instance.
func (p *planner) holdOnRequest() {
	if p.running() && p.annotation(kinds.PausedAnnotation) == "true" {
		p.holdWhere(record.Paused, func(a record.Action) bool {
			return !a.DryRun && !p.revokes(&a) && (a.Desired == nil || a.Desired.Mode != record.Status)
		})
	}
}

func (p *planner) holdWhere(hold record.Hold, holds func(record.Action) bool) {
	actions := p.plan.Actions
	p.plan.Actions = nil
	for _, action := range actions {
		if holds(action) {
			action.Hold = hold
		}
		p.add(&action)
	}
}

// After this many repairs in quick succession, an object counts as fought over.
const fightRepairs = 5

func fightDelay(repairs int) time.Duration {
	if repairs < fightRepairs {
		return 0
	}
	return min(time.Second<<min(repairs-fightRepairs, 6), time.Minute)
}

// fightWindow is how soon after a repair the next one counts as the same fight.
func fightWindow(repairs int) time.Duration { return fightDelay(repairs) + 10*time.Second }

// watchFight backs off from an object that something else keeps changing, and says so while that lasts.
func (p *planner) watchFight(action *record.Action, e *entry) {
	if e == nil || e.receipt == nil || e.receipt.Repairs < fightRepairs {
		return
	}
	next, over := e.receipt.Repaired.Add(fightDelay(e.receipt.Repairs)), e.receipt.Repaired.Add(fightWindow(e.receipt.Repairs))
	if !p.now.Before(over) {
		return
	}
	p.wakeAt(over)
	p.report(record.Problem{
		Severity: record.Warning, Component: action.Component,
		Message: fmt.Sprintf("another controller keeps changing %s, so repairs are slowed down", label(e.ref)),
	})
	if action.Drift && p.now.Before(next) {
		action.Hold = record.Contested
		p.wakeAt(next)
	}
}
