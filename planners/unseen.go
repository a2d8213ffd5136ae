package planners

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

const notRecorded = "the cause is not recorded"

func (p *planner) giveUpExplaining() {
	for _, actions := range [][]record.Action{p.plan.Actions, p.plan.Held} {
		for i := range actions {
			if action := &actions[i]; action.Reason == "" {
				action.Reason, action.Cause = notRecorded, record.Cause{Unknown: true}
			}
		}
	}
}

// unseenCause says what is known of effects that no recent change explains.
func (p *planner) unseenCause(q *inquiry, d *detail, effects []effect) record.Cause {
	recent := cmp.Or(p.recent.get(p.unit.Namespace), &record.Recent{})
	start := record.Cause{Seq: p.configured.Seq, Unknown: true, Reason: notRecorded + ": it was out of sync when argolog started"}
	move := p.revisionMove(recent)
	first := p.instanceAsFound()
	// The first sight of a spec that has not been applied tells that it changed, but not what it changed.
	specFound := first != nil && p.stored().ObservedGeneration > 0 && first.Generation > p.stored().ObservedGeneration
	switch {
	case q.cut || q.written || recent.Dropped > q.since || (first == nil && move == ""):
		return record.Cause{Unknown: true, Reason: notRecorded}
	case specFound:
		start.Reason += fmt.Sprintf(" and found generation %d of the spec unapplied", first.Generation)
	case move == record.Takeover:
		return record.Cause{Seq: start.Seq, Reason: "argolog took the instance over"}
	case move == record.Upgrade && p.onlyUpgradeExplains(q.action, effects):
		return record.Cause{Seq: start.Seq, Reason: "argolog's build or settings changed"}
	case move == record.Upgrade:
		start.Reason += " with another build or other settings"
	default:
		if source := p.onlySource(d, effects); source != nil {
			return record.Cause{Seq: source.seq, Ref: source.ref, Reason: label(source.ref) + " changed before argolog started"}
		}
	}
	return start
}

// instanceAsFound gives the instance's metadata as it was before its recent changes. It gives nil if it was created since.
func (p *planner) instanceAsFound() *outline {
	if p.cr == nil {
		return nil
	}
	if object := p.asFound(p.cr.ref); object != nil {
		return readOutline(object)
	}
	return nil
}

func (p *planner) asFound(ref record.Ref) *record.Object {
	for _, change := range p.recentChanges() {
		if change.Ref == ref {
			return change.Before
		}
	}
	return p.Object(ref)
}

// revisionMove gives Takeover or Upgrade while a unit has yet to follow this operator's build and settings.
func (p *planner) revisionMove(recent *record.Recent) record.Hold {
	switch {
	case p.onOtherRevision() && p.stored().Revision == "":
		return record.Takeover
	case p.onOtherRevision():
		return record.Upgrade
	case p.hasTarget(): // it follows the main unit
		return recent.Moved
	}
	return ""
}

// onlyUpgradeExplains is true for a change of a pod template, which follows from the spec, the build and the settings.
// Other objects also follow inputs that may have changed during the restart. It is false as well
// if the change may have been held already, or if someone else wrote the workload last.
func (p *planner) onlyUpgradeExplains(action *record.Action, effects []effect) bool {
	changesPods := slices.ContainsFunc(effects, func(e effect) bool { return strings.HasPrefix(e.path, podTemplate) })
	if !changesPods || p.switchesRedisTLS() {
		return false
	}
	if instance := p.instanceAsFound(); instance != nil && instance.Annotations[kinds.PausedAnnotation] == "true" {
		return false
	}
	found := p.asFound(action.Ref)
	return found != nil && found.Manager == kinds.FieldManager
}

// onlySource gives the input behind a rollout if there is just one. The workload has the hash that it had before.
func (p *planner) onlySource(d *detail, effects []effect) *entry {
	for _, trigger := range d.fired {
		alone := len(effects) == 1 && effects[0].path == triggerPrefix+trigger.Name && len(trigger.Sources) == 1
		if !alone || p.find(trigger.Sources[0]) != nil {
			continue
		}
		if e := p.entry(trigger.Sources[0]); e != nil && e != p.cr && e.found {
			return e
		}
	}
	return nil
}
