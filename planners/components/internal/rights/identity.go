// Package rights holds every ServiceAccount, role and binding of an instance,
// so that what each component may do can be read in one place.
package rights

import (
	"maps"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components/internal/build"
)

// Identity is a ServiceAccount, with the names and marks of the roles and bindings that give it rights.
type Identity struct {
	// Name is that of the Role and the RoleBinding; globalName that of the ClusterRole and its binding.
	Name, globalName string
	// Account is the name of the ServiceAccount, and chosen the name that the spec asks for, if any.
	Account, chosen string
	// Labels go on the account and the bindings, and annotations on the bindings and the ClusterRole.
	Labels, RoleLabels, annotations map[string]string
	subjects                        []rbacv1.Subject
	// replacement is a ClusterRole that the RoleBindings name instead of a Role.
	replacement string
}

// NewIdentity gives a component's identity, under upstream's names.
func NewIdentity(b *build.Builder, component string) Identity {
	return Identity{
		globalName: b.GlobalName(component),
		Labels:     b.Labels(component), RoleLabels: b.Labels(b.ArgoCD.Name),
		annotations: map[string]string{kinds.UpstreamNameAnnotation: b.ArgoCD.Name, kinds.UpstreamSpaceAnnotation: b.Namespace},
	}.named(b, component, b.Name(component))
}

func subjects(b *build.Builder, names ...string) (subjects []rbacv1.Subject) {
	for _, name := range names {
		subjects = append(subjects, rbacv1.Subject{Kind: rbacv1.ServiceAccountKind, Name: name, Namespace: b.Namespace})
	}
	return subjects
}

// Grant gives rights in one namespace.
func Grant(b *build.Builder, id Identity, namespace string, rules []rbacv1.PolicyRule) {
	role := rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: kinds.ClusterRole, Name: id.replacement}
	if id.replacement == "" {
		role.Kind, role.Name = kinds.Role, id.Name
		b.Own(kinds.Role, &rbacv1.Role{ObjectMeta: b.MetaIn(namespace, id.Name, id.RoleLabels), Rules: rules})
	}
	binding := &rbacv1.RoleBinding{ObjectMeta: b.MetaIn(namespace, id.Name, id.Labels), RoleRef: role, Subjects: id.subjects}
	binding.Annotations = id.annotations
	if strings.Contains(id.Name, "_") {
		binding.Name = build.Shorten(id.Name, build.MaxName) // in a source namespace, upstream shortens the binding's name but not the Role's
	}
	b.Own(kinds.RoleBinding, binding)
}

// GrantClusterWide gives rights in the whole cluster.
func GrantClusterWide(b *build.Builder, id Identity, rules []rbacv1.PolicyRule) *rbacv1.ClusterRole {
	binding := &rbacv1.ClusterRoleBinding{
		ObjectMeta: b.MetaIn("", id.globalName, id.Labels),
		RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: kinds.ClusterRole, Name: id.globalName},
		Subjects:   id.subjects,
	}
	binding.Annotations = id.annotations
	b.Own(kinds.ClusterRoleBinding, binding)
	return clusterRole(b, id, id.globalName, rules)
}

func clusterRole(b *build.Builder, id Identity, name string, rules []rbacv1.PolicyRule) *rbacv1.ClusterRole {
	role := &rbacv1.ClusterRole{ObjectMeta: b.MetaIn("", name, maps.Clone(id.RoleLabels)), Rules: rules}
	role.Annotations = maps.Clone(id.annotations)
	b.Own(kinds.ClusterRole, role)
	return role
}

// Rule takes lists whose items are separated by spaces. The core group is "".
func Rule(groups, resources, verbs string, names ...string) rbacv1.PolicyRule {
	return rbacv1.PolicyRule{
		APIGroups: strings.Split(groups, " "), Resources: strings.Split(resources, " "), Verbs: strings.Split(verbs, " "), ResourceNames: names,
	}
}
