package history

import (
	"time"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

// Filter selects part of the log. An empty field selects everything.
type Filter struct {
	Namespace string
	// Instance is the name of an ArgoCD resource. It selects everything in that resource's namespace.
	Instance string
	// Kind is a name from the table of kinds.
	Kind         string
	Since, Until Point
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

// namespaceFilter applies a Filter's Namespace and Instance. It learns where the instance is from each file that is read.
type namespaceFilter struct {
	namespace, instance string
	hasInstance         map[string]bool
}

func (f *Filter) namespaces() *namespaceFilter {
	return &namespaceFilter{namespace: f.Namespace, instance: f.Instance, hasInstance: map[string]bool{}}
}

func (n *namespaceFilter) learn(file *store.File) {
	if n.instance == "" {
		return
	}
	for _, ref := range Objects(file, record.Ref{Kind: kinds.ArgoCD, Namespace: n.namespace, Name: n.instance}) {
		n.hasInstance[ref.Namespace] = true
	}
}

func (n *namespaceFilter) selects(namespace string) bool {
	if n.namespace != "" && n.namespace != namespace {
		return false
	}
	return n.instance == "" || n.hasInstance[namespace]
}
