package state

import (
	"cmp"
	"maps"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/argolog/argolog/internal/argocd/catalogue"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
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
	case event.Type == record.Assessed:
		s.assessed(in)
		return nil
	case event.Recent != nil:
		s.restoreRecent(event.Recent)
		return nil
	case event.Type == record.Acted && event.Outcome != nil:
		return s.acted(in)
	case event.Type == record.Woken && event.Ref.Namespace != "":
		return s.remember(record.Unit{Namespace: event.Ref.Namespace, Target: event.Ref.Name}, in)
	case event.Type == record.Released || event.Type == record.Stalled || event.Type == record.Slowed:
		return normalizeUnits(s.remember(record.Unit{Namespace: event.Ref.Namespace}, in))
	case event.Type == record.Compared:
		return s.compared(in)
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
	forPods.Waves = record.Waves{}
	if s.catalogue, err = catalogue.Parse(s.settings.Catalogue); err == nil {
		forPods.Catalogue = quickjson.Marshal(s.catalogue.Patches())
	} else {
		s.catalogue = catalogue.BuiltIn()
	}
	s.revision = cmp.Or(s.settings.Revision, record.Sum(quickjson.Marshal(forPods)).String()[:12])
}

func (s *State) remember(unit record.Unit, in record.Entry) []record.Unit {
	s.unitEvents.set(unitEventKey{unit, in.Event.Type}, in)
	return []record.Unit{unit}
}

// observe takes in an event about one object.
func (s *State) observe(in record.Entry) []record.Unit {
	event := in.Event
	old := s.entry(event.Ref)
	next := &Entry{Ref: event.Ref, Seq: in.Seq, Time: s.now, Found: event.Found, Receipt: event.Receipt, facts: noFacts}
	if old != nil && next.Receipt == nil {
		next.Receipt = old.Receipt
	}
	switch event.Type {
	case record.Observed:
		if event.Object == nil {
			return nil
		}
		next.Object = event.Object
		next.facts = readFacts(next, old)
		next.inherit(old)
	case record.Unknown:
		next.Problem, next.OverBudget = cmp.Or(event.Error, "unknown"), event.OverBudget
	case record.Absent:
		if old != nil && old.Object != nil {
			next.Receipt = cmp.Or(next.Receipt, &record.Receipt{})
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
	if event.Ref.Kind == kinds.ArgoCD {
		s.dropSpentWaveEvents(event.Ref.Namespace)
	}
	if !s.Started() {
		return nil // every unit is planned once the last kind has been listed
	}
	units := s.affected(event.Ref, old, next)
	s.noteChange(in, old, next, units)
	return units
}

// inherit keeps the earlier event as the object's last change if only its status or its finalizers have changed since.
func (e *Entry) inherit(old *Entry) {
	if old == nil || old.Object == nil || old.Object.UID != e.Object.UID {
		return
	}
	same := old.Object.Body.Hash() == e.Object.Body.Hash()
	if same {
		e.Matches.Store(old.Matches.Load())
	}
	if a, b := old.ArgoCD, e.ArgoCD; a != nil && b != nil {
		sameMetadata := maps.Equal(a.Labels, b.Labels) && maps.Equal(a.Annotations, b.Annotations)
		same = sameMetadata && a.Generation == b.Generation && a.DeletionTimestamp.Equal(b.DeletionTimestamp)
	}
	if same {
		object := *e.Object
		object.Manager = old.Object.Manager
		e.Object, e.Seq, e.Time, e.Found = &object, old.Seq, old.Time, old.Found
	}
}

// wantedBack reports whether an instance may want a deleted object back, in which case the deletion is kept as the cause.
func (s *State) wantedBack(old *Entry) bool {
	if old == nil || old.Object == nil {
		return false
	}
	if old.Claim.Namespace != "" {
		return s.instance(old.Claim.Namespace) != nil
	}
	owner := s.instance(old.Ref.Namespace)
	return owner != nil && owner.Object.UID == old.Object.Controller
}

func (s *State) replace(ref record.Ref, old, next *Entry) {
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
	if e != nil && e.Object == nil && !e.OverBudget && !kinds.Get(ref.Kind).Bulky {
		s.objects.delete(ref)
	}
}
