package main

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"reflect"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/planners/api"
)

// node is a JSON object: a definition, or a part of its schema.
type node map[string]any

// child follows keys, and gives nil where one is missing.
func (n node) child(keys ...string) node { return fields.MapAt(n, keys...) }

func (n node) text(key string) string {
	s, _ := n[key].(string)
	return s
}

func (n node) list(key string) []any {
	l, _ := n[key].([]any)
	return l
}

func (n node) version() node {
	version, _ := n.child("spec").list("versions")[0].(map[string]any)
	return version
}

func (n node) schema() node { return n.version().child("schema", "openAPIV3Schema") }

// serve gives every version the same schema, so that none needs converting
// and the API server stores the schema once.
func (n node) serve(names []string) {
	var versions []any
	for i, name := range names {
		version, stored := maps.Clone(n.version()), i == len(names)-1
		version["name"], version["storage"] = name, stored
		if !stored {
			version["deprecated"] = true
		}
		if i > 0 {
			version["schema"] = "alias"
		}
		versions = append(versions, map[string]any(version))
	}
	n.child("spec")["versions"] = versions
	n.child("spec")["conversion"] = node{"strategy": "None"}
	delete(n.child("metadata"), "annotations")
}

// yaml writes a served definition. An alias stands for the repeated schema, which halves the file.
func (n node) yaml() (string, error) {
	text, err := yaml.Marshal(n)
	anchor := strings.NewReplacer("\n    schema:\n", "\n    schema: &schema\n", "\n    schema: alias\n", "\n    schema: *schema\n")
	return "# Code generated from planners/api. DO NOT EDIT.\n" + anchor.Replace(string(text)), err
}

// trim drops the descriptions inside Kubernetes' own types, which are four fifths of the definition.
func trim(schema node, t reflect.Type) {
	schema, t = element(schema, t)
	if !ours(t) {
		for _, part := range parts(schema) {
			undescribe(part)
		}
		return
	}
	for _, field := range reflect.VisibleFields(t) {
		if property := schema.child("properties", jsonName(field)); property != nil {
			trim(property, field.Type)
		}
	}
}

func undescribe(schema node) {
	delete(schema, "description")
	for _, part := range parts(schema) {
		undescribe(part)
	}
}

// share moves each large property to the definitions, where those that are equal become one.
func share(schema, definitions node) {
	const large = 1000
	for _, part := range parts(schema) {
		share(part, definitions)
	}
	for name, property := range schema.child("properties") {
		if text := quickjson.Marshal(property); len(text) > large {
			id := fmt.Sprintf("%.4x", sha256.Sum256(text))
			definitions[id], schema.child("properties")[name] = property, node{"$ref": "#/definitions/" + id}
		}
	}
}

// parts lists the schemas directly inside a schema.
func parts(schema node) []node {
	var all []node
	for name := range schema.child("properties") {
		all = append(all, schema.child("properties", name))
	}
	for _, key := range []string{"items", "additionalProperties"} {
		if part := schema.child(key); part != nil {
			all = append(all, part)
		}
	}
	return all
}

// element looks through pointers and lists of our own types.
func element(schema node, t reflect.Type) (node, reflect.Type) {
	switch {
	case t.Kind() == reflect.Pointer:
		return schema, t.Elem()
	case t.Kind() == reflect.Slice && ours(t.Elem()):
		return schema.child("items"), t.Elem()
	}
	return schema, t
}

func ours(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t.PkgPath() == reflect.TypeFor[api.ArgoCD]().PkgPath()
}

func jsonName(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return name
}
