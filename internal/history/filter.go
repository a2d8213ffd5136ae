package history

import (
	"slices"
	"time"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

// Filter selects part of the log. An empty field selects everything.
type Filter struct {
	Namespaces Choice
	// Instances are names of ArgoCD resources. Each selects everything in that resource's namespace.
	Instances Choice
	// Kinds are names from the table of kinds.
	Kinds        Choice
	Since, Until Point
}

// Choice is the values that a filter lets through. An empty one lets everything through.
type Choice []string

// Admits reports whether a value passes.
func (c Choice) Admits(value string) bool { return len(c) == 0 || slices.Contains(c, value) }

// Only returns the value of a choice that has exactly one, and otherwise nothing. Such a value can narrow a search.
func (c Choice) Only() string {
	if len(c) == 1 {
		return c[0]
	}
	return ""
}

// inRange reports whether an entry lies between Since and Until.
func (f *Filter) inRange(seq uint64, t time.Time) bool {
	return !f.Since.after(seq, t) && !f.Until.before(seq, t)
}

// skips reports whether all of a file lies outside that range.
func (f *Filter) skips(file *store.File) bool {
	endsTooEarly := f.Since.after(file.Last())
	// The first file of a boot has a snapshot that is older than its header.
	startsTooLate := !file.Boot && f.Until.before(file.At, file.Time)
	return endsTooEarly || startsTooLate
}

// namespaceFilter applies a Filter's Namespaces and Instances. It learns where the instances are from each file that is read.
type namespaceFilter struct {
	namespaces, instances Choice
	hasInstance           map[string]bool
}

func (f *Filter) namespaces() *namespaceFilter {
	return &namespaceFilter{namespaces: f.Namespaces, instances: f.Instances, hasInstance: map[string]bool{}}
}

func (n *namespaceFilter) learn(file *store.File) {
	for _, name := range n.instances {
		for _, ref := range Objects(file, record.Ref{Kind: kinds.ArgoCD, Namespace: n.namespaces.Only(), Name: name}) {
			n.hasInstance[ref.Namespace] = true
		}
	}
}

func (n *namespaceFilter) selects(namespace string) bool {
	return n.namespaces.Admits(namespace) && (len(n.instances) == 0 || n.hasInstance[namespace])
}
