package history

import (
	"slices"

	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/merge"
	"github.com/argolog/argolog/internal/secret/mask"
	"github.com/argolog/argolog/internal/secret/sanitize"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

// Timeline is the changes to all objects, oldest first.
type Timeline struct {
	Answer
	Changes []*Step `json:"changes"`
	// More means that the limit left earlier changes out.
	More bool `json:"more,omitempty"`
	// Unmasked means that inline secrets are shown.
	Unmasked bool `json:"unmasked,omitempty"`
}

// Step is a change, with what the rest of the timeline tells about it.
type Step struct {
	*Change
	// Concerns lists the object's namespace, and those of the instances that the change belongs to or led to act.
	Concerns []string `json:"concerns,omitempty"`
	// HoldEnd is nil unless the change was held and no longer is.
	HoldEnd *HoldEnd `json:"holdEnd,omitempty"`
	// Afterwards says what became of the instance's Applications before its next change.
	Afterwards []string `json:"afterwards,omitempty"`
}

// entryKey names an entry in a log that is merged from several replicas.
type entryKey struct {
	replica string
	seq     uint64
}

// Timeline returns the latest changes that pass a filter, at most limit of them.
func (l *Log) Timeline(filter Filter, limit int) *Timeline {
	timeline := &Timeline{Changes: []*Step{}, Unmasked: l.Unmasked}
	namespaces := filter.namespaces()
	t := tracker{wants: func(ref record.Ref) bool { return filter.Kinds.Admits(ref.Kind) }}
	// ledTo holds the namespaces of the instances that an event caused to act. Actions are read before their causes.
	ledTo := map[entryKey][]string{}
	for f := range l.filesNewestFirst() {
		if filter.skips(f) {
			continue
		}
		namespaces.learn(f)
		actingIn := instancesActingIn(f)
		for _, c := range t.read(f, termsFor(f, filter.Namespaces.Only())...) {
			if !filter.inRange(c.Seq, c.Time) {
				continue
			}
			for _, seq := range c.CauseSeqs() {
				key := entryKey{f.Replica, seq}
				ledTo[key] = distinct(append(ledTo[key], c.Namespace))
			}
			concerns := []string{kinds.NamespaceOf(c.Ref), c.instanceNamespace(f)}
			if c.Ref.Kind == kinds.Namespace { // by the time that it goes, it has lost the label that names its instance
				concerns = append(concerns, actingIn[c.Ref.Name]...)
			}
			step := &Step{Change: c, Concerns: distinct(append(concerns, ledTo[entryKey{f.Replica, c.Seq}]...))}
			if !namespaces.selects("") && !slices.ContainsFunc(step.Concerns, namespaces.selects) {
				continue
			}
			if len(timeline.Changes) == limit {
				timeline.More = true
				break
			}
			l.describeStep(f, c)
			timeline.Changes = append(timeline.Changes, step)
		}
		if timeline.More {
			break
		}
	}
	slices.Reverse(timeline.Changes)
	slices.SortStableFunc(timeline.Changes, func(a, b *Step) int { return a.Time.Compare(b.Time) })
	noteAftermaths(timeline.Changes)
	l.findEndsOfHolds(timeline.Changes, filter)
	timeline.Answer = l.Answer()
	return timeline
}

// distinct sorts names, and drops repeats and the empty one.
func distinct(names []string) []string {
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}

// instancesActingIn returns, for each namespace, the namespaces of the other instances that a file has plans for there.
func instancesActingIn(f *store.File) map[string][]string {
	acting := map[string][]string{}
	for entry := range f.Entries("target", "at") { // every plan has the field "at"
		if plan := entry.Plan; plan != nil {
			acting[plan.Target] = distinct(append(acting[plan.Target], plan.Namespace))
		}
	}
	return acting
}

// termsFor narrows the reading of a file to the entries that name a namespace, unless its instance has dealings outside it.
func termsFor(f *store.File, namespace string) []string {
	if namespace == "" {
		return nil
	}
	outside := func(a record.Action) bool {
		return kinds.NamespaceOf(a.Ref) != namespace || slices.ContainsFunc(a.AllCauses(), func(cause record.Cause) bool {
			return cause.Ref.Name != "" && kinds.NamespaceOf(cause.Ref) != namespace
		})
	}
	for entry := range f.Entries(namespace, "at") { // every plan has the field "at"
		if entry.Plan != nil && slices.ContainsFunc(allActions(entry.Plan), outside) {
			return nil
		}
	}
	return []string{namespace}
}

// describeStep is describe, and gives a creation the whole new object as its diff.
func (l *Log) describeStep(f *store.File, c *Change) {
	desired := c.desired
	l.describe(f, c)
	kind := kinds.Get(c.Ref.Kind)
	if c.Verb != record.Create || kind == nil {
		return
	}
	manifest := f.Body(c.after).JSON()
	if desired != nil {
		desired.Body = f.Body(desired.Body.Hash())
		result, err := merge.Apply(kind, nil, desired)
		if err != nil {
			return // the log has lost the manifest, and a note says so
		}
		sanitize.Conceal(kind, result.Object)
		manifest = kind.Encode(result.Object)
	}
	c.Diff = slices.DeleteFunc(mask.Diff(kind.Name, []byte("{}"), manifest, l.Unmasked), func(d fields.Change) bool {
		return d.At() || d.At("apiVersion") || d.At("kind") || d.At("status") || d.At("metadata", "name") || d.At("metadata", "namespace")
	})
}
