package audit

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/rs/zerolog"
)

const (
	// maxQueued is how many bytes may wait for the reader.
	maxQueued = 8 << 20
	// retryAfter is the pause after a write that failed.
	retryAfter = time.Second
)

// outbox queues lines for one writer. Those that do not fit become a gap, which keeps their place in the queue.
type outbox struct {
	target        io.WriteCloser
	logger        zerolog.Logger
	written, lost prometheus.Counter
	arrived       chan struct{}
	// done is closed once the outbox has been closed and emptied.
	done chan struct{}

	mu     sync.Mutex
	queue  []item
	size   int
	closed bool
}

// item is a line or, without one, a gap.
type item struct {
	line     []byte
	lost     int
	from, to time.Time
}

func newOutbox(target io.WriteCloser, o Options) *outbox {
	b := &outbox{
		target: target, logger: o.Logger, written: o.Metrics.AuditWritten, lost: o.Metrics.AuditLost,
		arrived: make(chan struct{}, 1), done: make(chan struct{}),
	}
	go b.run()
	return b
}

// add queues a line about some moment. A nil line counts as lost.
func (b *outbox) add(line []byte, at time.Time) {
	b.mu.Lock()
	defer b.mu.Unlock()
	defer wake(b.arrived)
	if line != nil && b.size+len(line) <= maxQueued {
		b.queue, b.size = append(b.queue, item{line: line}), b.size+len(line)
		return
	}
	b.lost.Inc()
	if len(b.queue) == 0 || b.queue[len(b.queue)-1].line != nil {
		b.queue = append(b.queue, item{from: at, to: at})
	}
	gap := &b.queue[len(b.queue)-1]
	gap.lost++
	if at.Before(gap.from) {
		gap.from = at
	} else if at.After(gap.to) {
		gap.to = at
	}
}

func (b *outbox) close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.closed = true
	wake(b.arrived)
}

// next waits for a line, and gives nil once the outbox is closed and empty.
func (b *outbox) next() []byte {
	for {
		b.mu.Lock()
		closed, first := b.closed, item{}
		if len(b.queue) > 0 {
			first, b.queue[0], b.queue = b.queue[0], item{}, b.queue[1:]
			b.size -= len(first.line)
		}
		b.mu.Unlock()
		switch {
		case first.lost > 0:
			summary := fmt.Sprintf("%d lines are missing here; argolog log has those changes", first.lost)
			return notice{Type: "gap", Time: first.to, From: first.from, Lost: first.lost, Summary: summary}.line()
		case first.line != nil || closed:
			return first.line
		}
		<-b.arrived
	}
}

func (b *outbox) run() {
	defer close(b.done)
	defer b.target.Close() //nolint:errcheck // each write has been checked
	for line := b.next(); line != nil; line = b.next() {
		b.write(line)
		b.written.Inc()
	}
}

// write tries until the whole line is written. Meanwhile, later lines queue up.
func (b *outbox) write(line []byte) {
	for tries := 0; ; tries++ {
		n, err := b.target.Write(line)
		if err == nil {
			return
		}
		if tries == 0 {
			b.logger.Error().Err(err).Msg("cannot write the audit stream; trying again")
		}
		if n > 0 && line[0] != '\n' { // end the fragment, so that it does not spoil the whole line
			line = append([]byte{'\n'}, line...)
		}
		time.Sleep(retryAfter)
	}
}
