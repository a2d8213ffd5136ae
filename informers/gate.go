package informers

import (
	"slices"
	"strconv"
	"time"

	"golang.org/x/time/rate"

	"github.com/argolog/argolog/internal/fields"
	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/internal/kube"
	"github.com/argolog/argolog/internal/sanitize"
	"github.com/argolog/argolog/store/record"
)

const (
	// One object gives at most eventRate events a second, after a burst. The latest always gets through.
	eventRate  = 2
	eventBurst = 10
	// tombstoneLife outlasts any request, so that no late reply brings a deleted object back.
	tombstoneLife = 5 * time.Minute
)

// gate is what has been said about one object.
type gate struct {
	state    record.EventType
	uid      string
	version  uint64
	digest   record.Hash
	stranger bool
	body     record.Body
	stamp    int64
	limiter  *rate.Limiter
	// waiting is the latest event that the limiter has held back.
	waiting *record.Event
}

func (g *gate) exists() bool { return g != nil && g.uid != "" && g.state != record.Absent }

// version reads a resourceVersion, which orders the changes of one resource. Zero means unknown.
func version(text string) uint64 {
	v, _ := strconv.ParseUint(text, 10, 64)
	return v
}

// origin is how an observation came about.
type origin int

const (
	changed origin = iota
	// found is for a first look, which shows no change.
	found
	// written is for the reply to a write, which a plan is waiting for.
	written
)

// Report takes an object that was read or, with wrote set, is the reply to a write. It uses obj up, and gives its observation.
func (i *Informers) Report(k *kinds.Kind, obj kinds.Object, wrote bool) *record.Object {
	s := i.sanitize(k, obj)
	how := changed
	if wrote {
		how, s.object.Manager = written, kinds.FieldManager
	}
	i.mu.Lock()
	defer i.mu.Unlock()
	if !wrote && i.gates[s.ref] == nil {
		how = found
	}
	i.admit(s, how)
	return s.object
}

// Gone takes the news that the object with this UID no longer exists.
func (i *Informers) Gone(ref record.Ref, uid string) {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.remove(ref, uid, written)
}

func (i *Informers) sanitize(k *kinds.Kind, obj kinds.Object) *sighting {
	s := &sighting{ref: kube.RefOf(k, obj), version: version(obj.GetResourceVersion()), stranger: k.Unrelated(obj)}
	_, s.stamp = sanitize.LastWriter(k, obj)
	s.object = i.Sanitizer.Observe(k, obj)
	return s
}

// outdated reports whether a version of an object is older than what has been said, or of one that has been deleted.
func (g *gate) outdated(uid string, version uint64) bool {
	return (version != 0 && version < g.version) || (g.state == record.Absent && g.uid == uid)
}

// admit emits an observation if it is news. The caller holds mu.
func (i *Informers) admit(s *sighting, how origin) {
	g := i.gate(s.ref)
	body := s.object.Body.Hash()
	digest := record.Sum(slices.Concat(body[:], s.object.Status))
	if g.outdated(s.object.UID, s.version) {
		i.Meter.Watched(s.ref.Kind, "unchanged")
		return
	}
	g.attribute(s, how)
	same := g.state == record.Observed && g.uid == s.object.UID && g.digest == digest
	g.state, g.uid, g.version, g.digest, g.stranger = record.Observed, s.object.UID, s.version, digest, s.stranger
	if same && (g.waiting == nil || how != written) {
		i.Meter.Watched(s.ref.Kind, "unchanged")
		return
	}
	i.pass(g, record.Event{Type: record.Observed, Ref: s.ref, Object: s.object}, how)
}

// attribute corrects the manager of a change that leaves no trace of its author, where the
// last writer on record would get the blame: removing fields, or argolog's adding its finalizer.
func (g *gate) attribute(s *sighting, how origin) {
	before, after, traced := g.body, s.object.Body, s.stamp > g.stamp
	if g.body, g.stamp = after, s.stamp; how != changed || traced || g.uid != s.object.UID || before.Hash() == after.Hash() {
		return
	}
	set := slices.DeleteFunc(fields.Diff(before.JSON(), after.JSON()), func(c fields.Change) bool {
		return c.After == nil || c.Path == "metadata.generation"
	})
	switch {
	case len(set) == 0:
		s.object.Manager = ""
	case len(set) == 1 && s.ref.Kind == kinds.ArgoCD && set[0].Path == "metadata.finalizers":
		s.object.Manager = kinds.FieldManager
	}
}

// remove emits the absence of the object with this UID, if that is news. The caller holds mu.
func (i *Informers) remove(ref record.Ref, uid string, how origin) {
	g := i.gates[ref]
	if !g.exists() || g.uid != uid {
		return
	}
	g.state = record.Absent
	i.pass(g, record.Event{Type: record.Absent, Ref: ref}, how)
	i.bury(ref, g)
}

// bury drops a gate once nothing can still be on its way through it.
func (i *Informers) bury(ref record.Ref, g *gate) {
	uid := g.uid
	time.AfterFunc(tombstoneLife, func() {
		i.mu.Lock()
		defer i.mu.Unlock()
		if i.gates[ref] == g && g.state == record.Absent && g.uid == uid && i.followers[ref] == 0 {
			delete(i.gates, ref)
		}
	})
}

func (i *Informers) gate(ref record.Ref) *gate {
	if i.gates[ref] == nil {
		i.gates[ref] = &gate{}
	}
	return i.gates[ref]
}

// pass emits an event now or, if the object is too busy, later, unless another replaces it first.
func (i *Informers) pass(g *gate, event record.Event, how origin) {
	event.Found = how == found
	if g.waiting != nil {
		i.Meter.Watched(event.Ref.Kind, "coalesced")
	}
	due := g.waiting != nil
	if g.waiting = &event; how != changed {
		i.flush(g)
		return
	}
	if due {
		return
	}
	if g.limiter == nil {
		g.limiter = rate.NewLimiter(eventRate, eventBurst)
	}
	if delay := g.limiter.Reserve().Delay(); delay == 0 {
		i.flush(g)
	} else {
		time.AfterFunc(delay, func() {
			i.mu.Lock()
			defer i.mu.Unlock()
			i.flush(g)
		})
	}
}

func (i *Informers) flush(g *gate) {
	event := g.waiting
	if event == nil {
		return
	}
	g.waiting = nil
	i.Meter.Watched(event.Ref.Kind, "emitted")
	i.Emit(*event)
	if event.Type == record.Absent && kinds.Get(event.Ref.Kind).Bulky && i.followers[event.Ref] == 0 {
		i.Emit(record.Event{Type: record.Forgotten, Ref: event.Ref})
	}
}
