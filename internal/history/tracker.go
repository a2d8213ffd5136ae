package history

import (
	"cmp"
	"slices"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

// A tracker turns entries, which say how things are, into changes. It is given the files newest first.
type tracker struct {
	// terms narrow the entries that are decoded: see store.File.Entries.
	terms []string
	// wants selects the objects whose changes are kept.
	wants func(record.Ref) bool
	// laterOutcomes holds the outcomes that the newer file had for plans of this file, by plan.
	laterOutcomes map[uint64]record.Entry

	// The rest is about the current file.
	file    bodies
	changes []*Change
	objects map[record.Ref]*trackedObject
	// livePods holds the names of the pods that are not being removed, by workload.
	livePods map[record.Ref]map[string]bool
	// running holds the changes that have no final outcome yet, by plan.
	running map[uint64][]*Change
}

// trackedObject is what the current file has shown of one object so far.
type trackedObject struct {
	object *record.Object
	// lastWrite is argolog's latest action on it that was not held.
	lastWrite *Change
	// seenSinceWrite holds the changes that were observed after lastWrite.
	seenSinceWrite []*Change
	// lastHeld is the latest held action, and heldDesired the hash of what that would write.
	lastHeld    *Change
	heldDesired record.Hash
}

// reset forgets all that is about one file, and takes manifests from f from now on.
func (t *tracker) reset(f bodies) {
	t.file, t.changes = f, nil
	t.objects = map[record.Ref]*trackedObject{}
	t.livePods = map[record.Ref]map[string]bool{}
	t.running = map[uint64][]*Change{}
}

// read returns the changes in a file, newest first. Log.describe completes them.
func (t *tracker) read(f *store.File) []*Change {
	t.reset(f)
	forOlderFile := map[uint64]record.Entry{}
	for entry, inSnapshot := range allEntries(f, t.terms...) {
		event := entry.Event
		switch {
		case event == nil:
			t.readPlan(entry)
		case event.Type == record.Acted && !inSnapshot:
			t.readOutcome(entry)
			planIsInOlderFile := event.Outcome.Plan <= f.At && !f.Boot
			if planIsInOlderFile {
				forOlderFile[event.Outcome.Plan] = entry
			}
		case isAboutAnObject(event):
			t.readObject(entry, inSnapshot || event.Found)
		}
	}
	for _, entry := range t.laterOutcomes {
		t.readOutcome(entry)
	}
	t.laterOutcomes = forOlderFile
	slices.Reverse(t.changes)
	return slices.DeleteFunc(t.changes, func(c *Change) bool { return c.discard })
}

func isAboutAnObject(event *record.Event) bool {
	return event.Ref.Kind != "" && event.Ref.Name != "" && event.Type != record.Released && event.Type != record.Stalled
}

func (t *tracker) track(ref record.Ref) *trackedObject {
	if t.objects[ref] == nil {
		t.objects[ref] = &trackedObject{}
	}
	return t.objects[ref]
}

func (t *tracker) add(entry record.Entry, c *Change) {
	c.Seq, c.Time, c.Namespace = entry.Seq, entry.Time, c.Ref.Namespace
	if entry.Plan != nil {
		c.Namespace = entry.Plan.Namespace
	}
	if t.wants(c.Ref) {
		t.changes = append(t.changes, c)
	}
}

func (t *tracker) readPlan(entry record.Entry) {
	for _, a := range allActions(entry.Plan) {
		tracked := t.track(a.Ref)
		if a.DryRun || writesStatus(a.Desired) || tracked.alreadyHolds(a) {
			continue
		}
		c := &Change{
			Ref: a.Ref, Component: a.Component, Verb: a.Verb, ByArgolog: true, Reason: a.Reason, Cause: a.Cause, Causes: a.AllCauses(),
			Drift: a.Drift, Restarts: a.Restarts, Hold: a.Hold, Fields: a.Fields, before: a.Seen, desired: a.Desired,
		}
		if a.Ref.Kind == kinds.Pod {
			c.Ref, c.Pod = cmp.Or(statusOf[record.Pod](tracked.object).Workload, a.Ref), a.Ref.Name
		}
		t.add(entry, c)
		if a.Hold != "" {
			tracked.lastHeld, tracked.heldDesired = c, a.Desire
			continue
		}
		tracked.lastWrite, tracked.lastHeld, tracked.seenSinceWrite = c, nil, nil
		t.running[entry.Seq] = append(t.running[entry.Seq], c)
	}
}

// alreadyHolds reports whether an earlier plan held the same action. Every plan repeats what is held.
func (o *trackedObject) alreadyHolds(a record.Action) bool {
	if a.Hold == "" || o.lastHeld == nil {
		return false
	}
	return o.lastHeld.Hold == a.Hold && o.lastHeld.before == a.Seen && o.heldDesired == a.Desire
}

func (t *tracker) readOutcome(entry record.Entry) {
	outcome := entry.Event.Outcome
	for _, result := range outcome.Results {
		if result.Effect == record.Applied {
			// The watch can report argolog's own write before the reply to it arrives.
			for _, c := range t.track(result.Ref).seenSinceWrite {
				if c.after == result.Answer {
					c.discard = true
				}
			}
		}
		for _, c := range t.running[outcome.Plan] {
			if c.writesTo(result.Ref) {
				c.Outcome = &Outcome{Seq: entry.Seq, Effect: result.Effect, Error: result.Error, Took: result.Took}
				c.discard = result.Effect == record.Unchanged || result.Effect == record.Stale
			}
		}
	}
	if !mayRunAgain(outcome) {
		delete(t.running, outcome.Plan)
	}
}

func (c *Change) writesTo(ref record.Ref) bool {
	if c.Pod != "" {
		return ref.Kind == kinds.Pod && ref.Name == c.Pod
	}
	return ref == c.Ref
}

// beingWritten reports whether argolog's last write has no outcome yet, or was a deletion that has not finished.
func (o *trackedObject) beingWritten() bool {
	write := o.lastWrite
	if write == nil {
		return false
	}
	if write.Outcome == nil {
		return true
	}
	deleted := write.Verb == record.Delete && write.Outcome.Effect == record.Applied
	return deleted && o.object != nil
}

// readObject records a change that someone else made. An object that is seen for the first time has not changed.
func (t *tracker) readObject(entry record.Entry, firstSeen bool) {
	event := entry.Event
	tracked := t.track(event.Ref)
	before, after, beingWritten := tracked.object, event.Object, tracked.beingWritten()
	tracked.object = after
	isChange := !firstSeen && (event.Type == record.Observed || event.Type == record.Absent)
	if event.Ref.Kind == kinds.Pod {
		t.readPod(entry, before, isChange && !beingWritten)
		return
	}
	c := &Change{Ref: event.Ref, Verb: record.Update, before: hashOf(before), after: hashOf(after)}
	switch {
	case !isChange || c.before == c.after:
		return
	case after == nil:
		c.Verb = record.Delete
	case before == nil:
		c.Verb, c.Manager = record.Create, after.Manager
	default:
		c.Manager = after.Manager
	}
	if beingWritten && explains(tracked.lastWrite, c) {
		return
	}
	if c.Manager == kinds.FieldManager {
		c.Manager = "" // someone removed a field, which leaves the previous field manager in place
	}
	t.add(entry, c)
	tracked.seenSinceWrite = append(tracked.seenSinceWrite, c)
}

// explains reports whether a write of argolog's that is under way accounts for an observed change.
func explains(write, observed *Change) bool {
	replacesWorkload := write.Restarts && observed.Verb == record.Delete
	return observed.Manager == kinds.FieldManager || write.Verb == record.Delete || replacesWorkload
}
