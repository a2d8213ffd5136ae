package engine

import (
	"bytes"
	"iter"
	"runtime"

	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

// Verdict is what a replay found.
type Verdict struct {
	// Events counts the events folded, those of snapshots included.
	Events int
	// Same, Reworded and Different count the recorded plans by how they came out. A reworded
	// plan makes the same writes, and differs only in its reasons, causes or messages.
	Same, Reworded, Different int
	// Damaged means that part of the log cannot be read, so that plans may be lost or cannot be made again.
	Damaged bool
	// Excused counts, by reason, the plans that differ because the log lacks part of what they were made from.
	Excused map[string]int
	// First is the first of the different plans.
	First *Mismatch
	// Header and State are the last file's, and the state at its end.
	Header store.Header
	State  *planners.State
}

// Mismatch is a recorded plan that acts differently when it is made again. Both plans are given without their wording.
type Mismatch struct {
	Seq uint64
	// Build is the version that recorded it.
	Build              string
	Recorded, Replayed record.Plan
}

// Replay folds each file from its snapshot, makes every recorded plan again at the event that
// it was made at, and compares the two. It holds one file at a time, and plans on every core.
func Replay(files iter.Seq[*store.File]) Verdict {
	verdict := Verdict{Excused: map[string]int{}, State: planners.NewState()}
	for file := range files {
		verdict.Header, verdict.State = file.Header, planners.NewState()
		r := replay{Verdict: &verdict, file: file, due: duePlans(file), states: map[planKey]*planners.State{}}
		r.run()
		verdict.Damaged = verdict.Damaged || len(file.Damage) > 0
	}
	return verdict
}

// planKey names a plan by its unit and the last event that it knew.
type planKey struct {
	record.Unit
	at uint64
}

// replay is the replay of one file. A plan is logged some entries after the
// event that it was made at, so a fork of the state is kept until it turns up.
type replay struct {
	*Verdict
	file   *store.File
	due    map[uint64][]record.Unit
	states map[planKey]*planners.State
	// checks are the plans that are being made again, oldest first.
	checks []*check
}

// check is one plan that is being made again. The fields after done are set once that is closed.
type check struct {
	entry    record.Entry
	state    *planners.State
	done     chan struct{}
	replayed record.Plan
	same     bool
}

// duePlans gives the units that were planned at each event.
func duePlans(file *store.File) map[uint64][]record.Unit {
	due := map[uint64][]record.Unit{}
	for unit, at := range file.PlannedAt() {
		due[at] = append(due[at], unit)
	}
	return due
}

func (r *replay) run() {
	for entry := range r.file.Snapshot() {
		r.fold(entry)
	}
	r.keepState()
	backlog := 4 * runtime.GOMAXPROCS(0)
	for entry := range r.file.Entries() {
		if entry.Plan == nil {
			r.fold(entry)
			r.keepState()
			continue
		}
		r.finishChecks(backlog)
		r.startCheck(entry)
	}
	r.finishChecks(0)
}

func (r *replay) fold(entry record.Entry) {
	if r.file.Fill(entry) {
		_, _ = foldEntry(r.State, entry) //nolint:errcheck // the operator went on after the same error
		r.Events++
	}
}

func (r *replay) keepState() {
	at := r.State.Seq()
	if len(r.due[at]) == 0 {
		return
	}
	fork := r.State.Fork()
	for _, unit := range r.due[at] {
		r.states[planKey{unit, at}] = fork
	}
	delete(r.due, at)
}

func (r *replay) startCheck(entry record.Entry) {
	key := planKey{entry.Plan.Unit, entry.Plan.At}
	c := &check{entry: entry, state: r.states[key], done: make(chan struct{})}
	delete(r.states, key)
	r.checks = append(r.checks, c)
	go func() {
		defer close(c.done)
		if c.state != nil {
			c.replayed = c.state.Plan(key.Unit).Plan
		}
		c.same = samePlan(*entry.Plan, c.replayed)
	}()
}

// finishChecks counts the oldest checks, until no more than a number are left.
func (r *replay) finishChecks(leave int) {
	for len(r.checks) > leave {
		c := r.checks[0]
		r.checks = r.checks[1:]
		<-c.done
		r.count(c)
	}
}

func (r *replay) count(c *check) {
	if c.same {
		r.Same++
		return
	}
	r.file.Fill(c.entry)
	recorded, replayed := withoutWording(*c.entry.Plan, c.state), withoutWording(c.replayed, c.state)
	excuse := excuse(r.file)
	switch {
	case samePlan(recorded, replayed):
		r.Reworded++
	case excuse != "":
		r.Excused[excuse]++
	default:
		r.Different++
		if r.First == nil {
			r.First = &Mismatch{Seq: c.entry.Seq, Build: r.file.Build, Recorded: recorded, Replayed: replayed}
		}
	}
}

func samePlan(a, b record.Plan) bool {
	return bytes.Equal(quickjson.Marshal(&a), quickjson.Marshal(&b))
}

// excuse says what a file lacks, if anything.
func excuse(file *store.File) string {
	switch {
	case len(file.Damage) > 0:
		return "the log is damaged"
	case file.Masked:
		return "the export is masked"
	case file.Namespace != "":
		return "the export covers one namespace"
	case len(file.Dropped) > 0:
		return "the history of a busy namespace has been dropped"
	}
	return ""
}
