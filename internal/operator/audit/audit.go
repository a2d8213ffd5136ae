// Package audit writes the operator's audit stream: one line of JSON for each change. docs/operate/audit.md has the format.
//
// Nothing in it makes the operator wait. Lines that a reader does not take in time are dropped, and a line says how many.
package audit

import (
	"fmt"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/text/show"
	"github.com/argolog/argolog/metrics"
	"github.com/argolog/argolog/store/record"
)

const (
	// settleEvery is how often the auditor is told the time, for the changes that wait for an outcome.
	settleEvery = 5 * time.Second
	// closeWithin is how long a reader may delay the end of the process.
	closeWithin = 2 * time.Second
)

// Options configure a Stream.
type Options struct {
	// Path is a file, or - for standard output.
	Path  string
	Build string
	// Shadow means that plans are not run, so only what others do is a change.
	Shadow  bool
	Metrics *metrics.Metrics
	Logger  zerolog.Logger
}

// Stream turns the log's entries into lines.
type Stream struct {
	Options
	auditor *history.Auditor
	out     *outbox
	budgets budgets

	mu      sync.Mutex
	batches []batch
	arrived chan struct{}
	closing chan struct{}
	started bool
}

type batch struct {
	entries []record.Entry
	// listing means that they tell how the cluster was found.
	listing bool
}

// notice is a line about the stream itself.
type notice struct {
	Version int       `json:"version"`
	Type    string    `json:"type"`
	ID      string    `json:"id"`
	Time    time.Time `json:"time"`
	Summary string    `json:"summary"`
	// Lost counts the lines of a gap, which are about the time from From to Time.
	Lost int       `json:"lost,omitempty"`
	From time.Time `json:"from,omitzero"`
}

func (n notice) line() []byte {
	n.Version, n.Time, n.From = history.Version, n.Time.UTC(), n.From.UTC()
	n.ID = record.Sum(fmt.Appendln(nil, n.Type, n.Time.UnixNano(), n.Lost)).String()
	return show.EncodeLine(n)
}

// Open starts a stream, or fails if the file cannot be written.
func Open(o Options) (*Stream, error) {
	target, err := openTarget(o.Path)
	if err != nil {
		return nil, fmt.Errorf("open the audit stream: %w", err)
	}
	s := &Stream{Options: o, out: newOutbox(target, o), budgets: budgets{}, arrived: make(chan struct{}, 1), closing: make(chan struct{})}
	s.auditor = history.NewAuditor(func(r *history.AuditRecord) { s.out.add(show.EncodeLine(r), r.Time) })
	go s.run()
	return s, nil
}

// Take queues entries, which nobody may modify afterwards. It never blocks.
func (s *Stream) Take(entries []record.Entry, listing bool) {
	s.mu.Lock()
	s.batches = append(s.batches, batch{entries, listing})
	s.mu.Unlock()
	wake(s.arrived)
}

func wake(signal chan<- struct{}) {
	select {
	case signal <- struct{}{}:
	default:
	}
}

// Close writes what is left, if the reader takes it soon.
func (s *Stream) Close() {
	close(s.closing)
	select {
	case <-s.out.done:
	case <-time.After(closeWithin):
		s.Logger.Error().Msg("the last lines of the audit stream could not be written; the log has those changes")
	}
}

func (s *Stream) run() {
	defer s.out.close()
	ticker := time.NewTicker(settleEvery)
	defer ticker.Stop()
	for {
		select {
		case <-s.arrived:
			s.audit()
		case now := <-ticker.C:
			s.audit()
			s.guard(now, func() { s.auditor.Settle(now) })
		case <-s.closing:
			s.audit()
			s.guard(time.Now(), s.auditor.Finish)
			return
		}
	}
}

func (s *Stream) audit() {
	s.mu.Lock()
	batches := s.batches
	s.batches = nil
	s.mu.Unlock()
	for _, b := range batches {
		for _, entry := range b.entries {
			s.guard(entry.Time, func() { s.auditEntry(entry, b.listing) })
		}
	}
}

func (s *Stream) auditEntry(entry record.Entry, listing bool) {
	if !s.started {
		s.started = true
		summary := "argolog " + s.Build + " started; what changed while no operator was running is not in the stream"
		s.out.add(notice{Type: "start", Time: entry.Time, Summary: summary}.line(), entry.Time)
	}
	namespace, start := "", time.Now()
	if event := entry.Event; event != nil && (event.Type == record.Observed || event.Type == record.Absent) {
		namespace = event.Ref.Namespace
	}
	switch {
	case listing:
		s.auditor.Load(entry)
	case s.budgets.usedUp(namespace):
		s.auditor.Load(entry)
		s.out.add(nil, entry.Time)
	case entry.Plan == nil || !s.Shadow:
		s.auditor.Add(entry)
		s.budgets.spend(namespace, time.Since(start))
	}
}

// guard turns a panic into a gap, so that no object can stop the operator through its audit.
func (s *Stream) guard(at time.Time, work func()) {
	defer func() {
		if failure := recover(); failure != nil {
			s.Logger.Error().Str("error", fmt.Sprint(failure)).Msg("cannot audit an entry")
			s.out.add(nil, at)
		}
	}()
	work()
}
