package history

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/argolog/argolog/internal/words"
	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

// Point is a place in the log, by sequence number or by time. The zero Point sets no bound.
type Point struct {
	Seq  uint64
	Time time.Time
}

// ParsePoint reads a sequence number, a time (local unless it names a zone) or how long before now.
func ParsePoint(text string, now time.Time) (Point, error) {
	if seq, err := strconv.ParseUint(text, 10, 64); text == "" || err == nil && seq > 0 {
		return Point{Seq: seq}, nil
	}
	if ago, err := time.ParseDuration(text); err == nil && ago > 0 {
		return Point{Time: now.Add(-ago)}, nil
	}
	today := now.Format(time.DateOnly) + " "
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", time.DateTime, "2006-01-02 15:04", time.DateOnly} {
		for _, full := range []string{text, today + text} {
			if t, err := time.ParseInLocation(layout, full, now.Location()); err == nil {
				return Point{Time: t}, nil
			}
		}
	}
	return Point{}, errors.New(`give a sequence number (412), a time ("2026-03-01 14:05", 14:05 or RFC 3339) or an age (90m)`)
}

// Set makes a Point a flag.
func (p *Point) Set(text string) (err error) {
	*p, err = ParsePoint(text, time.Now())
	return err
}

// Type names the flag's value in help.
func (*Point) Type() string { return "seq|time" }

func (p *Point) String() string {
	switch {
	case p.Seq != 0:
		return "entry " + strconv.FormatUint(p.Seq, 10)
	case !p.Time.IsZero():
		return words.Time(p.Time)
	}
	return ""
}

// before reports whether the point comes before an entry. Times are shown in whole seconds, so a whole second includes all of itself.
func (p *Point) before(seq uint64, t time.Time) bool {
	if p.Time.Nanosecond() == 0 {
		t = t.Truncate(time.Second)
	}
	return p.Seq != 0 && p.Seq < seq || !p.Time.IsZero() && p.Time.Before(t)
}

// after reports whether the point comes after an entry.
func (p *Point) after(seq uint64, t time.Time) bool { return p.Seq > seq || p.Time.After(t) }

const maskedNote = "the export is masked, so objects made from masked values may wrongly seem to differ"

// Moment is what the operator knew at some point.
type Moment struct {
	State *planners.State
	// Header is that of the file that the point lies in.
	Header store.Header
	// Seq and Time are those of the last entry up to the point.
	Seq  uint64
	Time time.Time
}

// StateAt folds the log up to a point, or with the zero Point to its end.
func (l *Log) StateAt(at Point) (*Moment, error) {
	var oldest store.Header
	for f := range l.backward() {
		if f.Format > 0 {
			oldest = f.Header
		}
		if at.before(f.At, f.Time) {
			continue
		}
		moment := fold(f, at)
		switch {
		case !moment.State.Started():
			l.note("the snapshot of %s is incomplete, so an earlier file is used", f.Name)
			continue
		case at.Seq > moment.Seq:
			return nil, fmt.Errorf("the log has no entry %d: the nearest before it is %d", at.Seq, moment.Seq)
		case f.Masked:
			l.note(maskedNote)
		}
		return moment, nil
	}
	if at.before(oldest.At, oldest.Time) {
		return nil, fmt.Errorf("the log does not go back to %s: it begins at entry %d, %s", &at, oldest.At, words.Time(oldest.Time))
	}
	return nil, cmp.Or(l.empty(), errors.New("no file of the log has a snapshot that can be read"))
}

func fold(f *store.File, to Point) *Moment {
	m := &Moment{State: planners.NewState(), Header: f.Header, Seq: f.At, Time: f.Time}
	take := func(entry record.Entry) {
		if entry.Event != nil && f.Fill(entry) {
			m.State.Fold(entry)
		}
	}
	for entry := range f.Snapshot() {
		take(entry)
	}
	for entry := range f.Entries() {
		if to.before(entry.Seq, entry.Time) {
			break
		}
		take(entry)
		m.Seq, m.Time = entry.Seq, entry.Time
	}
	return m
}
