package merge

import (
	"slices"
	"strings"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// seedEntries adds each entry to an object once, so that one which someone removes or edits stays that way.
func seedEntries(obj kinds.Object, entries []record.SeedEntry, managed *managedKeys) {
	if len(entries)+len(managed.Seeded) == 0 {
		return
	}
	values := Values(obj)
	seededBefore := func(entry record.SeedEntry) bool { return slices.Contains(managed.Seeded, entryID(entry)) }
	var seeded []string
	for _, entry := range entries {
		seeded = append(seeded, entryID(entry))
		present, exists := values[entry.Key]
		switch {
		case seededBefore(entry):
		case entry.Line:
			values[entry.Key] = withLine(present, entry.Value)
		case !exists || seededBefore(record.SeedEntry{Key: entry.Key, Value: present}):
			values[entry.Key] = entry.Value
		}
	}
	// A value that has left the spec stays on record while it is there, so that a later one may replace it.
	for key, value := range values {
		if entry := (record.SeedEntry{Key: key, Value: value}); seededBefore(entry) {
			seeded = append(seeded, entryID(entry))
		}
	}
	slices.Sort(seeded)
	managed.Seeded = slices.Compact(seeded)
	SetValues(obj, values)
}

func entryID(entry record.SeedEntry) string {
	if entry.Line {
		return shorten(entry.Key + "+" + entry.Value)
	}
	return shorten(entry.Key + "=" + entry.Value)
}

// withLine appends a line to a text, unless it has one with the same words.
func withLine(text, line string) string {
	words := strings.Fields(line)
	for present := range strings.Lines(text) {
		if slices.Equal(strings.Fields(present), words) {
			return text
		}
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return text + line + "\n"
}
