package history

import (
	"errors"
	"strconv"
	"time"

	"github.com/argolog/argolog/internal/text/words"
)

// Point is a place in the log, by sequence number or by time. The zero Point sets no bound.
type Point struct {
	Seq  uint64
	Time time.Time
}

// ParsePoint reads a sequence number, a time (local unless it names a zone) or how long before now.
func ParsePoint(text string, now time.Time) (Point, error) {
	if text == "" {
		return Point{}, nil
	}
	if seq, err := strconv.ParseUint(text, 10, 64); err == nil && seq > 0 {
		return Point{Seq: seq}, nil
	}
	if ago, err := words.ParseAge(text); err == nil {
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
	return Point{}, errors.New(`give a sequence number (412), a time ("2026-03-01 14:05", 14:05 or RFC 3339) or an age (90m, 90d, 2w)`)
}

// Set parses the value of a flag.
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

// before reports whether the point comes before an entry.
// Times are printed in whole seconds, so the point 14:05:00 includes an entry at 14:05:00.7.
func (p *Point) before(seq uint64, t time.Time) bool {
	if p.Time.Nanosecond() == 0 {
		t = t.Truncate(time.Second)
	}
	bySeq := p.Seq != 0 && p.Seq < seq
	byTime := !p.Time.IsZero() && p.Time.Before(t)
	return bySeq || byTime
}

// after reports whether the point comes after an entry.
func (p *Point) after(seq uint64, t time.Time) bool { return p.Seq > seq || p.Time.After(t) }
