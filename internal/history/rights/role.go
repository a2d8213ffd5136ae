package rights

import (
	"fmt"
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/store/record"
)

// A comparison spells out each verb on each resource for each subject. A role that would take one
// subject or one namespace past these weights is only named.
const maxHolderWeight, maxNamespaceWeight = 2_000, 20_000

// role is a Role or ClusterRole.
type role struct {
	// known is false for a role that argolog does not see, or whose rules come from others.
	known  bool
	rules  []rbacv1.PolicyRule
	weight int
	// name stands for rules that are not known, and summary for rules that are not listed. It changes when they do.
	name, summary string
}

func readRole(ref record.Ref, document []byte) *role {
	object := quickjson.Read[rbacv1.ClusterRole](document)
	r := &role{known: document != nil && object.AggregationRule == nil, rules: object.Rules, name: "the rules of " + ref.Kind + " " + ref.Name}
	for _, rule := range r.rules {
		r.weight += weightOf(rule)
	}
	r.summary = fmt.Sprintf("%s, which are too many to list (checksum %s)", r.name, record.Sum(quickjson.Marshal(r.rules)))
	return r
}

// weightOf counts the single permissions in a rule, and more for long words. It stops just past the limit.
func weightOf(rule rbacv1.PolicyRule) int {
	weight := 1
	resources := slices.Concat(rule.Resources, rule.NonResourceURLs)
	for _, list := range [][]string{rule.Verbs, rule.APIGroups, resources, rule.ResourceNames} {
		words := 0
		for _, word := range list {
			words += 1 + len(word)/256
		}
		weight = min(weight*max(words, 1), maxHolderWeight+1)
	}
	return weight
}
