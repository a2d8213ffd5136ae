package engine

import (
	"bytes"
	"slices"

	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/store/record"
)

// withoutWording gives a plan without what only people read: reasons and causes, the lists of
// fields, warnings, and the text of problems and conditions. Two plans that agree on the rest act alike.
// The plan's bodies must have been filled in. state is what it was made from, or nil.
func withoutWording(plan record.Plan, state *planners.State) record.Plan {
	plan.Actions, plan.Held = bareActions(plan.Actions, state), bareActions(plan.Held, state)
	var problems []record.Problem
	for _, problem := range plan.Problems {
		short := record.Problem{Severity: problem.Severity, Component: problem.Component}
		if problem.Severity != record.Warning && !slices.Contains(problems, short) {
			problems = append(problems, short)
		}
	}
	plan.Problems = problems
	return plan
}

func bareActions(actions []record.Action, state *planners.State) (kept []record.Action) {
	for _, a := range actions {
		a.Reason, a.Cause, a.Causes, a.Drift, a.Fields, a.Desire = "", record.Cause{}, nil, false, nil, record.Hash{}
		if a.Desired != nil {
			a.Desired = new(*a.Desired)
			a.Desired.Recipes = slices.Clone(a.Desired.Recipes)
			for i := range a.Desired.Recipes {
				a.Desired.Recipes[i].Why = ""
			}
		}
		if a.Desired != nil && a.Desired.Mode == record.Status {
			manifest := quickjson.Read[map[string]any](a.Desired.Body.JSON())
			wanted := dropMessages(manifest["status"])
			if state != nil && state.Object(a.Ref) != nil {
				if stored := dropMessages(quickjson.Read[any](state.Object(a.Ref).Status)); bytes.Equal(stored, wanted) {
					continue // it only rewords the status
				}
			}
			a.Desired.Body = record.Draft(quickjson.Marshal(manifest))
		}
		kept = append(kept, a)
	}
	return kept
}

// dropMessages deletes every field named message in a decoded status, and gives the rest as JSON.
func dropMessages(status any) []byte {
	var drop func(value any)
	drop = func(value any) {
		switch value := value.(type) {
		case map[string]any:
			delete(value, "message")
			for _, field := range value {
				drop(field)
			}
		case []any:
			for _, item := range value {
				drop(item)
			}
		}
	}
	drop(status)
	return quickjson.Marshal(status)
}
