package engine

import (
	"fmt"
	"testing"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/store/record"
)

func TestAStatusThatOnlyGetsOtherMessagesIsWording(t *testing.T) {
	ref := record.Ref{Kind: kinds.ArgoCD, Namespace: "cd", Name: "argocd"}
	status := func(phase, message string) string {
		return fmt.Sprintf(`{"conditions":[{"type":"Held","message":%q}],"rollout":{"phase":%q,"message":%[1]q}}`, message, phase)
	}
	state := planners.NewState()
	stored := &record.Object{Body: record.NewBody([]byte("{}")), Status: []byte(status("Waiting", "old"))}
	state.Fold(record.Entry{Event: &record.Event{Type: record.Observed, Ref: ref, Object: stored}})
	writing := func(phase, message string) record.Plan {
		desired := &record.Desired{Body: record.NewBody([]byte(`{"status":` + status(phase, message) + "}")),
			Rules: record.Rules{Mode: record.Status}}
		return withoutWording(record.Plan{Actions: []record.Action{{Ref: ref, Desired: desired, Reason: message}}}, state)
	}
	if !samePlan(writing("Waiting", "new"), record.Plan{}) || !samePlan(writing("Rolling", "one"), writing("Rolling", "another")) {
		t.Error("a message counts as acting")
	}
	if samePlan(writing("Rolling", "old"), record.Plan{}) || samePlan(writing("Rolling", "one"), writing("Failed", "one")) {
		t.Error("a phase counts as wording")
	}
}
