package history

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/argolog/argolog/engine"
	"github.com/argolog/argolog/internal/fields"
	"github.com/argolog/argolog/internal/mask"
	"github.com/argolog/argolog/internal/show"
	"github.com/argolog/argolog/internal/words"
	"github.com/argolog/argolog/store/record"
)

// Verified says whether the recorded plans follow from the recorded events.
type Verified struct {
	Answer
	Events int `json:"events"`
	// Same and Different count the plans, and Unverifiable those that the log lacks the means to check, by reason.
	Same         int            `json:"same"`
	Different    int            `json:"different"`
	Unverifiable map[string]int `json:"unverifiable,omitempty"`
	First        *Difference    `json:"first,omitempty"`
	// Pending holds the units in which this build has something to do at the end of the log.
	Pending []*Unit `json:"pending"`

	build string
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
	verdict := engine.Replay(l.forward())
	v := &Verified{Events: verdict.Events, Same: verdict.Same, Different: verdict.Different, Unverifiable: verdict.Excused, build: build}
	if m := verdict.First; m != nil {
		diff := mask.Diff("", spelledOut(m.Recorded), spelledOut(m.Replayed), l.Unmasked)
		v.First = &Difference{Seq: m.Seq, Unit: m.Recorded.Unit, Instance: m.Recorded.Instance, Build: m.Build, Diff: diff}
	}
	v.Pending = slices.DeleteFunc(l.planAll(verdict.State, verdict.Header.Namespace), (*Unit).idle)
	if verdict.Header.Masked && len(v.Pending) > 0 {
		l.note(maskedNote)
	}
	v.Answer = l.answer()
	return v, l.empty()
}

// spelledOut gives a plan as a document that compares well: its actions have names, and manifests in place of hashes.
func spelledOut(plan record.Plan) []byte {
	type action struct {
		Name string `json:"name"`
		record.Action
		Manifest json.RawMessage `json:"manifest,omitempty"`
	}
	spell := func(actions []record.Action) (spelled []action) {
		for _, a := range actions {
			s := action{Name: labelFrom(plan.Namespace, a.Ref), Action: a}
			if a.Desired != nil {
				s.Manifest, s.Desired, s.Desire = a.Desired.Body.JSON(), &record.Desired{Rules: a.Desired.Rules}, record.Hash{}
			}
			spelled = append(spelled, s)
		}
		return spelled
	}
	document, _ := json.Marshal(struct {
		record.Plan
		Actions []action `json:"actions,omitempty"`
		Held    []action `json:"held,omitempty"`
	}{plan, spell(plan.Actions), spell(plan.Held)})
	return document
}

// Print gives the verdict, the first difference, and what is left to do.
func (v *Verified) Print(p *show.Printer) {
	if d := v.First; d != nil {
		p.Line("%s", show.Red.Of(fmt.Sprintf("Plan %d for %s differs, recorded → replayed:", d.Seq, unitName(d.Unit, d.Instance))))
		printDiff(p, "  ", d.Diff, nil)
		if d.Build != v.build {
			p.Line("argolog %s recorded it, and this is %s.", d.Build, v.build)
		}
	}
	p.Line("Replayed %s: %s came out the same, %d differently.", words.Count(v.Events, "event"), words.Count(v.Same, "plan"), v.Different)
	for _, reason := range slices.Sorted(maps.Keys(v.Unverifiable)) {
		p.Line("%s", show.Yellow.Of(words.Count(v.Unverifiable[reason], "plan")+" cannot be verified, because "+reason+"."))
	}
	if len(v.Pending) == 0 {
		p.Line("At the end of the log there is nothing left to do.")
		return
	}
	p.Line("At the end of the log this build plans:")
	for _, unit := range v.Pending {
		unit.print(p, "")
	}
}
