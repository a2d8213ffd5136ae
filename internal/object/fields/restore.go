package fields

import (
	"slices"
	"strings"

	"github.com/argolog/argolog/internal/object/quickjson"
)

// Changed gives the paths at which two documents differ, in order. Logs hold them, and Restore applies them to later
// documents, so no step is a position: an item is known by its name, or by "=" and itself if it is text.
// A list whose items cannot be told apart is one value.
func Changed(before, after []byte) (paths []Path) {
	byItemKey := func(before, after []any) []match { return byKey(before, after, itemKey) }
	for _, change := range walk(nil, Change{Before: parse(before), After: parse(after)}, byItemKey) {
		paths = append(paths, change.Steps)
	}
	slices.SortFunc(paths, slices.Compare)
	return paths
}

const textStep = "="

func itemKey(item any) string {
	if text, ok := item.(string); ok {
		return textStep + text
	}
	return nameOf(item)
}

// WithoutValues ends a path at the list if it leads to an item by that item's text, which may be secret.
func WithoutValues(path Path) Path {
	if last := len(path) - 1; last >= 0 && strings.HasPrefix(path[last], textStep) {
		return path[:last]
	}
	return path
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
	return quickjson.Marshal(value)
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
