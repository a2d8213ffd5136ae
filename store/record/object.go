package record

import (
	"cmp"
	"encoding/json"
	"strings"
)

// Ref names an object. Kind is a name from the table of kinds that argolog knows.
type Ref struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name,omitempty"`
}

// String gives kind/namespace/name, without the parts that are empty.
func (r Ref) String() string {
	s := r.Kind
	if r.Namespace != "" {
		s += "/" + r.Namespace
	}
	if r.Name != "" {
		s += "/" + r.Name
	}
	return s
}

// Compare orders references by kind, namespace and name.
func (r Ref) Compare(o Ref) int {
	return cmp.Or(cmp.Compare(r.Kind, o.Kind), cmp.Compare(r.Namespace, o.Namespace), cmp.Compare(r.Name, o.Name))
}

// Object is one observation of an object, sanitised: it holds no Secret value.
type Object struct {
	UID string `json:"uid,omitempty"`
	// Version is the resourceVersion.
	Version string `json:"version,omitempty"`
	// Manager is the field manager behind the latest change, where that can be told.
	Manager string `json:"manager,omitempty"`
	// Controller is the UID of the controlling owner.
	Controller string `json:"controller,omitempty"`
	// Body is the manifest, without its status and the server's bookkeeping.
	Body Body `json:"body"`
	// Status is the part of the status that argolog reads: Workload for
	// workloads, Pod for pods, Secret for Secrets, and otherwise the object's own.
	Status json.RawMessage `json:"status,omitempty"`
}

// Prefix reports whether the name ends in *, and so stands for all that begin with the rest.
func (r Ref) Prefix() bool { return strings.HasSuffix(r.Name, "*") }
