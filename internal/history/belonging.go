package history

import (
	"cmp"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/store/record"
)

// bodies gives the manifest that has a hash, or the zero Body. A file of the log is one.
type bodies interface {
	Body(record.Hash) record.Body
}

// instanceNamespace returns the namespace of the instance that made a change, or that the object belongs to.
func (c *Change) instanceNamespace(from bodies) string {
	kind := kinds.Get(c.Ref.Kind)
	if c.ByArgolog || kind == nil || c.Applications != nil {
		return c.Namespace
	}
	switch {
	case kind.RBAC(), kind.Name == kinds.Namespace, kind.Name == kinds.NamespaceManagement, kind.Name == kinds.NotificationsConfiguration:
		return cmp.Or(instanceNamedIn(from.Body(c.after)), instanceNamedIn(from.Body(c.before)), kinds.NamespaceOf(c.Ref))
	}
	return c.Ref.Namespace
}

// instanceNamedIn returns the namespace of the instance that an object was made for, or asks to be managed by.
func instanceNamedIn(body record.Body) string {
	object := quickjson.Read[struct {
		Metadata metav1.ObjectMeta `json:"metadata"`
		Spec     struct {
			ManagedBy string `json:"managedBy"`
		} `json:"spec"`
	}](body.JSON())
	madeFor, _, _ := strings.Cut(object.Metadata.Annotations[kinds.InstanceAnnotation], "/")
	return cmp.Or(madeFor, object.Metadata.Labels[kinds.ManagedByLabel], object.Spec.ManagedBy)
}

// CauseSeqs returns the numbers of the events that are known to be behind a change, the main one first.
func (c *Change) CauseSeqs() (seqs []uint64) {
	for _, cause := range c.Causes {
		if !cause.Unknown && cause.Seq != 0 {
			seqs = append(seqs, cause.Seq)
		}
	}
	return seqs
}
