// Package engine is the loop: events are numbered, folded and appended, and the
// units that they concern are planned and acted on.
//
// Nothing reaches the planner but through the log, and no plan runs before it
// is in the log, unless the log cannot be written. One goroutine appends and
// folds; workers plan and act in parallel, one plan in flight for each unit.
// Retries and wake-ups are decided here and nowhere else. It keeps nothing of rollouts.
package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"

	"github.com/argolog/argolog/metrics"
	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

// DefaultWorkers is how many plans are in flight at once, unless Options say otherwise.
const DefaultWorkers = 8

// stuckAfter is how long one batch may take before the loop counts as stuck.
const stuckAfter = 2 * time.Minute

// Options configure an Engine.
type Options struct {
	Log     *store.Log
	Metrics *metrics.Metrics
	Logger  zerolog.Logger
	Workers int
	// Standby has it only fold, until Lead is called.
	Standby bool
	// Audit, if it is not nil, gets every entry in order, and whether it is part of the first listing. It must not block or modify them.
	Audit func(entries []record.Entry, listing bool)
}

// Cluster connects the engine to the informers and actuators. What they observe comes back through Submit.
type Cluster struct {
	// Follow sets the Secrets and ConfigMaps that a unit depends on.
	Follow func(record.Unit, []record.Ref)
	// Expect says how long the Applications in some namespaces may go without a comparison. It may be nil.
	Expect func(namespaces []string, patience time.Duration)
	// Act runs a plan. It is nil in shadow mode, where plans are only logged.
	Act func(context.Context, *record.Plan) []record.Result
	// Announce tells an instance's users what was done.
	Announce func(Notice)
	// FindFinalized lists the resources that need Argo CD in order to be deleted. It may be nil.
	FindFinalized func(namespaces []string) ([]record.Ref, error)
}

// Engine runs once.
type Engine struct {
	options Options
	metrics *metrics.Metrics
	cluster Cluster

	journal journal
	standby standby
	queue   *queue
	// Only the loop uses waves and recency.
	waves   waves
	recency recency
	// pacers holds a *pacer for each unit.
	pacers sync.Map

	// Only the loop uses state. The workers read folded, its latest fork, so that a slow plan never holds the loop up.
	state  *planners.State
	folded atomic.Pointer[planners.State]

	// listed means that every kind has been tried, and started that plans are being made.
	listed, started atomic.Bool
	// busy is when the current batch was taken up, or nil.
	busy atomic.Pointer[time.Time]
}

// New prepares an engine. It takes events at once, and handles them from Run on.
func New(o Options) *Engine {
	o.Workers = cmp.Or(o.Workers, DefaultWorkers)
	e := &Engine{options: o, metrics: o.Metrics, state: planners.NewState()}
	e.journal = journal{next: o.Log.Next(), arrived: make(chan struct{}, 1)}
	e.queue = newQueue(o.Workers, o.Metrics.QueueDepth.WithLabelValues("units"))
	e.standby.waiting = o.Standby
	e.measureLog()
	return e
}

// Submit queues an event for the log. It never blocks.
func (e *Engine) Submit(event record.Event) {
	if e.standby.admit(&event) {
		e.journal.push(submission{event: &event})
	}
}

// Run works until ctx ends, and returns once the outcomes of the plans in flight are logged.
func (e *Engine) Run(ctx context.Context, cluster Cluster) {
	e.cluster = cluster
	var workers sync.WaitGroup
	for range e.options.Workers {
		workers.Go(func() { e.work(ctx) })
	}
	idle := make(chan struct{})
	go func() {
		<-ctx.Done()
		e.queue.stop()
		workers.Wait()
		close(idle)
	}()
	for {
		select {
		case <-e.journal.arrived:
			e.commit()
		case <-idle:
			e.commit()
			return
		}
	}
}

// Ready fails until every kind has been tried.
func (e *Engine) Ready() error {
	if !e.listed.Load() {
		return errors.New("still listing the cluster")
	}
	return nil
}

// Live fails if the loop is stuck. Nothing in the loop waits for the API server.
func (e *Engine) Live() error {
	if since := e.busy.Load(); since != nil && time.Since(*since) > stuckAfter {
		return fmt.Errorf("the loop has been on one batch since %s", since.UTC().Format(time.RFC3339))
	}
	return nil
}
