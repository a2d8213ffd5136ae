package informers

import (
	"slices"
	"strconv"
	"time"

	"golang.org/x/time/rate"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/secret/sanitize"
	"github.com/argolog/argolog/store/record"
)

const (
	// One object gives at most eventRate events a second, after a burst. The latest always gets through.
	eventRate  = 2
	eventBurst = 10
	// tombstoneLife outlasts any request, so that no late reply brings a deleted object back.
	tombstoneLife = 5 * time.Minute
)

// gate filters the events of one object: it drops duplicates and old versions, and limits their rate.
type gate struct {
	// The fields up to limiter describe the last event that was let through.
	state     record.EventType
	uid       string
	version   uint64
	digest    record.Hash
	relevance kinds.Relevance
	body      record.Body
	manager   string
	lastWrite int64
	rest      unrecorded
	limiter   *rate.Limiter
	// waiting is the latest event that the limiter has held back.
	waiting *record.Event
	// account is where the object is charged, with size.
	account *account
	size    int
	// overBudget means that the last event said that there is no room for it.
	overBudget    bool
	changedBefore bool
	// deletedByArgolog means that the object with this UID goes because argolog asked for that.
	deletedByArgolog bool
}

func (g *gate) exists() bool { return g != nil && g.uid != "" && g.state != record.Absent }

// version reads a resourceVersion, which orders the changes of one resource. Zero means unknown.
func version(text string) uint64 {
	v, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return 0
	}
	return v
}

// origin is how an observation came about.
type origin int

const (
	changed origin = iota
	// found is for an object that is read for the first time, so that nothing is known to have changed.
	found
	// written is for the reply to a write, which a plan is waiting for.
	written
)

// Report takes an object that was read or, with wrote set, is the reply to a write. It gives the object's
// record, and modifies obj, which the caller must not use afterwards.
func (i *Informers) Report(k *kinds.Kind, obj kinds.Object, wrote bool) *record.Object {
	s := i.sanitize(k, obj)
	i.mu.Lock()
	defer i.mu.Unlock()
	switch {
	case wrote:
		i.admit(s, written)
	case i.gates[s.ref] == nil:
		i.admit(s, found)
	default:
		i.admit(s, changed)
	}
	if i.flights[s.ref] == nil { // a write that this does not show has been lost on its way
		delete(i.sent, s.ref)
	}
	return s.object
}

// Gone reports that the object with this UID no longer exists.
func (i *Informers) Gone(ref record.Ref, uid string) {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.remove(ref, uid, written)
}

// Observe gives the record of an object, which it modifies.
func (i *Informers) Observe(k *kinds.Kind, obj kinds.Object) *record.Object {
	return i.Sanitizer.Observe(k, obj)
}

func (i *Informers) sanitize(k *kinds.Kind, obj kinds.Object) *observation {
	s := newObservation(k, obj)
	s.terminating = obj.GetDeletionTimestamp() != nil
	_, s.lastWrite = sanitize.LastWriter(k, obj)
	s.rest = unrecordedOf(k, obj)
	s.object = i.Sanitizer.Observe(k, obj)
	s.object.Controller, s.object.Manager = shared(s.object.Controller), shared(s.object.Manager)
	return s
}

// outdated reports whether a version of an object is older than the last event, or belongs to a deleted object.
func (g *gate) outdated(uid string, version uint64) bool {
	return (version != 0 && version < g.version) || (g.state == record.Absent && g.uid == uid)
}

// offer admits an object that no plan may have asked for, unless it only has the label and there is no room for it.
func (i *Informers) offer(s *observation, how origin) {
	g := i.gates[s.ref]
	onlyForLabel := s.relevance == kinds.Labelled && kinds.Get(s.ref.Kind).Bulky && i.followers[s.ref] == 0
	if onlyForLabel && g.exists() && i.budgeted(s.ref) && sizeOf(s.object) > maxLabelled {
		g.relevance = kinds.Irrelevant // it has outgrown what a label buys
		i.forget(s.ref)
	}
	if s.relevance == kinds.Labelled && !i.worthKeeping(s.ref, s.relevance, sizeOf(s.object)) {
		i.drop(s.ref)
		return
	}
	i.admit(s, how)
}

