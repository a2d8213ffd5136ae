package show

import (
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/object/fields"
)

const (
	// shortValue is the longest that a value may be to share a line with its path.
	shortValue   = 72
	contextLines = 2
)

// Line is one line of a diff. Its text has passed through Clean.
type Line struct {
	// Mark is "+", "-", "~" or " ".
	Mark string `json:"mark"`
	// Nested means that it is part of the value at the path above.
	Nested bool   `json:"nested,omitempty"`
	Text   string `json:"text"`
}

// StyleOf gives the style of a line with a mark.
func StyleOf(mark string) Style {
	return map[string]Style{"+": Green, "-": Red, "~": Yellow, " ": Dim}[mark]
}

// Changes prints a diff.
func (p *Printer) Changes(indent string, changes []fields.Change) {
	for _, line := range Lines(changes) {
		margin := indent
		if line.Nested {
			margin += "    "
		}
		p.Line("%s%s", margin, StyleOf(line.Mark).Of(line.Mark+" "+line.Text))
	}
}

// Lines lays changes out: short values beside their path, and others under it, line by line.
func Lines(changes []fields.Change) (lines []Line) {
	for _, c := range changes {
		before, after := inline(c.Before), inline(c.After)
		mark, short := "~", before+" → "+after
		if c.Before == nil {
			mark, short = "+", after
		} else if c.After == nil {
			mark, short = "-", before
		}
		if fits(c.Before, before) && fits(c.After, after) {
			lines = append(lines, Line{Mark: mark, Text: Clean(c.Path + ": " + short)})
		} else {
			lines = append(lines, Line{Mark: mark, Text: Clean(c.Path + ":")})
			lines = append(lines, compare(block(c.Before), block(c.After))...)
		}
	}
	return lines
}

// inline formats a value as JSON, but leaves a string unquoted if it cannot be taken for something else.
func inline(value any) string {
	if s, ok := value.(string); ok && needsNoQuotes(s) {
		return s
	}
	return strings.TrimSpace(string(EncodeLine(value)))
}

func needsNoQuotes(s string) bool {
	if strings.Contains(s, "\n") {
		return true
	}
	var parsed any
	return yaml.Unmarshal([]byte(s), &parsed) == nil && parsed == s
}

// fits reports whether a value, formatted as text, can share a line with its path.
func fits(value any, text string) bool {
	if strings.Contains(text, "\n") {
		return false
	}
	_, isString := value.(string)
	oneWord := isString && !strings.Contains(text, " ") // such as an image or a URL
	return oneWord || len(text) <= shortValue
}

// block formats a value as whole lines.
func block(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case string:
		return strings.TrimSuffix(value, "\n") + "\n"
	}
	text, err := yaml.Marshal(value)
	if err != nil { // YAML cannot hold some characters that JSON allows
		return inline(value) + "\n"
	}
	return string(text)
}

func compare(before, after string) (lines []Line) {
	marks := map[udiff.OpKind]string{udiff.Delete: "-", udiff.Insert: "+", udiff.Equal: " "}
	edits := udiff.Lines(before, after)
	diff, _ := udiff.ToUnifiedDiff("", "", before, edits, contextLines) //nolint:errcheck // fails only for edits of another text
	for i, hunk := range diff.Hunks {
		if i > 0 {
			lines = append(lines, Line{" ", true, "…"})
		}
		for _, line := range hunk.Lines {
			lines = append(lines, Line{marks[line.Kind], true, Clean(strings.TrimSuffix(line.Content, "\n"))})
		}
	}
	if len(lines) == 0 {
		return []Line{{" ", true, "(only the final line break differs)"}}
	}
	return lines
}
