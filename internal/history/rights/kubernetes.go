package rights

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/component-helpers/auth/rbac/validation"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/store/record"
)

// holder is a subject in a namespace. An empty namespace stands for the whole cluster.
type holder struct{ namespace, subject string }

// permissions are what a holder may do: rules, and the roles whose rules are not known.
type permissions struct {
	rules []rbacv1.PolicyRule
	roles []string
	// weight is that of the rules.
	weight int
}

// Manifests gives an object's manifest at one moment, or nil if it is absent.
type Manifests func(record.Ref) []byte

// InKubernetes compares what subjects may do before and after some roles and bindings change. nearby holds the other
// objects of their namespaces. Rules that only move between roles, or that a wildcard already covers, are no change.
func InKubernetes(changed, nearby []record.Ref, before, after Manifests) []Right {
	refs := slices.Compact(slices.SortedFunc(slices.Values(slices.Concat(changed, nearby)), record.Ref.Compare))
	was, is := before.access(refs, changed), after.access(refs, changed)
	return append(gains(was, is, true), gains(is, was, false)...)
}

// access works out what the bindings among refs give to each subject. A changed role that
// none of them names is listed by itself, because it may be bound or aggregated elsewhere.
func (w Manifests) access(refs, changed []record.Ref) map[holder]permissions {
	all, bound := map[holder]permissions{}, map[record.Ref]bool{}
	roles, weights := map[record.Ref]*role{}, map[string]int{}
	grant := func(h holder, ref record.Ref) {
		if roles[ref] == nil {
			roles[ref] = readRole(ref, w(ref))
		}
		role, held := roles[ref], all[h]
		fits := held.weight+role.weight <= maxHolderWeight && weights[h.namespace]+role.weight <= maxNamespaceWeight
		switch {
		case !role.known:
			held.roles = append(held.roles, role.name)
		case !fits:
			held.roles = append(held.roles, role.summary)
		default:
			held.rules, held.weight = append(held.rules, role.rules...), held.weight+role.weight
			weights[h.namespace] += role.weight
		}
		all[h] = held
	}
	for _, ref := range refs {
		if !isBinding(ref) {
			continue
		}
		binding := quickjson.Read[rbacv1.RoleBinding](w(ref))
		role := kinds.RoleOf(binding.RoleRef, ref.Namespace)
		bound[role] = true
		for _, subject := range binding.Subjects {
			grant(holder{ref.Namespace, subjectName(subject, ref.Namespace)}, role)
		}
	}
	for _, ref := range changed {
		if strings.HasSuffix(ref.Kind, "Role") && !bound[ref] && w(ref) != nil {
			grant(holder{ref.Namespace, "holders of " + ref.Kind + " " + ref.Name}, ref)
		}
		for label := range quickjson.Read[rbacv1.ClusterRole](w(ref)).Labels {
			if ref.Kind == kinds.ClusterRole && strings.Contains(label, "aggregate-to-") {
				grant(holder{"", "holders of ClusterRole selecting " + label}, ref)
			}
		}
	}
	return all
}

func isBinding(ref record.Ref) bool {
	return ref.Kind == kinds.RoleBinding || ref.Kind == kinds.ClusterRoleBinding
}

func subjectName(s rbacv1.Subject, namespace string) string {
	if s.Kind == rbacv1.ServiceAccountKind {
		return cmp.Or(s.Namespace, namespace) + "/" + s.Name
	}
	return s.Kind + " " + s.Name
}

// gains lists what holders have in to that they lack in from.
func gains(from, to map[holder]permissions, granted bool) (rights []Right) {
	for h, has := range to {
		if reflect.DeepEqual(from[h], has) {
			continue
		}
		_, rules := validation.Covers(from[h].rules, has.rules)
		clauses := clausesOf(rules)
		described := texts(clauses)
		for _, role := range slices.Compact(slices.Sorted(slices.Values(has.roles))) {
			if !slices.Contains(from[h].roles, role) {
				described = append(described, role)
			}
		}
		if len(described) > 0 {
			rights = append(rights, Right{Granted: granted, Subject: h.subject, Namespace: h.namespace, Rules: described, Clauses: clauses})
		}
	}
	slices.SortFunc(rights, func(a, b Right) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Subject, b.Subject))
	})
	return rights
}

// Clause is some verbs on some resources.
type Clause struct {
	Verbs     string
	Resources []string
}

func (c Clause) String() string { return c.Verbs + " on " + strings.Join(c.Resources, ", ") }

func texts(clauses []Clause) (all []string) {
	for _, clause := range clauses {
		all = append(all, clause.String())
	}
	return all
}

// Describe words rules of one verb and one resource each, as in "get, list on pods, secrets; create on events".
func Describe(rules []rbacv1.PolicyRule) string { return strings.Join(texts(clausesOf(rules)), "; ") }

// clausesOf gives a clause for each set of verbs. It leaves out what a wildcard among the rules implies.
func clausesOf(rules []rbacv1.PolicyRule) (clauses []Clause) {
	verbs, resources := map[string][]string{}, map[string][]string{}
	// wide holds the rules with a wildcard: by their resource if it is only in the verb, and otherwise under "*".
	wide := map[string][]rbacv1.PolicyRule{}
	for _, rule := range rules {
		if strings.Contains(resourceName(rule), "*") {
			wide["*"] = append(wide["*"], rule)
		} else if resource := strings.Join(rule.Resources, ""); rule.Verbs[0] == "*" {
			wide[resource] = append(wide[resource], rule)
		}
	}
	for _, rule := range rules {
		name := resourceName(rule)
		implied := slices.ContainsFunc(slices.Concat(wide["*"], wide[strings.Join(rule.Resources, "")]), func(other rbacv1.PolicyRule) bool {
			covers, _ := validation.Covers([]rbacv1.PolicyRule{other}, []rbacv1.PolicyRule{rule})
			return covers && (resourceName(other) != name || other.Verbs[0] != rule.Verbs[0])
		})
		if !implied {
			verbs[name] = append(verbs[name], rule.Verbs...)
		}
	}
	for _, resource := range slices.Sorted(maps.Keys(verbs)) {
		set := strings.Join(slices.Compact(slices.Sorted(slices.Values(verbs[resource]))), ", ")
		resources[set] = append(resources[set], resource)
	}
	for set, names := range resources {
		clauses = append(clauses, Clause{set, names})
	}
	// The widest come first, as a short report shows only the start.
	slices.SortFunc(clauses, func(first, second Clause) int {
		a, b := first.String(), second.String()
		return cmp.Or(strings.Count(b, "*")-strings.Count(a, "*"), cmp.Compare(a, b))
	})
	return clauses
}

// resourceName is like pods, deployments.apps, *.* or secrets[argocd-secret].
func resourceName(rule rbacv1.PolicyRule) string {
	if len(rule.NonResourceURLs) > 0 {
		return "the non-resource URL " + rule.NonResourceURLs[0]
	}
	name := strings.Join(rule.Resources, "")
	if group := strings.Join(rule.APIGroups, ""); group != "" {
		name += "." + group
	}
	if len(rule.ResourceNames) > 0 {
		name += "[" + strings.Join(rule.ResourceNames, ",") + "]"
	}
	return name
}
