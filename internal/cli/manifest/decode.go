package manifest

import (
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/argolog/argolog/internal/text/words"
)

// decoder turns one document into JSON values along its schema. It refuses
// unknown fields, duplicate keys and wrong types, drops nulls and fills in defaults.
type decoder struct {
	*file
	*positions
}

// refusef reports a problem at the path's line or, if it is missing, at its parent's.
func (d *decoder) refusef(path, format string, args ...any) {
	d.failf(d.lineOf(path), "%s: %s", path, fmt.Sprintf(format, args...))
}

// value decodes a node. A schema without a type takes anything.
func (d *decoder) value(n *yaml.Node, s *spec.Schema, path string, depth int) any {
	switch n = d.visit(n, depth, len(path)); {
	case n == nil:
	case n.Kind == yaml.MappingNode && d.expect(s, "object", path):
		return d.object(n, s, path, depth)
	case n.Kind == yaml.SequenceNode && d.expect(s, "array", path):
		return d.list(n, s, path, depth)
	case n.Kind == yaml.ScalarNode:
		return d.scalar(n, s, path)
	}
	return nil
}

func (d *decoder) object(n *yaml.Node, s *spec.Schema, path string, depth int) map[string]any {
	object, seen := map[string]any{}, map[string]int{}
	for _, e := range d.entries(n, depth) {
		at := strings.TrimPrefix(path+"."+e.key, ".")
		d.lines[at] = e.line
		switch inner := property(s, e.key); {
		case d.stopped() || bookkeeping(at):
		case seen[e.key] > 0:
			d.refusef(at, "duplicate key, first on line %d", seen[e.key])
		case inner == nil:
			d.refusef(at, "unknown field%s", suggestion(e.key, s))
		default:
			if value := d.value(e.value, inner, at, depth+1); value != nil {
				object[e.key] = value
			}
		}
		seen[e.key] = e.line
	}
	for name := range s.Properties {
		if fallback := s.Properties[name].Default; fallback != nil && object[name] == nil {
			object[name] = fallback
		}
	}
	return object
}

func (d *decoder) list(n *yaml.Node, s *spec.Schema, path string, depth int) []any {
	list := make([]any, len(n.Content))
	for i, item := range n.Content {
		at := path + "[" + strconv.Itoa(i) + "]"
		d.lines[at] = item.Line
		before := len(d.errs)
		if list[i] = d.value(item, items(s), at, depth+1); d.stopped() {
			return nil
		} else if list[i] == nil && len(d.errs) == before {
			d.refusef(at, "is empty")
		}
	}
	return list
}

func (d *decoder) scalar(n *yaml.Node, s *spec.Schema, path string) any {
	value, ok := scalar(n)
	if !ok {
		d.refusef(path, "does not fit its tag")
	}
	switch value := value.(type) {
	case bool:
		ok = d.expect(s, "boolean", path)
	case int64:
		if ok = d.expect(s, "integer", path); ok && s.Format == "int32" && value != int64(int32(value)) {
			d.refusef(path, "is out of range")
		}
	case float64:
		ok = d.expect(s, "number", path)
	case string:
		if n.Style&yaml.LiteralStyle != 0 {
			d.blocks[path] = n
		}
		if ok = d.expect(s, "string", path); ok && s.Format == "byte" {
			if _, err := base64.StdEncoding.DecodeString(value); err != nil {
				d.refusef(path, "must be base64")
			}
		}
	}
	if !ok {
		return nil
	}
	return value
}

// expect reports whether the schema takes that type of value, and refuses the value if not.
func (d *decoder) expect(s *spec.Schema, found, path string) bool {
	wanted := s.Type
	if either, _ := s.Extensions.GetBool("x-kubernetes-int-or-string"); either {
		wanted = []string{"integer", "string"}
	}
	if len(wanted) == 0 || wanted.Contains(found) {
		return true
	}
	plain := strings.NewReplacer("object", "an object", "array", "a list", "string", "a string",
		"boolean", "true or false", "integer", "a whole number", "number", "a number")
	hint := ""
	switch {
	case found == "object" || found == "array":
	case wanted.Contains("string"):
		found, hint = strings.Replace(found, "integer", "number", 1), "; put it in quotes"
	case found == "number":
		found = "a fraction"
	}
	d.refusef(path, "must be %s, not %s%s", plain.Replace(strings.Join(wanted, " or ")), plain.Replace(found), hint)
	return false
}

// suggestion names the field that was probably meant: one with a similar name, or the same name a level down.
func suggestion(key string, s *spec.Schema) string {
	names := slices.Sorted(maps.Keys(s.Properties))
	if name := words.Nearest(key, names); name != "" {
		return "; did you mean " + name + "?"
	}
	names = slices.DeleteFunc(names, func(name string) bool {
		_, inside := s.Properties[name].Properties[key]
		return !inside
	})
	if len(names) > 0 {
		return "; it belongs under " + strings.Join(names, " or ")
	}
	return "; the nearest is " + words.Closest(key, slices.Sorted(maps.Keys(s.Properties)))
}
