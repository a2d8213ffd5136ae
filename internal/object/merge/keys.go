package merge

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// Values gives a copy of an object's named values: the data of a Secret or ConfigMap, or a Route's TLS fields.
func Values(obj kinds.Object) map[string]string {
	values := map[string]string{}
	switch o := obj.(type) {
	case *corev1.ConfigMap:
		return overlay(o.Data, nil, nil)
	case *corev1.Secret:
		for key, value := range o.Data {
			values[key] = string(value)
		}
		return overlay(values, o.StringData, nil)
	case *unstructured.Unstructured:
		for _, key := range routeValues() {
			if value, ok := fields.MapAt(o.Object, "spec", "tls")[key].(string); ok {
				values[key] = value
			}
		}
	}
	return values
}

// SetValues replaces what Values gives.
func SetValues(obj kinds.Object, values map[string]string) {
	switch o := obj.(type) {
	case *corev1.ConfigMap:
		o.Data = orNil(values)
	case *corev1.Secret:
		data := make(map[string][]byte, len(values))
		for key, value := range values {
			data[key] = []byte(value)
		}
		o.Data, o.StringData = orNil(data), nil
	case *unstructured.Unstructured:
		for _, key := range routeValues() {
			if value, ok := values[key]; ok {
				_ = unstructured.SetNestedField(o.Object, value, "spec", "tls", key) //nolint:errcheck // a Route's spec.tls is a map
			}
		}
	}
}

func routeValues() []string {
	return []string{"key", "certificate", "caCertificate", "destinationCACertificate"}
}

// mergeKeys sets the wanted keys on live, and removes those that argolog set earlier and no longer wants.
func mergeKeys(live, want kinds.Object, rules *record.Rules, managed *managedKeys) {
	values, wanted := Values(live), Values(want)
	owned := sortedKeys(wanted)
	for _, recipe := range rules.Recipes {
		if recipe.Op == record.Copy || recipe.Op == record.Digest {
			owned = append(owned, recipe.Keys...)
		}
	}
	for _, key := range managed.Data {
		if kept(rules.Keep, key) {
			owned = append(owned, key)
		} else if !generated(rules, key) {
			delete(values, key)
		}
	}
	for key, value := range wanted {
		_, has := values[key]
		if !has || !kept(rules.Keep, key) {
			values[key] = value
		}
	}
	mergeLists(values, rules.Lists, managed)
	for _, key := range rules.Remove {
		delete(values, key)
		delete(managed.Lists, key)
	}
	slices.Sort(owned)
	managed.Data = slices.Compact(owned)
	SetValues(live, values)
	seedDefaults(live, rules)
}

func seedDefaults(obj kinds.Object, rules *record.Rules) {
	if len(rules.Defaults) > 0 {
		SetValues(obj, overlay(rules.Defaults, Values(obj), nil))
	}
}

// mergeLists puts the wanted entries in comma-separated values, beside those that other people added.
func mergeLists(values map[string]string, lists map[string][]string, managed *managedKeys) {
	keys := slices.Concat(sortedKeys(lists), sortedKeys(managed.Lists))
	slices.Sort(keys)
	before := managed.Lists
	managed.Lists = map[string][]string{}
	for _, key := range slices.Compact(keys) {
		entries := sets.New[string]()
		for entry := range strings.SplitSeq(values[key], ",") {
			entries.Insert(strings.TrimSpace(entry))
		}
		entries.Delete(before[key]...).Delete("").Insert(lists[key]...)
		if len(lists[key]) > 0 {
			managed.Lists[key] = sets.List(sets.New(lists[key]...))
		}
		// An empty list of namespaces means all of them to Argo CD, so the last entries stay.
		if len(entries) > 0 {
			values[key] = strings.Join(sets.List(entries), ",")
		}
	}
}

func kept(patterns []string, key string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		prefix, open := strings.CutSuffix(pattern, "*")
		return key == pattern || (open && strings.HasPrefix(key, prefix))
	})
}
