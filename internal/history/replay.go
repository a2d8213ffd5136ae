package history

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/internal/secret/mask"
	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/store/record"
)

// Replayed is the desired state and the plans at an entry of the log.
type Replayed struct {
	Answer
	Seq   uint64           `json:"seq"`
	Time  time.Time        `json:"time"`
	Plans []*NamespacePlan `json:"units"`
}

// NamespacePlan is the plan for what one instance has in one namespace.
type NamespacePlan struct {
	Plan record.Plan `json:"plan"`
	// Waiting means that there is no plan, because some inputs had not been fetched.
	Waiting bool `json:"waiting,omitempty"`
	// Diffs holds what each action changes, by kind/namespace/name.
	Diffs   map[string][]fields.Change `json:"diffs,omitempty"`
	Desired []Desired                  `json:"desired,omitempty"`
}

// Idle reports whether there is nothing to do and nothing to wait for.
func (n *NamespacePlan) Idle() bool {
	return !n.Waiting && len(n.Plan.Actions) == 0 && len(n.Plan.Held) == 0
}

// Desired is an object as it should be.
type Desired struct {
	Component string          `json:"component"`
	Ref       record.Ref      `json:"ref"`
	Manifest  json.RawMessage `json:"manifest,omitempty"`
}

// Replay plans the instance in one namespace, or all instances, at a point of the log.
func (l *Log) Replay(to Point, namespace string, withManifests bool) (*Replayed, error) {
	moment, err := l.StateAt(to, Around(namespace))
	if err != nil {
		return nil, err
	}
	plans := l.planAll(moment.State, cmp.Or(namespace, moment.Header.Namespace))
	if len(plans) == 0 && namespace != "" {
		return nil, fmt.Errorf("there is no instance in namespace %s at entry %d of the log", namespace, moment.Seq)
	}
	masker := l.Masker()
	for _, plan := range plans {
		for _, w := range moment.State.Desired(plan.Plan.Unit) {
			desired := Desired{Component: w.Component, Ref: w.Ref}
			if withManifests {
				desired.Manifest = masker.Document(w.Desired.Body.JSON())
			}
			plan.Desired = append(plan.Desired, desired)
		}
	}
	return &Replayed{Answer: l.Answer(), Seq: moment.Seq, Time: moment.Time, Plans: plans}, nil
}

// planAll plans the instance in one namespace or, if that is empty, every instance.
func (l *Log) planAll(state *planners.State, namespace string) []*NamespacePlan {
	units := slices.DeleteFunc(state.Units(), func(unit record.Unit) bool { return namespace != "" && namespace != unit.Namespace })
	plans := make([]*NamespacePlan, len(units))
	l.onEveryCore("planning", len(units), func(i int) {
		decision := state.Plan(units[i])
		plans[i] = &NamespacePlan{Plan: decision.Plan, Waiting: decision.Waiting, Diffs: map[string][]fields.Change{}}
	})
	plans = slices.DeleteFunc(plans, func(plan *NamespacePlan) bool { return plan == nil }) // the reading was stopped
	masker := mask.NewEntries(l.Masker())
	for _, plan := range plans {
		for _, a := range allActions(&plan.Plan) {
			live := state.Object(a.Ref)
			if live == nil {
				continue
			}
			if diff := l.actionDiff(a.Ref, live.Body, a.Desired); len(diff) > 0 {
				plan.Diffs[a.Ref.String()] = diff
			}
		}
		masker.Mask(record.Entry{Plan: &plan.Plan})
	}
	return plans
}
