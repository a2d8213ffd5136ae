package engine

import (
	"slices"
	"sync"
	"time"

	"github.com/argolog/argolog/store/record"
)

const (
	// reopenEvery paces the tries to write a log that has failed, since each takes a snapshot.
	reopenEvery = 2 * time.Second
	// linger is how long an event may wait for other entries, to share their transaction.
	linger = 100 * time.Millisecond
	// largeState is the number of objects from which a snapshot would hold the loop up for more than about 0.1 s.
	largeState = 10_000
)

// submission is an event or a plan on its way to the log.
type submission struct {
	event *record.Event
	plan  *record.Plan
	time  time.Time
	// done gets the sequence number once the entry is folded and appended, or 0 for a plan that has to be made again.
	done chan uint64
	seq  uint64
}

// journal queues entries for the log, and numbers them.
type journal struct {
	mu      sync.Mutex
	waiting []submission
	arrived chan struct{}

	// Only the loop uses the rest.
	next uint64
	// snapshot is the last event in the current file's snapshot.
	snapshot uint64
	// gap is the record of the entries that are not being written, or nil.
	gap    *record.Event
	reopen time.Time
}

func (j *journal) push(s submission) {
	j.mu.Lock()
	s.time = time.Now()
	j.waiting = append(j.waiting, s)
	first := len(j.waiting) == 1
	j.mu.Unlock()
	switch {
	case s.event == nil || (!s.event.Own && s.event.Type != record.Assessed):
		j.signal()
	case first: // nothing waits for it, so it shares a transaction with what comes next, such as a plan's outcome
		time.AfterFunc(linger, j.signal)
	}
}

func (j *journal) signal() {
	select {
	case j.arrived <- struct{}{}:
	default:
	}
}

// pushFirst puts events at the head of the next batch. Only the loop calls it.
func (j *journal) pushFirst(events ...record.Event) {
	first := make([]submission, len(events))
	for i := range events {
		first[i] = submission{event: &events[i], time: time.Now()}
	}
	j.mu.Lock()
	j.waiting = append(first, j.waiting...)
	j.mu.Unlock()
	j.signal()
}

// await submits an entry and gives its sequence number.
func (j *journal) await(s submission) uint64 {
	s.done = make(chan uint64, 1)
	j.push(s)
	return <-s.done
}

// take numbers all that is waiting. A plan older than the file's snapshot could not be replayed, so it gets no number and is made again.
func (j *journal) take() (batch []submission, entries []record.Entry) {
	j.mu.Lock()
	batch, j.waiting = j.waiting, nil
	j.mu.Unlock()
	for i, s := range batch {
		if s.plan == nil || s.plan.At >= j.snapshot {
			batch[i].seq = j.next
			entries = append(entries, record.Entry{Seq: j.next, Time: s.time.UTC(), Event: s.event, Plan: s.plan})
			j.next++
		}
	}
	return batch, entries
}

// commit folds one batch, queues the units that it concerns, and appends it in one transaction.
// Workers plan while the disk syncs. Their plans come in a later batch, so none runs before its events are in the log.
// The first listing is only folded: the first file's snapshot holds it.
func (e *Engine) commit() {
	e.busy.Store(new(time.Now()))
	defer e.busy.Store(nil)
	batch, entries := e.journal.take()
	e.metrics.QueueDepth.WithLabelValues("entries").Set(float64(len(entries)))
	started := e.started.Load()
	if e.fold(batch, started); started {
		e.append(entries)
	}
	if e.options.Audit != nil {
		e.options.Audit(entries, !started)
	}
	if e.state.Started() && e.options.Log.Full() {
		e.rotate()
	}
	if !started && e.state.Started() {
		e.start()
	}
	e.listed.Store(e.started.Load() || e.state.Listed())
	bearsOnWaves := func(entry record.Entry) bool { return entry.Event != nil && e.state.BearsOnWaves(entry.Event) }
	if e.waves.stale = e.waves.stale || !started || slices.ContainsFunc(entries, bearsOnWaves); e.waves.stale && e.started.Load() {
		e.runWaves()
	}
	for _, s := range batch {
		if s.done != nil {
			s.done <- s.seq
		}
	}
	e.metrics.QueueDepth.WithLabelValues("entries").Set(0)
	e.measureLog()
}

