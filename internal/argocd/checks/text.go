package checks

import (
	"reflect"
	"regexp/syntax"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/argolog/argolog/internal/text/yamltext"
)

// decode reads YAML as Argo CD does, and warns of the keys that the type lacks. Text that cannot be read gives an empty node.
func (s site) decode(text string, into any) *yaml.Node {
	root := s.decodeLoosely(text, into)
	s.checkKeys(root, reflect.TypeOf(into))
	return root
}

// decodeLoosely is for a type that has only some of the keys that Argo CD reads.
func (s site) decodeLoosely(text string, into any) *yaml.Node {
	root, fault := yamltext.Decode(text, into)
	if fault != nil {
		s.reportf(YAML, fault.Line, "%s", fault.Message)
		return &yaml.Node{}
	}
	return root
}

func (s site) checkKeys(node *yaml.Node, t reflect.Type) {
	switch t.Kind() {
	case reflect.Pointer:
		s.checkKeys(node, t.Elem())
	case reflect.Slice:
		for _, item := range yamltext.Items(node) {
			s.checkKeys(item, t.Elem())
		}
	case reflect.Map:
		for _, value := range yamltext.Entries(node) {
			s.checkKeys(value, t.Elem())
		}
	case reflect.Struct:
		names, types := jsonFields(t)
		for key, value := range yamltext.Entries(node) {
			// Argo CD takes keys in any case.
			if i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, key.Value) }); i >= 0 {
				s.checkKeys(value, types[i])
			} else if key.Value != "<<" {
				s.reportf(UnknownField, key.Line, "Argo CD ignores the key %s%s", quote(key.Value), suggest(key.Value, names))
			}
		}
	}
}

func jsonFields(t reflect.Type) (names []string, types []reflect.Type) {
	for _, field := range reflect.VisibleFields(t) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
			names, types = append(names, name), append(types, field.Type)
		}
	}
	return names, types
}

// inside gives the site of a string within the YAML at this site.
func (s site) inside(text *yaml.Node) site {
	inner := s
	inner.line = func(line int) int {
		if line = yamltext.LineWithin(text, line); s.line != nil {
			return s.line(line)
		}
		return line
	}
	return inner
}

// maxParsed is the length of the longest script, expression or template that is parsed. Their parsers nest without a limit.
const maxParsed = 32 << 10

// textOf gives a scalar's text, through an alias too, and nothing for null.
func textOf(node *yaml.Node) string {
	if node.Alias != nil {
		node = node.Alias
	}
	if node.Tag == "!!null" {
		return ""
	}
	return node.Value
}

// about narrows the site to one value in its text.
func (s site) about(text string) site {
	s.part.Item = text
	return s
}

// isBadRegexp reports whether a pattern surely does not parse. A character class can take milliseconds
// for a few bytes, so each run reads only so much of the patterns that may have one.
func (r *run) isBadRegexp(pattern string) bool {
	const longest, mostWithClasses = 1 << 10, 2 << 10
	if strings.ContainsAny(pattern, `[\`) {
		if r.regexpClasses += len(pattern); r.regexpClasses > mostWithClasses {
			return false
		}
	}
	if len(pattern) > longest {
		return false
	}
	_, err := syntax.Parse(pattern, syntax.Perl)
	return err != nil
}
