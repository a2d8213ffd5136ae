package build

import (
	"encoding/json"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quantity"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/store/record"
)

// Ref names an object in the instance's namespace.
func (b *Builder) Ref(kind, name string) record.Ref {
	return record.Ref{Kind: kind, Namespace: b.Namespace, Name: name}
}

// Owns reports whether the instance is an object's controller.
func (b *Builder) Owns(obj metav1.Object) bool {
	owner := metav1.GetControllerOfNoCopy(obj)
	return owner != nil && owner.UID == b.ArgoCD.UID
}

// Get reads an object of a built-in kind. One whose name no object can have is absent.
func Get[T kinds.Object](b *Builder, ref record.Ref) (obj T, status json.RawMessage, err error) {
	if !ValidName(ref.Name) {
		return obj, nil, nil
	}
	observed, err := b.Cluster.Get(ref)
	if observed == nil {
		return obj, nil, err
	}
	obj, _ = observed.Object.(T)
	return obj, observed.Status, nil
}

// Read decodes an object of any kind, and its status, into a struct of the caller's. It gives nil for one that is absent.
func Read[T any](b *Builder, ref record.Ref) (*T, error) {
	obj, status, err := Get[kinds.Object](b, ref)
	if obj == nil {
		return nil, err
	}
	var value T
	kind := kinds.Get(ref.Kind)
	document := kind.Encode(obj)
	if !kind.Typed() { // the API server has parsed the quantities of built-in kinds
		err = quantity.Check(document, new(T))
	}
	if err == nil {
		err = json.Unmarshal(document, &value)
	}
	if err == nil && len(status) > 0 {
		err = json.Unmarshal(fmt.Appendf(nil, `{"status":%s}`, status), &value)
	}
	if err != nil {
		return nil, fmt.Errorf("decode %s: %w", ref, err)
	}
	return &value, nil
}

// Secret is a Secret of the instance's namespace. Its object is nil if it is absent or unknown.
type Secret struct {
	Object  *corev1.Secret
	Facts   record.Secret
	Unknown bool
}

// Secret reads a Secret of the instance's namespace, and has it followed from then on.
func (b *Builder) Secret(name string) Secret {
	if s, read := b.secrets[name]; read {
		return s
	}
	object, status, err := Get[*corev1.Secret](b, b.Ref(kinds.Secret, name))
	s := Secret{Object: object, Unknown: err != nil}
	if len(status) > 0 {
		_ = quickjson.Unmarshal(status, &s.Facts) // the sanitiser wrote it
	}
	if b.secrets == nil {
		b.secrets = map[string]Secret{}
	}
	b.secrets[name] = s
	return s
}

// Absent reports whether the Secret is known not to exist.
func (s Secret) Absent() bool { return s.Object == nil && !s.Unknown }

// Value gives a fingerprint for all but the harmless keys.
func (s Secret) Value(key string) string {
	if s.Object == nil {
		return ""
	}
	return string(s.Object.Data[key])
}

// Annotation gives one of the few annotations that the log keeps of a Secret.
func (s Secret) Annotation(key string) string {
	if s.Object == nil {
		return ""
	}
	return s.Object.Annotations[key]
}
