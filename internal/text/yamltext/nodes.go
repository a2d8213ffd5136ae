package yamltext

import (
	"iter"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Walk gives a node and all the values below it. It leaves out keys, and does not follow aliases.
func Walk(root *yaml.Node) iter.Seq[*yaml.Node] {
	return func(yield func(*yaml.Node) bool) { walk(root, yield) }
}

func walk(node *yaml.Node, yield func(*yaml.Node) bool) bool {
	if !yield(node) {
		return false
	}
	for i, child := range node.Content {
		isKey := node.Kind == yaml.MappingNode && i%2 == 0
		if !isKey && !walk(child, yield) {
			return false
		}
	}
	return true
}

// Entries gives the keys and values of a map, and nothing for any other node.
func Entries(node *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		for i := 0; node.Kind == yaml.MappingNode && i+1 < len(node.Content); i += 2 {
			if !yield(node.Content[i], node.Content[i+1]) {
				return
			}
		}
	}
}

// Child gives the value of a key in any case, or an empty node if there is none.
func Child(node *yaml.Node, name string) *yaml.Node {
	child := &yaml.Node{}
	for key, value := range Entries(node) {
		if strings.EqualFold(key.Value, name) {
			child = value
		}
	}
	return child
}

// Items gives the items of a list, and nothing for any other node.
func Items(node *yaml.Node) []*yaml.Node {
	if node.Kind != yaml.SequenceNode {
		return nil
	}
	return node.Content
}

// LineWithin gives the line of the document that holds a line of a string.
// Only a block that starts with | keeps its lines, so any other string gives its first.
func LineWithin(text *yaml.Node, line int) int {
	if text.Style&yaml.LiteralStyle == 0 {
		return text.Line
	}
	return text.Line + min(line, strings.Count(strings.TrimSuffix(text.Value, "\n"), "\n")+1)
}
