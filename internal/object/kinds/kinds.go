// Package kinds is the table of the kinds that argolog knows, with the labels and
// annotations that it reads and sets on their objects.
//
// It does no I/O. Adding a kind is one constant and one row.
package kinds

import (
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/store/record"
)

// Object is a typed struct for a built-in kind, and Unstructured for any other.
type Object interface {
	metav1.Object
	runtime.Object
}

// Use is what argolog does with a kind's objects.
type Use int

const (
	// Managed objects are written and pruned. Those that are unrelated to any instance are not cached.
	Managed Use = iota
	// Input objects are all cached, and never pruned.
	Input
	// Presence means that only the API's existence matters.
	Presence
	// Audited objects are all recorded, because they give rights. Plans know only their names.
	Audited
)

// Kind is one row of the table.
type Kind struct {
	// Name is the Kubernetes kind, unless two groups share that.
	Name     string
	GVK      schema.GroupVersionKind
	Resource string
	// Short is kubectl's short name.
	Short   string
	Cluster bool
	// Optional means that a cluster may lack the API.
	Optional bool
	Use      Use
	// Stage orders writes.
	Stage int
	// Bulky means that clusters hold many large objects of this kind, so unrelated ones are watched by metadata only.
	Bulky bool
	// CreateOnly objects cannot usefully be updated, so they are always seeded.
	CreateOnly bool
	// Precious objects hold data and are never pruned.
	Precious bool
	// KeepStatus means that the whole status is recorded.
	KeepStatus bool

	typed Object
}

// All lists the kinds.
func All() []*Kind { return slices.Clone(table) }

// Count is the number of kinds.
func Count() int { return len(table) }

// Get gives the kind of that name, or nil.
func Get(name string) *Kind {
	return first(func(k *Kind) bool { return k.Name == name })
}

// Parse gives the kind that kubectl would understand by a word such as deploy or deployments.apps, or nil.
func Parse(word string) *Kind {
	word, group, _ := strings.Cut(strings.ToLower(word), ".")
	return first(func(k *Kind) bool {
		named := strings.EqualFold(word, k.Name) || word == k.Resource || (word != "" && word == k.Short)
		return named && strings.HasPrefix(k.GVK.Group, group)
	})
}

func first(match func(*Kind) bool) *Kind {
	if i := slices.IndexFunc(table, match); i >= 0 {
		return table[i]
	}
	return nil
}

// GVR is the kind's place in the API.
func (k *Kind) GVR() schema.GroupVersionResource {
	return k.GVK.GroupVersion().WithResource(k.Resource)
}

// Typed reports whether the kind has a Go struct, and so is sent as protobuf.
func (k *Kind) Typed() bool { return k.typed != nil }

// Workload reports whether the kind keeps pods running.
func (k *Kind) Workload() bool { return k.Name == Deployment || k.Name == StatefulSet }

// RBAC reports whether the kind is a role or a binding.
func (k *Kind) RBAC() bool { return k.GVK.Group == rbacGroup }

// New gives an empty object.
func (k *Kind) New() Object {
	var obj Object = &unstructured.Unstructured{}
	if k.Typed() {
		obj, _ = k.typed.DeepCopyObject().(Object)
	}
	obj.GetObjectKind().SetGroupVersionKind(k.GVK)
	return obj
}

// Decode reads a manifest in JSON.
func (k *Kind) Decode(document []byte) (Object, error) {
	obj := k.New()
	var err error
	if u, ok := obj.(*unstructured.Unstructured); ok {
		err = quickjson.Unmarshal(document, &u.Object)
	} else {
		err = quickjson.Unmarshal(document, obj)
	}
	if err != nil {
		return nil, fmt.Errorf("decode %s: %w", k.Name, err)
	}
	obj.GetObjectKind().SetGroupVersionKind(k.GVK)
	return obj, nil
}

// Encode writes a manifest in JSON, after setting its apiVersion and kind.
func (k *Kind) Encode(obj metav1.Object) []byte {
	if typed, ok := obj.(interface{ GetObjectKind() schema.ObjectKind }); ok {
		typed.GetObjectKind().SetGroupVersionKind(k.GVK)
	}
	if u, ok := obj.(*unstructured.Unstructured); ok {
		return quickjson.Marshal(u.Object)
	}
	return quickjson.Marshal(obj)
}

// NamespaceOf gives an object's namespace or, for a Namespace, its name.
func NamespaceOf(ref record.Ref) string {
	if ref.Kind == Namespace {
		return ref.Name
	}
	return ref.Namespace
}
