// Package tenancy decides which other namespaces an instance may work in.
// It grants nothing: package rights does, from what is decided here.
package tenancy

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

// Relation says what an instance may do in one namespace.
type Relation struct {
	Name string
	// Namespace is nil if it does not exist, or the operator cannot see namespaces.
	Namespace *corev1.Namespace
	// Requests are the NamespaceManagements there that name the instance.
	Requests []*api.NamespaceManagement
	// Managed means that the namespace has agreed to let the instance deploy there.
	Managed bool
	// These say which of its resources Argo CD reads from the namespace.
	Applications, ApplicationSets, Notifications bool
}

// RelationTo works out what the instance may do in a namespace.
func RelationTo(b *build.Builder, name string) Relation {
	r := Relation{Name: name}
	r.Namespace = build.Live[*corev1.Namespace](b, record.Ref{Kind: kinds.Namespace, Name: name})
	if !b.Active() || r.Terminating() {
		return r
	}
	if name != b.Namespace {
		r.Requests = requestsIn(b, name)
		labelled := r.label(kinds.ManagedByLabel) == b.Namespace
		admitted := len(r.Requests) > 0 && admits(b, name)
		r.Managed = labelled || admitted
	}
	// A namespace that some instance manages cannot also be a source.
	canBeSource := b.ClusterScoped && r.Namespace != nil && r.label(kinds.ManagedByLabel) == ""
	if canBeSource && Matcher(b.Spec.SourceNamespaces)(name) {
		claim := r.label(applicationsLabel)
		r.Applications = claim == "" || claim == b.Namespace // the first claim wins
		r.ApplicationSets = b.RunsApplicationSets() && Matcher(b.Spec.ApplicationSet.SourceNamespaces)(name)
		r.Notifications = b.Spec.Notifications.Enabled && slices.Contains(b.Spec.Notifications.SourceNamespaces, name)
	}
	return r
}

func (r Relation) label(key string) string {
	if r.Namespace == nil {
		return ""
	}
	return r.Namespace.Labels[key]
}

// Terminating reports whether the namespace is being deleted.
func (r Relation) Terminating() bool {
	return r.Namespace != nil && r.Namespace.DeletionTimestamp != nil
}

// managedNamespaces gives the instance's own namespace and all that it manages.
func managedNamespaces(b *build.Builder) ([]string, error) {
	namespaces := append([]string{b.Namespace}, b.Cluster.Labelled(b.Namespace)...)
	_, err := b.Cluster.Serves(kinds.Namespace)
	if err == nil && takesRequests(b) && len(b.Spec.NamespaceManagement) > 0 {
		_, err = b.Cluster.Serves(kinds.NamespaceManagement)
		for _, name := range b.Cluster.Applicants(b.Namespace) {
			if admits(b, name) {
				namespaces = append(namespaces, name)
			}
		}
	}
	slices.Sort(namespaces)
	return slices.Compact(namespaces), err
}
