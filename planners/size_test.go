package planners_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store/record"
)

// collections finds every list and map of the spec, and gives for each a way to make a spec in which it has n entries.
func collections(t reflect.Type, path string, found map[string]func(n int) map[string]any) {
	for field := range t.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		inner := field.Type
		if inner.Kind() == reflect.Pointer {
			inner = inner.Elem()
		}
		switch {
		case name == "" && field.Anonymous:
			collections(inner, path, found)
		case inner.Kind() == reflect.Struct && inner.PkgPath() == t.PkgPath():
			collections(inner, path+name+".", found)
		case inner.Kind() == reflect.Slice || inner.Kind() == reflect.Map:
			found[path+name] = func(n int) map[string]any { return nest(strings.Split(path+name, "."), entries(inner, name, n)) }
		}
	}
}

// nest puts a value at a path, and turns on everything around it.
func nest(path []string, value any) map[string]any {
	if len(path) > 1 {
		value = nest(path[1:], value)
	}
	return map[string]any{"enabled": true, "provider": "dex", "config": "connectors: []", path[0]: value}
}

func entries(t reflect.Type, field string, n int) any {
	list, object := []any{}, map[string]any{}
	for i := range n {
		list = append(list, item(t.Elem(), field, i))
		object[fmt.Sprint("key-", i)] = list[i]
	}
	if t.Kind() == reflect.Map {
		return object
	}
	return list
}

func item(t reflect.Type, field string, i int) any {
	text := fmt.Sprint("item-", i)
	switch {
	case field == "overrides":
		return map[string]any{"target": map[string]any{"kind": "Deployment"}, "patch": "metadata: {labels: {" + text + ": a}}"}
	case t == reflect.TypeFor[corev1.VolumeMount]():
		return map[string]any{"name": "tmp", "mountPath": "/" + text}
	case t.Kind() == reflect.String:
		return text
	case t.Kind() != reflect.Struct:
		return reflect.Zero(t).Interface()
	}
	object := map[string]any{}
	for _, key := range []string{"name", "key", "image", "group", "kind", "topologyKey", "url"} {
		object[key] = text // a key that the type lacks is dropped
	}
	return object
}

// planThrice installs a spec, changes each of its entries, and plans it again after a restart, and gives the time and the bytes that
// this took.
func planThrice(b *testing.B, spec map[string]any) (took time.Duration, allocated uint64) {
	w := newWorld(b, map[string]string{"ARGOCD_CLUSTER_CONFIG_NAMESPACES": home})
	document, err := json.Marshal(map[string]any{"metadata": map[string]any{"name": "argocd", "namespace": home}, "spec": spec})
	w.must(err)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	start := time.Now()
	for _, version := range [][]byte{document, bytes.ReplaceAll(document, []byte("item-"), []byte("other-"))} {
		cr, err := kinds.Get(kinds.ArgoCD).Decode(version)
		w.must(err)
		w.Put(kinds.Get(kinds.ArgoCD), cr)
		w.converge()
	}
	w.restarted(w.State().Settings()).Plan(record.Unit{Namespace: home})
	took = time.Since(start)
	runtime.ReadMemStats(&after)
	return took, after.TotalAlloc - before.TotalAlloc
}

// BenchmarkSize plans each list and map of the spec with 200 entries, which is more than users bring, and with ten times that.
// Linear growth shows as factors of at most 10. The lists that have a limit of 200 are planned with 20 and 200.
func BenchmarkSize(b *testing.B) {
	all := map[string]func(int) map[string]any{}
	collections(reflect.TypeFor[api.ArgoCDSpec](), "", all)
	for _, path := range slices.Sorted(maps.Keys(all)) {
		size := 200
		if slices.Contains([]string{"initContainers", "sidecarContainers", "plugins", "extensions", "overrides"},
			path[strings.LastIndex(path, ".")+1:]) {
			size = 20
		}
		b.Run(path, func(b *testing.B) {
			for b.Loop() {
				smallTime, smallBytes := planThrice(b, all[path](size))
				largeTime, largeBytes := planThrice(b, all[path](10*size))
				b.ReportMetric(float64(largeTime)/float64(smallTime), "x-time")
				b.ReportMetric(float64(largeBytes)/float64(smallBytes), "x-bytes")
			}
		})
	}
}
