package planners

import (
	"errors"
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/store/record"
)

var errNotFetched = errors.New("not fetched yet")

// view is the state as one plan reads it. It notes what has to be followed, what components read, and the newest input.
type view struct {
	*State
	follow  []record.Ref
	waiting bool
	// read holds the objects that components asked for and, without a name, the lists.
	read   []record.Ref
	newest *entry
	// secrets holds the Secrets that Get has decoded, as several components read the same ones.
	secrets map[*entry]*components.Observed
}

// look gives the entry at ref, or nil if the object is absent and its deletion was not kept.
func (v *view) look(ref record.Ref) (*entry, error) {
	if served, err := v.serves(ref.Kind); !served {
		return nil, err
	}
	e := v.entry(ref)
	if kinds.Get(ref.Kind).Bulky && ref.Name != "" && v.watches(ref.Namespace) {
		v.follow = append(v.follow, ref)
		if e == nil {
			v.waiting = true
			return nil, errNotFetched
		}
	}
	if e != nil && e.problem != "" {
		return nil, e.unreadable()
	}
	return e, nil
}

// consult counts an entry among the inputs that classify looks at.
func (v *view) consult(e *entry) {
	if e != nil && !e.found && (v.newest == nil || e.seq > v.newest.seq) {
		v.newest = e
	}
}

func (v *view) Get(ref record.Ref) (*components.Observed, error) {
	e, err := v.look(ref)
	v.read = append(v.read, ref)
	v.consult(e)
	if e == nil || e.object == nil {
		return nil, err
	}
	if observed := v.secrets[e]; observed != nil {
		return observed, nil
	}
	obj, err := kinds.Get(ref.Kind).Decode(e.object.Body.JSON())
	if err != nil {
		return nil, err
	}
	obj.SetUID(types.UID(e.object.UID))
	observed := &components.Observed{Object: obj, Status: e.object.Status}
	if e.refused == nil {
		observed.ArgoCD = e.argocd
	}
	if ref.Kind == kinds.Secret {
		v.secrets[e] = observed
	}
	return observed, nil
}

func (v *view) List(kind, namespace string) ([]string, error) {
	if served, err := v.serves(kind); !served {
		return nil, err
	}
	v.read = append(v.read, record.Ref{Kind: kind, Namespace: namespace})
	return v.namesOf(kind, namespace)
}

// namesOf gives the sorted names of the known objects of a kind. With an error, there may be more.
func (s *State) namesOf(kind, namespace string) (names []string, err error) {
	_, err = s.serves(kind)
	for ref, e := range s.entriesOf(kind, namespace) {
		if e.overBudget && err == nil {
			err = e.unreadable()
		}
		if e.object != nil && (kind != kinds.Namespace || s.watches(ref.Name)) {
			names = append(names, ref.Name)
		}
	}
	return names, err
}

func (e *entry) unreadable() error {
	return errors.New("cannot read " + label(e.ref) + ": " + e.problem)
}

func (v *view) Serves(kind string) (bool, error) { return v.serves(kind) }

func (v *view) Labelled(instanceNamespace string) []string {
	return v.asking(instanceNamespace, kinds.Namespace)
}

func (v *view) Applicants(instanceNamespace string) []string {
	return v.asking(instanceNamespace, kinds.NamespaceManagement)
}

// asking gives the namespaces that ask, through an object of the kind, to be managed by the instance in instanceNamespace.
func (v *view) asking(instanceNamespace, kind string) (targets []string) {
	for r, e := range v.referrersOf(instanceNamespace) {
		if e.asks(instanceNamespace, kind) && v.watches(r.Target) && !v.namespaceTerminating(r.Target) {
			v.consult(e)
			targets = append(targets, r.Target)
		}
	}
	return slices.Compact(targets)
}

// asks reports whether target has an object of the kind that asks to be managed by the instance in instanceNamespace.
func (s *State) asks(instanceNamespace, target, kind string) bool {
	for _, e := range s.referrersIn(record.Unit{Namespace: instanceNamespace, Target: target}) {
		if e.asks(instanceNamespace, kind) {
			return true
		}
	}
	return false
}

func (e *entry) asks(instanceNamespace, kind string) bool {
	return e.ref.Kind == kind && e.manager == instanceNamespace
}

// label names an object in a sentence.
func label(ref record.Ref) string { return ref.Kind + " " + ref.Name }
