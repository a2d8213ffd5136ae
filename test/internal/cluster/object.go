package cluster

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/client-go/util/jsonpath"
)

// Object is an object of any kind.
type Object struct{ *unstructured.Unstructured }

// Parse reads a stream of YAML or JSON manifests.
func Parse(manifests string) (objects []Object, err error) {
	for decoder := yaml.NewYAMLToJSONDecoder(strings.NewReader(manifests)); ; {
		var object *unstructured.Unstructured
		if err := decoder.Decode(&object); errors.Is(err, io.EOF) {
			return objects, nil
		} else if err != nil {
			return nil, fmt.Errorf("parse manifests: %w", err)
		}
		if object != nil {
			objects = append(objects, Object{object})
		}
	}
}

// Field fills in a template as kubectl's -o jsonpath does. A missing field is
// empty, and a wrong template gives its error as the text.
func (o Object) Field(template string) string {
	var text strings.Builder
	path := jsonpath.New("").AllowMissingKeys(true)
	err := path.Parse(template)
	if err == nil {
		err = path.Execute(&text, o.Object)
	}
	if err != nil {
		return "error: " + err.Error()
	}
	return text.String()
}

// Into fills a typed struct.
func (o Object) Into(typed any) error {
	return runtime.DefaultUnstructuredConverter.FromUnstructured(o.Object, typed)
}

// Ready says why an ArgoCD is not Ready at its present generation, or gives nil.
func (o Object) Ready() error {
	const condition = `.status.conditions[?(@.type=="Ready")]`
	if o.Field("{"+condition+".status} {"+condition+".observedGeneration}") != fmt.Sprint("True ", o.GetGeneration()) {
		return fmt.Errorf("%s/%s is not Ready at generation %d: %s", o.GetNamespace(), o.GetName(), o.GetGeneration(), o.Field("{.status}"))
	}
	return nil
}
