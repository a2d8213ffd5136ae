package planners

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// Fold takes in one entry and gives the units whose plans it may change. It ignores entries that hold a plan.
func (s *State) Fold(in record.Entry) []record.Unit {
	event := in.Event
	if event == nil {
		return nil
	}
	s.seq, s.now = in.Seq, in.Time.UTC()
	switch {
	case event.Type == record.Configured && event.Settings != nil:
		s.configure(in)
		return s.Units()
	case event.Recent != nil:
		s.restoreRecent(event.Recent)
		return nil
	case event.Type == record.Acted && event.Outcome != nil:
		return s.acted(in)
	case event.Type == record.Woken && event.Ref.Namespace != "":
		return s.remember(record.Unit{Namespace: event.Ref.Namespace, Target: event.Ref.Name}, in)
	case event.Type == record.Released:
		return append(s.remember(record.Unit{Namespace: event.Ref.Namespace}, in), s.targetUnits(event.Ref.Namespace)...)
	case event.Type == record.Slowed:
		return s.remember(record.Unit{Namespace: event.Ref.Namespace}, in)
	case event.Type == record.Stalled:
		return s.stall(in)
	case kinds.Get(event.Ref.Kind) == nil:
		return nil
	case event.Ref.Name == "":
		old := s.apis[event.Ref.Kind]
		s.setAPI(in)
		if !s.Started() {
			return nil
		}
		units := s.Units()
		s.noteAPI(in, old, units)
		return units
	}
	return s.observe(in)
}

func (s *State) setAPI(in record.Entry) {
	s.apis = maps.Clone(s.apis)
	s.apis[in.Event.Ref.Kind] = in
}

func (s *State) configure(in record.Entry) {
	s.configured, s.settings = in, *in.Event.Settings
	var err error
	s.selector, err = labels.Parse(s.settings.Selector)
	if err != nil {
		s.selector = labels.Nothing()
	}
	// Which instances the operator serves, and when they upgrade, has no effect on what their pods run.
	forPods := s.settings
	forPods.Namespaces, forPods.Selector, forPods.HoldVersions, forPods.ChecksWarnOnly = nil, "", false, false
	document, _ := json.Marshal(forPods)
	s.revision = cmp.Or(s.settings.Revision, record.Sum(document).String()[:12])
}

func (s *State) remember(unit record.Unit, in record.Entry) []record.Unit {
	s.unitEvents.set(unitEventKey{unit, in.Event.Type}, in)
	return []record.Unit{unit}
}

// observe takes in an event about one object.
func (s *State) observe(in record.Entry) []record.Unit {
	event := in.Event
	old := s.entry(event.Ref)
	next := &entry{ref: event.Ref, seq: in.Seq, time: s.now, found: event.Found, receipt: event.Receipt, facts: noFacts}
	if old != nil && next.receipt == nil {
		next.receipt = old.receipt
	}
	switch event.Type {
	case record.Observed:
		if event.Object == nil {
			return nil
		}
		next.object = event.Object
		next.facts = readFacts(next, old)
		next.inherit(old)
	case record.Unknown:
		next.problem, next.overBudget = cmp.Or(event.Error, "unknown"), event.OverBudget
	case record.Absent:
		if old != nil && old.object != nil {
			next.receipt = cmp.Or(next.receipt, &record.Receipt{})
		}
		// The absence of a Secret or ConfigMap is kept to tell it from one that has not been fetched.
		keepAbsence := kinds.Get(event.Ref.Kind).Bulky || event.Receipt != nil || s.wantedBack(old)
		if !keepAbsence {
			next = nil
		}
	default:
		next = nil
	}
	s.replace(event.Ref, old, next)
	if !s.Started() {
		return nil // every unit is planned once the last kind has been listed
	}
	units := s.affected(event.Ref, old, next)
	s.noteChange(in, old, next, units)
	return units
}

