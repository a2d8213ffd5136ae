package state

import (
	"errors"
	"iter"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/store/record"
)

var errNotFetched = errors.New("not fetched yet")

// View is the state as the plan for one unit reads it. It notes what was read, so one goroutine uses it.
type View struct {
	*State
	Unit record.Unit
	// Instance is the ArgoCD resource of the unit's namespace, or nil.
	Instance *Entry

	// Follow lists the Secrets and ConfigMaps that were looked at, and Waiting means that some have not been fetched.
	Follow  []record.Ref
	Waiting bool
	// Failed means that something that was asked for is unknown.
	Failed bool
	// Read holds the objects that components asked for and, without a name, the lists.
	Read []record.Ref
	// Newest is the input that was seen to change last, or nil.
	Newest *Entry

	// decoded holds the objects that have been decoded for this plan and its trials, which read the same ones many times.
	decoded map[*record.Object]kinds.Object
}

// NewView starts the reading for one plan.
func NewView(s *State, unit record.Unit) *View {
	return (&View{Unit: unit, decoded: map[*record.Object]kinds.Object{}}).over(s)
}

// over starts a new reading of another state, for the same plan.
func (v *View) over(s *State) *View {
	unit := v.Unit
	v = &View{State: s, Unit: unit, Instance: s.instance(unit.Namespace), decoded: v.decoded}
	v.consult(v.Instance)
	if v.HasTarget() {
		v.consult(s.namespace(unit.Target))
	}
	return v
}

// Without gives a new view of the state with a change undone.
func (v *View) Without(change record.Change) *View { return v.over(v.without(change)) }

// At gives a new view of the state with another time on its clock.
func (v *View) At(now time.Time) *View {
	earlier := *v.State
	earlier.now = now
	return v.over(&earlier)
}

// Entry gives what is known of an object, or nil.
func (v *View) Entry(ref record.Ref) *Entry { return v.entry(ref) }

// In gives the entries of a namespace or, with "", the cluster-scoped ones.
func (v *View) In(namespace string) iter.Seq2[record.Ref, *Entry] { return v.entriesIn(namespace) }

// Of gives a namespace's entries of one kind.
func (v *View) Of(kind, namespace string) iter.Seq2[record.Ref, *Entry] {
	return v.entriesOf(kind, namespace)
}

// Look is Entry for an object that the plan depends on. It fails if the object is unknown, and has it followed.
func (v *View) Look(ref record.Ref) (*Entry, error) {
	if served, err := v.Serves(ref.Kind); !served {
		return nil, err
	}
	e := v.entry(ref)
	if kinds.Get(ref.Kind).Bulky && ref.Name != "" && v.watches(ref.Namespace) {
		v.Follow = append(v.Follow, ref)
		if e == nil && !ref.Prefix() {
			v.Waiting = true
			return nil, errNotFetched
		}
	}
	if e != nil && e.Problem != "" {
		v.Failed = true
		return nil, e.unreadable()
	}
	return e, nil
}

// Serves reports whether the cluster has a kind's API. It fails if the kind cannot be listed.
func (v *View) Serves(kind string) (bool, error) {
	served, err := v.serves(kind)
	v.Failed = v.Failed || err != nil
	return served, err
}

// Listed reports whether all objects of a kind are known.
func (v *View) Listed(kind string) bool {
	served, err := v.Serves(kind)
	return served && err == nil
}

func (v *View) consult(e *Entry) {
	if e != nil && !e.Found && (v.Newest == nil || e.Seq > v.Newest.Seq) {
		v.Newest = e
	}
}

// Decode gives an entry's object, which the caller must not modify, or nil if it is absent or not of its kind. e may be nil.
func (v *View) Decode(e *Entry) kinds.Object {
	if !e.Exists() {
		return nil
	}
	obj, known := v.decoded[e.Object]
	if !known {
		if decoded, err := kinds.Get(e.Ref.Kind).Decode(e.Object.Body.JSON()); err == nil {
			obj = decoded
			obj.SetUID(types.UID(e.Object.UID))
		}
		v.decoded[e.Object] = obj
	}
	return obj
}

// Get is part of components.Cluster, as are List, Labelled and Applicants.
func (v *View) Get(ref record.Ref) (*components.Observed, error) {
	e, err := v.Look(ref)
	v.Read = append(v.Read, ref)
	v.consult(e)
	if !e.Exists() {
		return nil, err
	}
	obj := v.Decode(e)
	if obj == nil {
		return nil, errors.New("cannot decode " + words.Object(ref))
	}
	observed := &components.Observed{Object: obj, Status: e.Object.Status}
	if e.Refused == nil {
		observed.ArgoCD = e.ArgoCD
	}
	return observed, nil
}

func (v *View) List(kind, namespace string) ([]string, error) {
	if served, err := v.Serves(kind); !served {
		return nil, err
	}
	v.Read = append(v.Read, record.Ref{Kind: kind, Namespace: namespace})
	return v.Names(kind, namespace)
}

// Names gives the sorted names of the known objects of a kind. With an error, there may be more.
func (v *View) Names(kind, namespace string) (names []string, err error) {
	_, err = v.Serves(kind)
	for ref, e := range v.entriesOf(kind, namespace) {
		if e.OverBudget && err == nil {
			err, v.Failed = e.unreadable(), true
		}
		// No plan reads the Secrets of repositories, and there can be thousands.
		if e.Exists() && (e.SecretType == "" || e.SecretType == "cluster") && (kind != kinds.Namespace || v.watches(ref.Name)) {
			names = append(names, ref.Name)
		}
	}
	return names, err
}

func (v *View) Labelled(instanceNamespace string) []string {
	return v.asking(instanceNamespace, kinds.Namespace)
}

func (v *View) Applicants(instanceNamespace string) []string {
	return v.asking(instanceNamespace, kinds.NamespaceManagement)
}

// asking gives the namespaces that ask, through an object of the kind, to be managed by the instance in instanceNamespace.
func (v *View) asking(instanceNamespace, kind string) (targets []string) {
	for r, e := range v.referrersOf(instanceNamespace) {
		if e.Ref.Kind == kind && e.manager == instanceNamespace && v.watches(r.Target) && !v.NamespaceTerminating(r.Target) {
			v.consult(e)
			targets = append(targets, r.Target)
		}
	}
	return slices.Compact(targets)
}
