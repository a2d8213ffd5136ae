package history

import (
	"cmp"
	"slices"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

// A tracker turns entries, which say how things are, into changes. Every question that is about changes reads through one.
type tracker struct {
	// wants selects the objects whose changes are kept.
	wants func(record.Ref) bool
	// later holds the outcomes and own writes that the newer file had for plans of this file.
	later []record.Entry

	file    bodies
	objects map[record.Ref]*trackedObject
	// livePods holds the names of the pods that are not being removed, by workload.
	livePods map[record.Ref]map[string]bool
	// running holds the writes that have no final outcome yet, by plan.
	running map[uint64][]*Change
	bursts  bursts
}

// trackedObject is what the entries have shown of one object so far.
type trackedObject struct {
	object *record.Object
	// lastWrite is argolog's latest action on it that was not held.
	lastWrite *Change
	// lastHeld is the latest held action, and heldDesired the hash of what that would write.
	lastHeld    *Change
	heldDesired record.Hash
}

// reset forgets the entries so far, and takes manifests from f from now on.
func (t *tracker) reset(f bodies) {
	t.file = f
	t.objects = map[record.Ref]*trackedObject{}
	t.livePods = map[record.Ref]map[string]bool{}
	t.running = map[uint64][]*Change{}
	t.bursts = newBursts()
}

// read returns the changes in a file, newest first, and is given the files newest first. Log.describe completes them.
// See store.File.Entries for the terms.
func (t *tracker) read(f *store.File, terms ...string) (changes []*Change) {
	t.reset(f)
	var forOlderFile []record.Entry
	for entry, inSnapshot := range allEntries(f, terms...) {
		switch event := entry.Event; {
		case event == nil:
			changes = append(changes, t.readPlan(entry)...)
		case event.Type == record.Acted && !inSnapshot:
			if t.readOutcome(entry); event.Outcome.Plan <= f.At {
				forOlderFile = append(forOlderFile, entry)
			}
		case event.Type == record.Compared && t.wants(event.Ref):
			if c := t.bursts.read(entry, inSnapshot); c != nil {
				changes = append(changes, c)
			}
		case isAboutAnObject(event):
			before := *t.track(event.Ref)
			changes = append(changes, t.readObject(entry, inSnapshot || event.Found)...)
			if step := rolloutStep(entry, before.object); step != nil && t.wants(step.Ref) {
				changes = append(changes, step)
			}
			if !inSnapshot && event.Own && before.lastWrite == nil && hashOf(before.object) != hashOf(event.Object) {
				forOlderFile = append(forOlderFile, entry)
			}
		}
	}
	for _, entry := range t.later {
		if entry.Event.Type == record.Acted {
			t.readOutcome(entry)
		} else {
			t.track(entry.Event.Ref).noteOwn(entry)
		}
	}
	if t.later = forOlderFile; f.Boot {
		t.later = nil
	}
	slices.Reverse(changes)
	return slices.DeleteFunc(changes, (*Change).void)
}

// isAboutAnObject reports whether an event tells the state of the object at its Ref. Those of waves and timers only name one.
func isAboutAnObject(event *record.Event) bool {
	states := []record.EventType{record.Observed, record.Absent, record.Unknown, record.Forgotten}
	return event.Ref.Name != "" && slices.Contains(states, event.Type)
}

func (t *tracker) track(ref record.Ref) *trackedObject {
	if t.objects[ref] == nil {
		t.objects[ref] = &trackedObject{}
	}
	return t.objects[ref]
}

// readPlan returns a plan's writes, and those of its held actions that are new.
func (t *tracker) readPlan(entry record.Entry) (changes []*Change) {
	for _, a := range allActions(entry.Plan) {
		tracked := t.track(a.Ref)
		if !planners.IsChange(a) || tracked.alreadyHolds(a) {
			continue
		}
		c := &Change{
			Seq: entry.Seq, Time: entry.Time, Namespace: entry.Plan.Namespace, Ref: a.Ref, Component: a.Component, Verb: a.Verb,
			ByArgolog: true, Reason: a.Reason, Cause: a.Cause, Causes: a.AllCauses(),
			Drift: a.Drift, Restarts: a.Restarts, Hold: a.Hold, Fields: a.Fields, before: a.Seen, desired: a.Desired,
		}
		if a.Ref.Kind == kinds.Pod {
			c.Ref, c.Pod = cmp.Or(statusOf[record.Pod](tracked.object).Workload, a.Ref), a.Ref.Name
		}
		if !t.wants(c.Ref) {
			continue
		}
		if changes = append(changes, c); a.Hold != "" {
			tracked.lastHeld, tracked.heldDesired = c, a.Desire
			continue
		}
		tracked.lastWrite, tracked.lastHeld = c, nil
		t.running[entry.Seq] = append(t.running[entry.Seq], c)
	}
	return changes
}

// alreadyHolds reports whether an earlier plan held the same action. Every plan repeats what is held.
func (o *trackedObject) alreadyHolds(a record.Action) bool {
	if a.Hold == "" || o.lastHeld == nil {
		return false
	}
	return o.lastHeld.Hold == a.Hold && o.lastHeld.before == a.Seen && o.heldDesired == a.Desire
}

// readOutcome gives a plan's writes their results, and returns those that were made or refused.
func (t *tracker) readOutcome(entry record.Entry) (tried []*Change) {
	outcome := entry.Event.Outcome
	for _, c := range t.running[outcome.Plan] {
		i := slices.IndexFunc(outcome.Results, func(r record.Result) bool { return c.writesTo(r.Ref) })
		if i < 0 {
			continue
		}
		result := outcome.Results[i]
		if result.Effect == record.Stale && c.Outcome != nil && c.Outcome.Effect == record.Failed {
			continue // the try that failed may have been carried out, and is what there is to tell
		}
		c.Outcome = &Outcome{Seq: entry.Seq, Effect: result.Effect, Error: result.Error, Took: result.Took}
		if !c.void() {
			tried = append(tried, c)
		}
	}
	if !mayRunAgain(outcome) {
		delete(t.running, outcome.Plan)
	}
	return tried
}

// readObject returns what someone else did to an object. One that is seen for the first time has not changed.
func (t *tracker) readObject(entry record.Entry, firstSeen bool) []*Change {
	event := entry.Event
	tracked := t.track(event.Ref)
	before, after := tracked.object, event.Object
	tracked.object = after
	seenToChange := !firstSeen && (event.Type == record.Observed || event.Type == record.Absent)
	if event.Ref.Kind == kinds.Pod {
		return t.readPod(entry, before, seenToChange && !event.Own)
	}
	if !seenToChange || hashOf(before) == hashOf(after) || !t.wants(event.Ref) {
		return nil
	}
	if event.Own {
		tracked.noteOwn(entry)
		return nil
	}
	c := observedChange(entry, event.Ref, hashOf(before), hashOf(after))
	if after != nil {
		c.Manager = after.Manager
	}
	return []*Change{c}
}

// noteOwn ties an event to the write that it shows, so that the actions which name it as their cause lead back to that write.
func (o *trackedObject) noteOwn(entry record.Entry) {
	if o.lastWrite != nil {
		o.lastWrite.Events = append(o.lastWrite.Events, entry.Seq)
	}
}

// observedChange is the change of an object from one manifest to another, either of which may be none.
func observedChange(at record.Entry, ref record.Ref, before, after record.Hash) *Change {
	c := &Change{Seq: at.Seq, Time: at.Time, Ref: ref, Namespace: ref.Namespace, Verb: record.Update, before: before, after: after}
	switch (record.Hash{}) {
	case before:
		c.Verb = record.Create
	case after:
		c.Verb = record.Delete
	}
	return c
}
