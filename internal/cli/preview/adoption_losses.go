package preview

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/component-helpers/auth/rbac/validation"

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
			_, gone := validation.Covers(has, h.rules(h.before, place, old))
			_, lost := validation.Covers(installersExtras(part), gone)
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
		role := record.Ref{Kind: binding.RoleRef.Kind, Name: binding.RoleRef.Name}
		if role.Kind == kinds.Role {
			role.Namespace = place
		}
		if objects[role] != nil && slices.ContainsFunc(binding.Subjects, isAccount) {
			rules = append(rules, quickjson.Read[rbacv1.Role](kinds.Get(role.Kind).Encode(objects[role])).Rules...)
		}
	}
	return rules
}

// installersExtras are the rights that Argo CD's chart or manifests give by default, and that no ArgoCD resource does.
func installersExtras(part string) []rbacv1.PolicyRule {
	rule := func(group, resources, verbs string) rbacv1.PolicyRule {
		return rbacv1.PolicyRule{APIGroups: []string{group}, Resources: strings.Fields(resources), Verbs: strings.Fields(verbs)}
	}
	return map[string][]rbacv1.PolicyRule{
		kinds.ControllerPart: {{NonResourceURLs: []string{"*"}, Verbs: []string{"*"}}},
		kinds.ServerPart: {
			rule("", "events", "create"), rule("argoproj.io", "workflows", "create"), rule("argoproj.io", "applications applicationsets", "update"),
		},
		kinds.NotificationsPart: {
			rule("", "configmaps secrets", "get"), rule("argoproj.io", "applications appprojects", "get list patch update watch"),
		},
	}[part]
}
