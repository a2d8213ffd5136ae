// Package fields finds the differences between two JSON documents. It does no I/O, and its output is in a fixed order.
package fields

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/argolog/argolog/internal/object/quickjson"
)

// Path leads to one value. Each step is a key of a map, or what identifies an item of a list.
type Path = []string

// Change is one difference. Before is nil for an addition and After for a removal.
type Change struct {
	// Path is for people to read, like spec.containers[redis].image or data["policy.csv"]. Code uses Steps.
	Path   string `json:"path"`
	Before any    `json:"before,omitempty"`
	After  any    `json:"after,omitempty"`
	// Steps is the same path, like {spec, containers, redis, image}.
	Steps Path `json:"-"`
	// Item means that the value is a whole item of a list.
	Item bool `json:"-"`
}

// At reports whether the change has exactly this path.
func (c Change) At(steps ...string) bool { return slices.Equal(c.Steps, steps) }

// Under reports whether the change is at this path or below it.
func (c Change) Under(steps ...string) bool {
	return len(c.Steps) >= len(steps) && Overlap(c.Steps, steps)
}

// KeyIn gives the last step if the one before it is parent, as in KeyIn("annotations"). Otherwise it gives nothing.
func (c Change) KeyIn(parent string) string {
	if last := len(c.Steps) - 1; last > 0 && c.Steps[last-1] == parent {
		return c.Steps[last]
	}
	return ""
}

// Diff compares two documents; one that is not JSON counts as empty. Maps are
// followed to their leaves. Lists of objects are matched by name where each has
// its own, else by position if equally long; other lists are one value.
func Diff(before, after []byte) []Change {
	return walk(nil, Change{Before: parse(before), After: parse(after)}, byNameOrPosition)
}

// Leaves is Diff for decoded documents, with each list as one value.
func Leaves(before, after any) []Change {
	return walk(nil, Change{Before: before, After: after}, func(_, _ []any) []match { return nil })
}

// MapAt gives the map at a path of keys in a decoded document, or nil if something else or nothing is there.
func MapAt(document map[string]any, keys ...string) map[string]any {
	for _, key := range keys {
		document, _ = document[key].(map[string]any)
	}
	return document
}

func parse(document []byte) any { return quickjson.Read[any](document) }

// match is one item of a list, before and after.
type match struct {
	step          string
	before, after any
}

// A matcher pairs the items of two lists. It gives nothing for lists that count as one value.
type matcher func(before, after []any) []match

// Each difference repeats its path, so what lies below a path of this many bytes or steps counts as one value.
const maxPathLength, maxPathSteps = 400, 24

// walk appends the differences between the two values of c. A null is the same as no value.
func walk(changes []Change, c Change, matchItems matcher) []Change {
	switch addedOrRemoved := c.Before == nil || c.After == nil; {
	case equal(c.Before, c.After):
		return changes
	case c.Item && addedOrRemoved, len(c.Path) > maxPathLength, len(c.Steps) >= maxPathSteps:
		return append(changes, c)
	}
	if before, after, ok := both[map[string]any](c.Before, c.After); ok && len(before)+len(after) > 0 {
		for _, key := range keysOf(before, after) {
			inner := Change{Path: child(c.Path, key), Steps: append(slices.Clip(c.Steps), key), Before: before[key], After: after[key]}
			changes = walk(changes, inner, matchItems)
		}
		return changes
	}
	found := len(changes)
	if before, after, ok := both[[]any](c.Before, c.After); ok {
		for _, m := range matchItems(before, after) {
			item := Change{Path: c.Path + "[" + m.step + "]", Steps: append(slices.Clip(c.Steps), m.step), Before: m.before, After: m.after}
			item.Item = true
			changes = walk(changes, item, matchItems)
		}
	}
	if len(changes) == found { // a plain value, an empty map or list, or a new order
		changes = append(changes, c)
	}
	return changes
}

// equal is reflect.DeepEqual for decoded JSON, at a fraction of its cost.
func equal(before, after any) bool {
	switch b := before.(type) {
	case map[string]any:
		a, ok := after.(map[string]any)
		return ok && maps.EqualFunc(b, a, equal)
	case []any:
		a, ok := after.([]any)
		return ok && slices.EqualFunc(b, a, equal)
	}
	return before == after
}

// both reports whether each value is a T or missing.
func both[T any](before, after any) (b, a T, ok bool) {
	b, okBefore := before.(T)
	a, okAfter := after.(T)
	return b, a, (okBefore || before == nil) && (okAfter || after == nil)
}

func keysOf(a, b map[string]any) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.Compact(keys)
}

func byNameOrPosition(before, after []any) []match {
	matches := byKey(before, after, nameOf)
	if matches != nil || len(before) != len(after) {
		return matches
	}
	for i := range before {
		if _, _, ok := both[map[string]any](before[i], after[i]); !ok {
			return nil
		}
		matches = append(matches, match{strconv.Itoa(i), before[i], after[i]})
	}
	return matches
}

// byKey pairs items in their old order, with the new ones last. It gives nothing unless each item has a key of its own.
func byKey(before, after []any, keyOf func(item any) string) (matches []match) {
	index := map[string]int{}
	for n, item := range slices.Concat(before, after) {
		key, isOld := keyOf(item), n < len(before)
		i, seen := index[key]
		switch {
		case key == "" || (seen && (isOld || matches[i].after != nil)):
			return nil
		case seen:
			matches[i].after = item
		case isOld:
			index[key], matches = len(matches), append(matches, match{step: key, before: item})
		default:
			index[key], matches = len(matches), append(matches, match{step: key, after: item})
		}
	}
	return matches
}

func nameOf(item any) string {
	object, _ := item.(map[string]any)
	name, _ := object["name"].(string)
	return name
}

func child(path, key string) string {
	switch {
	case key == "" || strings.ContainsAny(key, `./[]" `):
		return path + "[" + strconv.Quote(key) + "]"
	case path == "":
		return key
	}
	return path + "." + key
}
