package history

import (
	"slices"

	"github.com/argolog/argolog/store/record"
)

// Timeline is the changes to all objects, oldest first.
type Timeline struct {
	Answer
	Changes []*Change `json:"changes"`
	// More means that the limit left earlier changes out.
	More bool `json:"more,omitempty"`
}

// Timeline returns the latest changes that pass a filter, at most limit of them.
func (l *Log) Timeline(filter Filter, limit int) *Timeline {
	timeline := &Timeline{Changes: []*Change{}}
	namespaces := filter.namespaces()
	t := tracker{
		terms: []string{filter.Namespaces.Only()},
		wants: func(ref record.Ref) bool { return filter.Kinds.Admits(ref.Kind) },
	}
	for f := range l.filesNewestFirst() {
		if filter.skips(f) {
			continue
		}
		namespaces.learn(f)
		for _, c := range t.read(f) {
			inNamespace := namespaces.selects(c.Namespace) || namespaces.selects(c.Ref.Namespace)
			if !inNamespace || !filter.inRange(c.Seq, c.Time) {
				continue
			}
			if len(timeline.Changes) == limit {
				timeline.More = true
				break
			}
			l.describe(f, c)
			timeline.Changes = append(timeline.Changes, c)
		}
		if timeline.More {
			break
		}
	}
	slices.Reverse(timeline.Changes)
	slices.SortStableFunc(timeline.Changes, func(a, b *Change) int { return a.Time.Compare(b.Time) })
	timeline.Answer = l.Answer()
	return timeline
}
