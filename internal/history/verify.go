package history

import (
	"encoding/json"
	"slices"

	"github.com/argolog/argolog/engine"
	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/internal/secret/mask"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/store/record"
)

// Verified says whether the recorded plans follow from the recorded events.
type Verified struct {
	Answer
	Events int `json:"events"`
	// Same, Reworded and Different count the plans: a reworded one makes the same writes.
	// Unverifiable counts those that cannot be checked, by reason.
	Same         int            `json:"same"`
	Reworded     int            `json:"reworded,omitempty"`
	Different    int            `json:"different"`
	Unverifiable map[string]int `json:"unverifiable,omitempty"`
	First        *Difference    `json:"first,omitempty"`
	// Damaged means that part of the log cannot be read. The plans in that part are not counted at all.
	Damaged bool `json:"damaged,omitempty"`
	// Pending holds what this build would do at the end of the log.
	Pending []*NamespacePlan `json:"pending"`

	// Build is the version that replayed the plans.
	Build string `json:"-"`
}

// Difference is how a plan came out differently: Before is what was recorded, and After what this build makes.
type Difference struct {
	Seq uint64 `json:"seq"`
	record.Unit
	Instance string `json:"instance,omitempty"`
	// Build is the version that recorded the plan.
	Build string          `json:"build"`
	Diff  []fields.Change `json:"diff"`
}

// Verify makes every recorded plan again, with this build, and then plans every instance at the end.
func (l *Log) Verify(build string) (*Verified, error) {
	result := engine.Replay(l.Files())
	v := &Verified{Events: result.Events, Same: result.Same, Different: result.Different, Unverifiable: result.Excused, Build: build}
	v.Reworded, v.Damaged = result.Reworded, result.Damaged
	if m := result.First; m != nil {
		diff := mask.Diff("", forDiff(m.Recorded), forDiff(m.Replayed), l.Unmasked)
		v.First = &Difference{Seq: m.Seq, Unit: m.Recorded.Unit, Instance: m.Recorded.Instance, Build: m.Build, Diff: diff}
	}
	v.Pending = slices.DeleteFunc(l.planAll(result.State, result.Header.Namespace), (*NamespacePlan).Idle)
	if result.Header.Masked && len(v.Pending) > 0 {
		l.Note(maskedNote)
	}
	v.Answer = l.Answer()
	return v, l.errIfEmpty()
}

// forDiff encodes a plan so that a diff of it is readable: its actions have names, and manifests in place of hashes.
func forDiff(plan record.Plan) []byte {
	type action struct {
		Name string `json:"name"`
		record.Action
		Manifest json.RawMessage `json:"manifest,omitempty"`
	}
	expand := func(actions []record.Action) (expanded []action) {
		for _, a := range actions {
			s := action{Name: words.ObjectFrom(plan.Namespace, a.Ref), Action: a}
			if a.Desired != nil {
				s.Manifest = a.Desired.Body.JSON()
				s.Desired, s.Desire = &record.Desired{Rules: a.Desired.Rules}, record.Hash{}
			}
			expanded = append(expanded, s)
		}
		return expanded
	}
	return quickjson.Marshal(struct {
		record.Plan
		Actions []action `json:"actions,omitempty"`
		Held    []action `json:"held,omitempty"`
	}{plan, expand(plan.Actions), expand(plan.Held)})
}
