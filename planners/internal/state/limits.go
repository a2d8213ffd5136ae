package state

import (
	"fmt"
	"maps"
	"slices"

	"github.com/argolog/argolog/internal/object/quantity"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store/record"
)

// The limits on a spec. They are checked before it is decoded, because an empty item takes far more memory than its text.
const (
	// maxItems is for each list and map, and maxValues for the values in all of them together.
	maxItems  = 10_000
	maxValues = 100_000
	// maxHeavyItems is for the lists whose items each become a container, or rewrite a whole object.
	maxHeavyItems = 200
	// maxUsers is for localUsers, where each item becomes a Secret.
	maxUsers = 5_000
)

func itemLimit(field string) int {
	switch field {
	case "initContainers", "sidecarContainers", "plugins", "extensions", "overrides":
		return maxHeavyItems
	case "localUsers":
		return maxUsers
	}
	return maxItems
}

// withinLimits gives an ArgoCD's manifest without the fields of its spec that are past a limit, and names the first.
func withinLimits(document []byte) ([]byte, *record.Problem) {
	var manifest map[string]any
	if quickjson.Unmarshal(document, &manifest) != nil {
		return document, nil
	}
	spec, _ := manifest["spec"].(map[string]any)
	var first *record.Problem
	total := 0
	for _, field := range slices.Sorted(maps.Keys(spec)) {
		values, problem := measure(field, spec[field])
		if problem == nil && total+values > maxValues {
			problem = &record.Problem{Field: field, Message: fmt.Sprintf("takes the spec past its limit of %d values", maxValues)}
		}
		if problem == nil {
			problem = checkQuantities(field, spec[field])
		}
		if problem == nil {
			total += values
			continue
		}
		delete(spec, field)
		if first == nil {
			first = &record.Problem{Severity: record.Blocked, Field: "spec." + problem.Field, Message: problem.Message}
		}
	}
	if first != nil {
		document = quickjson.Marshal(manifest)
	}
	return document, first
}

// checkQuantities gives a problem by its path from a field of the spec, as measure does.
func checkQuantities(field string, value any) *record.Problem {
	document := quickjson.Marshal(map[string]any{field: value})
	if paths := quantity.Excessive(document, &api.ArgoCDSpec{}); len(paths) > 0 {
		return &record.Problem{Field: paths[0], Message: quantity.Problem}
	}
	return nil
}

// measure counts the values in a field. The problem is about a list or map that is too long, by its path from that field.
func measure(field string, value any) (values int, problem *record.Problem) {
	list, _ := value.([]any)
	object, _ := value.(map[string]any)
	if items, limit := len(list)+len(object), itemLimit(field); items > limit {
		return 0, &record.Problem{Field: field, Message: fmt.Sprintf("has %d entries, and the limit is %d", items, limit)}
	}
	for i, item := range list {
		inside, problem := measure("", item)
		if problem != nil {
			problem.Field = fmt.Sprintf("%s[%d]%s", field, i, problem.Field)
			return 0, problem
		}
		values += inside
	}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		inside, problem := measure(key, object[key])
		if problem != nil {
			problem.Field = field + "." + problem.Field
			return 0, problem
		}
		values += inside
	}
	return values + 1, nil
}
