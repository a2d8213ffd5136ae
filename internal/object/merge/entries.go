package merge

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// seedEntries adds each entry to an object once, so that one which someone removes or edits stays that way.
// An entry that is no longer wanted goes, if it is still as argolog wrote it.
func seedEntries(obj kinds.Object, entries []record.SeedEntry, managed *managedKeys) {
	if len(entries)+len(managed.Seeded) == 0 {
		return
	}
	before, wanted := sets.New(managed.Seeded...), entryIDs(entries)
	values := withoutEntries(Values(obj), before.Difference(wanted))
	managed.Withdrew = managed.Withdrew || !wanted.IsSuperset(before)
	lines := map[string][]string{}
	for _, entry := range entries {
		_, exists := values[entry.Key]
		switch {
		case (entry.Initial && !managed.Withdrew) || before.Has(entryID(entry)):
		case entry.Line:
			lines[entry.Key] = append(lines[entry.Key], entry.Value)
		case !exists:
			values[entry.Key] = entry.Value
		}
	}
	for key, added := range lines {
		values[key] = WithLines(values[key], added)
	}
	managed.Seeded = sets.List(wanted)
	SetValues(obj, values)
}

// Unseeded gives an object's values without the entries that argolog has added, and those that it would add.
func Unseeded(obj kinds.Object, entries []record.SeedEntry) map[string]string {
	return withoutEntries(Values(obj), entryIDs(entries).Insert(readManagedKeys(obj).Seeded...))
}

func withoutEntries(values map[string]string, ids sets.Set[string]) map[string]string {
	if len(ids) == 0 {
		return values
	}
	for key, value := range values {
		if ids.Has(entryID(record.SeedEntry{Key: key, Value: value})) {
			delete(values, key)
			continue
		}
		values[key] = strings.Join(slices.DeleteFunc(slices.Collect(strings.Lines(value)), func(line string) bool {
			return ids.Has(entryID(record.SeedEntry{Key: key, Value: strings.TrimSpace(line), Line: true}))
		}), "")
	}
	return values
}

func entryIDs(entries []record.SeedEntry) sets.Set[string] {
	ids := sets.New[string]()
	for _, entry := range entries {
		ids.Insert(entryID(entry))
	}
	return ids
}

func entryID(entry record.SeedEntry) string {
	if entry.Line {
		return shorten(entry.Key + "+" + entry.Value)
	}
	return shorten(entry.Key + "=" + entry.Value)
}

// WithLines appends each line to a text, unless that has one with the same words.
func WithLines(text string, lines []string) string {
	words, present := func(line string) string { return strings.Join(strings.Fields(line), " ") }, sets.New("")
	for line := range strings.Lines(text) {
		present.Insert(words(line))
	}
	var added strings.Builder
	for _, line := range lines {
		if !present.Has(words(line)) {
			present.Insert(words(line))
			added.WriteString(line + "\n")
		}
	}
	if added.Len() > 0 && text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return text + added.String()
}
