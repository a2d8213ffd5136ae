// Package state folds events into what is known of the cluster, and gives each plan a View of that.
package state

import (
	"errors"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/argolog/argolog/internal/argocd/catalogue"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components"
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
	catalogue  *catalogue.Catalogue

	// What the fields below hold is shared with forks, so it is replaced and never modified.

	// apis holds the latest event about each kind.
	apis    map[string]record.Entry
	objects table[record.Ref, *Entry]
	// unitEvents holds the latest wake-up, release, stall, slowdown and failed outcome of each unit.
	unitEvents table[unitEventKey, record.Entry]

	// standings holds the latest Assessed event of each unit that has a Standing.
	standings table[record.Unit, record.Entry]
	// recent holds the changes among which causes are looked for, by the instance's namespace.
	recent table[string, *record.Recent]
	// unshared holds the namespaces whose recent changes no fork has, so that they may be modified.
	unshared map[string]bool

	// instances indexes the ArgoCD resources by namespace, oldest first.
	instances table[string, []*Entry]
	// apps holds the Applications, and appList is the latest event about whether it has them all.
	apps    table[record.Ref, *Application]
	appList record.Entry
	// saved indexes the copies of rollouts' records.
	saved table[record.Ref, *Entry]
	// referrers indexes the objects that refer to an instance.
	referrers table[referrer, *Entry]
}

// New gives the state before any event.
func New() *State {
	return &State{
		selector:   labels.Everything(),
		catalogue:  catalogue.BuiltIn(),
		apis:       map[string]record.Entry{},
		objects:    newTable[record.Ref, *Entry](byNamespace),
		unitEvents: newTable[unitEventKey, record.Entry](unitEventKey.compare),
		standings:  newTable[record.Unit, record.Entry](record.Unit.Compare),
		recent:     newTable[string, *record.Recent](strings.Compare),
		unshared:   map[string]bool{},
		instances:  newTable[string, []*Entry](strings.Compare),
		apps:       newTable[record.Ref, *Application](byNamespace),
		saved:      newTable[record.Ref, *Entry](byNamespace),
		referrers:  newTable[referrer, *Entry](referrer.compare),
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
	fork.saved, fork.apps, fork.standings = s.saved.detached(), s.apps.detached(), s.standings.detached()
	return &fork
}

// Seq is the sequence number of the last event folded.
func (s *State) Seq() uint64 { return s.seq }

// Len is the number of objects that are known, if only to be absent.
func (s *State) Len() int { return s.objects.len() + s.apps.len() }

// Started reports whether the settings are known and each kind has been tried. Until then every plan is empty.
func (s *State) Started() bool {
	// A log of another build has that build's kinds.
	return s.configured.Event != nil && len(s.apis) >= min(s.configured.Event.Kinds, kinds.Count())
}

// Listed reports whether every kind of this build has been reported on.
func (s *State) Listed() bool { return len(s.apis) >= kinds.Count() }

// Now is the time of the last event folded, which is the planner's only clock.
func (s *State) Now() time.Time { return s.now }

// Settings are those of the last Configured event.
func (s *State) Settings() record.Settings { return s.settings }

// Catalogue is that of the settings, or the built-in one if they have none.
func (s *State) Catalogue() *catalogue.Catalogue { return s.catalogue }

// Revision is the digest of the operator's build and settings, as in status.revision.
func (s *State) Revision() string { return s.revision }

// Object gives the object at ref, or nil if it is absent or unknown.
func (s *State) Object(ref record.Ref) *record.Object {
	if e := s.entry(ref); e != nil {
		return e.Object
	}
	return nil
}

// ArgoCD gives the resource at ref without the fields that are past a limit, or nil. The caller must not modify it.
func (s *State) ArgoCD(ref record.Ref) *api.ArgoCD {
	if e := s.entry(ref); e != nil {
		return e.ArgoCD
	}
	return nil
}

// Running reports whether a namespace has an instance that some operator has installed.
func (s *State) Running(namespace string) bool {
	cr := s.instance(namespace)
	return cr != nil && cr.ArgoCD.Status.Phase != ""
}

// ClusterScoped reports whether the operator's settings give a namespace's instance rights in the whole cluster.
func (s *State) ClusterScoped(namespace string) bool {
	return components.ClusterScoped(s.settings, namespace)
}

// Knows reports whether there has been an event about the object at ref, if only that it is absent or unknown.
func (s *State) Knows(ref record.Ref) bool { return s.entry(ref) != nil }

// Refs lists the objects in a namespace, or with "" the cluster-scoped ones, in order.
func (s *State) Refs(namespace string) []record.Ref {
	var refs []record.Ref
	for ref, e := range s.entriesIn(namespace) {
		if e.Object != nil {
			refs = append(refs, ref)
		}
	}
	return refs
}

// Everywhere names the known objects of a kind in all namespaces.
func (s *State) Everywhere(kind string) (refs []record.Ref) {
	for ref, e := range s.objects.all() {
		if ref.Kind == kind && e.Object != nil {
			refs = append(refs, ref)
		}
	}
	return refs
}

func (s *State) entry(ref record.Ref) *Entry { return s.objects.get(ref) }

func (s *State) namespace(name string) *Entry {
	if e := s.entry(record.Ref{Kind: kinds.Namespace, Name: name}); e != nil && e.Object != nil {
		return e
	}
	return nil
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
func (s *State) instance(namespace string) *Entry {
	if all := s.instances.get(namespace); len(all) > 0 {
		return all[0]
	}
	return nil
}

func (s *State) selects(cr *api.ArgoCD) bool { return s.selector.Matches(labels.Set(cr.Labels)) }

func (s *State) lastEvent(unit record.Unit, kind record.EventType) record.Entry {
	return s.unitEvents.get(unitEventKey{unit, kind})
}
