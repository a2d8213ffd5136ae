// Package merge says what a live object becomes when its desired state is applied to it.
//
// The planner runs it on sanitised bodies to see whether anything would change,
// and the actuator on the live object to make the write, so the two cannot
// disagree. It is pure and idempotent, and leaves recipes to its caller.
package merge

import (
	"maps"
	"reflect"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// Result is an object with its desired state applied.
type Result struct {
	Object kinds.Object
	// Fired are the triggers that restart the pods.
	Fired []record.Trigger
	// Immutable names a field that differs and cannot be updated.
	Immutable string
}

// Apply gives the object as it should be written. It modifies live, which the caller must not use afterwards.
// With live nil it gives the object to create.
func Apply(k *kinds.Kind, live kinds.Object, desired *record.Desired) (Result, error) {
	want, err := k.Decode(desired.Body.JSON())
	if err != nil {
		return Result{}, err
	}
	rules := &desired.Rules
	if rules.Mode == record.Status {
		return Result{Object: withStatus(live, want)}, nil
	}
	FillDefaults(want)
	if live == nil {
		return Result{Object: forCreation(want, rules)}, nil
	}

	managed := readManagedKeys(live)
	if rules.Existing || rules.Mode == record.Own || mayAdopt(live, want, rules) {
		mergeMetadata(live, want, rules, &managed)
	}
	if rules.Orphan {
		live.SetOwnerReferences(slices.DeleteFunc(live.GetOwnerReferences(), func(o metav1.OwnerReference) bool { return kinds.Ours(&o) }))
		live.SetAnnotations(orNil(overlay(live.GetAnnotations(), nil, []string{kinds.InstanceAnnotation})))
	}
	result := Result{Object: live}
	switch rules.Mode {
	case record.Own:
		result = Result{Object: want, Immutable: immutableField(live, want)}
		noteShareableKeys(want, rules, &managed)
		carryOver(live, want, rules, &managed)
	case record.Keys:
		mergeKeys(live, want, rules, &managed)
	default: // a seeded object's data is the user's, apart from new entries
		seedEntries(live, rules.Entries, &managed)
	}
	applyNotes(result.Object, rules)
	result.Fired = applyTriggers(result.Object, rules.Triggers, startedWithOther)
	managed.write(result.Object)
	return result, nil
}

// Unaltered reports whether Apply leaves alone a stored object that is exactly this manifest.
// It does unless there are further rules, or keys to put on record.
func Unaltered(manifest metav1.Object, rules *record.Rules) bool {
	onlyMode := reflect.DeepEqual(rules, &record.Rules{Mode: rules.Mode})
	wholeObject := rules.Mode == record.Own || rules.Mode == record.Seed
	object, _ := manifest.(kinds.Object)
	template := kinds.PodOf(object)
	return onlyMode && wholeObject && template == nil && len(revocableLabels(manifest))+len(revocableAnnotations(manifest)) == 0
}

// AsCreated gives the body that a manifest is stored with when it is created, or nil if that depends on more.
// Apply leaves an object with that body alone, which this finds out at a fraction of the cost.
func AsCreated(k *kinds.Kind, manifest metav1.Object, rules *record.Rules) []byte {
	typed, ok := manifest.(kinds.Object)
	if !ok || !k.Typed() || len(rules.Recipes) > 0 || rules.Existing || rules.Orphan {
		return nil
	}
	want, _ := typed.DeepCopyObject().(kinds.Object)
	FillDefaults(want)
	return k.Encode(forCreation(want, rules))
}

// forCreation prepares a manifest for creation, with the annotations that a later Apply expects.
func forCreation(want kinds.Object, rules *record.Rules) kinds.Object {
	var managed managedKeys
	managed.Labels, managed.Annotations = revocableLabels(want), revocableAnnotations(want)
	if template, selector := kinds.PodOf(want), kinds.SelectorOf(want); template != nil {
		managed.PodLabels, managed.PodAnnotations = revocablePodLabels(template, selector), sortedKeys(template.Annotations)
	}
	if rules.Mode == record.Keys {
		mergeKeys(want, want, rules, &managed)
	} else {
		noteShareableKeys(want, rules, &managed)
		seedDefaults(want, rules)
		seedEntries(want, rules.Entries, &managed)
	}
	applyNotes(want, rules)
	applyTriggers(want, rules.Triggers, notStarted)
	managed.write(want)
	return want
}

// noteShareableKeys records the keys of an owned object that has defaults, such as an exclusive policy.
// It may be shared with the user later, and then only the recorded keys are taken back.
func noteShareableKeys(want kinds.Object, rules *record.Rules, managed *managedKeys) {
	if rules.Mode == record.Own && len(rules.Defaults) > 0 {
		managed.Data = sortedKeys(Values(want))
	}
}

// applyNotes writes the rules' notes, and removes a request for rotation that a recipe fulfils.
func applyNotes(obj kinds.Object, rules *record.Rules) {
	rotates := slices.ContainsFunc(rules.Recipes, func(r record.Recipe) bool { return r.Requested })
	if len(rules.Notes) == 0 && !rotates {
		return
	}
	annotations := overlay(obj.GetAnnotations(), rules.Notes, nil)
	for key, note := range rules.Notes {
		if note == "" {
			delete(annotations, key)
		}
	}
	if rotates {
		delete(annotations, kinds.RotateAnnotation)
	}
	obj.SetAnnotations(orNil(annotations))
}

func withStatus(live, want kinds.Object) kinds.Object {
	from, _ := want.(*unstructured.Unstructured)
	to, _ := live.(*unstructured.Unstructured)
	if from == nil || to == nil {
		return live
	}
	to.Object["status"] = from.Object["status"]
	return to
}

// mayAdopt reports whether a Seed or Keys object gets the manifest's metadata.
func mayAdopt(live, want kinds.Object, rules *record.Rules) bool {
	has, wants := metav1.GetControllerOfNoCopy(live), metav1.GetControllerOfNoCopy(want)
	if has != nil && wants != nil && has.UID == wants.UID {
		return true
	}
	return rules.Adopt && (has == nil || kinds.Ours(has))
}

func mergeMetadata(live, want kinds.Object, rules *record.Rules, managed *managedKeys) {
	wantAnnotations := maps.Clone(want.GetAnnotations())
	delete(wantAnnotations, kinds.ComponentAnnotation) // it is set at creation only, so that it never causes an update
	labels := overlay(live.GetLabels(), want.GetLabels(), managed.Labels)
	annotations := overlay(live.GetAnnotations(), wantAnnotations, managed.Annotations)
	if !rules.Existing {
		managed.Labels, managed.Annotations = revocableLabels(want), revocableAnnotations(want)
	}
	if owner := metav1.GetControllerOfNoCopy(want); owner != nil && !rules.Existing {
		setController(live, *owner)
		delete(annotations, kinds.InstanceAnnotation)
	}
	finalizers := live.GetFinalizers()
	for _, name := range want.GetFinalizers() {
		if !slices.Contains(finalizers, name) {
			finalizers = append(finalizers, name)
		}
	}
	for _, name := range rules.Remove {
		delete(labels, name)
		delete(annotations, name)
		finalizers = slices.DeleteFunc(finalizers, func(f string) bool { return f == name })
	}
	live.SetLabels(orNil(labels))
	live.SetAnnotations(orNil(annotations))
	if len(finalizers) == 0 {
		finalizers = nil
	}
	live.SetFinalizers(finalizers)
}

func setController(obj kinds.Object, owner metav1.OwnerReference) {
	if has := metav1.GetControllerOfNoCopy(obj); has != nil && has.UID == owner.UID {
		return
	}
	others := slices.DeleteFunc(obj.GetOwnerReferences(), func(o metav1.OwnerReference) bool {
		return o.UID == owner.UID || (o.Controller != nil && *o.Controller)
	})
	obj.SetOwnerReferences(append(others, owner))
}

// overlay gives a copy of live without the keys in before, and with those of want.
func overlay(live, want map[string]string, before []string) map[string]string {
	merged := make(map[string]string, len(live)+len(want))
	maps.Copy(merged, live)
	for _, key := range before {
		delete(merged, key)
	}
	maps.Copy(merged, want)
	return merged
}

func orNil[V any](m map[string]V) map[string]V {
	if len(m) == 0 {
		return nil
	}
	return m
}
