package engine

import (
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/client-go/util/workqueue"

	"github.com/argolog/argolog/store/record"
)

// lane orders the work: what others did to running instances comes first.
type lane int

const (
	// routine is for first installs, and for following up argolog's own writes.
	routine lane = iota
	// startup is for the first look at the running instances, which takes a large fleet a while.
	startup
	// targets is for other people's changes in the namespaces that a running instance manages, and for upgrade waves.
	targets
	// urgent is for other people's changes in a running instance's own namespace.
	urgent
	lanes
)

// queue holds the units that need planning, each once, and hands a unit to one worker at a time.
// It keeps one worker for the urgent lane, so that a repair never waits for an install to end.
type queue struct {
	units workqueue.TypedDelayingInterface[record.Unit]
	depth prometheus.Gauge
	// turn is held by the one worker that waits for the next unit.
	turn chan struct{}

	mu sync.Mutex
	// changed tells that worker to look again.
	changed sync.Cond
	stopped bool
	// wanted is what has been asked of each unit since a worker last took it.
	wanted map[record.Unit]request
	// running holds the namespaces whose instance is past its first install.
	running map[string]bool
	// queued is the lane in which each unit counts. A stale copy may remain in a slower lane, and is skipped.
	queued map[record.Unit]lane
	lines  [lanes][]record.Unit
	// urgent counts the queued units in that lane.
	urgent int
	// unhurried holds the units that workers have taken from the other lanes, which may be up to maxUnhurried.
	unhurried    map[record.Unit]bool
	maxUnhurried int
}

type request struct {
	lane lane
	// since is when the oldest event behind it arrived.
	since time.Time
}

func newQueue(workers int, depth prometheus.Gauge) *queue {
	q := &queue{
		depth: depth, wanted: map[record.Unit]request{}, running: map[string]bool{}, queued: map[record.Unit]lane{},
		unhurried: map[record.Unit]bool{}, maxUnhurried: max(workers-1, 1), turn: make(chan struct{}, 1),
	}
	q.changed.L = &q.mu
	q.units = workqueue.NewTypedDelayingQueueWithConfig(workqueue.TypedDelayingQueueConfig[record.Unit]{
		Queue: workqueue.NewTypedWithConfig(workqueue.TypedQueueConfig[record.Unit]{Queue: q}),
	})
	return q
}

func (q *queue) add(unit record.Unit, cause *record.Event, arrived time.Time) {
	switch {
	case cause.Type == record.Acted || cause.Own:
		q.request(unit, routine, arrived)
	case cause.Found:
		q.request(unit, startup, arrived)
	case unit.Target != "" || cause.Type == record.Released || cause.Type == record.Stalled || cause.Type == record.Compared:
		q.request(unit, targets, arrived)
	default:
		q.request(unit, urgent, arrived)
	}
}

// putBack returns a request whose plan has to wait for inputs. When they come, the unit does not go to the end of the startup lane.
func (q *queue) putBack(unit record.Unit, r request) {
	q.want(unit, max(r.lane, targets), r.since)
}

// request queues a unit. Only a running instance gets a lane above routine.
func (q *queue) request(unit record.Unit, wanted lane, arrived time.Time) {
	q.want(unit, wanted, arrived)
	q.units.Add(unit)
}

func (q *queue) want(unit record.Unit, wanted lane, arrived time.Time) {
	q.mu.Lock()
	defer q.mu.Unlock()
	r := q.wanted[unit]
	if q.running[unit.Namespace] {
		r.lane = max(r.lane, wanted)
	}
	if r.since.IsZero() {
		r.since = arrived
	}
	q.wanted[unit] = r
}

func (q *queue) setRunning(namespace string, running bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if running {
		q.running[namespace] = true
	} else {
		delete(q.running, namespace)
	}
}

// take gives what a unit's next plan answers, which is nothing for a retry.
func (q *queue) take(unit record.Unit) request {
	q.mu.Lock()
	defer q.mu.Unlock()
	defer delete(q.wanted, unit)
	return q.wanted[unit]
}

// next waits for a unit that a worker may take.
func (q *queue) next() (unit record.Unit, stopped bool) {
	q.turn <- struct{}{}
	defer func() { <-q.turn }()
	q.mu.Lock()
	for !q.stopped && !q.available() {
		q.changed.Wait()
	}
	q.mu.Unlock()
	return q.units.Get()
}

func (q *queue) available() bool {
	return q.urgent > 0 || (len(q.queued) > 0 && len(q.unhurried) < q.maxUnhurried)
}

func (q *queue) stop() {
	q.units.ShutDown()
	q.mu.Lock()
	defer q.mu.Unlock()
	q.stopped = true
	q.changed.Signal()
}

// done ends a worker's pass.
func (q *queue) done(unit record.Unit) {
	q.mu.Lock()
	delete(q.unhurried, unit)
	q.changed.Signal()
	q.mu.Unlock()
	q.units.Done(unit)
}

// Push, Touch, Pop and Len are the storage behind the workqueue.

func (q *queue) Push(unit record.Unit) { q.Touch(unit) }

func (q *queue) Touch(unit record.Unit) {
	q.mu.Lock()
	defer q.mu.Unlock()
	want := q.wanted[unit].lane
	if has, ok := q.queued[unit]; !ok || has < want {
		q.queued[unit], q.lines[want] = want, append(q.lines[want], unit)
		if want == urgent {
			q.urgent++
		}
		q.changed.Signal()
		q.depth.Set(float64(len(q.queued)))
	}
}

func (q *queue) Pop() record.Unit {
	q.mu.Lock()
	defer q.mu.Unlock()
	for l := urgent; ; l-- {
		for len(q.lines[l]) > 0 {
			unit := q.lines[l][0]
			q.lines[l] = q.lines[l][1:]
			if has, ok := q.queued[unit]; ok && has == l {
				delete(q.queued, unit)
				if l == urgent {
					q.urgent--
				} else {
					q.unhurried[unit] = true
				}
				q.depth.Set(float64(len(q.queued)))
				return unit
			}
		}
	}
}

func (q *queue) Len() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.queued)
}
