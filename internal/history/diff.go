package history

import (
	"slices"

	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/merge"
	"github.com/argolog/argolog/internal/secret/mask"
	"github.com/argolog/argolog/internal/secret/sanitize"
	"github.com/argolog/argolog/store/record"
)

// diff compares two manifests of an object. It returns nil if either is missing.
func (l *Log) diff(ref record.Ref, before, after record.Body) []fields.Change {
	if before.IsZero() || after.IsZero() {
		return nil
	}
	return mask.Diff(ref.Kind, before.JSON(), after.JSON(), l.Unmasked)
}

// actionDiff returns what writing the desired object changes in the live one.
func (l *Log) actionDiff(ref record.Ref, live record.Body, desired *record.Desired) []fields.Change {
	kind := kinds.Get(ref.Kind)
	if kind == nil || desired == nil || writesStatus(desired) {
		return nil
	}
	object, err := kind.Decode(live.JSON())
	if err != nil {
		return nil // the log has lost the manifest, and a note says so
	}
	result, err := merge.Apply(kind, object, desired)
	if err != nil {
		return nil
	}
	sanitize.Conceal(kind, result.Object)
	return mask.Diff(ref.Kind, live.JSON(), kind.Encode(result.Object), l.Unmasked)
}

func pathsOf(diff []fields.Change) (paths []string) {
	for _, change := range diff {
		paths = append(paths, change.Path)
	}
	return paths
}

func asksForDeletion(diff []fields.Change) bool {
	return slices.ContainsFunc(diff, func(d fields.Change) bool { return d.At("metadata", "deletionTimestamp") })
}