// inherit keeps the earlier event as the object's last change if only its status or its finalizers have changed since.
func (e *entry) inherit(old *entry) {
	if old == nil || old.object == nil || old.object.UID != e.object.UID {
		return
	}
	same := old.object.Body.Hash() == e.object.Body.Hash()
	if same {
		e.matches.Store(old.matches.Load())
	}
	if a, b := old.argocd, e.argocd; a != nil && b != nil {
		sameMetadata := maps.Equal(a.Labels, b.Labels) && maps.Equal(a.Annotations, b.Annotations)
		same = sameMetadata && a.Generation == b.Generation && a.DeletionTimestamp.Equal(b.DeletionTimestamp)
	}
	if same {
		object := *e.object
		object.Manager = old.object.Manager
		e.object, e.seq, e.time, e.found = &object, old.seq, old.time, old.found
	}
}

// wantedBack reports whether an instance may want a deleted object back, in which case the deletion is kept as the cause.
func (s *State) wantedBack(old *entry) bool {
	if old == nil || old.object == nil {
		return false
	}
	if old.claim.Namespace != "" {
		return s.instance(old.claim.Namespace) != nil
	}
	owner := s.instance(old.ref.Namespace)
	return owner != nil && owner.object.UID == old.object.Controller
}

func (s *State) replace(ref record.Ref, old, next *entry) {
	s.unindex(old)
	if next == nil {
		s.objects.delete(ref)
	} else {
		s.objects.set(ref, next)
		s.index(next)
	}
	switch {
	case next == nil && ref.Kind == kinds.Namespace:
		s.forget(ref.Name)
	case next == nil && ref.Kind == kinds.ArgoCD && s.instance(ref.Namespace) == nil:
		s.forget(ref.Namespace)
	}
}

// forget drops the deletions and unit events that were kept for a namespace.
func (s *State) forget(namespace string) {
	for key := range maps.Collect(s.unitEventsOf(namespace)) {
		s.unitEvents.delete(key)
	}
	for ref := range maps.Collect(s.entriesIn(namespace)) {
		s.dropDeletion(ref)
	}
}

func (s *State) dropDeletion(ref record.Ref) {
	e := s.entry(ref)
	if e != nil && e.object == nil && !e.overBudget && !kinds.Get(ref.Kind).Bulky {
		s.objects.delete(ref)
	}
}

// acted turns an outcome into receipts, and keeps what did not succeed for the status.
func (s *State) acted(in record.Entry) []record.Unit {
	outcome := *in.Event.Outcome
	s.noteWrites(&outcome)
	for _, result := range outcome.Results {
		e := s.entry(result.Ref)
		if e != nil && result.Answer != (record.Hash{}) {
			s.replace(e.ref, e, e.withReceipt(nextReceipt(e.receipt, result, outcome.At, s.now)))
		} else if result.Effect == record.Applied {
			s.dropDeletion(result.Ref)
		}
	}
	outcome.Results = slices.DeleteFunc(slices.Clone(outcome.Results), func(r record.Result) bool {
		return r.Effect != record.Failed && r.Effect != record.Skipped
	})
	units := []record.Unit{outcome.Unit}
	// The main unit reports failures in target namespaces, and waits for their clean-up before it removes the finalizer.
	cr := s.instance(outcome.Namespace)
	failsOrFailed := len(outcome.Results) > 0 || s.lastEvent(outcome.Unit, record.Acted).Event != nil
	if outcome.Target != "" && cr != nil && (cr.terminating || failsOrFailed) {
		units = append(units, record.Unit{Namespace: outcome.Namespace})
	}
	if len(outcome.Results) == 0 {
		s.unitEvents.delete(unitEventKey{outcome.Unit, record.Acted})
	} else {
		in.Event = &record.Event{Type: record.Acted, Outcome: &outcome}
		s.remember(outcome.Unit, in)
	}
	return units
}

func nextReceipt(old *record.Receipt, result record.Result, at uint64, now time.Time) *record.Receipt {
	next := &record.Receipt{Desire: result.Desire, Answer: result.Answer, Differs: result.Effect == record.Differs}
	if !next.Differs && !result.Partial {
		next.At = at
	} else if old != nil {
		next.At = old.At
	}
	if old != nil && now.Sub(old.Repaired) < fightWindow(old.Repairs) {
		next.Repairs, next.Repaired = old.Repairs, old.Repaired
	}
	if result.Drift && result.Effect == record.Applied {
		next.Repairs, next.Repaired = next.Repairs+1, now
	}
	return next
}
