package export

import (
	"bytes"
	"slices"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

// A selection chooses the entries of one file that concern a namespace. With no namespace it chooses all.
type selection struct {
	file      *store.File
	namespace string
	// related holds the objects in other namespaces that this namespace's instance writes or reads.
	related map[record.Ref]bool
	// neededForClock holds the entries whose number and time replay needs, even if they concern another namespace.
	neededForClock map[uint64]bool
}

func newSelection(f *store.File, namespace string) *selection {
	s := &selection{file: f, namespace: namespace, related: map[record.Ref]bool{}, neededForClock: map[uint64]bool{}}
	if namespace == "" {
		return s
	}
	last, _ := f.Last()
	s.neededForClock[last] = true
	for entry := range f.Entries(namespace, "at") { // every plan has the field "at"
		plan := entry.Plan
		if plan == nil || plan.Namespace != namespace {
			continue
		}
		s.neededForClock[plan.At] = true
		for _, action := range slices.Concat(plan.Actions, plan.Held) {
			s.related[action.Ref] = true
		}
	}
	return s
}

// selectEntry returns the entry with its bodies filled in. For an entry about another
// namespace it returns false or, if replay needs its time, an event that only sets the clock.
func (s *selection) selectEntry(entry record.Entry) (record.Entry, bool) {
	if s.namespace == "" || s.concerns(entry) {
		s.file.Fill(entry)
		return entry, true
	}
	clockOnly := record.Entry{Seq: entry.Seq, Time: entry.Time, Event: &record.Event{Type: record.Woken}}
	return clockOnly, s.neededForClock[entry.Seq]
}

func (s *selection) concerns(entry record.Entry) bool {
	event := entry.Event
	if event == nil {
		return s.covers(entry.Plan.Unit)
	}
	if event.Outcome != nil {
		return s.covers(event.Outcome.Unit)
	}
	aboutNoObject := event.Ref.Namespace == "" && event.Ref.Name == "" // settings, the clock, or a whole kind
	if aboutNoObject || event.Ref.Namespace == s.namespace || s.related[event.Ref] {
		return true
	}
	kind := kinds.Get(event.Ref.Kind)
	if kind == nil {
		return false
	}
	if kind.Cluster && kind.Use == kinds.Input { // every instance may read these
		return true
	}
	if event.Object != nil && canPointAtAnInstance(kind) && s.namedIn(event.Object) {
		s.related[event.Ref] = true
	}
	return s.related[event.Ref]
}

func (s *selection) covers(unit record.Unit) bool {
	return unit.Namespace == s.namespace || unit.Target == s.namespace
}

func canPointAtAnInstance(kind *kinds.Kind) bool {
	return kind.RBAC() || kind.Name == kinds.NamespaceManagement || kind.Name == kinds.NotificationsConfiguration
}

// namedIn reports whether an object's manifest names the namespace: as NAMESPACE/NAME, in a field
// whose name ends in "namespace" or "Namespace", or in managedBy.
func (s *selection) namedIn(object *record.Object) bool {
	manifest := s.file.Body(object.Body.Hash()).JSON()
	forms := []string{`"` + s.namespace + `/`, `amespace":"` + s.namespace + `"`, `"managedBy":"` + s.namespace + `"`}
	return slices.ContainsFunc(forms, func(form string) bool { return bytes.Contains(manifest, []byte(form)) })
}
