package rollout

import (
	"cmp"
	"slices"
	"time"

	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store/record"
)

// Member is an instance as the waves see it.
type Member struct {
	Ref record.Ref
	api.Rollout
	Order int32
	// Healthy means that it is Ready, and not known to fail at its job.
	Healthy bool
	Paused  bool
	// Skipped means that the administrator has told the waves not to wait for it.
	Skipped bool
	// Gone means that its ArgoCD has been deleted, but not its workloads. It may come back.
	Gone bool
	// InWave means that it has been released, and its record does not show that yet.
	InWave bool
}

// Fleet is the input of Waves.
type Fleet struct {
	Members []*Member
	// Revision is the operator's.
	Revision string
	// Size is the most instances in a wave. With 0, all wait to be released by hand.
	Size int
	Soak time.Duration
	Now  time.Time
}

// Turn is the answer for one member that waits for a wave.
type Turn struct {
	*Member
	// Wait is empty if it goes now.
	Wait Wait
	// For is the member that it waits for, if there is one, and Until the end of a soak.
	For   *Member
	Until time.Time
}

// Wait is why a member does not go yet.
type Wait string

// The reasons to wait.
const (
	ByHand    Wait = "manual"
	Unplanned Wait = "unplanned"
	Wave      Wait = "wave"
	Failure   Wait = "failure"
	Order     Wait = "order"
	Unhealthy Wait = "unhealthy"
	Soak      Wait = "soak"
	Window    Wait = "window"
	CRDs      Wait = "crds"
)

// A change is one new image, or one new build of the operator. Each has waves of its own, so one that fails stops no other.
type change struct{ image, revision string }

func changesOf(from, to api.Target) (changes []change) {
	for _, image := range newImages(from.Images, to.Images) {
		changes = append(changes, change{image: image})
	}
	if from.Revision != to.Revision {
		changes = append(changes, change{revision: to.Revision})
	}
	return changes
}

// WantsWave reports whether a wave can release the instance, once NotYet is false.
func WantsWave(r api.Rollout) bool {
	byWave := r.Origin == "" || r.Origin == api.Operator || r.Origin == api.HeldEdit
	return byWave && pending(r) && (begun(r) || superseded(r) || r.Reason == api.ForWave || NotYet(r))
}

// NotYet reports whether the instance waits for its window or for the CRDs. It keeps its place in the order meanwhile.
func NotYet(r api.Rollout) bool { return r.Reason == api.ForWindow || r.Reason == api.ForCRDs }

func (m *Member) wanted() []change { return changesOf(released(m.Rollout), m.Wanted) }

// taking gives the changes that the member has begun, or come back from.
func (m *Member) taking() (changes []change) {
	if m.InWave && !m.Paused {
		changes = m.wanted()
	}
	if HasFailed(m.Rollout) || (!m.Paused && (m.Phase == api.PhaseRehearsing || (Underway(m.Rollout) && Guarded(m.Rollout)))) {
		changes = append(changes, changesOf(m.Running, m.Trying)...)
	}
	return changes
}

// failedOn is false for a member that is going back from one change, and has been released for this one.
func (m *Member) failedOn(c change) bool {
	return HasFailed(m.Rollout) && slices.Contains(changesOf(m.Running, m.Trying), c)
}

// proves reports whether the member runs a change after an upgrade that went well.
func (m *Member) proves(c change) bool {
	images := imagesOf(m.Running.Images)
	runs := (c.revision != "" && c.revision == m.Running.Revision) || (c.image != "" && slices.Contains(images[:], c.image))
	return runs && m.Phase == api.PhaseComplete && m.Reason == api.Upgraded
}

// lane is the state of one change's waves.
type lane struct {
	// closed says why no member may go. room is how many more may, otherwise.
	closed Turn
	room   int
	// first is the waiting member with the lowest order, and last the one that was released last.
	first, last *Member
}

