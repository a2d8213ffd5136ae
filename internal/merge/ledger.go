package merge

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/kinds"
)

// ledger lists the keys that argolog set on an object. Only those are ever taken back.
type ledger struct {
	Labels         []string            `json:"labels,omitempty"`
	Annotations    []string            `json:"annotations,omitempty"`
	PodLabels      []string            `json:"podLabels,omitempty"`
	PodAnnotations []string            `json:"podAnnotations,omitempty"`
	Data           []string            `json:"data,omitempty"`
	Lists          map[string][]string `json:"lists,omitempty"`
}

func readLedger(obj metav1.Object) (book ledger) {
	readAnnotation(obj, kinds.KeysAnnotation, &book)
	return book
}

func (book *ledger) write(obj metav1.Object) { writeAnnotation(obj, kinds.KeysAnnotation, book) }

// readAnnotation leaves into alone where the annotation is missing or mangled: the next write restores it.
func readAnnotation(obj metav1.Object, key string, into any) {
	if text := obj.GetAnnotations()[key]; text != "" {
		_ = json.Unmarshal([]byte(text), into)
	}
}

// writeAnnotation stores value in JSON, or nothing if it is empty.
func writeAnnotation(obj metav1.Object, key string, value any) {
	annotations := overlay(obj.GetAnnotations(), nil, []string{key})
	if text, err := json.Marshal(value); err == nil && string(text) != "{}" {
		annotations[key] = string(text)
	}
	obj.SetAnnotations(orNil(annotations))
}

// The keys that an object has for life stay out of the ledger, so most objects need none.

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
