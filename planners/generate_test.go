package planners_test

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"pgregory.net/rapid"

	"github.com/argolog/argolog/planners/api"
)

// specs draws from the whole API by walking its Go types, so that a new field is covered at once.
func specs() *rapid.Generator[string] {
	return rapid.Custom(func(t *rapid.T) string {
		var spec api.ArgoCDSpec
		fill(t, reflect.ValueOf(&spec).Elem(), "", 0)
		spec.Upgrade.Window = nil // a closed one would keep the instance from arriving
		document, err := json.Marshal(spec)
		if err != nil {
			t.Fatal(err)
		}
		return string(document)
	})
}

func fill(t *rapid.T, v reflect.Value, name string, depth int) {
	switch p := v.Addr().Interface().(type) {
	case *resource.Quantity:
		*p = resource.MustParse(rapid.SampledFrom([]string{"1", "500m", "64Mi"}).Draw(t, name))
	case *intstr.IntOrString:
		*p = intstr.Parse(rapid.SampledFrom([]string{"1", "50%"}).Draw(t, name))
	case *metav1.ObjectMeta, *metav1.Time:
	default:
		fillByKind(t, v, name, depth)
	}
}

func fillByKind(t *rapid.T, v reflect.Value, name string, depth int) {
	switch v.Kind() {
	case reflect.Bool:
		v.SetBool(rapid.IntRange(0, 3).Draw(t, name) < 3)
	case reflect.Int, reflect.Int32, reflect.Int64:
		v.SetInt(rapid.SampledFrom([]int64{3, 1, 0, 2, 5, -1}).Draw(t, name))
	case reflect.String:
		v.SetString(rapid.SampledFrom(words(name)).Draw(t, name))
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(t, v.Elem(), name, depth)
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), rapid.IntRange(1, 2).Draw(t, name), 2))
		for i := range v.Len() {
			fill(t, v.Index(i), name, depth)
		}
	case reflect.Map:
		key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		fill(t, key, name+" key", depth)
		fill(t, value, name+" value", depth)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(key, value)
	case reflect.Struct:
		fillStruct(t, v, depth)
	default:
		t.Fatalf("cannot draw a %s", v.Type())
	}
}

func fillStruct(t *rapid.T, v reflect.Value, depth int) {
	for field, value := range v.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		odds := 3 + depth
		switch {
		case name == "" && field.Anonymous:
			fillStruct(t, value, depth)
		case slices.Contains([]string{"name", "key", "enabled", "provider", "config", "target", "kind", "patch"}, name) ||
			(name == "dex" && depth > 0) ||
			(depth < 5 && rapid.Uint32().Draw(t, name)*2654435761>>16%uint32(odds) == 1): // scrambled, as rapid favours small numbers
			fill(t, value, name, depth+1)
		}
	}
}

// words gives values that mean something to a field, and some that do not.
func words(field string) []string {
	known := map[string][]string{
		"provider":         {"dex", "dex", "dex", "keycloak"},
		"config":           {"connectors: []", "issuer: https://dex.example"},
		"sourceNamespaces": {"apps", "app*", "/^a/", "*", "kube-system", "tenant"},
		"name":             {"one", "two", "tmp", "IMAGE_UPDATER_WATCH_NAMESPACES", "apps", "*"},
		"value":            {"apps", "*", "kube-system,tenant"},
		"namespace":        {"cd", "kube-system"},
		"tokenLifetime":    {"1h", "", "soon"},
		"appSync":          {"90s", "soon"},
		"type":             {"ClusterIP", "NodePort", "LoadBalancer"},
		"kind":             {"Deployment", "Service", "Role"},
		"patch": {
			`{metadata: {labels: {patched: "yes"}}}`, `{spec: {minReadySeconds: 5}}`, `{metadata: {namespace: kube-system}}`,
			`[{op: replace, path: /metadata/namespace, value: kube-system}]`,
		},
		"autotls":         {"openshift"},
		"logLevel":        {"debug", "loud"},
		"cmdParams key":   {"server.insecure", "reposerver.parallelism.limit", "controller.log.level", "unheard.of"},
		"extraConfig key": {"dex.config", "url", "accounts.one", "exec.enabled"},
	}
	if list, ok := known[field]; ok {
		return list
	}
	return []string{"one", "two", "a.example", "kube-system", "x y\n$(z) '\""}
}
