package preview

import (
	"maps"
	"slices"
	"strings"

	"github.com/argolog/argolog/internal/history/rights"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// rights compares what subjects may do in Kubernetes before and after the actions.
func (t *tally) rights(actions []Action) []rights.Right {
	changed := map[record.Ref]sides{}
	for _, a := range actions {
		if !a.Unverified {
			changed[a.Ref] = sides{a.before, a.after}
		}
	}
	return t.compareRBAC(changed)
}

// compareRBAC compares the roles and bindings among the objects, beside those of some further namespaces.
func (t *tally) compareRBAC(objects map[record.Ref]sides, places ...string) []rights.Right {
	var changed, nearby []record.Ref
	for ref := range objects {
		if kinds.Get(ref.Kind).RBAC() {
			changed, places = append(changed, ref), append(places, ref.Namespace)
		}
	}
	if len(changed) == 0 {
		return nil
	}
	for _, place := range slices.Compact(slices.Sorted(slices.Values(places))) {
		nearby = append(nearby, t.cluster.State().Refs(place)...)
	}
	at := func(side func(sides) []byte) rights.Manifests {
		return func(ref record.Ref) []byte {
			if s, ok := objects[ref]; ok {
				return side(s)
			}
			return bodyOf(t.cluster.State().Object(ref))
		}
	}
	return rights.InKubernetes(changed, nearby, at(func(s sides) []byte { return s.before }), at(func(s sides) []byte { return s.after }))
}

// compareBindings adds what the manifests' own roles and bindings give to an instance's pods, or to anyone in its namespace.
func (b *Baseline) compareBindings(t *tally, supplied map[record.Ref]sides) {
	for _, ref := range slices.SortedFunc(maps.Keys(supplied), record.Ref.Compare) {
		if fromLog := !b.offline && b.cluster.Fetch == nil; fromLog && kinds.Get(ref.Kind).RBAC() && supplied[ref].before == nil {
			b.assumef("The log does not hold %s, so it counts as new.", ref)
		}
	}
	places, homes := []string{""}, map[string]string{}
	for _, ref := range b.cluster.State().Refs("") {
		if ref.Kind == kinds.Namespace {
			places = append(places, ref.Name)
		}
	}
	for _, unit := range b.cluster.State().Units() {
		if name := b.instanceIn(unit.Namespace); name != "" {
			homes[unit.Namespace] = name
		}
	}
	for _, right := range t.compareRBAC(supplied, places...) {
		// With no instance at hand, only its name tells an account of Argo CD's.
		home, account, _ := strings.Cut(right.Subject, "/")
		if !isPeople(right) && strings.Contains(account, "argocd-") && homes[home] == "" {
			t.instance(home, "").Rights = append(t.instance(home, "").Rights, right)
		}
		for _, home := range slices.Sorted(maps.Keys(homes)) {
			if concerns(right, home) {
				in := t.instance(home, homes[home])
				in.Rights = append(in.Rights, right)
			}
		}
	}
}

// concerns reports whether a right holds in a namespace, or may be one of its accounts'. An unbound ClusterRole may be aggregated.
func concerns(right rights.Right, namespace string) bool {
	groups := []string{"Group system:authenticated", "Group system:serviceaccounts", "Group system:serviceaccounts:" + namespace}
	starts := func(prefix string) bool { return strings.HasPrefix(right.Subject, prefix) }
	return right.Namespace == namespace || (right.Namespace == "" && isPeople(right)) || slices.Contains(groups, right.Subject) ||
		starts(namespace+"/") || starts("User system:serviceaccount:"+namespace+":") || starts("holders of ClusterRole ")
}

func isPeople(right rights.Right) bool {
	return strings.HasPrefix(right.Subject, "Group ") || strings.HasPrefix(right.Subject, "User ")
}
