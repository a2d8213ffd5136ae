package merge

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
)

// managedKeys is the annotation argolog/keys: the keys that argolog set on an object. Only those are ever removed again.
type managedKeys struct {
	Labels         []string            `json:"labels,omitempty"`
	Annotations    []string            `json:"annotations,omitempty"`
	PodLabels      []string            `json:"podLabels,omitempty"`
	PodAnnotations []string            `json:"podAnnotations,omitempty"`
	Data           []string            `json:"data,omitempty"`
	Lists          map[string][]string `json:"lists,omitempty"`
	// Seeded holds a digest of each entry that was added to a seeded object.
	Seeded []string `json:"seeded,omitempty"`
	// Withdrew means that argolog has taken an entry out, so an initial one that is missing from Seeded was not removed by a user.
	Withdrew bool `json:"withdrew,omitempty"`
}

func readManagedKeys(obj metav1.Object) managedKeys {
	return readAnnotation[managedKeys](obj, kinds.KeysAnnotation)
}

// ManagedData gives the data keys that argolog has set on a ConfigMap or Secret that it shares with others.
func ManagedData(obj metav1.Object) []string { return readManagedKeys(obj).Data }

// ManagedList gives the entries that argolog has put in a comma-separated data key.
func ManagedList(obj metav1.Object, key string) []string { return readManagedKeys(obj).Lists[key] }

func (managed *managedKeys) write(obj metav1.Object) {
	writeAnnotation(obj, kinds.KeysAnnotation, managed)
}

// readAnnotation decodes an annotation in JSON. One that is missing or damaged counts as empty, and the next write restores it.
func readAnnotation[T any](obj metav1.Object, key string) (value T) {
	if text := obj.GetAnnotations()[key]; text != "" {
		value = quickjson.Read[T]([]byte(text))
	}
	return value
}

// writeAnnotation stores value in JSON, or nothing if it is empty.
func writeAnnotation(obj metav1.Object, key string, value any) {
	annotations := overlay(obj.GetAnnotations(), nil, []string{key})
	if text := quickjson.Marshal(value); string(text) != "{}" {
		annotations[key] = string(text)
	}
	obj.SetAnnotations(orNil(annotations))
}

// Labels and annotations that an object always has are not listed, so most objects need no argolog/keys.

func revocableLabels(obj metav1.Object) []string {
	return slices.DeleteFunc(sortedKeys(obj.GetLabels()), func(key string) bool {
		return slices.Contains([]string{
			kinds.NameLabel, kinds.PartOfLabel, kinds.InstanceLabel, kinds.ComponentLabel, kinds.TrackedLabel, kinds.SecretTypeLabel,
		}, key)
	})
}

func revocableAnnotations(obj metav1.Object) []string {
	return slices.DeleteFunc(sortedKeys(obj.GetAnnotations()), func(key string) bool {
		return key == kinds.ComponentAnnotation || key == kinds.InstanceAnnotation || key == corev1.ServiceAccountNameKey ||
			strings.HasPrefix(key, kinds.UpstreamAnnotations)
	})
}

func revocablePodLabels(template *corev1.PodTemplateSpec, selector *metav1.LabelSelector) []string {
	return slices.DeleteFunc(sortedKeys(template.Labels), func(key string) bool {
		return selector != nil && selector.MatchLabels[key] != ""
	})
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
