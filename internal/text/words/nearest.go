package words

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest gives the name that word is probably a misspelling of, or nothing. Of two that are as near, the first wins.
// It gives nothing among very many names, as a user's list may have to be searched for each of as many words.
func Nearest(word string, names []string) string {
	const mostNames = 500
	if len(names) > mostNames {
		return ""
	}
	var nearest string
	least := len(word) + 1
	for _, name := range names {
		allowed := max(1, (len(name)+1)/3)
		if gap := len(word) - len(name); max(gap, -gap) > allowed {
			continue
		}
		if d := Distance(word, name); d <= allowed && d < least {
			nearest, least = name, d
		}
	}
	return nearest
}

// Closest gives the name that is most like word, however little that is. There must be at least one.
func Closest(word string, names []string) string {
	return slices.MinFunc(names, func(a, b string) int { return Distance(word, a) - Distance(word, b) })
}

// Distance counts the edits that turn word into name, ignoring case.
func Distance(word, name string) int {
	const longest = 100 // more than any name that argolog knows
	shorten := func(text string) string { return strings.ToLower(text[:min(len(text), longest)]) }
	return levenshtein.ComputeDistance(shorten(word), shorten(name))
}
