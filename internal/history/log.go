// Package history answers questions from the log.
//
// Each question is a method of Log. It holds one file in memory at a time and
// gives a value that prints itself and is also the command's JSON output, so
// fields are only ever added. What cannot be read is left out and named in Notes.
package history

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/argolog/argolog/internal/mask"
	"github.com/argolog/argolog/internal/show"
	"github.com/argolog/argolog/internal/words"
	"github.com/argolog/argolog/store"
)

// Version is the version of the JSON output.
const Version = 1

// Log is a log that is open for questions.
type Log struct {
	// Unmasked shows inline secrets.
	Unmasked bool
	// Progress, which may be nil, follows long work.
	Progress *show.Progress

	reader *store.Reader
	// stop ends the reading early.
	stop  <-chan struct{}
	notes []string
	taken int
}

// Open opens a data folder or an export.
func Open(path string) (*Log, error) {
	reader, err := store.Read(path)
	if err != nil {
		return nil, err
	}
	return New(reader), nil
}

// New takes a reader over.
func New(reader *store.Reader) *Log { return &Log{reader: reader} }

// StopWith makes the reading end when ctx does. Answers given after that are incomplete.
func (l *Log) StopWith(ctx context.Context) { l.stop = ctx.Done() }

// Close releases the log.
func (l *Log) Close() error { return l.reader.Close() }

// Notes names the damage and the gaps in what has been read so far.
func (l *Log) Notes() []string { return l.notes[l.taken:] }

// TakeNotes gives the notes so far, and leaves them out from then on.
func (l *Log) TakeNotes() []string {
	notes := l.Notes()
	l.taken = len(l.notes)
	return notes
}

// NoteMissing notes, if err is not nil, that each of its lines stands for a log that could not be read.
func (l *Log) NoteMissing(err error) {
	if err != nil {
		for line := range strings.SplitSeq(err.Error(), "\n") {
			l.note("gap: %s", line)
		}
	}
}

// empty is the answer to most questions on a log that has no file.
func (l *Log) empty() error {
	if l.reader.Len() == 0 {
		return errors.New("the log is empty: no operator has written to it")
	}
	return nil
}

func (l *Log) note(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(l.notes, text) {
		l.notes = append(l.notes, text)
	}
}

// Answer is what every answer starts with.
type Answer struct {
	Version int `json:"version"`
	// Notes name the damage and the gaps in the part of the log behind the answer.
	Notes []string `json:"notes,omitempty"`
}

func (l *Log) answer() Answer { return Answer{Version, l.notes} }

func (l *Log) masker() *mask.Masker {
	if l.Unmasked {
		return nil
	}
	return mask.New()
}

func (l *Log) forward() iter.Seq[*store.File]  { return l.survey(l.reader.Files(), false) }
func (l *Log) backward() iter.Seq[*store.File] { return l.survey(l.reader.Backward(), true) }

// extent is what a file covers.
type extent struct {
	store.Header
	last uint64
	end  time.Time
}

// survey passes files on, and notes what is wrong in and between them.
func (l *Log) survey(files iter.Seq[*store.File], backward bool) iter.Seq[*store.File] {
	return func(yield func(*store.File) bool) {
		defer l.Progress.Clear()
		var previous extent
		count := 0
		for f := range files {
			count++
			l.Progress.Step("reading file", count, l.reader.Len())
			this := extent{Header: f.Header}
			if this.last, this.end = f.Last(); backward {
				l.noteGap(this, previous)
			} else {
				l.noteGap(previous, this)
			}
			previous = this
			more := !l.stopped() && yield(f)
			for _, damage := range f.Damage {
				l.note("%v", damage)
			}
			if !more {
				return
			}
		}
	}
}

func (l *Log) stopped() bool {
	select {
	case <-l.stop:
		return true
	default:
		return false
	}
}

func (l *Log) noteGap(older, newer extent) {
	switch from, to := words.Time(older.end), words.Time(newer.Time); {
	case older.Format == 0 || newer.Format == 0 || older.Time.Equal(newer.Time):
	case older.Replica != newer.Replica && older.end.Before(newer.Time):
		l.note("gap: nothing is recorded from %s, the last entry of %s, until %s took over at %s", from, cmp.Or(older.Replica, "one replica"), cmp.Or(newer.Replica, "another"), to)
	case older.Replica != newer.Replica:
	case newer.Boot && newer.Replica != "":
		l.note("gap: nothing is recorded from %s until %s started again at %s", from, newer.Replica, to)
	case !newer.Boot && newer.At > older.last && len(older.Damage) == 0:
		l.note("gap: entries %d to %d, from %s to %s, are not in the log", older.last+1, newer.At, from, to)
	}
}
