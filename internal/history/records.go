package history

import (
	"iter"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

// allEntries returns a file's snapshot and then its other entries. See store.File.Entries for the search terms.
func allEntries(f *store.File, terms ...string) iter.Seq2[record.Entry, bool] {
	return func(yield func(entry record.Entry, inSnapshot bool) bool) {
		for entry := range f.Snapshot(terms...) {
			if !yield(entry, true) {
				return
			}
		}
		for entry := range f.Entries(terms...) {
			if !yield(entry, false) {
				return
			}
		}
	}
}

// allActions returns a plan's actions, followed by those that are held.
func allActions(plan *record.Plan) []record.Action { return slices.Concat(plan.Actions, plan.Held) }

func writesStatus(desired *record.Desired) bool {
	return desired != nil && desired.Mode == record.Status
}

// mayRunAgain reports whether a plan can get another outcome. One that did not succeed is retried under the same number.
func mayRunAgain(outcome *record.Outcome) bool {
	return slices.ContainsFunc(outcome.Results, func(r record.Result) bool {
		return r.Effect == record.Failed || r.Effect == record.Stale
	})
}

func isWorkload(ref record.Ref) bool {
	kind := kinds.Get(ref.Kind)
	return kind != nil && kind.Workload()
}

// statusOf returns the zero T for an object that is nil or has another kind of status.
func statusOf[T any](object *record.Object) (status T) {
	if object != nil {
		status = quickjson.Read[T](object.Status)
	}
	return status
}

// hashOf returns the zero Hash for nil.
func hashOf(object *record.Object) record.Hash {
	if object == nil {
		return record.Hash{}
	}
	return object.Body.Hash()
}

// metadataOf returns empty metadata for a manifest that the log has lost.
func metadataOf(body record.Body) metav1.ObjectMeta {
	return quickjson.Read[metav1.PartialObjectMetadata](body.JSON()).ObjectMeta
}

func componentOf(body record.Body) string {
	return metadataOf(body).Annotations[kinds.ComponentAnnotation]
}

// isTerminating reports whether someone has asked for an object's deletion.
func isTerminating(body record.Body) bool { return metadataOf(body).DeletionTimestamp != nil }
