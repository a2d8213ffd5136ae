package fields

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// Path leads to one value. Each step is a key of a map, or what identifies an item of a list: its name, or "=" and the item itself if it is text.
type Path = []string

const textStep = "="

// WithoutValues ends a path at the list if it leads to an item by that item's text, which may be secret.
func WithoutValues(path Path) Path {
	if last := len(path) - 1; last >= 0 && strings.HasPrefix(path[last], textStep) {
		return path[:last]
	}
	return path
}

// Changed gives the paths at which two documents differ, in order. A list whose items cannot be told apart is one value.
func Changed(before, after []byte) []Path { return changed(nil, nil, parse(before), parse(after)) }

func changed(paths []Path, path Path, before, after any) []Path {
	if equal(before, after) {
		return paths
	}
	if len(path) >= maxPathSteps || (len(path) > 0 && len(path[len(path)-1]) > maxPathLength) {
		return append(paths, path)
	}
	found := len(paths)
	if b, a, ok := both[map[string]any](before, after); ok {
		for _, key := range keysOf(b, a) {
			paths = changed(paths, append(slices.Clip(path), key), b[key], a[key])
		}
	} else if b, a, ok := bothKeyed(before, after); ok {
		for _, key := range keysOf(b, a) {
			item := append(slices.Clip(path), key)
			if b[key] == nil || a[key] == nil {
				paths = append(paths, item)
			} else {
				paths = changed(paths, item, b[key], a[key])
			}
		}
	}
	if len(paths) == found { // a plain value, an empty map or list, or a new order
		paths = append(paths, path)
	}
	return paths
}

func keysOf(a, b map[string]any) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.Compact(keys)
}

// bothKeyed indexes two lists by itemKey. It fails unless each item has a key of its own.
func bothKeyed(before, after any) (b, a map[string]any, ok bool) {
	oldList, newList, ok := both[[]any](before, after)
	b, a = map[string]any{}, map[string]any{}
	for _, item := range oldList {
		b[itemKey(item)] = item
	}
	for _, item := range newList {
		a[itemKey(item)] = item
	}
	distinct := len(b) == len(oldList) && len(a) == len(newList)
	return b, a, ok && distinct && b[""] == nil && a[""] == nil
}

func itemKey(item any) string {
	if text, ok := item.(string); ok {
		return textStep + text
	}
	object, _ := item.(map[string]any)
	name, _ := object["name"].(string)
	return name
}

// Coarsen shortens the longest of some sorted paths until no more than limit differ.
func Coarsen(paths []Path, limit int) []Path {
	depth := 0
	for _, path := range paths {
		depth = max(depth, len(path))
	}
	for len(paths) > limit {
		depth--
		shorter := make([]Path, len(paths))
		for i, path := range paths {
			shorter[i] = path[:min(len(path), depth)]
		}
		paths = slices.Clone(slices.CompactFunc(shorter, slices.Equal))
	}
	return paths
}

// Overlap reports whether two paths are the same, or one leads through the other.
func Overlap(a, b Path) bool {
	n := min(len(a), len(b))
	return slices.Equal(a[:n], b[:n])
}

// Restore gives the document current with the values that earlier has at the paths. What earlier lacks there is removed.
func Restore(current, earlier []byte, paths []Path) []byte {
	value, source := parse(current), parse(earlier)
	for _, path := range paths {
		value = restore(value, source, path)
	}
	document, _ := json.Marshal(value) // it came from JSON
	return document
}

func restore(current, earlier any, path Path) any {
	if len(path) == 0 {
		return earlier
	}
	if list, source, ok := both[[]any](current, earlier); ok {
		list = restoreItem(list, source, path)
		if len(list) == 0 && earlier == nil {
			return nil
		}
		return list
	}
	object, source, ok := both[map[string]any](current, earlier)
	if !ok {
		return current // it has become a value of another type since
	}
	if object == nil {
		object = map[string]any{}
	}
	key := path[0]
	if object[key] = restore(object[key], source[key], path[1:]); object[key] == nil {
		delete(object, key)
	}
	if len(object) == 0 && earlier == nil {
		return nil
	}
	return object
}

func restoreItem(list, source []any, path Path) []any {
	hasKey := func(item any) bool { return itemKey(item) == path[0] }
	at, was := slices.IndexFunc(list, hasKey), slices.IndexFunc(source, hasKey)
	wholeItem := len(path) == 1
	switch {
	case at >= 0 && was >= 0:
		list[at] = restore(list[at], source[was], path[1:])
	case at >= 0 && wholeItem:
		return slices.Delete(list, at, at+1)
	case was >= 0 && wholeItem:
		return slices.Insert(list, min(was, len(list)), source[was])
	}
	return list
}
