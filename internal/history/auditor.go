package history

import (
	"cmp"
	"slices"
	"time"

	"github.com/argolog/argolog/internal/history/rights"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// patience is how long the rights that argolog has changed wait for the outcome of its write.
const patience = 30 * time.Second

// Auditor turns entries, oldest first, into audit records. The operator's stream and `log --rights` each have one.
// Each change of rights ends up in exactly one record. It does not modify the entries.
type Auditor struct {
	log     *Log
	emit    func(*AuditRecord)
	replica string
	tracker tracker
	bodies  bodyCache
	ledger  *rights.Ledger
	// instances holds the name of the ArgoCD that each namespace has or had last.
	instances map[string]string
	// lastPlan holds each unit's latest plan. Earlier ones get no further outcome.
	lastPlan map[record.Unit]uint64
	// unclaimed holds the changes of rights that no record has yet, oldest first.
	unclaimed []rightsChange
}

// rightsChange is what one event granted and revoked.
type rightsChange struct {
	*Change
	rights []rights.Right
}

// NewAuditor gives each record, masked, to emit.
func NewAuditor(emit func(*AuditRecord)) *Auditor {
	return (&Log{}).newAuditor(emit, func(record.Ref) bool { return true })
}

func (l *Log) newAuditor(emit func(*AuditRecord), wants func(record.Ref) bool) *Auditor {
	a := &Auditor{log: l, emit: emit, ledger: rights.NewLedger(), instances: map[string]string{}, lastPlan: map[record.Unit]uint64{}}
	a.tracker.wants = wants
	a.tracker.reset(&a.bodies)
	return a
}

// Load takes an entry of a snapshot or of the first listing, which is no change. Its bodies must be filled in.
func (a *Auditor) Load(entry record.Entry) {
	if event := entry.Event; event != nil && isAboutAnObject(event) {
		a.learn(entry)
		a.tracker.readObject(entry, true)
		if body, known := bodyIn(event); known {
			a.ledger.Set(event.Ref, body)
		}
	}
}

// Add takes the next entry. Its bodies must be filled in.
func (a *Auditor) Add(entry record.Entry) {
	a.Settle(entry.Time)
	a.learn(entry)
	switch event := entry.Event; {
	case event == nil:
		a.addPlan(entry)
	case event.Type == record.Acted:
		a.addOutcome(entry)
	case isAboutAnObject(event):
		a.addObject(entry)
	}
	if a.bodies.crowded() {
		a.forget()
	}
}

// learn keeps an entry's bodies, and the name of its instance.
func (a *Auditor) learn(entry record.Entry) {
	for _, body := range entry.Bodies() {
		a.bodies.add(*body)
	}
	if plan := entry.Plan; plan != nil && plan.Instance != "" {
		a.instances[plan.Namespace] = plan.Instance
	} else if event := entry.Event; event != nil && event.Object != nil && event.Ref.Kind == kinds.ArgoCD {
		a.instances[event.Ref.Namespace] = cmp.Or(a.instances[event.Ref.Namespace], event.Ref.Name)
	}
}

func (a *Auditor) addPlan(entry record.Entry) {
	delete(a.tracker.running, a.lastPlan[entry.Plan.Unit])
	a.lastPlan[entry.Plan.Unit] = entry.Seq
	for _, c := range a.tracker.readPlan(entry) {
		if c.Hold != "" {
			a.record(c, nil)
		}
	}
}

// addObject records someone else's change. argolog's own is recorded with its outcome.
func (a *Auditor) addObject(entry record.Entry) {
	event := entry.Event
	if body, known := bodyIn(event); known {
		// Most objects are found because a plan has begun to read them. Nobody but the auditor reads a project.
		firstRead := event.Found && a.ledger.Get(event.Ref).IsZero() && event.Ref.Kind != kinds.AppProject
		if firstRead || event.Type == record.Forgotten {
			a.ledger.Set(event.Ref, body)
		} else {
			a.changeRights(entry, event.Ref, body)
		}
	}
	inThisEvent := func(r rightsChange) bool { return r.Seq == entry.Seq }
	for _, c := range a.tracker.readObject(entry, event.Found) {
		a.record(c, a.claim(inThisEvent))
	}
	if event.Found {
		a.recordUnclaimed(inThisEvent, "it was found like this; when and by whom it was changed is not recorded")
	}
}

// bodyIn returns the manifest, or the absence, that an event tells of an object that decides rights.
func bodyIn(event *record.Event) (body record.Body, known bool) {
	if event.Type == record.Unknown || !rights.Decides(event.Ref) {
		return body, false
	}
	if event.Object == nil {
		return body, true
	}
	return event.Object.Body, event.Object.Body.Packed() != ""
}

// changeRights enters an object's new manifest in the ledger, and keeps what that grants and revokes for a record to claim.
func (a *Auditor) changeRights(at record.Entry, ref record.Ref, body record.Body) {
	old := a.ledger.Get(ref)
	changed := a.ledger.Change(ref, body)
	if len(changed) == 0 {
		return
	}
	a.bodies.add(old)
	a.bodies.add(body)
	a.unclaimed = append(a.unclaimed, rightsChange{observedChange(at, ref, old.Hash(), body.Hash()), changed})
}

func (a *Auditor) addOutcome(entry record.Entry) {
	for _, c := range a.tracker.readOutcome(entry) {
		a.record(c, a.claim(func(r rightsChange) bool { return !c.Failed() && r.Ref == c.Ref && r.Seq > c.Seq }))
	}
}

// Settle records what has waited in vain, by the given time, for the outcome of a write.
func (a *Auditor) Settle(now time.Time) {
	a.recordUnclaimed(func(r rightsChange) bool { return now.Sub(r.Time) >= patience },
		"it changed while argolog was writing it; whether that write succeeded is not recorded")
}

// Finish records all that still waits.
func (a *Auditor) Finish() { a.Settle(time.Unix(1<<40, 0)) }

func (a *Auditor) claim(own func(rightsChange) bool) (claimed []rights.Right) {
	a.unclaimed = slices.DeleteFunc(a.unclaimed, func(r rightsChange) bool {
		if own(r) {
			claimed = append(claimed, r.rights...)
		}
		return own(r)
	})
	return claimed
}

// record describes a copy of the change, because a plan that is tried again is recorded again.
func (a *Auditor) record(original *Change, changed []rights.Right) {
	c := *original
	if c.desired != nil {
		c.desired = new(*c.desired)
	}
	c.Replica = a.replica
	a.log.describeFrom(&a.bodies, &c)
	a.emit(a.log.newAuditRecord(&c, a.instanceOf(&c), changed))
}

// recordUnclaimed gives each of some changes of rights a record of its own.
func (a *Auditor) recordUnclaimed(due func(rightsChange) bool, summary string) {
	a.unclaimed = slices.DeleteFunc(a.unclaimed, func(r rightsChange) bool {
		if !due(r) {
			return false
		}
		r.Replica, r.Summary = a.replica, summary
		unrecorded := a.log.newAuditRecord(r.Change, a.instanceOf(r.Change), r.rights)
		unrecorded.Outcome = outcomeUnrecorded
		a.emit(unrecorded)
		return true
	})
}

func (a *Auditor) instanceOf(c *Change) record.Ref {
	if c.Ref.Kind == kinds.ArgoCD {
		return c.Ref
	}
	namespace := c.instanceNamespace(&a.bodies)
	if a.instances[namespace] == "" {
		return record.Ref{}
	}
	return record.Ref{Kind: kinds.ArgoCD, Namespace: namespace, Name: a.instances[namespace]}
}
