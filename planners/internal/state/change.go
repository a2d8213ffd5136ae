package state

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/store/record"
)

// changeOf describes an event as a change. It gives false for one that cannot be a cause, such as a first sight or a pod's status.
func changeOf(in record.Entry, old, next *Entry) (record.Change, bool) {
	event, kind := in.Event, kinds.Get(in.Event.Ref.Kind)
	change := record.Change{Seq: in.Seq, Ref: event.Ref, Verb: record.Update}
	if event.Found || kind.Name == kinds.Pod {
		return change, false
	}
	if old != nil {
		change.Before = old.Object
	}
	if event.Type != record.Observed {
		change.Verb = record.Delete
		if event.Own {
			change.Manager = kinds.FieldManager
		}
		return change, event.Type == record.Absent && change.Before != nil
	}
	change.Manager = event.Object.Manager
	onlyStatus := next.Seq != in.Seq
	if onlyStatus {
		change.Manager = "" // the manager on record is that of the body
	}
	switch {
	case event.Own && !onlyStatus && !leadsToWrites(kind):
		return change, false
	case old != nil && old.Problem != "":
		return change, true
	case change.Before == nil || change.Before.UID != next.Object.UID:
		change.Verb = record.Create
	case onlyStatus && (!statusIsInput(kind) || bytes.Equal(old.Object.Status, next.Object.Status)):
		return change, false
	default:
		change.Fields = fields.Changed(document(kind, change.Before), document(kind, next.Object))
	}
	if slices.ContainsFunc(change.Fields, isDeletionTimestamp) {
		change.Verb, change.Manager, change.Fields = record.Delete, "", nil // Kubernetes does not record who deletes
	}
	change.Fields = fields.Coarsen(change.Fields, keptFields)
	if next.ArgoCD != nil && (change.Verb == record.Create || old.ArgoCD.Generation != next.ArgoCD.Generation) {
		change.Generation = next.ArgoCD.Generation
	}
	return change, true
}

// leadsToWrites reports whether argolog makes other objects from those of a kind that it writes itself.
func leadsToWrites(kind *kinds.Kind) bool {
	return kind.Bulky || kind.Name == kinds.NotificationsConfiguration
}

func isDeletionTimestamp(path fields.Path) bool {
	return slices.Equal(path, fields.Path{"body", "metadata", "deletionTimestamp"})
}

// statusIsInput reports whether components read a status that argolog does not write.
func statusIsInput(kind *kinds.Kind) bool {
	return kind.Name == kinds.Secret || (kind.KeepStatus && kind.Stage != kinds.StageStatus)
}

// document joins the parts of an object in which a change counts.
func document(kind *kinds.Kind, object *record.Object) []byte {
	if statusIsInput(kind) && len(object.Status) > 0 {
		return fmt.Appendf(nil, `{"body":%s,"status":%s}`, object.Body.JSON(), object.Status)
	}
	return fmt.Appendf(nil, `{"body":%s}`, object.Body.JSON())
}

// Lasting gives the part of a change that later ones have not overwritten, and false if there is none.
func Lasting(change record.Change, later []record.Change) (record.Change, bool) {
	for _, next := range later {
		switch {
		case next.Ref != change.Ref:
		case next.Verb != record.Update || next.Before == nil:
			return change, false
		case len(change.Fields) > 0:
			change.Fields = slices.DeleteFunc(slices.Clone(change.Fields), func(path fields.Path) bool {
				return slices.ContainsFunc(next.Fields, func(other fields.Path) bool { return fields.Overlap(path, other) })
			})
			if len(change.Fields) == 0 {
				return change, false
			}
		}
	}
	return change, true
}

func stillShows(change record.Change, later []record.Change) bool {
	_, shows := Lasting(change, later)
	return shows
}

// without gives the state with a change undone. It shares all that it does not alter with s, which stays as it is.
func (s *State) without(change record.Change) *State {
	fork, ref := s.detached(), change.Ref
	if ref.Name == "" {
		event := &record.Event{Type: record.Absent, Ref: ref}
		if change.Verb == record.Delete {
			event.Type = record.Listed
		}
		fork.setAPI(record.Entry{Event: event})
		return fork
	}
	old, next := s.entry(ref), &Entry{Ref: ref, facts: noFacts}
	if old != nil {
		next.Receipt = old.Receipt
	}
	switch {
	case change.Verb != record.Update:
		next.Object = change.Before
	case change.Before == nil:
		next.Problem = "unknown"
	case old == nil || old.Object == nil:
		return s
	default:
		next.Object = restored(old.Object, change)
	}
	if next.Object != nil {
		next.facts = readFacts(next, nil)
	}
	fork.unindex(old)
	fork.objects.set(ref, next)
	fork.index(next)
	return fork
}

// restored gives an object with the fields of an update as they were before it.
func restored(current *record.Object, update record.Change) *record.Object {
	kind, object := kinds.Get(update.Ref.Kind), *current
	parts := quickjson.Read[struct {
		Body   json.RawMessage `json:"body"`
		Status json.RawMessage `json:"status"`
	}](fields.Restore(document(kind, current), document(kind, update.Before), update.Fields))
	decoded, err := kind.Decode(parts.Body)
	if err != nil {
		return update.Before
	}
	object.Body, object.Controller = record.Draft(kind.Encode(decoded)), "" // encoded as receipts hash it
	if owner := metav1.GetControllerOfNoCopy(decoded); owner != nil {
		object.Controller = string(owner.UID)
	}
	if statusIsInput(kind) {
		object.Status = parts.Status
	}
	return &object
}
