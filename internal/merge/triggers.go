package merge

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/store/record"
)

// applyTriggers records the hashes of a workload's inputs on the workload, and
// stamps its pod template if one that was recorded has changed. A hash seen for
// the first time leaves the pods alone, so adoption restarts nothing.
func applyTriggers(obj kinds.Object, triggers []record.Trigger) (fired []record.Trigger) {
	template, _ := podTemplate(obj)
	if template == nil {
		return nil
	}
	var before map[string]string
	readAnnotation(obj, kinds.InputsAnnotation, &before)
	after := make(map[string]string, len(triggers))
	for _, trigger := range triggers {
		old, known := before[trigger.Name]
		reencoded := slices.ContainsFunc(trigger.Equivalents, func(hash string) bool { return shorten(hash) == old })
		if trigger.Unknown || reencoded {
			if known {
				after[trigger.Name] = old
			}
			continue
		}
		after[trigger.Name] = shorten(trigger.Hash)
		if known && old != after[trigger.Name] {
			fired = append(fired, trigger)
		}
	}
	writeAnnotation(obj, kinds.InputsAnnotation, after)
	if len(fired) > 0 {
		stamp := map[string]string{kinds.RestartAnnotation: shorten(obj.GetAnnotations()[kinds.InputsAnnotation])}
		template.Annotations = overlay(template.Annotations, stamp, nil)
	}
	return fired
}

// Recorded reports whether a workload has a hash for the trigger.
func Recorded(obj metav1.Object, trigger string) bool {
	var inputs map[string]string
	readAnnotation(obj, kinds.InputsAnnotation, &inputs)
	_, ok := inputs[trigger]
	return ok
}

func shorten(text string) string {
	if text == "" {
		return ""
	}
	return record.Sum([]byte(text)).String()[:12]
}
