package convert

import (
	"maps"
	"reflect"
	"slices"
	"strings"
)

// missing gives the patch that makes got hold all that wanted holds. It is a strategic-merge patch, and for
// kinds without a strategy a merge patch. What only got has stays.
func missing(wanted, got map[string]any) map[string]any {
	patch := map[string]any{}
	for key, want := range wanted {
		if isEmpty(want) || reflect.DeepEqual(want, got[key]) {
			continue
		}
		var change any
		switch want := want.(type) {
		case map[string]any:
			have, _ := got[key].(map[string]any)
			change = missing(want, have)
			if key == "validation" { // a BackendTLSPolicy's has fields that exclude each other
				change = replacement(want, have)
			}
		case []any:
			have, _ := got[key].([]any)
			change = missingItems(key, want, have)
		default:
			change = want
		}
		if !isEmpty(change) {
			patch[key] = change
		}
	}
	return patch
}

// missingItems is missing for a list, which Kubernetes either merges by a key or replaces.
func missingItems(list string, wanted, got []any) (patch []any) {
	id := map[string]string{"containers": "name", "initContainers": "name", "env": "name", "volumes": "name", "volumeMounts": "mountPath"}[list]
	if list == "ports" && slices.ContainsFunc(wanted, func(port any) bool { return blockOf(port)["port"] != nil }) {
		return servicePorts(wanted, got)
	}
	if list == "ports" {
		id = "containerPort"
	}
	if id == "" {
		return wanted
	}
	isContainers := strings.HasSuffix(list, "ontainers")
	var named []any
	var adds bool
	for _, item := range wanted {
		want, change := blockOf(item), map[string]any{}
		i := slices.IndexFunc(got, func(other any) bool { return blockOf(other)[id] == want[id] })
		switch {
		case i < 0:
			change, adds = maps.Clone(want), true
		case isContainers:
			change = missing(want, blockOf(got[i]))
		case !reflect.DeepEqual(want, got[i]):
			change = replacement(want, blockOf(got[i]))
		}
		if len(change) > 0 {
			patch = append(patch, change)
		}
		change[id] = want[id]
		named = append(named, change)
	}
	// A patch sets the order of the items that it names.
	if (isContainers && adds) || (list == "env" && refersForward(got) && !refersForward(wanted)) {
		return named
	}
	return patch
}

// servicePorts replaces all of a Service's ports, unless each is there already.
func servicePorts(wanted, got []any) []any {
	same := slices.EqualFunc(wanted, got, func(want, have any) bool { return len(missing(blockOf(want), blockOf(have))) == 0 })
	if same {
		return nil
	}
	return append(slices.Clone(wanted), map[string]any{"$patch": "replace"})
}

// refersForward reports whether a variable uses $(NAME) of a later one, which the kubelet does not fill in.
func refersForward(env []any) bool {
	for i, variable := range env {
		value, _ := blockOf(variable)["value"].(string)
		uses := func(later any) bool { return strings.Contains(value, "$("+as[string](blockOf(later)["name"])+")") }
		if strings.Contains(value, "$(") && slices.ContainsFunc(env[i+1:], uses) {
			return true
		}
	}
	return false
}

// replacement gives the patch that turns got into wanted, and removes the rest.
func replacement(wanted, got map[string]any) map[string]any {
	patch := maps.Clone(wanted)
	for key, have := range got {
		switch want := wanted[key].(type) {
		case nil:
			patch[key] = nil
		case map[string]any:
			patch[key] = replacement(want, blockOf(have))
		}
	}
	return patch
}

func blockOf(value any) map[string]any {
	block, _ := value.(map[string]any)
	return block
}

// common gives what two patches both say.
func common(a, b map[string]any) map[string]any {
	both := map[string]any{}
	for key, value := range a {
		if inner := common(blockOf(value), blockOf(b[key])); len(inner) > 0 {
			both[key] = inner
		} else if other, set := b[key]; set && reflect.DeepEqual(value, other) {
			both[key] = value
		}
	}
	return both
}

// minus gives a patch without a part of it.
func minus(patch, part map[string]any) map[string]any {
	rest := map[string]any{}
	for key, value := range patch {
		inner, shared := part[key]
		if !shared {
			rest[key] = value
		} else if left := minus(blockOf(value), blockOf(inner)); len(left) > 0 {
			rest[key] = left
		}
	}
	return rest
}

// paths names what a patch sets, and none of its values.
func paths(prefix string, patch map[string]any) (all []string) {
	for _, key := range sortedKeys(patch) {
		if inner := blockOf(patch[key]); len(inner) > 0 {
			all = append(all, paths(prefix+key+".", inner)...)
		} else {
			all = append(all, prefix+key)
		}
	}
	return all
}
