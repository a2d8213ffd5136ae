package store

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/store/record"
)

// This file supplies what entries of formats 1 and 2 lack, so that no other package knows of formats.
// It takes no fact of format 3 away, as a file that has lost its header counts as old.

// migration gives the function that completes each entry of one reading of the file.
func (f *File) migration(words []string) func(record.Entry) {
	if f.Format >= 3 {
		return func(record.Entry) {}
	}
	own := sync.OnceValue(func() map[uint64]bool { return findOwnChanges(f.writesAbout(words)) })
	return func(entry record.Entry) {
		const kindsOfFormat1 = 37
		switch event := entry.Event; {
		case event == nil:
			supplyCauses(entry.Plan.Actions)
			supplyCauses(entry.Plan.Held)
		case event.Type == record.Configured:
			event.Kinds = cmp.Or(event.Kinds, kindsOfFormat1)
		case event.Type == record.Observed || event.Type == record.Absent:
			supplyAuthor(entry, own())
			supplyContainers(event)
		}
	}
}

// writesAbout gives the whole file's events, plans and outcomes about the objects that words select.
func (f *File) writesAbout(words []string) iter.Seq[record.Entry] {
	words = slices.DeleteFunc(slices.Clone(words), func(word string) bool { // plans need not have these
		return word == string(record.Observed) || word == string(record.Absent) || word == kinds.Pod
	})
	whole := &File{blocks: f.blocks}
	return func(yield func(record.Entry) bool) {
		for _, kind := range []byte{snapshotBlock, entriesBlock} {
			for entry := range whole.decode(kind, words) {
				if !yield(entry) {
					return
				}
			}
		}
	}
}

func supplyAuthor(entry record.Entry, own map[uint64]bool) {
	event, object := entry.Event, cmp.Or(entry.Event.Object, &record.Object{})
	isOwn, isChange := own[entry.Seq]
	event.Own = event.Own || isOwn || (!isChange && object.Manager == kinds.FieldManager)
	if event.Own {
		object.Manager = kinds.FieldManager
	} else if object.Manager == kinds.FieldManager {
		object.Manager = ""
	}
}

// ownFinder matches events with the actions that they show.
type ownFinder struct {
	// own says, for each event that changed a known object, whether the change was argolog's.
	own map[uint64]bool
	// changes holds each object's latest change, or its first sight.
	changes map[record.Ref]record.Entry
	writes  map[record.Ref]*oldWrite
}

// oldWrite is an action that may yet show in an event.
type oldWrite struct {
	plan uint64
	// deletes is the UID of the object that it deletes, if it does.
	deletes string
	// effect is its latest outcome, and shown the events since then that look like its result.
	effect record.Effect
	shown  []uint64
}

func findOwnChanges(entries iter.Seq[record.Entry]) map[uint64]bool {
	f := ownFinder{map[uint64]bool{}, map[record.Ref]record.Entry{}, map[record.Ref]*oldWrite{}}
	for entry := range entries {
		switch event := entry.Event; {
		case event == nil:
			f.readPlan(entry)
		case event.Type == record.Acted:
			f.readOutcome(event.Outcome)
		case event.Type == record.Observed || event.Type == record.Absent:
			f.readObject(entry)
		}
	}
	return f.own
}

func (f ownFinder) readPlan(entry record.Entry) {
	for _, a := range entry.Plan.Actions {
		if a.DryRun || (a.Desired != nil && a.Desired.Mode == record.Status) {
			continue
		}
		f.writes[a.Ref] = &oldWrite{plan: entry.Seq}
		if a.Verb == record.Delete || a.Replace {
			f.writes[a.Ref].deletes = a.UID
		}
	}
}

func (f ownFinder) readObject(entry record.Entry) {
	event, none := entry.Event, &record.Object{}
	previous := cmp.Or(f.changes[event.Ref].Event, &record.Event{})
	before, after := cmp.Or(previous.Object, none), cmp.Or(event.Object, none)
	if previous.Type != "" && before.UID == after.UID && before.Body.Hash() == after.Body.Hash() {
		return
	}
	if f.changes[event.Ref] = entry; previous.Type == "" || event.Found {
		return
	}
	w := cmp.Or(f.writes[event.Ref], &oldWrite{effect: record.Unchanged})
	deleted := w.deletes != "" && w.deletes == before.UID && (after == none || after.UID == before.UID)
	if deleted || after.Manager == kinds.FieldManager {
		f.own[entry.Seq], w.shown = w.effect == "" || (deleted && w.effect == record.Applied), append(w.shown, entry.Seq)
	} else if event.Ref.Kind == kinds.Pod && before != none { // the watch of pods could be quicker than the write that removed one
		onWorkload := f.writes[quickjson.Read[record.Pod](before.Status).Workload]
		f.own[entry.Seq] = onWorkload != nil && onWorkload.effect == ""
	}
}

func (f ownFinder) readOutcome(outcome *record.Outcome) {
	for _, result := range outcome.Results {
		if w := f.writes[result.Ref]; w != nil && w.plan == outcome.Plan {
			for _, seq := range w.shown { // if the write failed, its reply was lost
				f.own[seq] = result.Effect == record.Applied || result.Effect == record.Failed
			}
			w.effect, w.shown = result.Effect, nil
		}
		// The removal of a field names no manager, if the watch was quicker than the reply.
		last := f.changes[result.Ref]
		if result.Effect == record.Applied && last.Seq > outcome.Plan && last.Event.Object != nil {
			f.own[last.Seq] = f.own[last.Seq] || last.Event.Object.Body.Hash() == result.Answer
		}
	}
}

// supplyContainers is for the first logs of format 1, which have only a pod's total of restarts and the last reason.
func supplyContainers(event *record.Event) {
	if event.Ref.Kind != kinds.Pod || event.Object == nil {
		return
	}
	pod := quickjson.Read[record.Pod](event.Object.Status)
	if pod.Restarts == 0 || len(pod.Containers) > 0 {
		return
	}
	container := record.Container{Name: pod.Container, Restarts: pod.Restarts}
	if pod.Exit != "" { // it has no time to tell it from the previous exit, so it stands for the next one too
		container.LastExit = &record.Exit{Reason: pod.Exit, Code: record.UnknownCode}
		container.Exit = container.LastExit
	}
	pod.Containers = []record.Container{container}
	event.Object.Status = quickjson.Marshal(pod)
}

// supplyCauses reads from the reasons which causes are a start of the operator.
func supplyCauses(actions []record.Action) {
	supply := func(cause *record.Cause, reason string) {
		switch {
		case strings.HasPrefix(reason, "argolog took the instance over"):
			cause.Move = record.Takeover
		case strings.HasPrefix(reason, "argolog's build or settings changed"), strings.Contains(reason, "with another build or other settings"):
			cause.Move = record.Upgrade
		case strings.HasPrefix(reason, "the instance is being deleted"):
			cause.Manager = "" // it names the last writer, as Kubernetes does not record who deletes
		}
	}
	for i := range actions {
		action := &actions[i]
		for j := range action.Causes {
			supply(&action.Causes[j], action.Causes[j].Reason)
		}
		supply(&action.Cause, action.AllCauses()[0].Reason)
	}
}
