package preview

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/cli/convert"
	"github.com/argolog/argolog/internal/history/rights"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/merge"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/store/record"
)

func (h handover) compareSettings(a *Adoption) {
	inNamespace := func(objects map[record.Ref]kinds.Object) (list []metav1.Object) {
		for _, ref := range sortedRefs(objects) {
			if ref.Kind == kinds.ConfigMap {
				list = append(list, objects[ref])
			}
		}
		byPart := workloads(objects)
		for _, part := range slices.Sorted(maps.Keys(byPart)) {
			list = append(list, byPart[part])
		}
		return list
	}
	a.Lost.Settings, a.Changed = convert.Compare(inNamespace(h.before), inNamespace(h.after))
}

// compareSecrets compares fingerprints.
func (h handover) compareSecrets(a *Adoption) {
	for _, ref := range sortedRefs(h.before) {
		if ref.Kind != kinds.Secret {
			continue
		}
		old, next := merge.Values(h.before[ref]), merge.Values(h.after[ref])
		for _, key := range slices.Sorted(maps.Keys(old)) {
			servedCertificate := ref.Name == argocd.SettingsSecret && strings.HasPrefix(key, "tls.")
			switch {
			case old[key] == next[key] || old[key] == "":
			case servedCertificate && key == corev1.TLSCertKey: // only one that Argo CD made for itself is replaced
				a.Changed = append(a.Changed, "the server's self-signed certificate")
			case servedCertificate:
			case key == "namespaces":
				a.Changed = append(a.Changed, key+" in Secret "+ref.Name)
			default:
				a.Lost.Credentials = append(a.Lost.Credentials, key+" in Secret "+ref.Name)
			}
		}
	}
}

// compareRights compares what each part of Argo CD may do in Kubernetes, and the account through which it may.
func (h handover) compareRights(a *Adoption) {
	before, after := workloads(h.before), workloads(h.after)
	for _, part := range slices.Sorted(maps.Keys(before)) {
		if after[part] == nil || part == kinds.RedisPart {
			continue
		}
		old, next := accountOf(before[part]), accountOf(after[part])
		if old != next && old != "default" {
			a.Accounts = append(a.Accounts, old)
			if h.hasIdentity(old) {
				a.Lost.Credentials = append(a.Lost.Credentials, "the annotations of ServiceAccount "+old)
			}
		}
		var has []rbacv1.PolicyRule
		for _, place := range []string{"", h.namespace} {
			has = append(has, h.rules(h.after, place, next)...)
			gone, lost := convert.LostRights(part, h.rules(h.before, place, old), has)
			holder := part + " in " + cmp.Or(place, "the whole cluster") + ": "
			if len(lost) > 0 {
				a.Lost.Rights = append(a.Lost.Rights, holder+rights.Describe(lost))
			} else if len(gone) > 0 {
				a.Narrowed = append(a.Narrowed, holder+rights.Describe(gone))
			}
		}
	}
}

func accountOf(workload kinds.Object) string {
	return cmp.Or(kinds.PodOf(workload).Spec.ServiceAccountName, "default")
}

// hasIdentity reports whether an account has an annotation that is not an installer's, as cloud identities do.
func (h handover) hasIdentity(account string) bool {
	obj := h.before[record.Ref{Kind: kinds.ServiceAccount, Namespace: h.namespace, Name: account}]
	return obj != nil && slices.ContainsFunc(slices.Collect(maps.Keys(obj.GetAnnotations())), func(key string) bool {
		return !strings.HasPrefix(key, "meta.helm.sh/") && !strings.HasPrefix(key, kinds.NamespaceLabelPrefix)
	})
}

// rules gives what the bindings in one namespace, or with "" those for the whole cluster, let an account do.
func (h handover) rules(objects map[record.Ref]kinds.Object, place, account string) (rules []rbacv1.PolicyRule) {
	isAccount := func(s rbacv1.Subject) bool {
		return s.Kind == rbacv1.ServiceAccountKind && s.Name == account && cmp.Or(s.Namespace, place) == h.namespace
	}
	for _, ref := range sortedRefs(objects) {
		if ref.Namespace != place || (ref.Kind != kinds.RoleBinding && ref.Kind != kinds.ClusterRoleBinding) {
			continue
		}
		binding := quickjson.Read[rbacv1.RoleBinding](kinds.Get(ref.Kind).Encode(objects[ref]))
		role := kinds.RoleOf(binding.RoleRef, place)
		if objects[role] != nil && slices.ContainsFunc(binding.Subjects, isAccount) {
			rules = append(rules, quickjson.Read[rbacv1.Role](kinds.Get(role.Kind).Encode(objects[role])).Rules...)
		}
	}
	return rules
}

// renamedPorts matter to the Ingresses, monitors and meshes of the user's that go by a port's name.
func (h handover) renamedPorts() (renamed []string) {
	for _, ref := range sortedRefs(h.before) {
		old, _ := h.before[ref].(*corev1.Service)
		next, _ := h.after[ref].(*corev1.Service)
		if old == nil || next == nil {
			continue
		}
		for _, port := range old.Spec.Ports {
			i := slices.IndexFunc(next.Spec.Ports, func(p corev1.ServicePort) bool { return p.Port == port.Port })
			if i >= 0 && port.Name != "" && next.Spec.Ports[i].Name != port.Name {
				renamed = append(renamed, port.Name+" to "+next.Spec.Ports[i].Name+" in Service "+ref.Name)
			}
		}
	}
	return renamed
}

// addedContainers names the sidecars that the old pods do not have.
func (h handover) addedContainers() (added []string) {
	before, after := workloads(h.before), workloads(h.after)
	for _, part := range slices.Sorted(maps.Keys(after)) {
		containers := kinds.PodOf(after[part]).Spec.Containers
		for i := 1; i < len(containers) && before[part] != nil; i++ {
			same := func(c corev1.Container) bool { return c.Name == containers[i].Name || c.Image == containers[i].Image }
			if !slices.ContainsFunc(kinds.PodOf(before[part]).Spec.Containers, same) {
				added = append(added, containers[i].Name+" in "+after[part].GetName())
			}
		}
	}
	return added
}
