package cause

import (
	"fmt"
	"slices"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/internal/diff"
	"github.com/argolog/argolog/planners/internal/rollout"
	"github.com/argolog/argolog/planners/internal/state"
	"github.com/argolog/argolog/store/record"
)

const notRecorded = "the cause is not recorded"

// unseenCause says what is known of effects that no recent change explains.
func (p *explainer) unseenCause(q *inquiry, effects []effect) record.Cause {
	recent := p.Recent()
	start := record.Cause{Seq: p.Boot(), Unknown: true, Reason: notRecorded + ": it was out of sync when argolog started"}
	move := p.revisionMove()
	first := p.instanceAsFound()
	// The first sight of a spec that has not been applied tells that it changed, but not what it changed.
	specFound := first != nil && p.Stored().ObservedGeneration > 0 && first.Generation > p.Stored().ObservedGeneration
	switch {
	case rollout.GoingBack(p.rollout):
		return record.Cause{Reason: "the upgrade to " + p.rollout.Trying.Image + " failed"}
	case q.cut || q.written || recent.Dropped > q.since || (first == nil && move == ""):
		return record.Cause{Unknown: true, Reason: notRecorded}
	case specFound:
		start.Reason += fmt.Sprintf(" and found generation %d of the spec unapplied", first.Generation)
	case move == record.Takeover:
		return record.Cause{Seq: start.Seq, Move: move, Reason: "argolog took the instance over"}
	case move == record.Upgrade && p.onlyUpgradeExplains(q.action, effects):
		return record.Cause{Seq: start.Seq, Move: move, Reason: "argolog's build or settings changed"}
	case move == record.Upgrade:
		start.Move, start.Reason = move, start.Reason+" with another build or other settings"
	default:
		if source := p.onlySource(q.action, effects); source != nil {
			return record.Cause{Seq: source.Seq, Ref: source.Ref, Reason: words.Object(source.Ref) + " changed before argolog started"}
		}
	}
	return start
}

// instanceAsFound gives the instance's metadata as it was before its recent changes. It gives nil if it was created since.
func (p *explainer) instanceAsFound() *state.Outline {
	if p.Instance == nil {
		return nil
	}
	if object := p.asFound(p.Instance.Ref); object != nil {
		return state.OutlineOf(object)
	}
	return nil
}

func (p *explainer) asFound(ref record.Ref) *record.Object {
	for _, change := range p.Recent().Changes {
		if change.Ref == ref {
			return change.Before
		}
	}
	return p.Object(ref)
}

// onlyUpgradeExplains is true for a change of a pod template, which follows from the spec, the build and the settings.
// Other objects also follow inputs that may have changed during the restart. It is false as well
// if the change may have been held already, or if someone else wrote the workload last.
func (p *explainer) onlyUpgradeExplains(action *diff.Change, effects []effect) bool {
	changesPods := slices.ContainsFunc(effects, func(e effect) bool { return e.pods })
	if !changesPods || p.Output.SwitchesTLS {
		return false
	}
	if instance := p.instanceAsFound(); instance != nil && instance.Annotations[kinds.PausedAnnotation] == "true" {
		return false
	}
	found := p.asFound(action.Ref)
	return found != nil && found.Manager == kinds.FieldManager
}

// onlySource gives the input behind a rollout if there is just one. The workload has the hash that it had before.
func (p *explainer) onlySource(action *diff.Change, effects []effect) *state.Entry {
	for _, trigger := range action.Fired {
		alone := len(effects) == 1 && effects[0].path == triggerPrefix+trigger.Name && len(trigger.Sources) == 1
		if !alone || p.Find(trigger.Sources[0]) != nil {
			continue
		}
		if e := p.Entry(trigger.Sources[0]); e != nil && e != p.Instance && e.Found {
			return e
		}
	}
	return nil
}

// revisionMove gives Takeover or Upgrade while a unit has yet to follow this operator's build and settings.
func (p *explainer) revisionMove() record.Hold {
	switch {
	case p.rollout.Origin == api.Takeover:
		return record.Takeover
	case p.rollout.Origin == api.Operator:
		return record.Upgrade
	case p.HasTarget(): // it follows the main unit
		return p.Recent().Moved
	}
	return ""
}

func (p *explainer) giveUp() {
	for i := range p.Changes {
		if c := &p.Changes[i]; c.Reason == "" {
			c.Reason, c.Cause = notRecorded, record.Cause{Unknown: true}
		}
	}
}
