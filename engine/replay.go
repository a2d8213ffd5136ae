package engine

import (
	"bytes"
	"encoding/json"
	"iter"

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

// Replay folds each file from its snapshot, makes every recorded plan again at
// the event that it was made at, and compares the two. It holds one file at a time.
func Replay(files iter.Seq[*store.File]) Verdict {
	verdict := Verdict{Excused: map[string]int{}, State: planners.NewState()}
	for file := range files {
		verdict.Header, verdict.State = file.Header, planners.NewState()
		r := replay{Verdict: &verdict, file: file, due: duePlans(file), made: map[planKey]record.Plan{}}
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
// event that it was made at, so it is made again there and kept until it turns up.
type replay struct {
	*Verdict
	file *store.File
	due  map[uint64][]record.Unit
	made map[planKey]record.Plan
}

func duePlans(file *store.File) map[uint64][]record.Unit {
	due := map[uint64][]record.Unit{}
	for entry := range file.Entries("at") {
		if entry.Plan != nil {
			due[entry.Plan.At] = append(due[entry.Plan.At], entry.Plan.Unit)
		}
	}
	return due
}

func (r *replay) run() {
	for entry := range r.file.Snapshot() {
		r.fold(entry)
	}
	r.plan()
	for entry := range r.file.Entries() {
		if entry.Plan != nil {
			r.compare(entry)
			continue
		}
		r.fold(entry)
		r.plan()
	}
}

func (r *replay) fold(entry record.Entry) {
	if r.file.Fill(entry) {
		_, _ = foldEntry(r.State, entry) // the operator went on after the same error
		r.Events++
	}
}

func (r *replay) plan() {
	at := r.State.Seq()
	for _, unit := range r.due[at] {
		r.made[planKey{unit, at}] = r.State.Plan(unit).Plan
	}
	delete(r.due, at)
}

func (r *replay) compare(entry record.Entry) {
	key := planKey{entry.Plan.Unit, entry.Plan.At}
	replayed := r.made[key]
	delete(r.made, key)
	if samePlan(*entry.Plan, replayed) {
		r.Same++
		return
	}
	r.file.Fill(entry)
	recorded, replayed := withoutWording(*entry.Plan), withoutWording(replayed)
	excuse := excuse(r.file)
	switch {
	case samePlan(recorded, replayed):
		r.Reworded++
	case excuse != "":
		r.Excused[excuse]++
	default:
		r.Different++
		if r.First == nil {
			r.First = &Mismatch{Seq: entry.Seq, Build: r.file.Build, Recorded: recorded, Replayed: replayed}
		}
	}
}

func samePlan(a, b record.Plan) bool {
	first, _ := json.Marshal(&a) // both are plain data
	second, _ := json.Marshal(&b)
	return bytes.Equal(first, second)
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
	}
	return ""
}
