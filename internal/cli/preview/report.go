// Package preview says what the operator would do, by letting its planner run
// in a simulated cluster and comparing the objects before and after.
//
// It writes to no real cluster. A Report gives each object's net change, leaves
// out the bookkeeping on argolog's own resources, and lists whatever had to be
// assumed. Its JSON form is a published format: fields are only ever added.
package preview

import (
	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/catalogue"
	"github.com/argolog/argolog/internal/history/rights"
	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/store/record"
)

const formatVersion = 1

// Report is a preview.
type Report struct {
	Version int `json:"version"`
	// Instances are those with an action or a problem, by namespace.
	Instances   []*Instance `json:"instances"`
	Assumptions []string    `json:"assumptions,omitempty"`
	Summary     Summary     `json:"summary"`
}

// Instance is what happens to one instance, in all namespaces.
type Instance struct {
	Namespace string `json:"namespace"`
	// Name is empty for what is left of an instance that is gone.
	Name string `json:"name,omitempty"`
	// Actions are sorted by component, and then in the order of writing.
	Actions  []Action       `json:"actions,omitempty"`
	Rights   []rights.Right `json:"rights,omitempty"`
	Doubts   []Doubt        `json:"doubts,omitempty"`
	Problems []Problem      `json:"problems,omitempty"`
	// Version is set if the version of Argo CD changes.
	Version *argocd.Move `json:"version,omitempty"`
	// Resolved is what a spec.version such as 3.5.x stands for.
	Resolved argocd.Version `json:"resolvedVersion,omitzero"`
	// Risk is what is known against the version that the instance is heading for.
	Risk *catalogue.Risk `json:"risk,omitempty"`
	// Adoption is set while the instance is held because of another Argo CD.
	Adoption *Adoption `json:"adoption,omitempty"`
}

// Problem is a problem of a plan, with what a preview can add.
type Problem struct {
	record.Problem
	// Remedy is the general advice for the problem's check. The message often has more exact advice.
	Remedy string `json:"remedy,omitempty"`
	// File and FileLine are where the field, or the line within it, is in the manifests.
	File     string `json:"file,omitempty"`
	FileLine int    `json:"fileLine,omitempty"`
}

// Action is the net change of one object.
type Action struct {
	Component string      `json:"component"`
	Verb      record.Verb `json:"verb"`
	Ref       record.Ref  `json:"ref"`
	Reason    string      `json:"reason"`
	// Restarts means that running pods are replaced.
	Restarts bool `json:"restarts,omitempty"`
	// Replace means that the object is deleted and created again.
	Replace bool `json:"replace,omitempty"`
	// Drift means that it undoes someone else's change.
	Drift bool        `json:"drift,omitempty"`
	Hold  record.Hold `json:"hold,omitempty"`
	// Unverified means that only a write can tell whether anything differs. Such an action never counts.
	Unverified bool `json:"unverified,omitempty"`
	// Changes are masked. A create has them only in a detailed report, and a delete never.
	Changes []fields.Change `json:"changes,omitempty"`

	stage         int
	before, after []byte
}
