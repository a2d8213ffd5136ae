package history

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store/record"
)

// Rollout is an instance's status.rollout. Its phases and reasons are printed as they are, so a new one needs nothing here.
type Rollout api.Rollout

// rolloutOf returns nil for an instance whose status has no record.
func rolloutOf(instance *record.Object) *Rollout {
	return statusOf[struct {
		Rollout *Rollout `json:"rollout"`
	}](instance).Rollout
}

// rolloutStep returns the step that an event shows, or nil.
func rolloutStep(entry record.Entry, before *record.Object) *Change {
	event := entry.Event
	if event.Ref.Kind != kinds.ArgoCD || event.Found || before == nil {
		return nil
	}
	was, is := cmp.Or(rolloutOf(before), &Rollout{}), rolloutOf(event.Object)
	if is == nil || (was.Phase == is.Phase && was.Reason == is.Reason && was.Trying == is.Trying) {
		return nil
	}
	return &Change{
		Seq: entry.Seq, Time: entry.Time, Ref: event.Ref, Namespace: event.Ref.Namespace, Verb: RolloutStep, ByArgolog: true, Rollout: is,
	}
}

// State gives the phase and the reason: "Waiting (Wave)".
func (r *Rollout) State() string {
	if r.Reason == "" {
		return string(r.Phase)
	}
	return string(r.Phase) + " (" + string(r.Reason) + ")"
}

// Sentence says where the rollout stands: "the rollout is Waiting (Wave), from v3.3.1 to v3.4.7".
func (r *Rollout) Sentence() string {
	to := cmp.Or(r.Trying, r.Wanted)
	move := words.Prefixed(" from ", NameTarget(r.Running, to)) + words.Prefixed(" to ", NameTarget(to, r.Running))
	if to == r.Running {
		move = words.Prefixed(" at ", NameTarget(to, to))
	}
	return "the rollout is " + r.State() + words.Prefixed(",", move) + words.Prefixed(": ", r.Message)
}

// NameTarget names a target by its version, and by as much more as tells it from another.
func NameTarget(t, other api.Target) string {
	name := t.Version
	if name == "" || (t.Version == other.Version && t.Images != other.Images) {
		images := []string{t.Image, t.Repo, t.ApplicationSet, t.Notifications}
		name = words.And(slices.Compact(slices.DeleteFunc(images, func(image string) bool { return image == "" })))
	}
	if t.Revision != other.Revision && t.Revision != "" {
		name = strings.TrimSpace(name + " (revision " + t.Revision + ")")
	}
	return name
}

// Turn is what an instance waits for before a wave releases it.
type Turn struct {
	// Wait is the planner's word for that. It is empty if the release is due.
	Wait string `json:"wait,omitempty"`
	// For is the instance that it waits for, if there is one, and Until the end of a soak.
	For   record.Ref `json:"for,omitzero"`
	Until time.Time  `json:"until,omitzero"`
}

// Wave counts the instances that run a target, that have begun it or come back from it, and that wait for it.
type Wave struct {
	Target api.Target `json:"target"`
	// Name tells the target from what the first waiting instance runs.
	Name    string `json:"name"`
	Running int    `json:"running"`
	Trying  int    `json:"trying"`
	Waiting int    `json:"waiting"`
}

// addTurns says what each instance waits for and, for each target that some wait for, how far it has come.
func (s *Status) addTurns(turns []planners.Turn, wholeFleet bool) {
	instances, waves := map[record.Ref]*Instance{}, map[api.Target]*Wave{}
	for _, in := range s.Instances {
		instances[in.Ref] = in
	}
	for _, turn := range turns {
		in := instances[turn.Ref]
		if in == nil {
			continue
		}
		if in.Turn = (&Turn{Wait: string(turn.Wait), Until: turn.Until}); turn.For != nil {
			in.Turn.For = turn.For.Ref
		}
		if waves[turn.Wanted] == nil {
			waves[turn.Wanted] = &Wave{Target: turn.Wanted, Name: NameTarget(turn.Wanted, turn.Running)}
			s.Waves = append(s.Waves, waves[turn.Wanted])
		}
		waves[turn.Wanted].Waiting++
	}
	for _, in := range s.Instances {
		switch r := in.Rollout; {
		case r == nil:
		case waves[r.Trying] != nil:
			waves[r.Trying].Trying++
		case waves[r.Running] != nil:
			waves[r.Running].Running++
		}
	}
	if !wholeFleet {
		s.Waves = nil
	}
}
