package history

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

const maskedNote = "the export is masked, so objects made from masked values may wrongly seem to differ"

// Moment is what the operator knew at some point.
type Moment struct {
	State *planners.State
	// Header is the header of the file that contains the point.
	Header store.Header
	// Seq and Time are those of the last entry up to the point.
	Seq  uint64
	Time time.Time
}

// StateAt rebuilds the planner's state at a point of the log. The zero Point is its end.
func (l *Log) StateAt(at Point) (*Moment, error) {
	var oldest store.Header
	for f := range l.filesNewestFirst() {
		if f.Format > 0 {
			oldest = f.Header
		}
		if at.before(f.At, f.Time) {
			continue
		}
		moment := fold(f, at)
		switch {
		case !moment.State.Started():
			l.Note("the snapshot of %s is incomplete, so an earlier file is used", f.Name)
			continue
		case at.Seq > moment.Seq:
			return nil, fmt.Errorf("the log has no entry %d: the nearest before it is %d", at.Seq, moment.Seq)
		case f.Masked:
			l.Note(maskedNote)
		}
		return moment, nil
	}
	if at.before(oldest.At, oldest.Time) {
		return nil, fmt.Errorf("the log does not go back to %s: it begins at entry %d, %s", &at, oldest.At, words.Time(oldest.Time))
	}
	return nil, cmp.Or(l.errIfEmpty(), errors.New("no file of the log has a snapshot that can be read"))
}

func fold(f *store.File, to Point) *Moment {
	m := &Moment{State: planners.NewState(), Header: f.Header, Seq: f.At, Time: f.Time}
	apply := func(entry record.Entry) {
		if entry.Event != nil && f.Fill(entry) {
			m.State.Fold(entry)
		}
	}
	for entry := range f.Snapshot() {
		apply(entry)
	}
	for entry := range f.Entries() {
		if to.before(entry.Seq, entry.Time) {
			break
		}
		apply(entry)
		m.Seq, m.Time = entry.Seq, entry.Time
	}
	return m
}
