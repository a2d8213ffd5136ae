// Package tenancy decides which other namespaces an instance may work in.
// It grants nothing: package rights does, from what is decided here.
package tenancy

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

// Relation is how an instance stands to one namespace.
type Relation struct {
	Name string
	// Namespace is nil if it does not exist, or the operator cannot see namespaces.
	Namespace *corev1.Namespace
	// Requests are the NamespaceManagements there that name the instance.
	Requests []*api.NamespaceManagement
	// Managed means that the namespace has handed itself to the instance.
	Managed bool
	// These say what the namespace is a source of.
	Applications, ApplicationSets, Notifications bool
}

func RelationTo(b *build.Builder, name string) Relation {
	v := Relation{Name: name}
	v.Namespace, _, _ = build.Get[*corev1.Namespace](b, record.Ref{Kind: kinds.Namespace, Name: name})
	if !b.Active() || v.Terminating() {
		return v
	}
	if name != b.Namespace {
		v.Requests = requestsIn(b, name)
		v.Managed = v.label(kinds.ManagedByLabel) == b.Namespace || (len(v.Requests) > 0 && admits(b, name))
	}
	if b.ClusterScoped && v.Namespace != nil && v.label(kinds.ManagedByLabel) == "" && Matcher(b.Spec.SourceNamespaces)(name) {
		claim := v.label(applicationsLabel)
		v.Applications = claim == "" || claim == b.Namespace // the first claim wins
		v.ApplicationSets = b.RunsApplicationSets() && Matcher(b.Spec.ApplicationSet.SourceNamespaces)(name)
		v.Notifications = b.Spec.Notifications.Enabled && slices.Contains(b.Spec.Notifications.SourceNamespaces, name)
	}
	return v
}

func (v Relation) label(key string) string {
	if v.Namespace == nil {
		return ""
	}
	return v.Namespace.Labels[key]
}

func (v Relation) Terminating() bool {
	return v.Namespace != nil && v.Namespace.DeletionTimestamp != nil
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