func (e *Engine) measureLog() {
	e.metrics.LogSize.Set(float64(e.options.Log.Size()))
	e.metrics.LogCapped.Set(float64(max(e.options.Log.Capped().Unix(), 0))) // the zero time is before 1970
}

func (e *Engine) append(entries []record.Entry) {
	if len(entries) == 0 || e.journal.gap != nil {
		return
	}
	defer e.metrics.Append.Since(time.Now())
	if err := e.options.Log.Append(entries); err != nil {
		e.logFailed(entries[0].Seq, err)
		return
	}
	e.metrics.Appended.Add(float64(len(entries)))
}

func (e *Engine) fold(batch []submission, started bool) {
	defer e.metrics.Fold.Since(time.Now())
	concerned := make([][]record.Unit, len(batch))
	for i, s := range batch {
		if s.event == nil {
			continue
		}
		if e.noteEvent(s.event); !started {
			e.recency.note(s.event)
		}
		var err error
		if concerned[i], err = foldEntry(e.state, record.Entry{Seq: s.seq, Time: s.time, Event: s.event}); err != nil {
			e.metrics.Fold.Errors.Inc()
			e.options.Logger.Error().Uint64("seq", s.seq).Err(err).Msg("cannot fold an event")
		}
	}
	if !e.state.Started() {
		return
	}
	e.folded.Store(e.state.Fork())
	if !started {
		return // start queues every unit
	}
	for i, s := range batch {
		for _, unit := range concerned[i] {
			e.queue.add(unit, s.event, s.time)
		}
	}
}

func (e *Engine) start() {
	units := e.state.Units()
	e.recency.sort(units, e.state.Running)
	e.recency = recency{}
	for _, unit := range units {
		e.queue.setRunning(unit.Namespace, e.state.Running(unit.Namespace))
		if inputs := e.state.UsualInputs(unit); inputs != nil {
			e.pacer(unit).follows = inputs // no worker has the unit yet
			e.cluster.Follow(unit, inputs)
		}
	}
	for _, unit := range units {
		e.queue.request(unit, startup, time.Now())
	}
	e.started.Store(true)
	e.options.Logger.Info().Int("units", len(units)).Msg("listed the cluster")
}

// rotate begins a file, with a record of the gap before it if there is one.
func (e *Engine) rotate() {
	j := &e.journal
	if time.Now().Before(j.reopen) {
		return
	}
	if err := e.beginFile(j.next - 1); err != nil {
		e.logFailed(j.next, err)
		return
	}
	j.snapshot = e.state.Seq()
	if j.gap != nil {
		j.pushFirst(*j.gap)
		j.gap = nil
		e.metrics.LogFailing.Set(0)
		e.options.Logger.Info().Msg("the log is being written again")
	}
}

func (e *Engine) beginFile(at uint64) error {
	if e.state.Len() > largeState {
		return e.options.Log.BeginInBackground(at, e.state.Fork().Events())
	}
	return e.options.Log.Begin(at, e.state.Snapshot())
}

// logFailed lets the operator go on without its log: the cluster is the truth, and only history is lost.
func (e *Engine) logFailed(from uint64, err error) {
	j := &e.journal
	e.metrics.Append.Errors.Inc()
	e.metrics.LogFailing.Set(1)
	if j.gap == nil {
		j.gap = &record.Event{Type: record.Gap, From: from, Error: err.Error()}
		e.options.Logger.Error().Err(err).Msg("cannot write the log; going on without it")
	}
	if time.Since(j.reopen) > reopenEvery { // the first try is at once, as the file may only have been deleted
		j.reopen = time.Now()
		j.signal()
		return
	}
	j.reopen = time.Now().Add(reopenEvery)
	time.AfterFunc(reopenEvery, j.signal)
}
