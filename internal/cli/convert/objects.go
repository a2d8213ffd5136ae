package convert

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argolog/argolog/internal/cli/manifest"
	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quantity"
	"github.com/argolog/argolog/internal/object/quickjson"
)

// object is one of the install's objects, or one of argolog's, without the API server's defaults.
type object struct {
	unstructured.Unstructured
	// handled means that the object is carried over, or that a note says what becomes of it.
	handled bool
}

type objects []*object

func newObject(content map[string]any) *object {
	return &object{Unstructured: unstructured.Unstructured{Object: content}}
}

// load decodes manifests. Of a Secret it keeps only the names of the keys.
func load(manifests []manifest.Object) (all objects, err error) {
	for _, m := range manifests {
		o := newObject(quickjson.Read[map[string]any](m.JSON))
		if o.is(kinds.Secret) {
			keys := map[string]any{}
			for _, key := range slices.Concat(sortedKeys(o.block("data")), sortedKeys(o.block("stringData"))) {
				keys[key] = ""
			}
			o.Object["data"] = keys
			delete(o.Object, "stringData")
			o.SetAnnotations(nil) // kubectl keeps a copy of the values there
		}
		// This refuses what the API server would, so that decoding leaves nothing out later.
		if kind := kinds.Get(o.GetKind()); kind != nil && kind.Typed() && kind.GVK == o.GroupVersionKind() {
			document := quickjson.Marshal(o.Object)
			if err = quantity.Check(document, kind.New()); err == nil {
				err = quickjson.Unmarshal(document, kind.New())
			}
			if err != nil {
				return nil, fmt.Errorf("%s: %s is not valid: %w", m.Source, o, err)
			}
		}
		dropDefaults(o)
		all = append(all, o)
	}
	return all, nil
}

func (o *object) String() string { return o.GetKind() + " " + o.GetName() }

// is reports whether the object has a kind of the table, in any version.
func (o *object) is(kind string) bool {
	return o.GroupVersionKind().GroupKind() == kinds.Get(kind).GVK.GroupKind()
}

// live reports whether the object was read from a cluster, and so is not only a manifest.
func (o *object) live() bool { return o.GetUID() != "" }

// ofInstall reports whether the object came with Argo CD. A cluster also holds what people made beside it.
func (o *object) ofInstall() bool {
	ofAnInstance := o.GetAnnotations()[kinds.InstanceAnnotation] != ""
	return !o.live() || (o.GetLabels()[kinds.PartOfLabel] == "argocd" && !ofAnInstance)
}

// block gives the map at a path, or nil.
func (o *object) block(path ...string) map[string]any { return fields.MapAt(o.Object, path...) }

func (all objects) ofKind(kind string) objects {
	return slices.DeleteFunc(slices.Clone(all), func(o *object) bool { return !o.is(kind) })
}

// get gives an object, or nil.
func (all objects) get(kind, name string) *object {
	if i := slices.IndexFunc(all, func(o *object) bool { return o.GetName() == name && o.is(kind) }); i >= 0 {
		return all[i]
	}
	return nil
}

// data gives a copy of a ConfigMap's data, which is empty if there is none.
func (all objects) data(name string) map[string]string {
	data := map[string]string{}
	if o := all.get(kinds.ConfigMap, name); o != nil {
		maps.Copy(data, quickjson.As[map[string]string](o.Object["data"]))
	}
	return data
}

// take marks an object as handled, and reports whether it exists.
func (all objects) take(kind, name string) bool {
	o := all.get(kind, name)
	if o != nil {
		o.handled = true
	}
	return o != nil
}

// untyped copies a struct, or a map, into maps and lists.
func untyped(value any) map[string]any { return quickjson.As[map[string]any](value) }

// specOf copies an object's spec into a type. What does not fit that type is left out.
func specOf[T any](o *object) T { return quickjson.As[T](o.Object["spec"]) }

// walk visits each map in a value, inner ones first, with the key that it or its list is under.
func walk(key string, value any, visit func(key string, block map[string]any)) {
	switch v := value.(type) {
	case map[string]any:
		for name, inner := range v {
			walk(name, inner, visit)
		}
		visit(key, v)
	case []any:
		for _, item := range v {
			walk(key, item, visit)
		}
	}
}

func isEmpty(value any) bool {
	switch v := value.(type) {
	case map[string]any:
		return len(v) == 0
	case []any:
		return len(v) == 0
	}
	return value == nil
}

// usersOwn gives labels or annotations without those of installers and controllers.
// Carrying a tracking label over would have the old owner claim argolog's objects.
func usersOwn(entries map[string]string) map[string]string {
	own := maps.Clone(entries)
	maps.DeleteFunc(own, func(key, _ string) bool {
		return slices.ContainsFunc([]string{
			"app.kubernetes.io/", "helm.sh/", "meta.helm.sh/", "checksum/", "kubectl.kubernetes.io/", "deployment.kubernetes.io/",
			"argocd.argoproj.io/", "helm.toolkit.fluxcd.io/", "kustomize.toolkit.fluxcd.io/", "config.kubernetes.io/",
			"argolog/", "operator.argoproj.io/", "autoscaling.alpha.kubernetes.io/", "cloud.google.com/neg-status",
		}, func(start string) bool { return strings.HasPrefix(key, start) })
	})
	if len(own) == 0 {
		return nil
	}
	return own
}

// ownMetadata gives an object's metadata with only the user's labels and annotations.
func (o *object) ownMetadata() metav1.ObjectMeta {
	return metav1.ObjectMeta{Labels: usersOwn(o.GetLabels()), Annotations: usersOwn(o.GetAnnotations())}
}
