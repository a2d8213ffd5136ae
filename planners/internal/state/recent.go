package state

import (
	"slices"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// What the fold keeps for one instance. A cause that is older is "not recorded".
const (
	keptOfInstance = 32
	keptOfObject   = 8
	keptChanges    = 1024
	// keptFields is for one change. One with more counts as a change of the lists or maps that hold them.
	keptFields = 200
	keptBytes  = 512 << 10
)

// noteChange remembers what an event changed, for the instances whose units it concerns. old and next may be nil.
func (s *State) noteChange(in record.Entry, old, next *Entry, units []record.Unit) {
	event := in.Event
	if len(units) == 0 {
		return
	}
	change, changed := changeOf(in, old, next)
	for _, namespace := range namespacesOf(units) {
		switch {
		case !s.hasOwnResources(namespace):
			s.recent.delete(namespace)
		case event.Found || event.Type == record.Forgotten: // it may have changed while nobody looked
			s.dropChanges(namespace, func(c record.Change) bool {
				return c.Ref == event.Ref && (event.Found || c.Verb != record.Delete)
			})
		case changed && !s.finishesDeletion(namespace, change):
			s.keep(namespace, change)
		}
	}
	if moved := movedRevision(old, next); moved != "" {
		s.recentOf(event.Ref.Namespace).Moved = moved
	}
}

// noteAPI remembers that an API has come or gone.
func (s *State) noteAPI(in, old record.Entry, units []record.Unit) {
	if old.Event == nil || (old.Event.Type == record.Absent) == (in.Event.Type == record.Absent) {
		return
	}
	change := record.Change{Seq: in.Seq, Ref: in.Event.Ref, Verb: record.Create}
	if in.Event.Type == record.Absent {
		change.Verb = record.Delete
	}
	for _, namespace := range namespacesOf(units) {
		if s.hasOwnResources(namespace) {
			s.keep(namespace, change)
		}
	}
}

// namespacesOf gives the instances' namespaces of sorted units.
func namespacesOf(units []record.Unit) (namespaces []string) {
	for _, unit := range units {
		namespaces = append(namespaces, unit.Namespace)
	}
	return slices.Compact(namespaces)
}

// movedRevision tells whether a running instance has just finished a takeover or an upgrade.
func movedRevision(old, next *Entry) record.Hold {
	if old == nil || next == nil || old.ArgoCD == nil || next.ArgoCD == nil {
		return ""
	}
	before := &old.ArgoCD.Status
	switch {
	case before.Phase == "" || before.Revision == next.ArgoCD.Status.Revision:
		return ""
	case before.Revision == "":
		return record.Takeover
	}
	return record.Upgrade
}

// finishesDeletion reports whether a change is to an object whose deletion is already on record.
func (s *State) finishesDeletion(namespace string, change record.Change) bool {
	if change.Before == nil {
		return false
	}
	last := LastChange(s.changesOf(namespace), change.Ref)
	if last == nil || last.Verb != record.Delete || last.Before == nil {
		return false
	}
	return change.Verb != record.Create && last.Before.UID == change.Before.UID
}

// LastChange gives the newest of the changes that is to an object, or nil.
func LastChange(changes []record.Change, ref record.Ref) *record.Change {
	for i := len(changes) - 1; i >= 0; i-- {
		if changes[i].Ref == ref {
			return &changes[i]
		}
	}
	return nil
}

// changesOf gives an instance's recent changes, for reading only.
func (s *State) changesOf(namespace string) []record.Change {
	if r := s.recent.get(namespace); r != nil {
		return r.Changes
	}
	return nil
}

// recentOf gives an instance's recent changes in a form that may be modified.
func (s *State) recentOf(namespace string) *record.Recent {
	r := s.recent.get(namespace)
	switch {
	case r == nil:
		r = &record.Recent{Namespace: namespace}
	case s.unshared[namespace]:
		return r
	default:
		r = new(*r)
		r.Changes = slices.Clone(r.Changes)
	}
	s.recent.set(namespace, r)
	s.unshared[namespace] = true
	return r
}

func (s *State) dropChanges(namespace string, drop func(record.Change) bool) {
	if slices.ContainsFunc(s.changesOf(namespace), drop) {
		r := s.recentOf(namespace)
		r.Changes = slices.DeleteFunc(r.Changes, drop)
	}
}

// keep adds a change, and makes room for it.
func (s *State) keep(namespace string, change record.Change) {
	r := s.recentOf(namespace)
	r.Changes = append(r.Changes, change)
	for i := surplus(r.Changes); i >= 0; i = surplus(r.Changes) {
		r.Dropped = max(r.Dropped, r.Changes[i].Seq)
		r.Changes = slices.Delete(r.Changes, i, i+1)
	}
}

// surplus gives the index of a change that has to go for the newest one, or -1.
func surplus(changes []record.Change) int {
	newest, earlier := changes[len(changes)-1], changes[:len(changes)-1]
	var sameObject []int
	size := 0
	for i := range earlier {
		if earlier[i].Ref == newest.Ref {
			sameObject = append(sameObject, i)
		}
		if before := earlier[i].Before; before != nil {
			size += len(before.Body.Packed())
		}
	}
	limit := keptOfObject
	if newest.Ref.Kind == kinds.ArgoCD {
		limit = keptOfInstance
	}
	switch {
	case len(sameObject) >= limit:
		overwritten := slices.IndexFunc(sameObject, func(i int) bool { return !stillShows(changes[i], changes[i+1:]) })
		return sameObject[max(overwritten, 0)]
	case len(earlier) >= keptChanges || size > keptBytes:
		return max(slices.IndexFunc(earlier, func(c record.Change) bool { return c.Ref.Kind != kinds.ArgoCD }), 0)
	}
	return -1
}

// noteWrites forgets the changes that a write has made void, and argolog's own if nothing else is made from the object.
func (s *State) noteWrites(outcome *record.Outcome) {
	for _, result := range outcome.Results {
		kind := kinds.Get(result.Ref.Kind)
		if result.Effect != record.Applied || kind == nil || leadsToWrites(kind) {
			continue
		}
		voidsEarlier := kind.RBAC() && !result.Partial // components read no role or binding
		s.dropChanges(outcome.Namespace, func(c record.Change) bool {
			void := c.Seq <= outcome.At && (voidsEarlier || c.Verb == record.Delete)
			return c.Ref == result.Ref && (void || c.Manager == kinds.FieldManager)
		})
	}
}

// recentSnapshot copies the recent changes of all instances, in order. It is never nil.
func (s *State) recentSnapshot() []record.Recent {
	all := make([]record.Recent, 0, s.recent.len())
	for _, kept := range s.recent.all() {
		r := *kept
		r.Changes = slices.Clone(r.Changes)
		all = append(all, r)
	}
	return all
}

// restoreRecent replaces the recent changes. Those noted while a snapshot was folded were no changes at all.
func (s *State) restoreRecent(all []record.Recent) {
	s.recent = New().recent
	for _, r := range all {
		r.Changes = slices.Clone(r.Changes)
		s.recent.set(r.Namespace, &r)
	}
}
