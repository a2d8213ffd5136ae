// Package history reads the log and answers questions from it.
//
// Each question is a method of Log, and holds one file in memory at a time. It returns a value that package
// draw prints as text. The same value is the command's JSON output, so fields are only ever added.
// What cannot be read is left out, and named in Notes.
package history

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/argolog/argolog/internal/secret/mask"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/store"
)

// Version is the version of the JSON output.
const Version = 1

// Log is a log that is open for reading.
type Log struct {
	// Unmasked shows inline secrets.
	Unmasked bool
	// Progress is told how far long work has come.
	Progress func(what string, done, total int)

	reader *store.Reader
	// stop ends the reading early.
	stop  <-chan struct{}
	notes []string
	// taken counts the notes that TakeNotes has returned.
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

// New reads from reader. Closing the Log closes it.
func New(reader *store.Reader) *Log { return &Log{reader: reader, Progress: func(string, int, int) {}} }

// StopWith makes the reading end when ctx does. Answers given after that are incomplete.
func (l *Log) StopWith(ctx context.Context) { l.stop = ctx.Done() }

// Stopped reports whether the context of StopWith has ended.
func (l *Log) Stopped() bool {
	select {
	case <-l.stop:
		return true
	default:
		return false
	}
}

// Close releases the log.
func (l *Log) Close() error { return l.reader.Close() }

// Notes names the damage and the gaps in what has been read so far.
func (l *Log) Notes() []string { return l.notes[l.taken:] }

// TakeNotes returns the same as Notes. Later calls of either leave those notes out.
func (l *Log) TakeNotes() []string {
	notes := l.Notes()
	l.taken = len(l.notes)
	return notes
}

// Note adds a note, unless the log already has the same one.
func (l *Log) Note(format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	if !slices.Contains(l.notes, text) {
		l.notes = append(l.notes, text)
	}
}

// NoteMissing notes a gap for each line of err, which names the replicas whose logs could not be read.
func (l *Log) NoteMissing(err error) {
	if err == nil {
		return
	}
	for line := range strings.SplitSeq(err.Error(), "\n") {
		l.Note("gap: %s", line)
	}
}

// errIfEmpty returns an error for a log that has no file.
func (l *Log) errIfEmpty() error {
	if l.reader.Len() == 0 {
		return errors.New("the log is empty: no operator has written to it")
	}
	return nil
}

// Answer holds the fields that every answer has.
type Answer struct {
	Version int `json:"version"`
	// Notes name the damage and the gaps in the part of the log that was read for the answer.
	Notes []string `json:"notes,omitempty"`
}

// Answer returns the common fields of an answer, once its reading is done.
func (l *Log) Answer() Answer { return Answer{Version, l.notes} }

// Masker returns a new Masker or, if the log is Unmasked, the nil one that hides nothing.
func (l *Log) Masker() *mask.Masker {
	if l.Unmasked {
		return nil
	}
	return mask.New()
}

// onEveryCore calls do for 0 to n-1, and reports the progress. It returns early if the reading is stopped.
func (l *Log) onEveryCore(what string, n int, do func(i int)) {
	var calls errgroup.Group
	calls.SetLimit(runtime.GOMAXPROCS(0))
	for i := 0; i < n && !l.Stopped(); i++ {
		l.Progress(what, i+1, n)
		calls.Go(func() error { do(i); return nil })
	}
	_ = calls.Wait() //nolint:errcheck // none fails
}

// Files returns the log's files, oldest first.
func (l *Log) Files() iter.Seq[*store.File] { return l.checked(l.reader.Files(), false) }

func (l *Log) filesNewestFirst() iter.Seq[*store.File] { return l.checked(l.reader.Backward(), true) }

// fileSpan is where a file starts and ends.
type fileSpan struct {
	store.Header
	lastSeq  uint64
	lastTime time.Time
}

// checked passes files on, and notes the damage in them and the gaps between them.
func (l *Log) checked(files iter.Seq[*store.File], newestFirst bool) iter.Seq[*store.File] {
	return func(yield func(*store.File) bool) {
		var previous fileSpan
		count := 0
		for f := range files {
			count++
			l.Progress("reading file", count, l.reader.Len())
			this := fileSpan{Header: f.Header}
			this.lastSeq, this.lastTime = f.Last()
			if newestFirst {
				l.noteGap(this, previous)
			} else {
				l.noteGap(previous, this)
			}
			previous = this
			for _, namespace := range f.Dropped {
				l.Note("gap: the history of namespace %s from %s to %s was dropped, to keep that of quieter ones",
					namespace, words.Time(f.Time), words.Time(this.lastTime))
			}
			more := !l.Stopped() && yield(f)
			// Some damage is found only as the entries are read.
			for _, damage := range f.Damage {
				l.Note("%v", damage)
			}
			if !more {
				return
			}
		}
	}
}

func (l *Log) noteGap(older, newer fileSpan) {
	haveHeaders := older.Format != 0 && newer.Format != 0
	sameFile := older.Time.Equal(newer.Time) // --follow reads a file again as it grows
	if !haveHeaders || sameFile {
		return
	}
	from, to := words.Time(older.lastTime), words.Time(newer.Time)
	switch {
	case older.Replica != newer.Replica:
		if older.lastTime.Before(newer.Time) {
			l.Note("gap: nothing is recorded from %s, the last entry of %s, until %s took over at %s",
				from, cmp.Or(older.Replica, "one replica"), cmp.Or(newer.Replica, "another"), to)
		}
	case newer.Boot:
		if newer.Replica != "" {
			l.Note("gap: nothing is recorded from %s until %s started again at %s", from, newer.Replica, to)
		}
	case newer.At > older.lastSeq && len(older.Damage) == 0: // damage has a note of its own
		l.Note("gap: entries %d to %d, from %s to %s, are not in the log", older.lastSeq+1, newer.At, from, to)
	}
}
