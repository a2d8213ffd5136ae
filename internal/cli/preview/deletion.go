package preview

import (
	"errors"
	"fmt"
	"slices"

	"github.com/argolog/argolog/engine/deletion"
	"github.com/argolog/argolog/internal/argocd/checks"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// deleteInstance makes the preview delete the ArgoCD resources in a namespace.
func (b *Baseline) deleteInstance(namespace string) error {
	for _, ref := range b.cluster.State().Refs(namespace) {
		if ref.Kind == kinds.ArgoCD {
			b.deleted = append(b.deleted, ref)
		}
	}
	if len(b.deleted) == 0 {
		return fmt.Errorf("there is no ArgoCD resource to delete in the namespace %q", namespace)
	}
	return nil
}

// delete deletes objects, after warning of what each instance among them takes with it.
func (b *Baseline) delete(t *tally, refs []record.Ref) {
	for _, ref := range refs {
		if ref.Kind != kinds.ArgoCD {
			continue
		}
		for _, message := range b.deletionWarnings(deletion.Of(b.cluster.State(), ref)) {
			problem := record.Problem{Severity: record.Warning, Check: string(checks.Deletion), Message: message}
			t.report(ref.Namespace, ref.Name, problem)
		}
	}
	for _, ref := range refs {
		if obj := b.cluster.Get(ref); obj != nil && obj.GetAnnotations()[kinds.ProtectAnnotation] != "" { // show what it protects from
			obj.SetAnnotations(overlay(obj.GetAnnotations(), map[string]string{kinds.ProtectAnnotation: "false"}))
			b.put(ref, obj)
		}
		if ref.Kind == kinds.AppProject || kinds.Get(ref.Kind).RBAC() {
			b.replaced[ref] = b.cluster.State().Object(ref)
		}
		b.cluster.Delete(ref)
	}
}

func (b *Baseline) deletionWarnings(impact *deletion.Impact) []string {
	if impact == nil {
		return nil
	}
	find := b.findFinalized
	if find == nil {
		find = func([]string) ([]record.Ref, error) { return nil, errors.New("the log does not hold Applications") }
	}
	if b.offline {
		b.assumef("The only Applications of %s are those in the manifests.", qualified(impact.Instance))
	}
	messages := []string{impact.Lost(), impact.Stranded(find)}
	if impact.Protected {
		messages = append(messages,
			"the instance has the annotation "+kinds.ProtectAnnotation+"=true, so it stays until that is removed")
	}
	return slices.DeleteFunc(messages, func(message string) bool { return message == "" })
}
