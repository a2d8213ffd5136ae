package manifest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"go.yaml.in/yaml/v3"

	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/internal/text/yamltext"
)

// file is one input, on its way from text to objects.
type file struct {
	*reading
	name string
	// named is false for a file that was found in a folder, where YAML that is no manifest is expected.
	named bool
	guard yamltext.Guard
}

func (f *file) failf(line int, format string, args ...any) {
	if !f.stopped() {
		f.errs = append(f.errs, &Error{Position{f.name, line}, fmt.Sprintf(format, args...)})
	}
}

func (f *file) stopped() bool { return f.guard.Room < 0 || len(f.errs) > maxErrors }

// visit passes a node through the guard. It gives nil once the file is past a limit.
func (f *file) visit(n *yaml.Node, depth, cost int) *yaml.Node {
	if f.stopped() {
		return nil
	}
	n, fault := f.guard.Visit(n, depth, cost+len(cmp.Or(n.Alias, n).Content)) // room is made for the items before they are visited
	if fault != nil {
		f.errs = append(f.errs, &Error{Position{f.name, fault.Line}, fault.Message})
	}
	return n
}

// parse gives the documents of a stream of JSON or YAML.
func (f *file) parse(text []byte) []*yaml.Node {
	if documents, ok := parseJSON(text); ok {
		return documents
	}
	var documents []*yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return documents
		} else if err != nil {
			f.syntaxError(text, err)
			return nil
		}
		documents = append(documents, document.Content...)
	}
}

func (f *file) syntaxError(text []byte, err error) {
	line, reason := yamltext.Reason(err)
	if action := templateAction(text, line); action > 0 {
		f.failf(action, "invalid YAML: this looks like a Helm template; render it first, as in: helm template CHART | argolog plan -f -")
		return
	}
	f.failf(line, "invalid YAML%s", words.Prefixed(": ", reason))
}

// parseJSON reads what JSON allows and YAML does not: one document straight after another, and surrogate pairs.
func parseJSON(text []byte) (documents []*yaml.Node, ok bool) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	open, line, offset := []*yaml.Node{{}}, 1, 0
	for len(open) <= yamltext.MaxDepth {
		token, err := decoder.Token()
		if err != nil {
			return open[0].Content, errors.Is(err, io.EOF) && len(open) == 1
		}
		end := int(decoder.InputOffset())
		line, offset = line+bytes.Count(text[offset:end], []byte("\n")), end
		n, parent := &yaml.Node{Kind: yaml.ScalarNode, Line: line, Value: fmt.Sprint(token)}, open[len(open)-1]
		switch token {
		case json.Delim('}'), json.Delim(']'):
			open = open[:len(open)-1]
			continue
		case json.Delim('{'):
			n.Kind, open = yaml.MappingNode, append(open, n)
		case json.Delim('['):
			n.Kind, open = yaml.SequenceNode, append(open, n)
		case nil:
			n.Value = "null"
		}
		if _, quoted := token.(string); quoted {
			n.Style = yaml.DoubleQuotedStyle
		}
		parent.Content = append(parent.Content, n)
	}
	return nil, false
}

// entry is one key of a mapping.
type entry struct {
	key   string
	line  int
	value *yaml.Node
}

// entries lists a mapping's keys, with those of its merges (<<) that it does not set itself.
// A key that appears twice is listed twice.
func (f *file) entries(n *yaml.Node, depth int) []entry {
	var own, merged []entry
	for i := 0; n != nil && n.Kind == yaml.MappingNode && i+1 < len(n.Content); i += 2 {
		switch key, value := f.visit(n.Content[i], depth, 0), n.Content[i+1]; {
		case key == nil:
		case key.ShortTag() == "!!merge":
			merged = append(merged, f.merges(value, depth+1)...)
		case key.Kind != yaml.ScalarNode:
			f.failf(key.Line, "a key is not text; is this a template that has not been rendered? Use helm template first")
		default:
			own = append(own, entry{key.Value, n.Content[i].Line, value})
		}
	}
	set := map[string]bool{}
	for _, e := range own {
		set[e.key] = true
	}
	for _, e := range merged {
		if !set[e.key] {
			own, set[e.key] = append(own, e), true
		}
	}
	return own
}

func (f *file) merges(n *yaml.Node, depth int) (merged []entry) {
	switch n = f.visit(n, depth, 0); {
	case n == nil:
	case n.Kind == yaml.ScalarNode:
		f.failf(n.Line, "only objects can be merged with <<")
	case n.Kind == yaml.SequenceNode:
		for _, item := range n.Content {
			merged = append(merged, f.merges(item, depth+1)...)
		}
	default:
		merged = f.entries(n, depth)
	}
	return merged
}

// scalar gives the value that kubectl would send, or false if there is none.
func scalar(n *yaml.Node) (value any, ok bool) {
	if n.Style == 0 {
		switch n.Value { // kubectl reads YAML 1.1
		case "y", "Y", "yes", "Yes", "YES", "on", "On", "ON":
			return true, true
		case "n", "N", "no", "No", "NO", "off", "Off", "OFF":
			return false, true
		}
	}
	if n.ShortTag() == "!!timestamp" {
		return n.Value, true
	}
	if n.Decode(&value) != nil {
		return nil, false
	}
	switch number := value.(type) {
	case int:
		value = int64(number)
	case uint64:
		value = float64(number)
	case float64:
		if number == float64(int64(number)) {
			value = int64(number)
		}
	}
	return value, true
}
