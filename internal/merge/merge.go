// Package merge says what an object becomes when a desire is applied to it.
//
// The planner runs it on sanitised bodies to see whether anything would change,
// and the actuator on the live object to make the write, so the two cannot
// disagree. It is pure and idempotent, and leaves recipes to its caller.
package merge

import (
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/store/record"
)

// Result is an object with a desire applied.
type Result struct {
	Object kinds.Object
	// Fired are the triggers that restart the pods.
	Fired []record.Trigger
	// Immutable names a field that differs and cannot be updated.
	Immutable string
}

// Apply gives what live, which it uses up, becomes. With live nil it gives the object to create.
func Apply(k *kinds.Kind, live kinds.Object, desired *record.Desired) (Result, error) {
	want, err := k.Decode(desired.Body.JSON())
	if err != nil {
		return Result{}, err
	}
	rules := &desired.Rules
	if rules.Mode == record.Status {
		return Result{Object: withStatus(live, want)}, nil
	}
	fillDefaults(want)
	if live == nil {
		return Result{Object: fresh(want, rules)}, nil
	}

	book := readLedger(live)
	if rules.Existing || rules.Mode == record.Own || mayAdopt(live, want, rules) {
		mergeMetadata(live, want, rules, &book)
	}
	result := Result{Object: live}
	switch rules.Mode {
	case record.Own:
		result = Result{Object: want, Immutable: immutableField(live, want)}
		carryOver(live, want, rules, &book)
	case record.Keys:
		mergeKeys(live, want, rules, &book)
	default: // a seeded object's data is the user's
	}
	result.Fired = pullTriggers(result.Object, rules.Triggers)
	book.write(result.Object)
	return result, nil
}

// fresh prepares a manifest for creation, with the marks that a later Apply expects.
func fresh(want kinds.Object, rules *record.Rules) kinds.Object {
	var book ledger
	book.Labels, book.Annotations = revocableLabels(want), revocableAnnotations(want)
	if template, selector := podTemplate(want); template != nil {
		book.PodLabels, book.PodAnnotations = revocablePodLabels(template, selector), sortedKeys(template.Annotations)
	}
	if rules.Mode == record.Keys {
		mergeKeys(want, want, rules, &book)
	} else {
		seedDefaults(want, rules)
	}
	pullTriggers(want, rules.Triggers)
	book.write(want)
	return want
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

func mergeMetadata(live, want kinds.Object, rules *record.Rules, book *ledger) {
	wantAnnotations := maps.Clone(want.GetAnnotations())
	delete(wantAnnotations, kinds.ComponentAnnotation) // a note made at creation, and no reason to write
	labels := overlay(live.GetLabels(), want.GetLabels(), book.Labels)
	annotations := overlay(live.GetAnnotations(), wantAnnotations, book.Annotations)
	if !rules.Existing {
		book.Labels, book.Annotations = revocableLabels(want), revocableAnnotations(want)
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

// overlay takes back the keys that were set before, and sets those wanted now.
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
