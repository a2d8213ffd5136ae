package informers

import (
	"cmp"
	"maps"
	"strconv"

	"k8s.io/apimachinery/pkg/types"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/secret/sanitize"
	"github.com/argolog/argolog/store/record"
)

// unrecorded is what it takes to rebuild a workload from its record. Most updates are to workloads, and then need no read first.
type unrecorded struct {
	// enough is false for other kinds, and for a workload with further annotations that are not recorded.
	enough   bool
	revision string
}

func unrecordedOf(k *kinds.Kind, obj kinds.Object) unrecorded {
	if !k.Workload() {
		return unrecorded{}
	}
	for key := range obj.GetAnnotations() {
		if key != sanitize.RevisionAnnotation && !sanitize.Recorded(k, key) {
			return unrecorded{}
		}
	}
	return unrecorded{true, obj.GetAnnotations()[sanitize.RevisionAnnotation]}
}

// Recall gives an object as it was last seen, or nil. It lacks only what the API server keeps in an update, such as the status.
func (i *Informers) Recall(ref record.Ref, uid string, body record.Hash) kinds.Object {
	i.mu.Lock()
	g := *cmp.Or(i.gates[ref], &gate{})
	i.mu.Unlock()
	if !g.rest.enough || g.version == 0 || g.uid != uid || g.body.Hash() != body {
		return nil
	}
	obj, err := kinds.Get(ref.Kind).Decode(g.body.JSON())
	if err != nil {
		return nil
	}
	obj.SetUID(types.UID(uid))
	obj.SetResourceVersion(strconv.FormatUint(g.version, 10))
	if g.rest.revision != "" {
		annotations := map[string]string{sanitize.RevisionAnnotation: g.rest.revision}
		maps.Copy(annotations, obj.GetAnnotations())
		obj.SetAnnotations(annotations)
	}
	return obj
}