// admit emits an object unless it is a duplicate or out of date. The caller holds mu.
func (i *Informers) admit(s *observation, how origin) {
	g := i.gate(s.ref)
	body := s.object.Body.Hash()
	digest := record.Sum(slices.Concat(body[:], s.object.Status))
	if g.outdated(s.object.UID, s.version) {
		i.Meter.Watched(s.ref.Kind, "unchanged")
		return
	}
	if !i.charge(g, s) {
		i.leaveOut(g, s, how)
		return
	}
	i.attribute(g, s, how)
	wasLeftOut := g.overBudget // it may have changed more than once since then
	g.overBudget = false
	same := g.state == record.Observed && g.uid == s.object.UID && g.digest == digest
	g.state, g.uid, g.version, g.digest, g.relevance = record.Observed, s.object.UID, s.version, digest, s.relevance
	g.rest = s.rest
	planAwaitsIt := g.waiting != nil && how == written // the rate limit holds back an event that a plan must see
	if same && !planAwaitsIt {
		i.Meter.Watched(s.ref.Kind, "unchanged")
		return
	}
	own := s.object.Manager == kinds.FieldManager
	i.pass(g, record.Event{Type: record.Observed, Ref: s.ref, Object: s.object, Found: wasLeftOut, Own: own}, how)
}

// leaveOut reports an object as unknown, because its namespace has no room for it.
func (i *Informers) leaveOut(g *gate, s *observation, how origin) {
	reported := g.overBudget
	g.state, g.uid, g.version, g.relevance, g.body, g.overBudget = record.Unknown, s.object.UID, s.version, s.relevance, record.Body{}, true
	i.Meter.Watched(s.ref.Kind, "over-budget")
	if !reported {
		i.pass(g, record.Event{Type: record.Unknown, Ref: s.ref, Error: g.account.exceeded(), OverBudget: true}, how)
	}
}

// remove emits the absence of the object with this UID, unless that has been done. The caller holds mu.
func (i *Informers) remove(ref record.Ref, uid string, how origin) {
	g := i.gates[ref]
	if !g.exists() || g.uid != uid {
		return
	}
	g.state, g.body, g.overBudget = record.Absent, record.Body{}, false
	i.refund(g, ref)
	i.pass(g, record.Event{Type: record.Absent, Ref: ref, Own: g.deletedByArgolog || i.sent[ref] == record.Delete}, how)
	delete(i.sent, ref)
	i.dropLater(ref, g)
}

// dropLater drops a deleted object's gate once no late reply about it can arrive.
func (i *Informers) dropLater(ref record.Ref, g *gate) {
	uid := g.uid
	time.AfterFunc(tombstoneLife, func() {
		i.mu.Lock()
		defer i.mu.Unlock()
		stillDeleted := i.gates[ref] == g && g.state == record.Absent && g.uid == uid
		if stillDeleted && i.followers[ref] == 0 {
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

// pass emits an event at once or, if the object is over its rate limit, later. A newer event replaces one that waits.
func (i *Informers) pass(g *gate, event record.Event, how origin) {
	event.Found = event.Found || how == found
	if g.waiting != nil {
		i.Meter.Watched(event.Ref.Kind, "coalesced")
	}
	scheduled := g.waiting != nil
	g.waiting = &event
	if how != changed {
		i.flush(g)
		return
	}
	if scheduled {
		return
	}
	if delay := max(g.reserve(), g.account.delay(g.size)); delay == 0 {
		i.flush(g)
	} else {
		time.AfterFunc(delay, func() {
			i.mu.Lock()
			defer i.mu.Unlock()
			i.flush(g)
		})
	}
}

// reserve gives how long the next event has to wait.
func (g *gate) reserve() time.Duration {
	if !g.changedBefore { // most objects never change twice, and need no limiter
		g.changedBefore = true
		return 0
	}
	if g.limiter == nil {
		g.limiter = rate.NewLimiter(eventRate, eventBurst-1)
	}
	return g.limiter.Reserve().Delay()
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
