package components

import (
	"maps"
	"strings"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/argolog/argolog/internal/kinds"
)

// identity is a ServiceAccount, with the names and marks of the roles and bindings that give it rights.
type identity struct {
	// name is that of the account, the Role and the RoleBinding; wideName that of the cluster's pair.
	name, wideName string
	// labels go on the account and the bindings, and annotations on the bindings and the ClusterRole.
	labels, roleLabels, annotations map[string]string
	subjects                        []rbacv1.Subject
	// replacement is a ClusterRole that the RoleBindings name instead of a Role.
	replacement string
}

func (i *instance) identity(component string) identity {
	name := i.name(component)
	return identity{
		name: name, wideName: i.wideName(component),
		labels: i.labels(component), roleLabels: i.labels(i.cr.Name),
		annotations: map[string]string{kinds.UpstreamNameAnnotation: i.cr.Name, kinds.UpstreamSpaceAnnotation: i.Namespace},
		subjects:    i.accounts(name),
	}
}

func (i *instance) accounts(names ...string) (subjects []rbacv1.Subject) {
	for _, name := range names {
		subjects = append(subjects, rbacv1.Subject{Kind: rbacv1.ServiceAccountKind, Name: name, Namespace: i.Namespace})
	}
	return subjects
}

// account desires the ServiceAccount, with the value of field.serviceAccountAnnotations.
func (b *builder) account(id identity, field string, annotations map[string]string) {
	b.own(kinds.ServiceAccount, b.accountManifest(id, field, annotations))
}

func (b *builder) accountManifest(id identity, field string, annotations map[string]string) *corev1.ServiceAccount {
	manifest := &corev1.ServiceAccount{ObjectMeta: b.metaWith(id.name, id.labels)}
	if field += ".serviceAccountAnnotations"; len(annotations) > 0 && b.overridable(field) {
		manifest.Annotations = b.withAnnotations(nil, field, annotations)
	}
	return manifest
}

// grant gives rights in one namespace.
func (b *builder) grant(id identity, namespace string, rules []rbacv1.PolicyRule) {
	role := rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: kinds.ClusterRole, Name: id.replacement}
	if id.replacement == "" {
		role.Kind, role.Name = kinds.Role, id.name
		b.own(kinds.Role, &rbacv1.Role{ObjectMeta: b.metaIn(namespace, id.name, id.roleLabels), Rules: rules})
	}
	binding := &rbacv1.RoleBinding{ObjectMeta: b.metaIn(namespace, id.name, id.labels), RoleRef: role, Subjects: id.subjects}
	if binding.Annotations = id.annotations; strings.Contains(id.name, "_") {
		binding.Name = shorten(id.name, maxName) // of a source namespace's pair, upstream shortens only the binding
	}
	b.own(kinds.RoleBinding, binding)
}

// grantWide gives rights in the whole cluster.
func (b *builder) grantWide(id identity, rules []rbacv1.PolicyRule) *rbacv1.ClusterRole {
	binding := &rbacv1.ClusterRoleBinding{
		ObjectMeta: b.metaIn("", id.wideName, id.labels),
		RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: kinds.ClusterRole, Name: id.wideName},
		Subjects:   id.subjects,
	}
	binding.Annotations = id.annotations
	b.own(kinds.ClusterRoleBinding, binding)
	return b.clusterRole(id, id.wideName, rules)
}

func (b *builder) clusterRole(id identity, name string, rules []rbacv1.PolicyRule) *rbacv1.ClusterRole {
	role := &rbacv1.ClusterRole{ObjectMeta: b.metaIn("", name, maps.Clone(id.roleLabels)), Rules: rules}
	role.Annotations = maps.Clone(id.annotations)
	b.own(kinds.ClusterRole, role)
	return role
}

// rule takes lists whose items are separated by spaces. The core group is "".
func rule(groups, resources, verbs string, names ...string) rbacv1.PolicyRule {
	return rbacv1.PolicyRule{
		APIGroups: strings.Split(groups, " "), Resources: strings.Split(resources, " "), Verbs: strings.Split(verbs, " "), ResourceNames: names,
	}
}
