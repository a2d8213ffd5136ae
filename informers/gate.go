package informers

import (
	"slices"
	"strconv"
	"time"

	"golang.org/x/time/rate"

	"github.com/argolog/argolog/internal/object/fields"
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
	lastWrite int64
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
	v, _ := strconv.ParseUint(text, 10, 64)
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
	how := changed
	if wrote {
		how, s.object.Manager = written, kinds.FieldManager
	}
	i.mu.Lock()
	defer i.mu.Unlock()
	if !wrote && i.gates[s.ref] == nil {
		how = found
	}
	if g := i.gates[s.ref]; wrote && g != nil {
		g.claim(s)
	}
	i.admit(s, how)
	return s.object
}

// claim takes in the reply to a write. The watch may have brought it already, and even a later status of the same body.
func (g *gate) claim(reply *observation) {
	g.deletedByArgolog = reply.terminating && reply.ref.Kind != kinds.ArgoCD
	if early := g.waiting; early != nil && early.Object != nil && early.Object.Body.Hash() == reply.object.Body.Hash() {
		early.Own, early.Object.Manager = true, kinds.FieldManager
	} else if early != nil && early.Type == record.Absent {
		early.Own = g.deletedByArgolog
	}
}

// Gone reports that the object with this UID no longer exists.
func (i *Informers) Gone(ref record.Ref, uid string, deleted bool) {
	i.mu.Lock()
	defer i.mu.Unlock()
	if g := i.gates[ref]; g != nil && g.uid == uid && deleted {
		g.deletedByArgolog = true
		if g.waiting != nil && g.waiting.Type == record.Absent { // the watch was quicker
			g.waiting.Own = true
		}
	}
	i.remove(ref, uid, written)
}

// Observe gives the record of an object, which it modifies.
func (i *Informers) Observe(k *kinds.Kind, obj kinds.Object) *record.Object {
	return i.Sanitizer.Observe(k, obj)
}

// Writing keeps what the watches report of an object back until done is called.
// A watch can be quicker than the reply to a write, and only the reply shows that the change is argolog's own.
func (i *Informers) Writing(ref record.Ref) (done func()) {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.writing[ref]++
	return func() {
		i.mu.Lock()
		defer i.mu.Unlock()
		if i.writing[ref]--; i.writing[ref] == 0 {
			delete(i.writing, ref)
			if g := i.gates[ref]; g != nil {
				i.flush(g)
			}
		}
	}
}

func (i *Informers) sanitize(k *kinds.Kind, obj kinds.Object) *observation {
	s := newObservation(k, obj)
	s.terminating = obj.GetDeletionTimestamp() != nil
	_, s.lastWrite = sanitize.LastWriter(k, obj)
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
	wasLeftOut := g.overBudget // it may have changed more than once since then
	g.overBudget = false
	g.attribute(s, how)
	g.deletedByArgolog = g.deletedByArgolog && g.uid == s.object.UID
	same := g.state == record.Observed && g.uid == s.object.UID && g.digest == digest
	g.state, g.uid, g.version, g.digest, g.relevance = record.Observed, s.object.UID, s.version, digest, s.relevance
	planAwaitsIt := g.waiting != nil && how == written // the rate limit holds back an event that a plan must see
	if same && !planAwaitsIt {
		i.Meter.Watched(s.ref.Kind, "unchanged")
		return
	}
	own := s.object.Manager == kinds.FieldManager || g.deletedByArgolog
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

// attribute corrects the manager of a change that managedFields does not show, so that the previous
// writer is not blamed for it. Such changes are deletions and removals of fields.
func (g *gate) attribute(s *observation, how origin) {
	before, after := g.body, s.object.Body
	inManagedFields := s.lastWrite > g.lastWrite
	g.body, g.lastWrite = after, s.lastWrite
	edited := how == changed && !before.IsZero() && g.uid == s.object.UID && before.Hash() != after.Hash()
	if !edited || inManagedFields {
		return
	}
	setsField := func(c fields.Change) bool {
		return c.After != nil && !c.At("metadata", "generation") && !c.At("metadata", "deletionTimestamp")
	}
	if !slices.ContainsFunc(fields.Diff(before.JSON(), after.JSON()), setsField) {
		s.object.Manager = ""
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
	i.pass(g, record.Event{Type: record.Absent, Ref: ref, Own: g.deletedByArgolog}, how)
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
	if scheduled || i.writing[event.Ref] > 0 {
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
