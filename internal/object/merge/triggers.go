package merge

import (
	"encoding/hex"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// What a workload has on record for an input that is still to be made.
const (
	// notStarted is for a new workload. Its pods wait for the input, so they need no restart.
	notStarted = "awaited"
	// startedWithOther is for a workload that has no hash yet. Its pods have an input that is gone.
	startedWithOther = "gone"
)

// SettlePending gives a desired workload with the hashes of its pending inputs, as far as hashOf knows them by now.
func SettlePending(desired *record.Desired, hashOf func(source record.Ref) string) *record.Desired {
	settled := *desired
	settled.Triggers = slices.Clone(desired.Triggers)
	for i := range settled.Triggers {
		if trigger := &settled.Triggers[i]; trigger.Pending {
			trigger.Hash = hashOf(trigger.Sources[0])
			trigger.Pending = trigger.Hash == ""
		}
	}
	return &settled
}

// applyTriggers records the hashes of a workload's inputs on the workload, and
// stamps its pod template if one that was recorded has changed. A hash seen for
// the first time leaves the pods alone, so adoption restarts nothing.
func applyTriggers(obj kinds.Object, triggers []record.Trigger, ifPending string) (fired []record.Trigger) {
	template := kinds.PodOf(obj)
	if template == nil {
		return nil
	}
	before := readAnnotation[map[string]string](obj, kinds.InputsAnnotation)
	after := make(map[string]string, len(triggers))
	for _, trigger := range triggers {
		old, known := before[trigger.Name]
		reencoded := slices.ContainsFunc(trigger.Equivalents, func(hash string) bool { return shorten(hash) == old })
		if trigger.Unknown || trigger.Pending || reencoded {
			if known {
				after[trigger.Name] = old
			} else if trigger.Pending && readsSecret(&template.Spec, trigger.Sources[0].Name) {
				after[trigger.Name] = ifPending
			}
			continue
		}
		after[trigger.Name] = shorten(trigger.Hash)
		if (known || (trigger.Once && ifPending != notStarted)) && old != notStarted && old != after[trigger.Name] {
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

// readsSecret reports whether a pod mounts a Secret or takes a variable from it. An old pod may do neither.
func readsSecret(pod *corev1.PodSpec, name string) bool {
	mounts := func(v corev1.Volume) bool { return v.Secret != nil && v.Secret.SecretName == name }
	refers := func(v corev1.EnvVar) bool {
		return v.ValueFrom != nil && v.ValueFrom.SecretKeyRef != nil && v.ValueFrom.SecretKeyRef.Name == name
	}
	hasVariable := func(c corev1.Container) bool { return slices.ContainsFunc(c.Env, refers) }
	return slices.ContainsFunc(pod.Volumes, mounts) || slices.ContainsFunc(pod.Containers, hasVariable)
}

// MustRecreate reports whether a trigger fires after which a workload's old and new pods cannot run together.
func MustRecreate(workload kinds.Object, triggers []record.Trigger) bool {
	scratch, _ := workload.DeepCopyObject().(kinds.Object)
	return slices.ContainsFunc(applyTriggers(scratch, triggers, startedWithOther), func(t record.Trigger) bool { return t.Recreate })
}

// Recorded reports whether a workload has a hash for the trigger.
func Recorded(obj metav1.Object, trigger string) bool {
	_, ok := readAnnotation[map[string]string](obj, kinds.InputsAnnotation)[trigger]
	return ok
}

// StartedWith reports whether a workload's pods started with some value for the trigger.
func StartedWith(obj metav1.Object, trigger string) bool {
	return readAnnotation[map[string]string](obj, kinds.InputsAnnotation)[trigger] != ""
}

func shorten(text string) string {
	if text == "" {
		return ""
	}
	sum := record.Sum([]byte(text))
	return hex.EncodeToString(sum[:6])
}
