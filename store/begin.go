package store

import (
	"fmt"
	"iter"
	"os"
	"slices"
	"time"

	"github.com/argolog/argolog/store/record"
)

// Begin starts a file whose snapshot is the state after entry at, and deletes
// old files to make room for it. If it fails, so does Append until it succeeds.
func (l *Log) Begin(at uint64, snapshot []record.Entry) error {
	l.tidying.Lock()
	file, err := l.start(at, slices.Values(snapshot))
	if err != nil {
		l.tidying.Unlock()
		return err
	}
	room := l.makeRoom(file)
	go func() {
		defer l.tidying.Unlock()
		l.thinAhead(file, room)
	}()
	return nil
}

// BeginInBackground is Begin for a large snapshot, which is taken and written while entries are appended.
// A crash meanwhile leaves the file with its entries, and with a damaged snapshot.
func (l *Log) BeginInBackground(at uint64, snapshot iter.Seq[record.Entry]) error {
	l.tidying.Lock()
	file, err := l.start(at, nil)
	if err != nil {
		l.tidying.Unlock()
		return err
	}
	go func() {
		defer l.tidying.Unlock()
		if l.writeSnapshot(file, at, snapshot) {
			l.thinAhead(file, l.makeRoom(file))
		}
	}()
	return nil
}

// start closes the current file, and opens the next.
func (l *Log) start(at uint64, snapshot iter.Seq[record.Entry]) (*segment, error) {
	_ = l.finish() //nolint:errcheck // all that the old file holds has been synced
	if err := l.claim(); err != nil {
		return nil, err
	}
	older := l.trim(0, l.options.MaxSize-l.options.FileSize)
	l.size.Store(older)

	n := name{number: l.name.number + 1, last: reserve(at), open: true, idle: true}
	_ = os.Remove(n.busyList(l.dir)) //nolint:errcheck // left from a deleted file of the same number
	header := Header{Format: Format, Build: l.options.Build, Started: l.started, Boot: !l.booted, Time: time.Now().UTC(), At: at}
	file, err := create(l.dir, n, header, snapshot, int(l.options.FileSize/growthSteps))
	if err != nil {
		return nil, fmt.Errorf("begin log file %s: %w", n.in(l.dir), err)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.file, l.name, l.last, l.booted, l.begun = file, n, at, true, time.Now()
	l.base, l.older, l.busy, l.counted, l.failure = file.size, older, nil, 0, nil
	l.size.Store(older + file.size)
	if snapshot == nil {
		l.unfinished = make(chan struct{})
	}
	return file, nil
}

// writeSnapshot lets appends in between its blocks. If it fails, so does the next of them.
func (l *Log) writeSnapshot(file *segment, at uint64, snapshot iter.Seq[record.Entry]) (written bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	unlocked := func(yield func(record.Entry) bool) { // the lock is for the encoder and the file only
		l.mu.Unlock()
		defer l.mu.Lock()
		for entry := range snapshot {
			l.mu.Lock()
			more := yield(entry)
			l.mu.Unlock()
			if !more {
				return
			}
		}
	}
	err := file.encoder.snapshot(at, unlocked, func(data []byte) error {
		if l.file != file {
			return os.ErrClosed
		}
		err := file.put(data)
		l.size.Store(l.older + file.size)
		return err
	})
	l.base, l.failure = file.size, err
	close(l.unfinished)
	l.unfinished = nil
	return err == nil
}

// makeRoom trims the older files once a file's snapshot is complete. It gives what they may take when the next file is full too.
func (l *Log) makeRoom(file *segment) (later int64) {
	l.mu.Lock()
	l.noteBusy(file)
	whenFull := l.base + l.capacity()
	room := l.options.MaxSize - whenFull
	if len(l.busy) > 0 { // one tenant's part of a snapshot must not cost the others all their history
		room = max(room, l.options.MaxSize/4)
	}
	l.mu.Unlock()
	l.setOlder(l.trim(file.encoder.file, room))
	return l.options.MaxSize - 2*whenFull
}

// thinAhead does what the next Begin would have to, so that the writer need not wait for it.
func (l *Log) thinAhead(file *segment, limit int64) {
	if current := file.encoder.file; l.thinOut(current, limit) {
		l.setOlder(sizeOf(l.closedFiles(current)))
	}
}

func (l *Log) setOlder(size int64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.size.Add(size - l.older)
	l.older = size
}

// capacity is how much the current file takes after its snapshot. It grows with a large snapshot,
// or the log would hold little else, but leaves room for the file before.
func (l *Log) capacity() int64 {
	return max(l.options.FileSize, min(l.base, l.options.MaxSize/2-l.base))
}
