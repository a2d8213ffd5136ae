package manifest

import (
	"fmt"
	"maps"
	"reflect"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/argolog/argolog/deploy"
	"github.com/argolog/argolog/internal/object/kinds"
)

// schemas loads each kind's schema when it is first needed.
type schemas map[*kinds.Kind]*spec.Schema

// of gives the CRD's schema for argolog's own kinds, the Go type's for built-in ones, and an open one for the rest.
func (all schemas) of(kind *kinds.Kind) *spec.Schema {
	if s := all[kind]; s != nil {
		return s
	}
	s := &spec.Schema{}
	if document, err := deploy.Schemas.ReadFile("schemas/" + kind.Name + ".json"); err == nil {
		if err := s.UnmarshalJSON(document); err != nil {
			panic(fmt.Sprintf("the generated schema of %s is not JSON: %v", kind.Name, err))
		}
		resolve(s, s.Definitions)
		for _, definition := range s.Definitions {
			resolve(&definition, s.Definitions)
		}
		s.SetProperty("metadata", *describe(reflect.TypeFor[metav1.ObjectMeta]()))
	} else if kind.Typed() {
		s = describe(reflect.TypeOf(kind.New()))
	}
	all[kind] = s
	return s
}

// resolve replaces references by their definitions, whose maps they then share.
func resolve(s *spec.Schema, definitions spec.Definitions) {
	for name, inner := range s.Properties {
		if id, ok := strings.CutPrefix(inner.Ref.String(), "#/definitions/"); ok {
			s.Properties[name] = definitions[id]
		} else {
			resolve(&inner, definitions)
		}
	}
	if s.Items != nil {
		resolve(s.Items.Schema, definitions)
	}
}

// describe gives the fields and types of a Go type's JSON form.
func describe(t reflect.Type) *spec.Schema {
	switch t.Kind() {
	case reflect.Pointer:
		return describe(t.Elem())
	case reflect.String:
		return spec.StringProperty()
	case reflect.Bool:
		return spec.BoolProperty()
	case reflect.Map:
		return spec.MapProperty(describe(t.Elem()))
	case reflect.Slice:
		if t.Elem().Kind() == reflect.Uint8 {
			return spec.StrFmtProperty("byte")
		}
		return spec.ArrayProperty(describe(t.Elem()))
	case reflect.Struct:
		properties := map[string]spec.Schema{}
		for field := range t.Fields() {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
				properties[name] = *describe(field.Type)
			} else if field.Anonymous && field.Tag != "" {
				maps.Copy(properties, describe(field.Type).Properties)
			}
		}
		return new(spec.Schema).Typed("object", "").WithProperties(properties)
	default:
		return &spec.Schema{}
	}
}

// property gives the schema of a key's value, or nil if the key is unknown.
func property(s *spec.Schema, key string) *spec.Schema {
	if inner, known := s.Properties[key]; known {
		return &inner
	}
	switch {
	case s.AdditionalProperties != nil:
		return s.AdditionalProperties.Schema
	case len(s.Properties) == 0:
		return &spec.Schema{}
	}
	return nil
}

func items(s *spec.Schema) *spec.Schema {
	if s.Items == nil {
		return &spec.Schema{}
	}
	return s.Items.Schema
}
