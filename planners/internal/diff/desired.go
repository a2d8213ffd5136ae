package diff

import (
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/planners/internal/state"
	"github.com/argolog/argolog/store/record"
)

// Wanted is one desired object of a unit.
type Wanted struct {
	Component string
	Ref       record.Ref
	Desired   *record.Desired
	// Ahead is as in Change.
	Ahead bool

	manifest metav1.Object
	needs    []string
	// owner is the UID of the controlling owner that it should have.
	owner string
	// unfollowed means that the object is watched whether or not a plan asks for it.
	unfollowed bool
}

// Collect turns the components' output into a draft with no changes yet, and blocks the components that cannot go ahead.
func Collect(v *state.View, output components.Output, only map[record.Ref]bool) *Draft {
	objects := 0
	for _, c := range output.Components {
		objects += len(c.Objects)
	}
	d := &Draft{
		Output: output, Wanted: make([]Wanted, 0, objects), Blocked: map[string]bool{},
		view: v, wantedAt: make(map[record.Ref]int, objects), reported: map[record.Problem]bool{},
	}
	d.WakeAt(output.Wake)
	for _, c := range output.Components {
		for _, problem := range c.Problems {
			if problem.Component = c.Name; !v.Deleting() {
				d.Report(problem)
			}
		}
		if c.Frozen {
			d.Blocked[c.Name] = true
		}
		for _, o := range c.Objects {
			ref := o.Ref()
			switch {
			case v.Deleting() && !o.Existing: // all that is left to do is to take marks off other people's objects
				continue
			case d.Find(ref) != nil:
				d.Report(record.Problem{Severity: record.Invalid, Component: c.Name, Message: words.Object(ref) + " is wanted for two purposes"})
				continue
			}
			w := d.want(c.Name, o, only == nil || only[ref])
			w.needs, w.Ahead = c.Needs, c.Ahead
			d.wantedAt[ref], d.Wanted = len(d.Wanted), append(d.Wanted, w)
			if obstacle := d.obstacle(w); obstacle != "" {
				d.Report(record.Problem{Severity: record.Blocked, Component: c.Name, Message: obstacle})
			}
		}
	}
	return d
}

// Sync gives the change for an object that the planner itself keeps, such as the instance's status, or nil.
// A ConfigMap needs Argo CD's part-of label, by which it is watched.
func (d *Draft) Sync(component string, o components.Object) *Change {
	w := d.want(component, o, true)
	w.unfollowed = true
	return d.Compare(w)
}

func (d *Draft) want(component string, o components.Object, encode bool) Wanted {
	kind := kinds.Get(o.Kind)
	w := Wanted{Component: component, Ref: o.Ref(), Desired: &record.Desired{Rules: o.Rules}, manifest: o.Manifest}
	rules := &w.Desired.Rules
	switch {
	case kind.CreateOnly:
		rules.Mode = record.Seed
	case kind.Name == kinds.Secret && rules.Mode == record.Own: // its values cannot be compared, only its keys
		rules.Mode, rules.Adopt = record.Keys, true
	}
	if owner := metav1.GetControllerOfNoCopy(o.Manifest); owner != nil {
		w.owner = string(owner.UID)
	}
	if !encode {
		return w
	}
	if !o.Existing && o.Mode != record.Status {
		marks := map[string]string{kinds.ComponentAnnotation: component}
		if cr := d.view.Instance; cr != nil && !d.view.Inside(w.Ref) {
			marks[kinds.InstanceAnnotation] = cr.Ref.Namespace + "/" + cr.Ref.Name
		}
		maps.Copy(marks, o.Manifest.GetAnnotations())
		o.Manifest.SetAnnotations(marks)
	}
	w.Desired.Body = record.Draft(kind.Encode(o.Manifest))
	w.Desired.Recipes = withFingerprints(d.view, w.Ref.Namespace, o.Recipes)
	w.Desired.Triggers = withEquivalents(d.view, o.Triggers)
	return w
}

// obstacle says why a wanted object can be neither compared nor written, or nothing.
func (d *Draft) obstacle(w Wanted) string {
	e, err := d.view.Look(w.Ref)
	switch {
	case err != nil:
		return err.Error()
	case !e.Exists() || w.Desired.Mode != record.Own:
		return ""
	case !d.view.Inside(w.Ref):
		claim := claimOf(d.view, e)
		claimedByAnother := claim.Namespace != "" && claim.Namespace != d.view.Unit.Namespace
		if e.Object.Controller != "" || claimedByAnother {
			return w.Ref.String() + " belongs to another instance or controller"
		}
	case e.Object.Controller != "" && e.Object.Controller != w.owner:
		owner := metav1.GetControllerOfNoCopy(state.OutlineOf(e.Object))
		if owner != nil && !kinds.Ours(owner) {
			return words.Object(w.Ref) + " is controlled by " + owner.Kind + " " + owner.Name
		}
	}
	return ""
}

// Hash hashes the manifest and its rules.
func (w *Wanted) Hash() record.Hash { return record.Sum(quickjson.Marshal(w.Desired)) }

// withEquivalents adds to each trigger the hashes that its Secret would have in other encodings.
// A certificate's checksum is taken over its bytes, and a new encoding of the same one must restart nothing.
func withEquivalents(v *state.View, triggers []record.Trigger) []record.Trigger {
	for i, trigger := range triggers {
		if trigger.Hash == "" || len(trigger.Sources) != 1 || trigger.Sources[0].Kind != kinds.Secret {
			continue
		}
		if equivalents := state.Status[record.Secret](v.Entry(trigger.Sources[0])).Equivalents[trigger.Hash]; len(equivalents) > 0 {
			triggers = slices.Clone(triggers) // components may share the list between workloads
			triggers[i].Equivalents = equivalents
		}
	}
	return triggers
}
