package yamltext

import (
	"fmt"

	"go.yaml.in/yaml/v3"
)

// MaxDepth is how deeply values may be nested.
const MaxDepth = 64

// Guard keeps a walk over YAML from following aliases or nesting without bound.
type Guard struct {
	// Room is how many more bytes the text may expand to. It is negative once the text has been refused.
	Room int
	// TooLarge says that Room is used up.
	TooLarge string
}

// Visit follows an alias, and takes the size of the node and an extra cost from the room.
func (g *Guard) Visit(node *yaml.Node, depth, cost int) (*yaml.Node, *Error) {
	line := node.Line
	if node.Alias != nil {
		node = node.Alias
	}
	switch g.Room -= 1 + len(node.Value) + cost; {
	case g.Room < 0:
		return nil, &Error{line, g.TooLarge}
	case depth > MaxDepth:
		g.Room = -1
		return nil, &Error{line, fmt.Sprintf("values are nested more than %d deep", MaxDepth)}
	}
	return node, nil
}

func (g *Guard) visitAll(node *yaml.Node, depth int) *Error {
	node, fault := g.Visit(node, depth, 0)
	for i := 0; fault == nil && i < len(node.Content); i++ {
		fault = g.visitAll(node.Content[i], depth+1)
	}
	return fault
}
