package manifest

import (
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/argolog/argolog/internal/text/show"
	"github.com/argolog/argolog/internal/text/yamltext"
)

// Position is a place in a file. Line counts from 1, and is 0 for the whole file.
type Position struct {
	File string
	Line int
}

func (p Position) String() string {
	if p.Line == 0 {
		return p.File
	}
	return p.File + ":" + strconv.Itoa(p.Line)
}

// Error is a fault in a file.
type Error struct {
	Position
	Message string
}

func (e *Error) Error() string { return show.Clean(e.String() + ": " + e.Message) }

// Errors gives the faults in files that an error from Read holds.
func Errors(err error) (faults []*Error) {
	switch err := err.(type) { //nolint:errorlint // it walks the tree itself, to find all of them
	case *Error:
		return []*Error{err}
	case interface{ Unwrap() error }:
		return Errors(err.Unwrap())
	case interface{ Unwrap() []error }:
		for _, inner := range err.Unwrap() {
			faults = append(faults, Errors(inner)...)
		}
	}
	return faults
}

// positions knows where the fields of one object are. Paths have dots, as in spec.extraConfig.url.
type positions struct {
	path  string
	lines map[string]int
	// blocks holds the strings that were written after a |, whose lines are lines of the file.
	blocks map[string]*yaml.Node
}

func newPositions(path string, line int) *positions {
	return &positions{path: path, lines: map[string]int{"": line}, blocks: map[string]*yaml.Node{}}
}

// lineOf gives the line of a field or, if the file lacks it, of its nearest parent.
func (p *positions) lineOf(field string) int {
	for p.lines[field] == 0 && field != "" {
		field = field[:max(strings.LastIndexAny(field, ".["), 0)]
	}
	return p.lines[field]
}

var quotedKey = regexp.MustCompile(`\["(.*)"\]`)

// Locate gives the position of a field, as a problem names it, or of a line within the field's text.
func (o Object) Locate(field string, line int) Position {
	if o.positions == nil {
		return Position{}
	}
	field = quotedKey.ReplaceAllString(field, ".$1")
	if block := o.positions.blocks[field]; block != nil && line > 0 {
		return Position{o.positions.path, yamltext.LineWithin(block, line)}
	}
	return Position{o.positions.path, o.positions.lineOf(field)}
}
