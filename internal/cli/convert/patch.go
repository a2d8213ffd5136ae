package convert

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/internal/object/quickjson"
)

// missing gives the patch that makes got hold all that wanted holds. It is a strategic-merge patch, and for
// kinds without a strategy a merge patch. What only got has stays.
func missing(wanted, got map[string]any) map[string]any {
	patch := map[string]any{}
	for _, change := range fields.Leaves(got, wanted) {
		value := change.After
		if items, isList := value.([]any); isList {
			have, _ := change.Before.([]any)
			value = missingItems(change.Steps[len(change.Steps)-1], items, have)
		}
		exclusive := change.Under("spec", "validation") // a BackendTLSPolicy's has fields that exclude each other
		if !isEmpty(value) || exclusive {
			set(patch, change.Steps, value)
		}
	}
	return patch
}

// beyond gives what a patch says and another does not.
func beyond(patch, other map[string]any) map[string]any {
	rest := map[string]any{}
	for _, change := range fields.Leaves(other, patch) {
		if change.After != nil {
			set(rest, change.Steps, change.After)
		}
	}
	return rest
}

func set(block map[string]any, path fields.Path, value any) {
	for _, key := range path[:len(path)-1] {
		if block[key] == nil {
			block[key] = map[string]any{}
		}
		block = blockOf(block[key])
	}
	block[path[len(path)-1]] = value
}

// missingItems is missing for a list, which Kubernetes either merges by a key or replaces.
func missingItems(list string, wanted, got []any) (patch []any) {
	id := map[string]string{
		"containers": "name", "initContainers": "name", "env": "name", "volumes": "name", "volumeMounts": "mountPath", "ports": "containerPort",
	}[list]
	if list == "ports" && slices.ContainsFunc(wanted, func(port any) bool { return blockOf(port)["port"] != nil }) {
		return servicePorts(wanted, got)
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
		uses := func(later any) bool {
			return strings.Contains(value, "$("+quickjson.As[string](blockOf(later)["name"])+")")
		}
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
