// Package planners folds events into State, and turns State into plans.
//
// It is pure: no client, clock, randomness, environment or map order. Settings,
// available APIs and time all arrive as events, so the same events always give
// the same plans, in the operator, in a preview and in a replay.
package planners

import (
	"cmp"
	"errors"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store/record"
)

// State is the fold of the events so far. Fold and Fork must not run beside any other method. The others only read.
type State struct {
	seq uint64
	now time.Time

	configured record.Entry
	settings   record.Settings
	selector   labels.Selector
	revision   string

	// stalled is the latest Stalled event, if that names an instance.
	stalled record.Entry

	// What the fields below hold is shared with forks, so it is replaced and never modified.

	// apis holds the latest event about each kind.
	apis    map[string]record.Entry
	objects table[record.Ref, *entry]
	// unitEvents holds the latest wake-up, release, slowdown and failed outcome of each unit.
	unitEvents table[unitEventKey, record.Entry]

	// recent holds the changes among which causes are looked for, by the instance's namespace.
	recent table[string, *record.Recent]
	// unshared holds the namespaces whose recent changes no fork has, so that they may be modified.
	unshared map[string]bool

	// instances indexes the ArgoCD resources by namespace, oldest first.
	instances table[string, []*entry]
	// referrers indexes the objects that refer to an instance.
	referrers table[referrer, *entry]
}

// entry is what is known of one object.
type entry struct {
	ref record.Ref
	// object is nil if it is absent, or if it could not be read. In that case problem says why.
	object  *record.Object
	problem string
	// seq, time and found belong to the event that last changed it in a way that matters.
	seq   uint64
	time  time.Time
	found bool
	// overBudget means that the problem is its namespace's budget.
	overBudget bool
	// receipt is the result of argolog's last write. An absent entry has one if the object was there before.
	receipt *record.Receipt

	// matches is the last desire with which a diff found nothing to do. It only saves making the same diff again.
	matches atomic.Pointer[record.Hash]

	// facts is never nil. Most objects have none, and share noFacts.
	*facts
}

// withReceipt gives a copy of the entry with another receipt.
func (e *entry) withReceipt(receipt *record.Receipt) *entry {
	return &entry{
		ref: e.ref, object: e.object, problem: e.problem, seq: e.seq, time: e.time, found: e.found, overBudget: e.overBudget,
		receipt: receipt, facts: e.facts,
	}
}

// NewState gives the state before any event.
func NewState() *State {
	return &State{
		selector:   labels.Everything(),
		apis:       map[string]record.Entry{},
		objects:    newTable[record.Ref, *entry](byNamespace),
		unitEvents: newTable[unitEventKey, record.Entry](unitEventKey.compare),
		recent:     newTable[string, *record.Recent](strings.Compare),
		unshared:   map[string]bool{},
		instances:  newTable[string, []*entry](strings.Compare),
		referrers:  newTable[referrer, *entry](referrer.compare),
	}
}

// Fork gives a copy that later events leave as it is, so that it can be planned while s goes on folding.
// It costs the same however large the state is.
func (s *State) Fork() *State {
	fork := s.detached()
	*s = *s.detached()
	return fork
}

// detached gives a copy that may be changed. It is valid only until s folds again.
func (s *State) detached() *State {
	fork := *s
	fork.objects, fork.instances, fork.referrers = s.objects.detached(), s.instances.detached(), s.referrers.detached()
	fork.unitEvents, fork.recent, fork.unshared = s.unitEvents.detached(), s.recent.detached(), map[string]bool{}
	return &fork
}

// Seq is the sequence number of the last event folded.
func (s *State) Seq() uint64 { return s.seq }

// Len is the number of objects that are known, if only to be absent.
func (s *State) Len() int { return s.objects.len() }

// Started reports whether the settings are known and each kind has been tried. Until then every plan is empty.
func (s *State) Started() bool {
	const inFirstRelease = 37
	if s.configured.Event == nil {
		return false
	}
	// A log of another build has that build's kinds.
	return len(s.apis) >= min(cmp.Or(s.configured.Event.Kinds, inFirstRelease), kinds.Count())
}

// Now is the time of the last event folded, which is the planner's only clock.
func (s *State) Now() time.Time { return s.now }

// Settings are those of the last Configured event.
func (s *State) Settings() record.Settings { return s.settings }

// Revision is the digest of the operator's build and settings, as in status.revision.
func (s *State) Revision() string { return s.revision }

// Object gives the object at ref, or nil if it is absent or unknown.
func (s *State) Object(ref record.Ref) *record.Object {
	if e := s.entry(ref); e != nil {
		return e.object
	}
	return nil
}

