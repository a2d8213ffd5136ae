package mask

import (
	"bytes"
	"cmp"
	"maps"
	"slices"

	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/store/record"
)

// Entries masks whole entries of the log. Entries refer to manifests by hash, and masking changes the
// hashes, so it updates those references too. That is why most plans can still be replayed afterwards.
type Entries struct {
	masker *Masker
	// bodies holds the masked form of each manifest seen in this file, or the zero Body if nothing in it is masked.
	bodies map[record.Hash]record.Body
	// desiredHashes maps the hash of a desired object to its hash after masking.
	desiredHashes map[record.Hash]record.Hash
	changed       bool
}

// NewEntries masks with masker. If that is nil, entries are left as they are.
func NewEntries(masker *Masker) *Entries {
	return &Entries{masker: masker, bodies: map[record.Hash]record.Body{}, desiredHashes: map[record.Hash]record.Hash{}}
}

// NextFile frees the manifests of the previous file of the log, and resets Changed.
func (e *Entries) NextFile() {
	clear(e.bodies)
	e.changed = false
}

// Changed reports whether anything has been masked since NextFile.
func (e *Entries) Changed() bool { return e.changed }

// Mask masks an entry in place. Its bodies must have been filled in.
func (e *Entries) Mask(entry record.Entry) {
	if e.masker == nil {
		return
	}
	if entry.Event != nil {
		e.event(entry.Event)
		return
	}
	for i := range entry.Plan.Actions {
		e.action(&entry.Plan.Actions[i])
	}
	for i := range entry.Plan.Held {
		e.action(&entry.Plan.Held[i])
	}
	e.problems(entry.Plan.Problems)
}

func (e *Entries) problems(problems []record.Problem) {
	for i := range problems {
		e.text(&problems[i].Message)
	}
}

func (e *Entries) event(event *record.Event) {
	e.text(&event.Error)
	e.object(event.Ref, event.Object)
	if event.Settings != nil {
		e.values(event.Settings.Env, e.masker.setting)
	}
	for _, recent := range event.Recent {
		for i := range recent.Changes {
			e.change(&recent.Changes[i])
		}
	}
	if event.Standing != nil {
		e.text(&event.Standing.Advice)
		e.problems(event.Standing.Problems)
	}
	if event.Receipt != nil {
		e.updateHashes(&event.Receipt.Desire, &event.Receipt.Answer)
	}
	if event.Outcome != nil {
		for i := range event.Outcome.Results {
			result := &event.Outcome.Results[i]
			e.text(&result.Error)
			e.updateHashes(&result.Desire, &result.Answer)
		}
	}
}

func (e *Entries) object(ref record.Ref, object *record.Object) {
	if object == nil {
		return
	}
	e.body(ref, &object.Body)
	// A Secret's status holds only checksums and dates, which the planner needs.
	if ref.Kind != kinds.Secret && object.Status != nil {
		object.Status = e.document(object.Status)
	}
}

func (e *Entries) change(change *record.Change) {
	e.object(change.Ref, change.Before)
	for i, path := range change.Fields {
		change.Fields[i] = fields.WithoutValues(path)
	}
}

func (e *Entries) action(a *record.Action) {
	if a.Desired != nil {
		before := quickjson.Marshal(a.Desired)
		e.body(a.Ref, &a.Desired.Body)
		e.values(a.Desired.Defaults, e.masker.Text)
		for i := range a.Desired.Entries {
			e.text(&a.Desired.Entries[i].Value)
		}
		if after := quickjson.Marshal(a.Desired); !bytes.Equal(before, after) {
			e.desiredHashes[a.Desire] = record.Sum(after)
		}
	}
	e.updateHashes(&a.Desire, &a.Seen)
}

// updateHashes points the hashes of a desired object and of a live manifest at their masked forms.
func (e *Entries) updateHashes(desired, live *record.Hash) {
	*desired = cmp.Or(e.desiredHashes[*desired], *desired)
	*live = cmp.Or(e.bodies[*live].Hash(), *live)
}

func (e *Entries) body(ref record.Ref, body *record.Body) {
	masked, seen := e.bodies[body.Hash()]
	document := body.JSON()
	if !seen && document != nil {
		hidden := e.masker.Document(document)
		if !bytes.Equal(hidden, document) {
			masked = record.NewBody(canonical(ref, hidden))
		}
		e.bodies[body.Hash()] = masked
	}
	if !masked.IsZero() {
		*body, e.changed = masked, true
	}
}

// canonical encodes a manifest as the planner would, so that both get the same hash.
func canonical(ref record.Ref, document []byte) []byte {
	kind := kinds.Get(ref.Kind)
	if kind == nil {
		return document
	}
	object, err := kind.Decode(document)
	if err != nil {
		return document
	}
	return kind.Encode(object)
}

func (e *Entries) document(document []byte) []byte {
	masked := e.masker.Document(document)
	if !bytes.Equal(masked, document) {
		e.changed = true
	}
	return masked
}

func (e *Entries) text(text *string) {
	masked := e.masker.Text(*text)
	if masked != *text {
		*text, e.changed = masked, true
	}
}

func (e *Entries) values(values map[string]string, mask func(string) string) {
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if masked := mask(values[key]); masked != values[key] {
			values[key], e.changed = masked, true
		}
	}
}
