package manifest

import (
	"cmp"
	"encoding/json"
	"io"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argolog/argolog/store/record"
)

// ReadAll is Read for objects of any kind but CRDs. It takes them as Helm would: it checks no schema,
// and of two keys or objects with one name the later wins.
func (reader *Reader) ReadAll(paths []string, stdin io.Reader, namespace string) ([]Object, error) {
	r := reader.begin(namespace)
	r.anyKind = true
	return r.readPaths(paths, stdin)
}

// ReadDefinitions is ReadAll for CRDs alone.
func (reader *Reader) ReadDefinitions(path string, stdin io.Reader) ([]Object, error) {
	r := reader.begin("")
	r.anyKind, r.definitions = true, true
	return r.readPaths([]string{path}, stdin)
}

func (f *file) anyObject(kind string, n *yaml.Node) {
	if (kind == "CustomResourceDefinition") != f.definitions {
		return
	}
	content, _ := f.anyValue(n, 0).(map[string]any)
	obj := &unstructured.Unstructured{Object: content}
	if obj.GetName() == "" { // a hook, or an object that no cluster would have taken
		return
	}
	obj.SetNamespace(cmp.Or(obj.GetNamespace(), f.namespace))
	document, err := json.Marshal(obj.Object)
	if err != nil {
		f.failf(n.Line, "the %s holds a number that JSON cannot", kind)
		return
	}
	ref := record.Ref{Kind: obj.GroupVersionKind().GroupKind().String(), Namespace: obj.GetNamespace(), Name: obj.GetName()}
	f.objects[ref] = Object{Ref: ref, JSON: document, Source: Position{f.name, n.Line}.String()}
}

func (f *file) anyValue(n *yaml.Node, depth int) any {
	switch n = f.visit(n, depth, 0); {
	case n == nil:
		return nil
	case n.Kind == yaml.MappingNode:
		object := map[string]any{}
		for _, e := range f.entries(n, depth) {
			object[e.key] = f.anyValue(e.value, depth+1)
		}
		return object
	case n.Kind == yaml.SequenceNode:
		list := make([]any, len(n.Content))
		for i, item := range n.Content {
			list[i] = f.anyValue(item, depth+1)
		}
		return list
	}
	value, ok := scalar(n)
	if !ok {
		f.failf(n.Line, "a value does not fit its tag")
	}
	return value
}

// isPullReport recognises the two lines that Helm prints before the manifests of a chart from an OCI registry.
func isPullReport(n *yaml.Node) bool {
	return n.Kind == yaml.MappingNode && len(n.Content) > 0 && n.Content[0].Value == "Pulled"
}
