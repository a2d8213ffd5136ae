// Package diff compares what a unit should have with what it has, for every kind in the same way.
// It gives the changes that close the gap, and knows nothing of holds, causes or the status.
package diff

import (
	"slices"
	"strings"
	"time"

	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/planners/internal/state"
	"github.com/argolog/argolog/store/record"
)

// Draft is a plan in the making. Each step of planning takes the draft and works on it.
type Draft struct {
	Output components.Output
	// Wanted are the desired objects, and Changes what has to be done to get them.
	Wanted  []Wanted
	Changes []Change
	// Blocked holds the components that stay as they are. The name "" stands for all.
	Blocked  map[string]bool
	Problems []record.Problem
	Wake     time.Time

	view     *state.View
	wantedAt map[record.Ref]int
	reported map[record.Problem]bool
}

// Change is an action, with all that the comparison found. One with a Hold waits.
type Change struct {
	record.Action
	// Differences are all the fields of an update. Action.Fields has only the first few.
	Differences []fields.Change
	Values      []Value
	Fired       []record.Trigger
	Immutable   string
	// Whole is the change that the object needs, if this is only the part that a hold lets through.
	Whole *Change
	// Ahead means that it was rendered with the images that the spec asks for, and not with earlier ones.
	Ahead bool
}

// Value is one that a recipe has to make or, if it is Doubtful, that only the actuator can check.
type Value struct {
	Path     string
	Recipe   record.Recipe
	Doubtful bool
}

// Of gives the changes that bring a unit to what its components have rendered.
// If only is not nil, it compares no other desired objects.
func Of(v *state.View, output components.Output, only map[record.Ref]bool) *Draft {
	d := Collect(v, output, only)
	for _, w := range d.Wanted {
		if only == nil || only[w.Ref] {
			d.Add(d.Compare(w))
		}
	}
	d.prune()
	return d
}

// Add appends a change, unless it is nil.
func (d *Draft) Add(change *Change) {
	if change != nil {
		d.Changes = append(d.Changes, *change)
	}
}

// Report notes a problem once. One that is Blocked blocks its component.
func (d *Draft) Report(problem record.Problem) {
	if problem.Severity == record.Blocked {
		d.Blocked[problem.Component] = true
	}
	if !d.reported[problem] {
		d.reported[problem] = true
		d.Problems = append(d.Problems, problem)
	}
}

// Warn reports a warning.
func (d *Draft) Warn(component, message string) {
	d.Report(record.Problem{Severity: record.Warning, Component: component, Message: message})
}

// WakeAt asks for another plan at a time, unless an earlier one is set.
func (d *Draft) WakeAt(t time.Time) {
	if t.After(d.view.Now()) && (d.Wake.IsZero() || t.Before(d.Wake)) {
		d.Wake = t.UTC()
	}
}

// Find gives a desired object, or nil.
func (d *Draft) Find(ref record.Ref) *Wanted {
	if i, found := d.wantedAt[ref]; found {
		return &d.Wanted[i]
	}
	return nil
}

// Any reports whether some change fits.
func (d *Draft) Any(fits func(*Change) bool) bool {
	for i := range d.Changes {
		if fits(&d.Changes[i]) {
			return true
		}
	}
	return false
}

// Drop takes the changes that fit out of the plan.
func (d *Draft) Drop(fits func(*Change) bool) {
	d.Changes = slices.DeleteFunc(d.Changes, func(c Change) bool { return fits(&c) })
}

// Hold makes the changes that fit wait, unless they do already.
func (d *Draft) Hold(hold record.Hold, fits func(*Change) bool) {
	for i := range d.Changes {
		if c := &d.Changes[i]; c.Runs() && fits(c) {
			c.Hold = hold
		}
	}
}

// Runs reports whether the change goes ahead.
func (c *Change) Runs() bool { return c.Hold == "" }

// OnWorkload reports whether the change is to a Deployment or StatefulSet.
func (c *Change) OnWorkload() bool { return kinds.Get(c.Ref.Kind).Workload() }

// WritesStatus reports whether the change is to a status alone.
func (c *Change) WritesStatus() bool { return c.Desired != nil && c.Desired.Mode == record.Status }

// OnPodTemplate reports whether a difference is in what a workload's pods are made from.
func OnPodTemplate(c fields.Change) bool { return c.Under("spec", "template") }

// OnOwnMark reports whether a difference is in one of argolog's own annotations or labels, which follow from the rest.
func OnOwnMark(c fields.Change) bool {
	return strings.HasPrefix(c.KeyIn("annotations"), "argolog/") || strings.HasPrefix(c.KeyIn("labels"), "argolog/")
}

// IsStamp reports whether a difference is the annotation that restarts pods for a trigger.
func IsStamp(c fields.Change) bool {
	return c.At("spec", "template", "metadata", "annotations", kinds.RestartAnnotation)
}

// MayBeDefault reports whether a difference drops a plain field of the spec, such as the API server adds.
// Defaults never add a list or an item.
func MayBeDefault(c fields.Change) bool {
	_, isList := c.Before.([]any)
	return c.After == nil && c.Under("spec") && !isList && !c.Item
}
