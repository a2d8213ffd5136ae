package state

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/internal/rollout"
	"github.com/argolog/argolog/store/record"
)

// Naming the instance that a wave waits for rewrites the status of all that wait.
// So the more of them there are, the longer it has to take before that is done.
const (
	stallAfter   = 5 * time.Second
	stallPerHeld = time.Second
	stallAtMost  = 10 * time.Minute
)

func memberOf(ref record.Ref, f *facts) *rollout.Member {
	cr := f.ArgoCD
	conditions := cr.Status.Conditions
	return &rollout.Member{
		Ref: ref, Rollout: rollout.Stored(&cr.Status), Order: cr.Spec.Upgrade.Order,
		Healthy: meta.IsStatusConditionTrue(conditions, api.ReadyCondition) && !meta.IsStatusConditionFalse(conditions, api.WorkingCondition),
		Paused:  cr.Annotations[kinds.PausedAnnotation] == "true" || f.Refused != nil,
		Skipped: cr.Labels[kinds.SkipWavesLabel] == "true", Gone: f.Terminating,
	}
}

// savedFacts reads the copy of a record, which stands in for an instance that has been deleted without its objects.
func savedFacts(e *Entry) *facts {
	data := quickjson.Read[struct {
		Data map[string]string `json:"data"`
	}](e.Object.Body.JSON()).Data
	r := quickjson.Read[api.Rollout]([]byte(data[kinds.RolloutKey]))
	if !rollout.WorthSaving(r) {
		return noFacts
	}
	ref := record.Ref{Kind: kinds.ArgoCD, Namespace: e.Ref.Namespace, Name: strings.TrimSuffix(e.Ref.Name, kinds.RolloutSuffix)}
	return &facts{Saved: &r, member: &rollout.Member{Ref: ref, Rollout: r, Gone: true}}
}

// BearsOnWaves reports whether an event can change what Due gives.
func (s *State) BearsOnWaves(event *record.Event) bool {
	setsClock := event.Type == record.Woken && event.Ref == record.Ref{}
	return setsClock || kinds.BearsOnWaves(event.Ref)
}

// TargetID names a target in a Released event.
func TargetID(target api.Target) record.Hash { return record.Sum(quickjson.Marshal(target)) }

// Turns gives the answer of the waves for each instance that waits for one.
func (s *State) Turns() []rollout.Turn {
	if !s.Started() || s.apis[kinds.ArgoCD].Event.Type != record.Listed || !s.someoneWantsWave() {
		return nil
	}
	fleet := rollout.Fleet{Revision: s.revision, Size: s.settings.Waves.Size, Soak: s.settings.Waves.Soak, Now: s.now}
	fleet.Members = make([]*rollout.Member, 0, s.instances.len())
	skipped := map[string]bool{}
	for ref, e := range s.entriesOf(kinds.Namespace, "") {
		if e.skipsWaves {
			skipped[ref.Name] = true
		}
	}
	add := func(e *Entry) {
		m, unit := e.member, record.Unit{Namespace: e.Ref.Namespace}
		if inWave := s.lastEvent(unit, record.Released).Event != nil && rollout.WantsWave(m.Rollout); inWave || skipped[unit.Namespace] {
			m = new(*m)
			m.InWave, m.Skipped = inWave, m.Skipped || skipped[unit.Namespace]
		}
		fleet.Members = append(fleet.Members, m)
	}
	for name, all := range s.instances.all() {
		if s.selects(all[0].ArgoCD) && s.watches(name) {
			add(all[0])
		}
	}
	for ref, saved := range s.saved.all() {
		if s.instance(ref.Namespace) == nil {
			add(saved)
		}
	}
	return rollout.Waves(fleet)
}

func (s *State) someoneWantsWave() bool {
	for _, all := range s.instances.all() {
		if rollout.WantsWave(all[0].member.Rollout) {
			return true
		}
	}
	return false
}

// Due gives the events that the waves call for now, and the time at which they may call for more although nothing else happens.
// The caller folds those events before it asks again.
func (s *State) Due() (events []record.Event, wake time.Time) {
	turns := s.Turns()
	patience := min(stallAfter+time.Duration(len(turns))*stallPerHeld, stallAtMost)
	wakeAt := func(t time.Time) {
		if t.After(s.now) && (wake.IsZero() || t.Before(wake)) {
			wake = t
		}
	}
	for _, turn := range turns {
		wakeAt(turn.Until)
		var blocker record.Ref
		if other := turn.For; other != nil && other.Reason != api.ForWave { // that one only waits for its own turn
			overdue := slices.MaxFunc([]time.Time{other.Since.Time, s.configured.Time}, time.Time.Compare).Add(patience)
			if wakeAt(overdue); turn.Wait == rollout.Failure || !s.now.Before(overdue) {
				blocker = other.Ref
			}
		}
		named := cmp.Or(s.lastEvent(record.Unit{Namespace: turn.Ref.Namespace}, record.Stalled).Event, &record.Event{}).WaitsFor
		switch {
		case turn.Wait == "":
			events = append(events, record.Event{Type: record.Released, Ref: turn.Ref, Target: TargetID(turn.Wanted)})
		case named != blocker:
			events = append(events, record.Event{Type: record.Stalled, Ref: turn.Ref, WaitsFor: blocker})
		}
	}
	return events, wake
}

// dropSpentWaveEvents forgets a release once the instance's record shows that it was used, or no longer fits.
func (s *State) dropSpentWaveEvents(namespace string) {
	unit, cr := record.Unit{Namespace: namespace}, s.instance(namespace)
	waits := cr != nil && rollout.WantsWave(cr.member.Rollout)
	release := s.lastEvent(unit, record.Released).Event
	if release != nil && (!waits || cr.member.Paused || rollout.NotYet(cr.member.Rollout) || release.Target != TargetID(cr.member.Wanted)) {
		s.unitEvents.delete(unitEventKey{unit, record.Released})
	}
	if !waits {
		s.unitEvents.delete(unitEventKey{unit, record.Stalled})
	}
}
