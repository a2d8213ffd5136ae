package history

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/argolog/argolog/internal/fields"
	"github.com/argolog/argolog/internal/show"
	"github.com/argolog/argolog/internal/words"
	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/store/record"
)

// Replayed is the desired state and the plans at an entry of the log.
type Replayed struct {
	Answer
	Seq   uint64    `json:"seq"`
	Time  time.Time `json:"time"`
	Units []*Unit   `json:"units"`
}

// Unit is what the planner makes of one unit.
type Unit struct {
	Plan record.Plan `json:"plan"`
	// Waiting means that there is no plan, because some inputs had not been fetched.
	Waiting bool `json:"waiting,omitempty"`
	// Diffs holds what each action changes, by kind/namespace/name.
	Diffs   map[string][]fields.Change `json:"diffs,omitempty"`
	Desired []Desired                  `json:"desired,omitempty"`
}

// Desired is an object as it should be.
type Desired struct {
	Component string          `json:"component"`
	Ref       record.Ref      `json:"ref"`
	Manifest  json.RawMessage `json:"manifest,omitempty"`
}

// Replay plans the units of one namespace, or all, at a point. The manifests are left out unless asked for.
func (l *Log) Replay(to Point, namespace string, manifests bool) (*Replayed, error) {
	moment, err := l.StateAt(to)
	if err != nil {
		return nil, err
	}
	replayed := &Replayed{Seq: moment.Seq, Time: moment.Time, Units: l.planAll(moment.State, cmp.Or(namespace, moment.Header.Namespace))}
	if len(replayed.Units) == 0 && namespace != "" {
		return nil, fmt.Errorf("there is no instance in namespace %s at entry %d of the log", namespace, moment.Seq)
	}
	masker := l.masker()
	for _, unit := range replayed.Units {
		for _, w := range moment.State.Desired(unit.Plan.Unit) {
			desired := Desired{Component: w.Component, Ref: w.Ref}
			if manifests {
				desired.Manifest = masker.Document(w.Desired.Body.JSON())
			}
			unit.Desired = append(unit.Desired, desired)
		}
	}
	replayed.Answer = l.answer()
	return replayed, nil
}

func (l *Log) planAll(state *planners.State, namespace string) []*Unit {
	defer l.Progress.Clear()
	planned, units, redactor := []*Unit{}, state.Units(), newRedactor(l.masker())
	for i, unit := range units {
		if l.Progress.Step("planning", i+1, len(units)); cmp.Or(namespace, unit.Namespace) != unit.Namespace || l.stopped() {
			continue
		}
		decision := state.Plan(unit)
		u := &Unit{Plan: decision.Plan, Waiting: decision.Waiting, Diffs: map[string][]fields.Change{}}
		for _, a := range slices.Concat(u.Plan.Actions, u.Plan.Held) {
			if live := state.Object(a.Ref); live != nil {
				if diff := l.preview(a.Ref, live.Body, a.Desired); len(diff) > 0 {
					u.Diffs[a.Ref.String()] = diff
				}
			}
		}
		redactor.entry(record.Entry{Plan: &u.Plan})
		planned = append(planned, u)
	}
	return planned
}

// Print draws each unit's plan and desired objects: by name for one instance, and counted for several.
func (r *Replayed) Print(p *show.Printer) {
	p.Line("%s", show.Dim.Of(fmt.Sprintf("At entry %d, %s:", r.Seq, words.Time(r.Time))))
	if len(r.Units) == 0 {
		p.Line("there is no instance.")
	}
	for _, unit := range r.Units {
		if r.Units[0].Plan.Namespace != r.Units[len(r.Units)-1].Plan.Namespace {
			unit.print(p, ", "+words.Count(len(unit.Desired), "object")+" desired")
			continue
		}
		unit.print(p, "")
		p.Line("%s desired:", words.Count(len(unit.Desired), "object"))
		byComponent := map[string][]string{}
		for _, d := range unit.Desired {
			byComponent[d.Component] = append(byComponent[d.Component], labelFrom(unit.Plan.Namespace, d.Ref))
		}
		var rows [][]any
		for _, component := range slices.Sorted(maps.Keys(byComponent)) {
			for _, name := range byComponent[component] {
				rows, component = append(rows, []any{show.Dim.Of("  " + component), name}), ""
			}
		}
		p.Table(rows)
	}
}

func (u *Unit) print(p *show.Printer, suffix string) {
	summary := summarisePlan(&u.Plan)
	if u.Waiting {
		summary = "no plan, since it needs Secrets or ConfigMaps that had not been fetched"
	} else if u.idle() {
		summary = "nothing to do"
	}
	p.Line("%s: %s%s", show.Bold.Of(unitName(u.Plan.Unit, u.Plan.Instance)), summary, suffix)
	for _, a := range slices.Concat(u.Plan.Actions, u.Plan.Held) {
		if !statusOnly(&u.Plan) {
			printAction(p, "  ", u.Plan.Namespace, a)
			printDiff(p, "    ", u.Diffs[a.Ref.String()], a.Fields)
		}
	}
	printProblems(p, "  ", u.Plan.Problems)
}

func (u *Unit) idle() bool { return !u.Waiting && len(u.Plan.Actions)+len(u.Plan.Held) == 0 }
