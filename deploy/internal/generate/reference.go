package main

import (
	_ "embed"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

//go:embed preface.md
var preface string

// reference is docs/reference/fields.md: one section for each type, in the order in which a reader meets them.
type reference struct{ sections []*section }

type section struct {
	goType reflect.Type
	// intro is set for a resource, and paths for a type inside one.
	intro  string
	paths  []string
	schema node
}

func (r *reference) add(res resource, schema node) {
	intro := fmt.Sprintf("%s\nIts `apiVersion` is `argoproj.io/%s`.", schema.text("description"), res.versions[len(res.versions)-1])
	r.sections = append(r.sections, &section{goType: res.goType, intro: intro, schema: schema})
	r.descend(res.goType, schema, "")
}

func (r *reference) descend(t reflect.Type, schema node, path string) {
	for field := range t.Fields() {
		inner, innerType, innerPath := schema, field.Type, path
		if !field.Anonymous {
			inner, innerType = element(schema.child("properties", jsonName(field)), field.Type)
			innerPath = strings.TrimPrefix(path+"."+jsonName(field), ".")
		}
		if !ours(innerType) {
			continue
		}
		i := slices.IndexFunc(r.sections, func(s *section) bool { return s.goType == innerType })
		if i < 0 {
			i, r.sections = len(r.sections), append(r.sections, &section{goType: innerType, schema: inner})
		}
		r.sections[i].paths = append(r.sections[i].paths, "`"+innerPath+"`")
		r.descend(innerType, inner, innerPath)
	}
}

func (r *reference) markdown() string {
	blocks := []string{strings.TrimSpace(preface)}
	for _, s := range r.sections {
		if s.intro != "" {
			blocks = append(blocks, "## "+s.goType.Name(), s.intro)
		} else {
			blocks = append(blocks, "### "+s.goType.Name(), s.summary())
		}
		blocks = append(blocks, s.table())
	}
	return strings.Join(blocks, "\n\n") + "\n"
}

// summary says where the type appears, which others it includes, and its rules.
func (s *section) summary() string {
	const shown = 4
	summary := "At " + strings.Join(s.paths[:min(shown, len(s.paths))], ", ")
	if more := len(s.paths) - shown; more > 0 {
		summary += fmt.Sprintf(" and %d more", more)
	}
	var included []string
	for field := range s.goType.Fields() {
		if field.Anonymous {
			included = append(included, typeName(field.Type))
		}
	}
	if len(included) > 0 {
		summary += ". Also has the fields of " + strings.Join(included, ", ")
	}
	return summary + "."
}

func (s *section) table() string {
	rows := []string{"| Field | Type | Meaning |", "|---|---|---|"}
	for field := range s.goType.Fields() {
		if name := jsonName(field); !field.Anonymous {
			property := s.schema.child("properties", name)
			kind := typeName(field.Type)
			if slices.Contains(s.schema.list("required"), any(name)) {
				kind += ", required"
			}
			rows = append(rows, fmt.Sprintf("| `%s` | %s | %s |", name, kind, meaning(property)))
		}
	}
	return strings.Join(rows, "\n")
}

func meaning(property node) string {
	text := strings.ReplaceAll(property.text("description"), "\n", " ")
	if values := property.list("enum"); values != nil {
		text += " One of " + strings.ReplaceAll(strings.Trim(fmt.Sprintf("%q", values), "[]"), " ", ", ") + "."
	}
	for _, rule := range property.list("x-kubernetes-validations") {
		if rule, ok := rule.(map[string]any); ok {
			text += " Rule: " + node(rule).text("message") + "."
		}
	}
	return strings.TrimSpace(text)
}

func typeName(t reflect.Type) string {
	switch {
	case t.Kind() == reflect.Pointer:
		return typeName(t.Elem())
	case t.Kind() == reflect.Slice:
		return "list of " + typeName(t.Elem())
	case t.Kind() == reflect.Map:
		return "map of " + typeName(t.Elem())
	case ours(t):
		return fmt.Sprintf("[%s](#%s)", t.Name(), strings.ToLower(t.Name()))
	case t.Kind() == reflect.Struct:
		return "*" + t.Name() + "*"
	}
	return t.Kind().String()
}
