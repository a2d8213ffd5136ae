package convert

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"github.com/argolog/argolog/internal/cli/manifest"
	"github.com/argolog/argolog/internal/object/kinds"
)

// object is one of the install's objects, or one of argolog's, without the API server's defaults.
type object struct {
	unstructured.Unstructured
	// handled means that the object is carried over, or that a note says what becomes of it.
	handled bool
}

type objects []*object

// load decodes manifests. Of a Secret it keeps only the names of the keys.
func load(manifests []manifest.Object) (all objects, err error) {
	for _, m := range manifests {
		o := &object{}
		if err := kjson.Unmarshal(m.JSON, &o.Object); err != nil {
			return nil, fmt.Errorf("%s: %w", m.Source, err)
		}
		if o.is(kinds.Secret) {
			keys := map[string]any{}
			for _, key := range slices.Concat(sortedKeys(o.block("data")), sortedKeys(o.block("stringData"))) {
				keys[key] = ""
			}
			o.Object["data"] = keys
			delete(o.Object, "stringData")
			o.SetAnnotations(nil) // kubectl keeps a copy of the values there
		}
		if err := o.checkTypes(); err != nil {
			return nil, fmt.Errorf("%s: %s is not valid: %w", m.Source, o, err)
		}
		dropDefaults(o)
		all = append(all, o)
	}
	return all, nil
}

// checkTypes refuses what the API server would, so that decoding cannot fail later.
func (o *object) checkTypes() error {
	kind := kinds.Get(o.GetKind())
	if kind == nil || !kind.Typed() || kind.GVK != o.GroupVersionKind() {
		return nil
	}
	return kjson.Unmarshal(as[json.RawMessage](o.Object), kind.New())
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
func (o *object) block(path ...string) map[string]any {
	block := o.Object
	for _, key := range path {
		block, _ = block[key].(map[string]any)
	}
	return block
}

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
		maps.Copy(data, as[map[string]string](o.Object["data"]))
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

// as copies a value into another type by way of JSON. What does not fit that type is left out.
func as[T any](value any) (converted T) {
	document, _ := json.Marshal(value) // it came from JSON
	_ = kjson.Unmarshal(document, &converted)
	return converted
}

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
func (o *object) ownMetadata() map[string]any {
	return as[map[string]any](struct {
		Labels      map[string]string `json:"labels,omitempty"`
		Annotations map[string]string `json:"annotations,omitempty"`
	}{usersOwn(o.GetLabels()), usersOwn(o.GetAnnotations())})
}
