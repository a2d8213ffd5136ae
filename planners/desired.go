package planners

import (
	"encoding/json"
	"maps"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/store/record"
)

// Wanted is one desired object of a unit.
type Wanted struct {
	Component string
	Ref       record.Ref
	Desired   *record.Desired

	manifest metav1.Object
	needs    []string
	// owner is the UID of the controlling owner that it should have.
	owner string
}

func refOf(o components.Object) record.Ref {
	return record.Ref{Kind: o.Kind, Namespace: o.Manifest.GetNamespace(), Name: o.Manifest.GetName()}
}

// collect turns the components' output into wanted objects, and blocks the components that cannot go ahead.
func (p *planner) collect() {
	objects := 0
	for _, c := range p.output.Components {
		objects += len(c.Objects)
	}
	p.wanted, p.wantedAt = make([]Wanted, 0, objects), make(map[record.Ref]int, objects)
	for _, c := range p.output.Components {
		for _, problem := range c.Problems {
			problem.Component = c.Name
			if p.cr == nil || p.running() {
				p.report(problem)
			}
		}
		if c.Frozen {
			p.blocked[c.Name] = true
		}
		for _, o := range c.Objects {
			ref := refOf(o)
			if p.deleting() && !o.Existing {
				continue // all that is left to do is to take marks off other people's objects
			}
			if p.find(ref) != nil {
				p.report(record.Problem{Severity: record.Invalid, Component: c.Name, Message: label(ref) + " is wanted for two purposes"})
				continue
			}
			w := p.want(c.Name, o)
			w.needs = c.Needs
			p.wantedAt[ref] = len(p.wanted)
			p.wanted = append(p.wanted, w)
			if obstacle := p.obstacle(w); obstacle != "" {
				p.report(record.Problem{Severity: record.Blocked, Component: c.Name, Message: obstacle})
			}
		}
	}
}

func (p *planner) want(component string, o components.Object) Wanted {
	kind := kinds.Get(o.Kind)
	w := Wanted{Component: component, Ref: refOf(o), Desired: &record.Desired{Rules: o.Rules}, manifest: o.Manifest}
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
	if p.only != nil && !p.only[w.Ref] {
		return w
	}
	if !o.Existing && o.Mode != record.Status {
		marks := map[string]string{kinds.ComponentAnnotation: component}
		if p.cr != nil && w.Ref.Namespace != p.unit.Namespace {
			marks[kinds.InstanceAnnotation] = p.cr.ref.Namespace + "/" + p.cr.ref.Name
		}
		maps.Copy(marks, o.Manifest.GetAnnotations())
		o.Manifest.SetAnnotations(marks)
	}
	w.Desired.Body = record.Draft(kind.Encode(o.Manifest))
	w.Desired.Recipes = p.withFingerprints(w.Ref.Namespace, o.Recipes)
	w.Desired.Triggers = p.withEquivalents(o.Triggers)
	return w
}

// obstacle says why a wanted object can be neither compared nor written, or nothing.
func (p *planner) obstacle(w Wanted) string {
	e, err := p.look(w.Ref)
	switch {
	case err != nil:
		return err.Error()
	case e == nil || e.object == nil || w.Desired.Mode != record.Own:
		return ""
	case w.Ref.Namespace != p.unit.Namespace:
		claim := p.claimOf(e)
		claimedByAnother := claim.Namespace != "" && claim.Namespace != p.unit.Namespace
		if e.object.Controller != "" || claimedByAnother {
			return w.Ref.String() + " belongs to another instance or controller"
		}
	case e.object.Controller != "" && e.object.Controller != w.owner:
		owner := metav1.GetControllerOfNoCopy(readOutline(e.object))
		if owner != nil && !kinds.Ours(owner) {
			return label(w.Ref) + " is controlled by " + owner.Kind + " " + owner.Name
		}
	}
	return ""
}

// hashDesired hashes a desired object: its manifest and its rules.
func hashDesired(desired *record.Desired) record.Hash {
	document, _ := json.Marshal(desired)
	return record.Sum(document)
}

func (p *planner) find(ref record.Ref) *Wanted {
	if i, found := p.wantedAt[ref]; found {
		return &p.wanted[i]
	}
	return nil
}