// Waves says, for each member that waits for a wave, whether it goes now.
func Waves(f Fleet) (turns []Turn) {
	var unplanned *Member
	turns = make([]Turn, 0, len(f.Members))
	for _, m := range f.Members {
		switch {
		case m.Wanted.Revision != f.Revision && !m.Skipped && !m.Paused && !m.Gone: // it may have begun a change, or have a lower order
			unplanned = cmp.Or(unplanned, m)
		case m.Wanted.Revision == f.Revision && WantsWave(m.Rollout) && !m.InWave && !m.Paused && !m.Gone:
			turns = append(turns, Turn{Member: m})
		}
	}
	slices.SortStableFunc(turns, func(a, b Turn) int { return precedence(a.Member, b.Member) })
	lanes := map[change]*lane{}
	for i, turn := range turns {
		switch {
		case f.Size == 0:
			turns[i].Wait = ByHand
		case unplanned != nil:
			turns[i].Wait, turns[i].For = Unplanned, unplanned
		default:
			turns[i] = f.turnOf(turn.Member, lanes)
		}
	}
	return turns
}

// precedence puts a member that is in the middle of another change first in its order, and one that shows nothing last.
func precedence(a, b *Member) int {
	rank := func(m *Member) int {
		return slices.Index([]bool{begun(m.Rollout), m.Healthy && !m.Skipped, true}, true)
	}
	return cmp.Or(cmp.Compare(a.Order, b.Order), cmp.Compare(rank(a), rank(b)))
}

// turnOf is called for the waiting members in order. It releases one that each of its changes has room for.
func (f *Fleet) turnOf(m *Member, lanes map[change]*lane) Turn {
	var own []*lane
	for _, c := range m.wanted() {
		if lanes[c] == nil {
			lanes[c] = f.laneOf(c, m.Order)
		}
		if l := lanes[c]; l.first == nil && !m.Skipped {
			l.first = m
		}
		own = append(own, lanes[c])
	}
	if NotYet(m.Rollout) {
		return Turn{Member: m, Wait: map[api.RolloutReason]Wait{api.ForWindow: Window, api.ForCRDs: CRDs}[m.Reason]}
	}
	for _, l := range own {
		switch {
		case l.closed.Wait != "":
			return Turn{Member: m, Wait: l.closed.Wait, For: l.closed.For, Until: l.closed.Until}
		case l.first != nil && l.first.Order < m.Order && !begun(m.Rollout): // the lower order may be waiting for it to finish
			return Turn{Member: m, Wait: Order, For: l.first}
		case l.room == 0:
			return Turn{Member: m, Wait: Wave, For: l.last}
		}
	}
	for _, l := range own {
		l.room, l.last = l.room-1, m
	}
	return Turn{Member: m}
}

// laneOf looks at the members that have taken a change, on behalf of those of an order that have not.
func (f *Fleet) laneOf(c change, order int32) *lane {
	var busy, sick, firstDone, lastBelow *Member
	someHealthy := false
	for _, m := range f.Members {
		switch {
		case m.Skipped:
		case (m.Phase != api.PhaseComplete || m.InWave) && slices.Contains(m.taking(), c):
			if busy == nil || (m.failedOn(c) && !busy.failedOn(c)) {
				busy = m
			}
		case m.proves(c) && !m.Paused && !m.Gone:
			someHealthy = someHealthy || m.Healthy
			if c.image != "" && (firstDone == nil || m.Since.Before(&firstDone.Since)) {
				firstDone = m
			}
			if m.Order < order && (lastBelow == nil || lastBelow.Since.Before(&m.Since)) {
				lastBelow = m
			}
			if m.Order < order && !m.Healthy {
				sick = cmp.Or(sick, m)
			}
		}
	}
	if !someHealthy {
		sick = cmp.Or(sick, firstDone)
	}
	l := &lane{room: f.Size}
	if c.image != "" && firstDone == nil {
		l.room = 1
	}
	for _, done := range []*Member{firstDone, lastBelow} {
		if done != nil && done.Since.Add(f.Soak).After(cmp.Or(l.closed.Until, f.Now)) {
			l.closed = Turn{Wait: Soak, Until: done.Since.Add(f.Soak)}
		}
	}
	switch {
	case busy != nil && busy.failedOn(c):
		l.closed = Turn{Wait: Failure, For: busy}
	case busy != nil:
		l.closed = Turn{Wait: Wave, For: busy}
	case sick != nil:
		l.closed = Turn{Wait: Unhealthy, For: sick}
	}
	return l
}
