package state

import (
	"cmp"
	"iter"
	"strings"

	"github.com/tidwall/btree"

	"github.com/argolog/argolog/store/record"
)

// table is a sorted map whose copies share all that neither has changed. It must not be changed during a loop over it.
type table[K, V any] struct{ tree btree.BTreeG[row[K, V]] }

type row[K, V any] struct {
	key   K
	value V
}

func newTable[K, V any](compare func(a, b K) int) table[K, V] {
	less := func(a, b row[K, V]) bool { return compare(a.key, b.key) < 0 }
	return table[K, V]{*btree.NewBTreeGOptions(less, btree.Options{Degree: 16, NoLocks: true})}
}

// detached gives a copy whose changes do not show in t. It does not keep t's changes from showing in the copy.
// Copy writes to its receiver. That is a value here, so several goroutines may detach from one table.
func (t table[K, V]) detached() table[K, V] { return table[K, V]{*t.tree.Copy()} }

// get gives the zero value for a key that is absent.
func (t *table[K, V]) get(key K) V {
	found, _ := t.tree.Get(row[K, V]{key: key})
	return found.value
}

func (t *table[K, V]) set(key K, value V) { t.tree.Set(row[K, V]{key, value}) }

func (t *table[K, V]) delete(key K) { t.tree.Delete(row[K, V]{key: key}) }

func (t *table[K, V]) len() int { return t.tree.Len() }

// all gives every row, in order.
func (t *table[K, V]) all() iter.Seq2[K, V] {
	return func(yield func(K, V) bool) {
		t.tree.Scan(func(r row[K, V]) bool { return yield(r.key, r.value) })
	}
}

// from gives the rows from a key on, for as long as their keys belong to the range.
func (t *table[K, V]) from(first K, belongs func(K) bool) iter.Seq2[K, V] {
	return func(yield func(K, V) bool) {
		t.tree.Ascend(row[K, V]{key: first}, func(r row[K, V]) bool { return belongs(r.key) && yield(r.key, r.value) })
	}
}

// byNamespace orders objects so that those of a namespace are together, and among them those of a kind.
func byNamespace(a, b record.Ref) int {
	if a.Namespace != b.Namespace {
		return strings.Compare(a.Namespace, b.Namespace)
	}
	if a.Kind != b.Kind {
		return strings.Compare(a.Kind, b.Kind)
	}
	return strings.Compare(a.Name, b.Name)
}

// referrer is an object that refers to an instance. Its unit's Target is the object's own namespace.
type referrer struct {
	record.Unit
	ref record.Ref
}

func (r referrer) compare(o referrer) int {
	return cmp.Or(r.Compare(o.Unit), byNamespace(r.ref, o.ref))
}

type unitEventKey struct {
	record.Unit
	kind record.EventType
}

func (k unitEventKey) compare(o unitEventKey) int {
	return cmp.Or(k.Compare(o.Unit), cmp.Compare(k.kind, o.kind))
}

// entriesIn gives the entries of a namespace or, with "", the cluster-scoped ones.
func (s *State) entriesIn(namespace string) iter.Seq2[record.Ref, *Entry] {
	return s.objects.from(record.Ref{Namespace: namespace}, func(ref record.Ref) bool { return ref.Namespace == namespace })
}

// entriesOf gives a namespace's entries of one kind.
func (s *State) entriesOf(kind, namespace string) iter.Seq2[record.Ref, *Entry] {
	belongs := func(ref record.Ref) bool { return ref.Kind == kind && ref.Namespace == namespace }
	return s.objects.from(record.Ref{Kind: kind, Namespace: namespace}, belongs)
}

// referrersOf gives the objects that refer to the instance in a namespace.
func (s *State) referrersOf(namespace string) iter.Seq2[referrer, *Entry] {
	return s.referrers.from(referrer{Unit: record.Unit{Namespace: namespace}}, func(r referrer) bool { return r.Namespace == namespace })
}

// referrersIn gives those of them that are in a unit's target namespace or, for a main unit, cluster-scoped.
func (s *State) referrersIn(unit record.Unit) iter.Seq2[referrer, *Entry] {
	return s.referrers.from(referrer{Unit: unit}, func(r referrer) bool { return r.Unit == unit })
}

// unitEventsOf gives the events that are kept for the units of the instance in a namespace.
func (s *State) unitEventsOf(namespace string) iter.Seq2[unitEventKey, record.Entry] {
	first := unitEventKey{Unit: record.Unit{Namespace: namespace}}
	return s.unitEvents.from(first, func(k unitEventKey) bool { return k.Namespace == namespace })
}
