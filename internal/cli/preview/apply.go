package preview

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/cli/manifest"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/merge"
	"github.com/argolog/argolog/store/record"
)

// apply puts a manifest in the cluster. Its spec replaces the live one. As with
// kubectl apply, labels, annotations and data keys that others set stay.
func (b *Baseline) apply(object manifest.Object) error {
	if bytes.Equal(object.JSON, b.applied[object.Ref].JSON) {
		return nil
	}
	kind := kinds.Get(object.Ref.Kind)
	obj, err := kind.Decode(object.JSON)
	if err != nil {
		return fmt.Errorf("%s: %w", object.Source, err)
	}
	last, err := b.lastApplied(object.Ref)
	if err != nil {
		return err
	}
	live, before := b.cluster.Get(object.Ref), b.cluster.State().Object(object.Ref)
	b.replaced[object.Ref] = before
	if live == nil {
		if b.offline && kind.Bulky && slices.Contains(b.cluster.Assumed(), object.Ref) {
			b.assumef("%s is not in --from. If it is new or has changed, the pods that read it may restart.", qualified(object.Ref))
		}
		b.put(object.Ref, obj)
		return nil
	}
	obj.SetLabels(overlay(others(live.GetLabels(), last.GetLabels()), obj.GetLabels()))
	obj.SetAnnotations(overlay(others(live.GetAnnotations(), last.GetAnnotations()), obj.GetAnnotations()))
	if len(obj.GetOwnerReferences()) == 0 {
		obj.SetOwnerReferences(live.GetOwnerReferences())
	}
	if secret, ok := obj.(*corev1.Secret); ok {
		secret.Type = cmp.Or(secret.Type, live.(*corev1.Secret).Type)
		if !b.offline && b.cluster.Fetch == nil {
			b.assumef("The log cannot tell whether %s has changed, so what is copied from it counts as changed.", qualified(object.Ref))
		}
	}
	kept := others(others(merge.Values(live), merge.Values(last)), merge.Values(obj))
	b.put(object.Ref, obj)
	if len(kept) > 0 {
		b.restore(object.Ref, kept, before)
	}
	return nil
}

func (b *Baseline) put(ref record.Ref, obj kinds.Object) {
	if secret, ok := obj.(*corev1.Secret); ok {
		secret.Type = cmp.Or(secret.Type, corev1.SecretTypeOpaque)
	}
	b.cluster.Put(kinds.Get(ref.Kind), obj)
}

// restore adds data keys as they were recorded. It cannot use Put, which would fingerprint a Secret's fingerprints again.
func (b *Baseline) restore(ref record.Ref, kept map[string]string, before *record.Object) {
	kind, object := kinds.Get(ref.Kind), *b.cluster.State().Object(ref)
	obj := b.cluster.Get(ref)
	merge.SetValues(obj, overlay(kept, merge.Values(obj)))
	obj.SetUID("")
	object.Body = record.NewBody(kind.Encode(obj))
	if object.Status == nil || kept[corev1.TLSCertKey] != "" {
		object.Status = before.Status
	}
	b.cluster.Emit(record.Event{Type: record.Observed, Ref: ref, Object: &object})
}

// lastApplied gives the manifest that the object was last applied from, or an empty one if nothing tells.
func (b *Baseline) lastApplied(ref record.Ref) (kinds.Object, error) {
	kind, document := kinds.Get(ref.Kind), b.applied[ref].JSON
	if b.cluster.Fetch != nil {
		live, err := b.cluster.Fetch(ref)
		if err != nil {
			return nil, fmt.Errorf("read %s: %w", ref, err)
		}
		if live != nil {
			document = []byte(live.GetAnnotations()[corev1.LastAppliedConfigAnnotation])
		}
		if live != nil && b.cluster.State().Object(ref) == nil {
			b.cluster.Load(kind, live)
		}
	}
	if last, err := kind.Decode(document); err == nil {
		return last, nil
	}
	return kind.New(), nil
}

// gone lists what was applied before and is not among the objects. It leaves out Secrets
// and ConfigMaps, which are often stored elsewhere, ServiceAccounts, and the Namespaces that no manifest defined.
func (b *Baseline) gone(objects []manifest.Object) (refs []record.Ref) {
	present := map[record.Ref]bool{}
	for _, object := range objects {
		present[object.Ref] = true
	}
	for _, ref := range slices.SortedFunc(maps.Keys(b.applied), record.Ref.Compare) {
		switch {
		case present[ref] || b.applied[ref].Source == "":
		case ref.Kind == kinds.ServiceAccount || (kinds.Get(ref.Kind).RBAC() && b.isOperators(ref)):
		case kinds.Get(ref.Kind).Bulky:
			b.assumef("%s stays as it is in --from.", qualified(ref))
		default:
			refs = append(refs, ref)
		}
	}
	return refs
}

// isOperators reports whether the operator has taken an object over, as it does with its own in the output of kubectl get.
func (b *Baseline) isOperators(ref record.Ref) bool {
	obj := b.cluster.Get(ref)
	return obj == nil || len(obj.GetOwnerReferences()) > 0 || obj.GetAnnotations()[kinds.InstanceAnnotation] != ""
}

func qualified(ref record.Ref) string { return ref.Kind + " " + ref.Namespace + "/" + ref.Name }

// others gives the entries of live whose keys are not in ours.
func others(live, ours map[string]string) map[string]string {
	rest := maps.Clone(live)
	maps.DeleteFunc(rest, func(key, _ string) bool { _, taken := ours[key]; return taken })
	return rest
}

func overlay(under, over map[string]string) map[string]string {
	if len(under) == 0 {
		return over
	}
	maps.Copy(under, over)
	return under
}
