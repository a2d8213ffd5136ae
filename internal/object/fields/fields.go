// Package fields finds the differences between two JSON documents, by paths
// that people can read. It does no I/O, and its output is in a fixed order.
package fields

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Change is one difference. Before is nil for an addition and After for a
// removal. Numbers are json.Number.
type Change struct {
	// Path is like spec.containers[redis].image or data["policy.csv"].
	Path   string `json:"path"`
	Before any    `json:"before,omitempty"`
	After  any    `json:"after,omitempty"`
}

// Each difference repeats its path, so what lies below a path of this many bytes or steps counts as one value.
const maxPathLength, maxPathSteps = 400, 24

// Diff compares two documents; one that is not JSON counts as empty. Maps are
// followed to their leaves. Lists of objects are matched by name where each has
// its own, else by position if equally long; other lists are one value.
func Diff(before, after []byte) []Change {
	return diff(nil, "", parse(before), parse(after))
}

func parse(document []byte) (value any) {
	decoder := json.NewDecoder(bytes.NewReader(document))
	decoder.UseNumber()
	_ = decoder.Decode(&value)
	return value
}

func diff(changes []Change, path string, before, after any) []Change {
	if equal(before, after) {
		return changes
	}
	if len(path) > maxPathLength {
		return append(changes, Change{path, before, after})
	}
	if b, a, ok := both[map[string]any](before, after); ok && len(b)+len(a) > 0 {
		keys := slices.AppendSeq(slices.Collect(maps.Keys(b)), maps.Keys(a))
		slices.Sort(keys)
		for _, key := range slices.Compact(keys) {
			changes = diff(changes, child(path, key), b[key], a[key])
		}
		return changes
	}
	if b, a, ok := both[[]any](before, after); ok {
		if found := diffLists(path, b, a); len(found) > 0 {
			return append(changes, found...)
		}
	}
	return append(changes, Change{path, before, after})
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

// diffLists gives nothing where the lists have to be shown whole.
func diffLists(path string, before, after []any) (changes []Change) {
	oldNames, olds := byName(before)
	newNames, news := byName(after)
	if olds == nil || news == nil {
		return diffByPosition(path, before, after)
	}
	for _, name := range oldNames {
		if item := path + "[" + name + "]"; news[name] == nil {
			changes = append(changes, Change{Path: item, Before: olds[name]})
		} else {
			changes = diff(changes, item, olds[name], news[name])
		}
	}
	for _, name := range newNames {
		if olds[name] == nil {
			changes = append(changes, Change{Path: path + "[" + name + "]", After: news[name]})
		}
	}
	return changes
}

func diffByPosition(path string, before, after []any) (changes []Change) {
	if len(before) != len(after) {
		return nil
	}
	for i := range before {
		if _, _, ok := both[map[string]any](before[i], after[i]); !ok {
			return nil
		}
		changes = diff(changes, path+"["+strconv.Itoa(i)+"]", before[i], after[i])
	}
	return changes
}

// byName indexes a list, or gives nil unless each item has a name of its own.
func byName(list []any) ([]string, map[string]any) {
	names, items := make([]string, 0, len(list)), make(map[string]any, len(list))
	for _, item := range list {
		object, _ := item.(map[string]any)
		name, _ := object["name"].(string)
		if name == "" || items[name] != nil {
			return nil, nil
		}
		names, items[name] = append(names, name), item
	}
	return names, items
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
