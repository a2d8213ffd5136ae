package planners

import (
	"errors"
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"github.com/argolog/argolog/internal/kinds"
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
		return nil, errors.New("cannot read " + label(ref) + ": " + e.problem)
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
	obj, err := kinds.Get(ref.Kind).Decode(e.object.Body.JSON())
	if err != nil {
		return nil, err
	}
	obj.SetUID(types.UID(e.object.UID))
	return &components.Observed{Object: obj, Status: e.object.Status}, nil
}

func (v *view) List(kind, namespace string) ([]string, error) {
	if served, err := v.serves(kind); !served {
		return nil, err
	}
	v.read = append(v.read, record.Ref{Kind: kind, Namespace: namespace})
	var names []string
	for ref, e := range v.objects[namespace] {
		if ref.Kind == kind && e.object != nil && (kind != kinds.Namespace || v.watches(ref.Name)) {
			names = append(names, ref.Name)
		}
	}
	slices.Sort(names)
	return names, nil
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
	for target := range v.referrers[instanceNamespace] {
		if !v.watches(target) || v.namespaceTerminating(target) {
			continue
		}
		if e := v.request(instanceNamespace, target, kind); e != nil {
			v.consult(e)
			targets = append(targets, target)
		}
	}
	slices.Sort(targets)
	return targets
}

// request gives target's newest object of the kind that asks to be managed by the instance in instanceNamespace, or nil.
func (s *State) request(instanceNamespace, target, kind string) (newest *entry) {
	for ref := range s.referrers[instanceNamespace][target] {
		if ref.Kind != kind {
			continue
		}
		e := s.entry(ref)
		if e.manager == instanceNamespace && (newest == nil || e.seq > newest.seq) {
			newest = e
		}
	}
	return newest
}

// label names an object in a sentence.
func label(ref record.Ref) string { return ref.Kind + " " + ref.Name }
