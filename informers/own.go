package informers

import (
	"slices"

	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// This file is the one place that decides whether a change is argolog's own. It is if the actuator was making it.
// managedFields cannot tell: they show no deletion and no removal of a field, and anyone may write under any name.

// maxHeld bounds the reports that wait for the writes to one object.
const maxHeld = 64

// flight is the writes that are under way on one object.
type flight struct {
	writes int
	// held takes in what the watches have reported meanwhile, oldest first.
	held []func()
}

// Writing says that a write is about to be sent. Its verb is empty if it sets only the status. The caller reports
// the reply, if one comes, and then calls done. Until then, what the watches say of the object or its pods waits.
func (i *Informers) Writing(ref record.Ref, verb record.Verb) (done func(refused bool)) {
	i.mu.Lock()
	defer i.mu.Unlock()
	if i.flights[ref] == nil {
		i.flights[ref] = &flight{}
	}
	f, earlier := i.flights[ref], i.sent[ref]
	f.writes++
	if verb != "" {
		i.sent[ref] = verb
	}
	return func(refused bool) {
		i.mu.Lock()
		defer i.mu.Unlock()
		switch {
		case refused && earlier == "":
			delete(i.sent, ref)
		case refused:
			i.sent[ref] = earlier
		}
		if f.writes--; f.writes == 0 {
			delete(i.flights, ref)
			f.release()
		}
	}
}

// afterWrites takes a watch's report in once no write is under way on the object, nor on the workload of a pod.
// A watch can be quicker than the reply to a write, and effects must not be logged before their cause. The caller holds mu.
func (i *Informers) afterWrites(ref, workload record.Ref, take func()) {
	i.flights[workload].after(func() { i.flights[ref].after(take) })
}

func (f *flight) after(take func()) {
	if f == nil {
		take()
	} else if f.held = append(f.held, take); len(f.held) > maxHeld {
		f.release()
	}
}

func (f *flight) release() {
	for _, take := range f.held {
		take()
	}
	f.held = nil
}

// attribute sets the manager of an observation, which is argolog only for its own change or for what is first found.
func (i *Informers) attribute(g *gate, s *observation, how origin) {
	before, after, sent := g.body, s.object, i.sent[s.ref]
	sameObject := !before.IsZero() && g.uid == after.UID
	sameBody := sameObject && before.Hash() == after.Body.Hash()
	inManagedFields := !sameObject || s.lastWrite > g.lastWrite
	g.deletedByArgolog = sameObject && s.terminating && (g.deletedByArgolog || sent == record.Delete)
	expected := g.deletedByArgolog || (sent == record.Update && sameObject) || (sent == record.Create && !sameObject)
	switch {
	case how == written:
		after.Manager = kinds.FieldManager
	case sameBody:
		after.Manager = g.manager
	case how == found || g.overBudget: // only managedFields can tell
	case expected && (!inManagedFields || after.Manager == ""):
		after.Manager = kinds.FieldManager
	case expected: // managedFields tell whether it was argolog's write or another
	case after.Manager == kinds.FieldManager || (!inManagedFields && !setsField(before, after.Body)):
		after.Manager = "" // the previous writer is not to blame
	}
	if !sameBody {
		g.manager = after.Manager
	}
	if !sameBody || how == written {
		delete(i.sent, s.ref)
	}
	g.body, g.lastWrite = after.Body, s.lastWrite
}

// setsField reports whether a change is one that managedFields show. Deletions and removals of fields are not.
func setsField(before, after record.Body) bool {
	return slices.ContainsFunc(fields.Diff(before.JSON(), after.JSON()), func(c fields.Change) bool {
		return c.After != nil && !c.At("metadata", "generation") && !c.At("metadata", "deletionTimestamp")
	})
}
