package history

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/internal/mask"
	"github.com/argolog/argolog/store/record"
)

// A redactor masks whole entries. It also puts right the hashes by which they
// refer to each other, so that most plans still follow from the masked events.
type redactor struct {
	masker *mask.Masker
	// bodies holds the masked form of each body met, or the zero Body if that is the same.
	bodies  map[record.Hash]record.Body
	desires map[record.Hash]record.Hash
	// changed is set whenever something is masked.
	changed bool
}

func newRedactor(masker *mask.Masker) *redactor {
	return &redactor{masker: masker, bodies: map[record.Hash]record.Body{}, desires: map[record.Hash]record.Hash{}}
}

// entry masks an entry in place. Its bodies must have been filled in.
func (r *redactor) entry(entry record.Entry) {
	if r.masker == nil {
		return
	}
	if entry.Event != nil {
		r.event(entry.Event)
		return
	}
	for _, actions := range [][]record.Action{entry.Plan.Actions, entry.Plan.Held} {
		for i := range actions {
			r.action(&actions[i])
		}
	}
	for i := range entry.Plan.Problems {
		r.text(&entry.Plan.Problems[i].Message)
	}
}

func (r *redactor) event(event *record.Event) {
	r.text(&event.Error)
	if object := event.Object; object != nil {
		if r.body(event.Ref, &object.Body); event.Ref.Kind != kinds.Secret && object.Status != nil {
			object.Status = r.document(object.Status)
		}
	}
	if event.Settings != nil {
		r.values(event.Settings.Env)
	}
	if event.Receipt != nil {
		r.rehash(&event.Receipt.Desire, &event.Receipt.Answer)
	}
	if event.Outcome != nil {
		for i := range event.Outcome.Results {
			result := &event.Outcome.Results[i]
			r.text(&result.Error)
			r.rehash(&result.Desire, &result.Answer)
		}
	}
}

func (r *redactor) action(a *record.Action) {
	if a.Desired != nil {
		before, _ := json.Marshal(a.Desired)
		r.body(a.Ref, &a.Desired.Body)
		r.values(a.Desired.Defaults)
		if after, _ := json.Marshal(a.Desired); !bytes.Equal(before, after) {
			r.desires[a.Desire] = record.Sum(after)
		}
	}
	r.rehash(&a.Desire, &a.Seen)
}

func (r *redactor) rehash(desire, body *record.Hash) {
	*desire, *body = cmp.Or(r.desires[*desire], *desire), cmp.Or(r.bodies[*body].Hash(), *body)
}

func (r *redactor) body(ref record.Ref, body *record.Body) {
	masked, met := r.bodies[body.Hash()]
	if document := body.JSON(); !met && document != nil {
		if hidden := r.masker.Document(document); !bytes.Equal(hidden, document) {
			masked = record.NewBody(canonical(ref, hidden))
		}
		r.bodies[body.Hash()] = masked
	}
	if !masked.IsZero() {
		*body, r.changed = masked, true
	}
}

// canonical encodes a manifest as the planner would.
func canonical(ref record.Ref, document []byte) []byte {
	if kind := kinds.Get(ref.Kind); kind != nil {
		if obj, err := kind.Decode(document); err == nil {
			return kind.Encode(obj)
		}
	}
	return document
}

func (r *redactor) document(document []byte) []byte {
	masked := r.masker.Document(document)
	r.changed = r.changed || !bytes.Equal(masked, document)
	return masked
}

func (r *redactor) text(text *string) {
	masked := r.masker.Text(*text)
	*text, r.changed = masked, r.changed || masked != *text
}

func (r *redactor) values(values map[string]string) {
	for _, key := range slices.Sorted(maps.Keys(values)) {
		value := values[key]
		r.text(&value)
		values[key] = value
	}
}
