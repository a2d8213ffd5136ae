package engine

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// recency orders the first plans after a start. Checking a large fleet takes a while, and what changed last
// is the most likely to have gone unanswered. It goes by resourceVersions, which one etcd gives out in order.
type recency struct {
	newest      uint64
	byNamespace map[string]uint64
}

// note takes in an event from before the start. Pods change all the time, and need no repair.
func (r *recency) note(event *record.Event) {
	namespace := kinds.NamespaceOf(event.Ref)
	version := r.newest + 1 // a deletion has none, and only a standby sees one
	switch {
	case namespace == "" || event.Ref.Kind == kinds.Pod:
		return
	case event.Type == record.Observed:
		version, _ = strconv.ParseUint(event.Object.Version, 10, 64) //nolint:errcheck // then it goes last
	case event.Type != record.Absent:
		return
	}
	if r.byNamespace == nil {
		r.byNamespace = map[string]uint64{}
	}
	r.newest, r.byNamespace[namespace] = max(r.newest, version), max(r.byNamespace[namespace], version)
}

// sort puts the units that changed last first. Instances that have yet to be installed keep their order.
func (r *recency) sort(units []record.Unit, running func(namespace string) bool) {
	version := func(unit record.Unit) uint64 {
		if !running(unit.Namespace) {
			return 0
		}
		return r.byNamespace[cmp.Or(unit.Target, unit.Namespace)]
	}
	slices.SortStableFunc(units, func(a, b record.Unit) int { return cmp.Compare(version(b), version(a)) })
}
