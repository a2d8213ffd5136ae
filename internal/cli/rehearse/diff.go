package rehearse

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/internal/secret/mask"
)

// Difference is one object that the versions render differently.
type Difference struct {
	// Object is like "Deployment.apps shop/web".
	Object string `json:"object"`
	// Change is "added", "removed" or "changed".
	Change string          `json:"change"`
	Fields []fields.Change `json:"fields,omitempty"`
}

// rendering is an Application's objects, in the order in which they came.
type rendering []object

type object struct {
	kind, name string
	json       []byte
}

func parse(manifests []string) (r rendering) {
	for _, manifest := range manifests {
		o := unstructured.Unstructured{Object: quickjson.Read[map[string]any]([]byte(manifest))}
		showNulls(o.Object)
		name := path.Join(o.GetNamespace(), cmp.Or(o.GetName(), o.GetGenerateName()))
		r = append(r, object{o.GroupVersionKind().GroupKind().String(), name, quickjson.Marshal(o.Object)})
	}
	return r
}

// showNulls makes a null differ from no value, since applying one removes a field. An empty creationTimestamp means nothing.
func showNulls(value any) {
	switch value := value.(type) {
	case map[string]any:
		for key, inner := range value {
			if showNulls(inner); inner == nil && key != "creationTimestamp" {
				value[key] = "(null)"
			}
		}
	case []any:
		for _, inner := range value {
			showNulls(inner)
		}
	}
}

// keyed holds a rendering's objects by what they are matched with in another.
type keyed map[string][]byte

// matcher gives the function that keys renderings. Objects whose names vary under the old version are matched by their order.
func matcher(rounds []pair[rendering]) func(rendering) keyed {
	times, varying := map[[2]string]int{}, map[string]bool{}
	for _, round := range rounds {
		for _, o := range round.old {
			times[[2]string{o.kind, o.name}]++
		}
	}
	for name, n := range times {
		varying[name[0]] = varying[name[0]] || n < len(rounds)
	}
	return func(r rendering) keyed {
		all, seen := keyed{}, map[string]int{}
		for _, o := range r {
			key := o.kind + " " + o.name
			if varying[o.kind] && times[[2]string{o.kind, o.name}] < len(rounds) {
				key = o.kind + " with a random name"
			}
			if seen[key]++; seen[key] > 1 {
				key += " #" + strconv.Itoa(seen[key])
			}
			all[key] = o.json
		}
		return all
	}
}

// differences gives what differs between the versions in every round, but not between the old version's own renderings.
// varies reports whether anything else differed.
func differences(rounds []pair[rendering], unmasked bool) (found []Difference, varies bool) {
	keyOf := matcher(rounds)
	var all []pair[keyed]
	for _, round := range rounds {
		all = append(all, pair[keyed]{keyOf(round.old), keyOf(round.new)})
	}
	first := all[0]
	keys := slices.AppendSeq(slices.Collect(maps.Keys(first.old)), maps.Keys(first.new))
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		before, after := first.old[key], first.new[key]
		changes := fields.Diff(before, after)
		total := len(changes)
		for _, round := range all[1:] {
			again, noise := pathsOf(fields.Diff(round.old[key], round.new[key])), pathsOf(fields.Diff(before, round.old[key]))
			wholeObject := (before == nil || after == nil) && (round.old[key] == nil) == (before == nil) && (round.new[key] == nil) == (after == nil)
			changes = slices.DeleteFunc(changes, func(c fields.Change) bool { return !wholeObject && (!again.touch(c) || noise.touch(c)) })
		}
		varies = varies || len(changes) < total
		switch kept := pathsOf(changes); {
		case len(changes) == 0:
		case before == nil:
			found = append(found, Difference{Object: key, Change: "added"})
		case after == nil:
			found = append(found, Difference{Object: key, Change: "removed"})
		default:
			shown := slices.DeleteFunc(mask.Diff("", before, after, unmasked), func(c fields.Change) bool { return !kept.touch(c) })
			found = append(found, Difference{Object: key, Change: "changed", Fields: shown})
		}
	}
	return found, varies
}

// paths is a tree of the places at which two documents differ. A leaf is empty.
type paths map[string]paths

func pathsOf(changes []fields.Change) paths {
	root := paths{}
	for _, c := range changes {
		node := root
		for _, step := range c.Steps {
			if node[step] == nil {
				node[step] = paths{}
			}
			node = node[step]
		}
	}
	return root
}

// touch reports whether a change is at, above or below one of the paths.
func (p paths) touch(c fields.Change) bool {
	for _, step := range c.Steps {
		if p = p[step]; len(p) == 0 {
			break
		}
	}
	return p != nil
}
