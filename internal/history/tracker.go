package history

import (
	"cmp"
	"slices"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

// A tracker turns entries, which say how things are, into changes. It is given the files newest first.
type tracker struct {
	// words narrow the entries that are read, and wants the objects whose changes are kept.
	words []string
	wants func(record.Ref) bool
	// late holds the outcomes, found in the newer file, of plans that are in this one.
	late map[uint64]record.Entry

	file    *store.File
	changes []*Change
	objects map[record.Ref]*trail
	// pods holds the pods that are not on their way out, by workload.
	pods map[record.Ref]map[string]bool
	// running holds the changes that wait for an outcome, by plan.
	running map[uint64][]*Change
}

// trail is what a file has shown of one object so far.
type trail struct {
	object *record.Object
	// acted is argolog's latest write, held its latest held action, and seen the changes observed since acted.
	acted, held *Change
	heldFor     record.Hash
	seen        []*Change
}

// read gives the changes in a file, newest first, still to be described.
func (t *tracker) read(f *store.File) []*Change {
	t.file, t.changes = f, nil
	t.objects, t.pods, t.running = map[record.Ref]*trail{}, map[record.Ref]map[string]bool{}, map[uint64][]*Change{}
	late := map[uint64]record.Entry{}
	for entry, inSnapshot := range everything(f, t.words...) {
		switch event := entry.Event; {
		case event == nil:
			t.planned(entry)
		case event.Type == record.Acted && !inSnapshot:
			if t.acted(entry); event.Outcome.Plan <= f.At && !f.Boot {
				late[event.Outcome.Plan] = entry
			}
		case event.Ref.Name != "" && event.Ref.Kind != "" && event.Type != record.Released:
			t.observed(entry, inSnapshot || event.Found)
		}
	}
	for _, entry := range t.late {
		t.acted(entry)
	}
	t.late = late
	slices.Reverse(t.changes)
	return slices.DeleteFunc(t.changes, func(c *Change) bool { return c.void })
}

func (t *tracker) trail(ref record.Ref) *trail {
	if t.objects[ref] == nil {
		t.objects[ref] = &trail{}
	}
	return t.objects[ref]
}

func (t *tracker) add(entry record.Entry, c *Change) *Change {
	c.Seq, c.Time, c.Namespace = entry.Seq, entry.Time, c.Ref.Namespace
	if entry.Plan != nil {
		c.Namespace = entry.Plan.Namespace
	}
	if t.wants(c.Ref) {
		t.changes = append(t.changes, c)
	}
	return c
}

func (t *tracker) planned(entry record.Entry) {
	for _, a := range slices.Concat(entry.Plan.Actions, entry.Plan.Held) {
		trail := t.trail(a.Ref)
		repeated := a.Hold != "" && trail.held != nil && trail.held.Hold == a.Hold && trail.held.before == a.Seen && trail.heldFor == a.Desire
		if a.DryRun || repeated || a.Desired != nil && a.Desired.Mode == record.Status {
			continue
		}
		c := &Change{
			Ref: a.Ref, Component: a.Component, Verb: a.Verb, ByArgolog: true, Reason: a.Reason, Cause: a.Cause,
			Drift: a.Drift, Restarts: a.Restarts, Hold: a.Hold, Fields: a.Fields, before: a.Seen, desired: a.Desired,
		}
		if a.Ref.Kind == kinds.Pod {
			c.Ref, c.Pod = cmp.Or(statusOf[record.Pod](trail.object).Workload, a.Ref), a.Ref.Name
		}
		if t.add(entry, c); a.Hold != "" {
			trail.held, trail.heldFor = c, a.Desire
			continue
		}
		trail.acted, trail.held, trail.seen = c, nil, nil
		t.running[entry.Seq] = append(t.running[entry.Seq], c)
	}
}

func (t *tracker) acted(entry record.Entry) {
	outcome := entry.Event.Outcome
	for _, result := range outcome.Results {
		if result.Effect == record.Applied {
			for _, c := range t.trail(result.Ref).seen { // the watch can be quicker than the write's reply
				c.void = c.void || c.after == result.Answer
			}
		}
		for _, c := range t.running[outcome.Plan] {
			if c.Pod == "" && c.Ref == result.Ref || result.Ref.Kind == kinds.Pod && c.Pod == result.Ref.Name {
				c.Outcome = &Outcome{Seq: entry.Seq, Effect: result.Effect, Error: result.Error, Took: result.Took}
				c.void = result.Effect == record.Unchanged || result.Effect == record.Stale
			}
		}
	}
	if final(outcome) {
		delete(t.running, outcome.Plan)
	}
}

// final reports whether a plan is done with. One that did not succeed may run again, under the same number.
func final(outcome *record.Outcome) bool {
	return !slices.ContainsFunc(outcome.Results, func(r record.Result) bool { return r.Effect == record.Failed || r.Effect == record.Stale })
}

// writing reports whether argolog has a write to the object under way, or has deleted it.
func (r *trail) writing() bool {
	return r.acted != nil && (r.acted.Outcome == nil || r.acted.Verb == record.Delete && r.acted.Outcome.Effect == record.Applied && r.object != nil)
}

func (t *tracker) observed(entry record.Entry, found bool) {
	event := entry.Event
	trail := t.trail(event.Ref)
	before, after, writing := trail.object, event.Object, trail.writing()
	news := !found && (event.Type == record.Observed || event.Type == record.Absent)
	trail.object = after
	if event.Ref.Kind == kinds.Pod {
		t.pod(entry, before, news && !writing)
		return
	}
	c := &Change{Ref: event.Ref, Verb: record.Update, before: hashOf(before), after: hashOf(after)}
	switch {
	case !news || c.before == c.after:
		return
	case after == nil:
		c.Verb = record.Delete
	case before == nil:
		c.Verb, c.Manager = record.Create, after.Manager
	default:
		c.Manager = after.Manager
	}
	if writing && (c.Manager == kinds.FieldManager || trail.acted.Verb == record.Delete || after == nil && trail.acted.Restarts) {
		return
	}
	if c.Manager == kinds.FieldManager {
		c.Manager = "" // who only removes a field leaves no trace
	}
	trail.seen = append(trail.seen, t.add(entry, c))
}

func hashOf(object *record.Object) record.Hash {
	if object == nil {
		return record.Hash{}
	}
	return object.Body.Hash()
}