// ArgoCD gives the resource at ref without the fields that are past a limit, or nil. The caller must not modify it.
func (s *State) ArgoCD(ref record.Ref) *api.ArgoCD {
	if e := s.entry(ref); e != nil {
		return e.argocd
	}
	return nil
}

// Running reports whether a namespace has an instance that some operator has installed.
func (s *State) Running(namespace string) bool {
	cr := s.instance(namespace)
	return cr != nil && cr.argocd.Status.Phase != ""
}

// Knows reports whether there has been an event about the object at ref, if only that it is absent or unknown.
func (s *State) Knows(ref record.Ref) bool { return s.entry(ref) != nil }

// Refs lists the objects in a namespace, or with "" the cluster-scoped ones, in order.
func (s *State) Refs(namespace string) []record.Ref {
	var refs []record.Ref
	for ref, e := range s.entriesIn(namespace) {
		if e.object != nil {
			refs = append(refs, ref)
		}
	}
	return refs
}

// Snapshot gives events, in their original order, whose fold is this state.
func (s *State) Snapshot() []record.Entry { return slices.Collect(s.Events()) }

// Events gives the same as Snapshot, one at a time, which takes far less memory.
func (s *State) Events() iter.Seq[record.Entry] {
	return func(yield func(record.Entry) bool) {
		objects := make([]*entry, 0, s.objects.len())
		for _, e := range s.objects.all() {
			objects = append(objects, e)
		}
		slices.SortFunc(objects, func(a, b *entry) int { return cmp.Compare(a.seq, b.seq) })
		others := s.eventsAboutNoObject()
		if len(objects)+len(others) == 0 {
			return
		}
		for len(objects)+len(others) > 0 {
			var next record.Entry
			if len(others) == 0 || (len(objects) > 0 && objects[0].seq < others[0].Seq) {
				next, objects = objects[0].event(), objects[1:]
			} else {
				next, others = others[0], others[1:]
			}
			if !yield(next) {
				return
			}
		}
		yield(record.Entry{Seq: s.seq, Time: s.now, Event: &record.Event{Type: record.Woken, Recent: s.recentSnapshot()}})
	}
}

func (s *State) eventsAboutNoObject() []record.Entry {
	entries := slices.Collect(maps.Values(s.apis))
	if s.configured.Event != nil {
		entries = append(entries, s.configured)
	}
	if s.stalled.Event != nil {
		entries = append(entries, s.stalled)
	}
	for _, event := range s.unitEvents.all() {
		entries = append(entries, event)
	}
	slices.SortFunc(entries, func(a, b record.Entry) int { return cmp.Compare(a.Seq, b.Seq) })
	return entries
}

func (e *entry) event() record.Entry {
	event := &record.Event{Type: record.Observed, Ref: e.ref, Object: e.object, Error: e.problem, Found: e.found, Receipt: e.receipt}
	event.OverBudget = e.overBudget
	if e.problem != "" {
		event.Type = record.Unknown
	} else if e.object == nil {
		event.Type = record.Absent
	}
	return record.Entry{Seq: e.seq, Time: e.time, Event: event}
}

func (s *State) entry(ref record.Ref) *entry { return s.objects.get(ref) }

func (s *State) namespace(name string) *entry {
	if e := s.entry(record.Ref{Kind: kinds.Namespace, Name: name}); e != nil && e.object != nil {
		return e
	}
	return nil
}

func (s *State) namespaceTerminating(name string) bool {
	namespace := s.namespace(name)
	return namespace != nil && namespace.terminating
}

// serves reports whether the cluster has a kind's API. It gives an error if the kind cannot be listed.
func (s *State) serves(kind string) (bool, error) {
	event := s.apis[kind].Event
	switch {
	case event == nil && s.Started(): // the build that wrote the log did not know the kind
		return false, nil
	case event == nil:
		return false, errors.New(kind + " objects have not been listed")
	case event.Type == record.Unknown:
		return false, errors.New("cannot list " + kind + " objects: " + event.Error)
	default:
		return event.Type == record.Listed, nil
	}
}

func (s *State) watches(namespace string) bool {
	return len(s.settings.Namespaces) == 0 || slices.Contains(s.settings.Namespaces, namespace)
}

// instance gives the ArgoCD resource in charge of a namespace, which is the oldest, or nil.
func (s *State) instance(namespace string) *entry {
	if all := s.instances.get(namespace); len(all) > 0 {
		return all[0]
	}
	return nil
}

func (s *State) selects(cr *api.ArgoCD) bool { return s.selector.Matches(labels.Set(cr.Labels)) }

func (s *State) lastEvent(unit record.Unit, kind record.EventType) record.Entry {
	return s.unitEvents.get(unitEventKey{unit, kind})
}
