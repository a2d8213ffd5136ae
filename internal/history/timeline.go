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

// Timeline gives the latest changes that pass a filter, at most limit of them.
func (l *Log) Timeline(filter Filter, limit int) *Timeline {
	timeline, homes := &Timeline{Changes: []*Change{}}, map[string]bool{}
	t := tracker{words: []string{filter.Namespace}, wants: func(ref record.Ref) bool { return matches(record.Ref{Kind: filter.Kind}, ref) }}
	for f := range l.backward() {
		if filter.skips(f) {
			continue
		}
		chosen := filter.places(f, homes)
		for _, c := range t.read(f) {
			if !filter.covers(record.Entry{Seq: c.Seq, Time: c.Time}) || !chosen(c.Namespace) && !chosen(c.Ref.Namespace) {
				continue
			}
			if timeline.More = len(timeline.Changes) == limit; timeline.More {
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
	timeline.Answer = l.answer()
	return timeline
}
