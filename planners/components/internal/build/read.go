package build

import (
	"encoding/json"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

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

// observe takes an object whose name no object can have for absent.
func (b *Builder) observe(ref record.Ref) (Observed, error) {
	if !ValidName(ref.Name) {
		return Observed{}, nil
	}
	observed, err := b.Cluster.Get(ref)
	return ptr.Deref(observed, Observed{}), err
}

// Get reads an object of a built-in kind. It gives nil for one that is absent.
func Get[T kinds.Object](b *Builder, ref record.Ref) (T, error) {
	observed, err := b.observe(ref)
	obj, _ := observed.Object.(T)
	return obj, err
}

// Live is Get for a caller that does the same whether an object is absent or unknown.
// That is safe for an object that the component desires, as the planner then blocks the component.
func Live[T kinds.Object](b *Builder, ref record.Ref) T {
	obj, _ := Get[T](b, ref) //nolint:errcheck // unknown gives nil
	return obj
}

// StatusOf gives an object's status as the log has it, which is empty if the object is absent or unknown.
func StatusOf[T any](b *Builder, ref record.Ref) (status T) {
	if observed, err := b.observe(ref); err == nil && len(observed.Status) > 0 {
		b.Known(json.Unmarshal(observed.Status, &status))
	}
	return status
}

// KnownNames lists the objects of a kind that are known. The planner prunes and revokes nothing while there may be more.
func (b *Builder) KnownNames(kind, namespace string) []string {
	names, _ := b.Cluster.List(kind, namespace) //nolint:errcheck // it says only that there may be more
	return names
}

// Read decodes an object of any kind, and its status, into a struct of the caller's. It gives nil for one that is absent.
func Read[T any](b *Builder, ref record.Ref) (*T, error) {
	observed, err := b.observe(ref)
	if observed.Object == nil {
		return nil, err
	}
	var value T
	kind := kinds.Get(ref.Kind)
	document := kind.Encode(observed.Object)
	if !kind.Typed() { // the API server has parsed the quantities of built-in kinds
		err = quantity.Check(document, new(T))
	}
	if err == nil {
		err = json.Unmarshal(document, &value)
	}
	if err == nil && len(observed.Status) > 0 {
		err = json.Unmarshal(fmt.Appendf(nil, `{"status":%s}`, observed.Status), &value)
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
	observed, err := b.observe(b.Ref(kinds.Secret, name))
	var s Secret
	if len(observed.Status) > 0 {
		err = quickjson.Unmarshal(observed.Status, &s.Facts)
	}
	if s.Unknown = err != nil; !s.Unknown {
		s.Object, _ = observed.Object.(*corev1.Secret)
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
