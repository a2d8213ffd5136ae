// Package yamltext reads YAML that a user wrote inside a field, and guards the reading of whole files.
//
// It refuses text that aliases or nesting would make expensive to decode. Its
// errors give the line, and never repeat a value, which may be a password.
package yamltext

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	yamlnodes "go.yaml.in/yaml/v3"
	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/text/words"
)

// Aliases may add maxGrowth bytes, but no more than growthFactor times the text, as a spec can hold thousands of texts.
// docs/reference/checks.md states these limits.
const maxGrowth, growthFactor = 256 << 10, 32

// Error is a fault in the text.
type Error struct {
	// Line counts from 1, and is 0 if it is not known.
	Line    int
	Message string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Message
	}
	return fmt.Sprintf("line %d: %s", e.Line, e.Message)
}

// Parse gives the text's top node. That of an empty text has no kind.
func Parse(text string) (*yamlnodes.Node, *Error) {
	var document yamlnodes.Node
	if err := yamlnodes.Unmarshal([]byte(text), &document); err != nil {
		return nil, syntaxError(err)
	}
	if len(document.Content) == 0 {
		return &document, nil
	}
	guard := Guard{
		Room:     2*len(text) + min(maxGrowth, growthFactor*len(text)),
		TooLarge: fmt.Sprintf("aliases add more than %d KiB, or %d times the text", maxGrowth>>10, growthFactor),
	}
	if fault := guard.visitAll(document.Content[0], 0); fault != nil {
		return nil, fault
	}
	return document.Content[0], nil
}

// Decode reads the text with the library that Argo CD uses, and also gives its top node.
func Decode(text string, into any) (*yamlnodes.Node, *Error) {
	root, fault := Parse(text)
	if fault != nil {
		return nil, fault
	}
	err := yaml.Unmarshal([]byte(text), into)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, typeError(mismatch, root)
	}
	if err != nil {
		return nil, syntaxError(err)
	}
	return root, nil
}

var (
	linePrefix = regexp.MustCompile(`yaml: (?:line (\d+): )?(.*)`)
	// The parser's own messages have only such characters. Any other has a part of the text in it.
	plainMessage = regexp.MustCompile(`^(?:[a-zA-Z <>-]|'[^a-zA-Z0-9]'|%YAML|%TAG|equal to 0|depth of \d+)+$`)
)

func syntaxError(err error) *Error {
	line, reason := Reason(err)
	return &Error{line, "it is not valid YAML" + words.Prefixed(": ", reason)}
}

// Reason gives the line and the cause of a YAML library's error, where it has them. The cause repeats nothing of the text.
func Reason(err error) (line int, reason string) {
	parts := linePrefix.FindStringSubmatch(err.Error())
	if parts == nil {
		return 0, ""
	}
	line, _ = strconv.Atoi(parts[1]) //nolint:errcheck // without one it is 0
	switch reason = parts[2]; {
	case strings.HasPrefix(reason, "unknown anchor"):
		return line, "an alias has no anchor; put a value that starts with * in quotes"
	case strings.HasPrefix(reason, "invalid map key"):
		return line, "a key is not text; put a value that starts with { in quotes"
	case plainMessage.MatchString(reason):
		return line, reason
	}
	return line, ""
}

func typeError(mismatch *json.UnmarshalTypeError, root *yamlnodes.Node) *Error {
	wanted := "a number"
	switch mismatch.Type.Kind() {
	case reflect.Slice:
		wanted = "a list"
	case reflect.Map, reflect.Struct:
		wanted = "a map of keys and values"
	case reflect.String:
		wanted = "text"
	case reflect.Bool:
		wanted = "true or false"
	}
	kind, _, _ := strings.Cut(mismatch.Value, " ")
	found := map[string]string{"array": "a list", "object": "a map", "string": "text", "bool": "true or false", "number": "a number"}[kind]
	if mismatch.Field == "" {
		return &Error{0, fmt.Sprintf("expected %s, but found %s", wanted, found)}
	}
	name := mismatch.Field[strings.LastIndex(mismatch.Field, ".")+1:]
	return &Error{lineOfKey(root, name), fmt.Sprintf("%s must be %s, not %s", name, wanted, found)}
}

// lineOfKey gives the line of a key at any depth, or 0 unless there is exactly one.
func lineOfKey(root *yamlnodes.Node, name string) int {
	var lines []int
	for node := range Walk(root) {
		for key := range Entries(node) {
			if strings.EqualFold(key.Value, name) {
				lines = append(lines, key.Line)
			}
		}
	}
	if len(lines) != 1 {
		return 0
	}
	return lines[0]
}
