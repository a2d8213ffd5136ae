package engine

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/argolog/argolog/store/record"
)

// withoutWording gives a plan without what only people read: reasons and causes, the lists of
// fields, warnings, and the text of problems and conditions. Two plans that agree on the rest act alike.
// The plan's bodies must have been filled in.
func withoutWording(plan record.Plan) record.Plan {
	plan.Actions, plan.Held = bareActions(plan.Actions), bareActions(plan.Held)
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

func bareActions(actions []record.Action) (kept []record.Action) {
	for _, a := range actions {
		if onlyRewordsStatus(&a) {
			continue
		}
		a.Reason, a.Cause, a.Causes, a.Drift, a.Fields, a.Desire = "", record.Cause{}, nil, false, nil, record.Hash{}
		if a.Desired != nil {
			desired := *a.Desired
			desired.Recipes = slices.Clone(desired.Recipes)
			for i := range desired.Recipes {
				desired.Recipes[i].Why = ""
			}
			if desired.Mode == record.Status {
				desired.Body = withoutMessages(desired.Body)
			}
			a.Desired = &desired
		}
		kept = append(kept, a)
	}
	return kept
}

func onlyRewordsStatus(a *record.Action) bool {
	otherField := func(path string) bool { return !strings.HasSuffix(path, ".message") }
	return a.Desired != nil && a.Desired.Mode == record.Status && len(a.Fields) > 0 && !slices.ContainsFunc(a.Fields, otherField)
}

func withoutMessages(body record.Body) record.Body {
	var manifest map[string]any
	if json.Unmarshal(body.JSON(), &manifest) != nil {
		return body
	}
	status, _ := manifest["status"].(map[string]any)
	conditions, _ := status["conditions"].([]any)
	for _, item := range conditions {
		condition, _ := item.(map[string]any)
		delete(condition, "message")
	}
	rollout, _ := status["rollout"].(map[string]any)
	delete(rollout, "message")
	document, _ := json.Marshal(manifest) // it came from JSON
	return record.Draft(document)
}
