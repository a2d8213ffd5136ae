package rollout_test

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/internal/rollout"
)

func TestALostRecordIsRebuiltCautiously(t *testing.T) {
	play(t, map[string]story{
		"from the pods":                    {"lose wants:B2 buildHeld > Waiting Wave AA origin: queued:true"},
		"not while nothing can be seen":    {"lose blind > Unknown - - saved:false"},
		"with no pods, it is new":          {"lose noPods wants:B2 > Complete Installed BB2"},
		"from its copy":                    rolledBack.then("save lose > RolledBack NotReady AA1"),
		"which may come before the pods":   rolledBack.then("save lose noPods > RolledBack NotReady AA1"),
		"not from an old copy":             rolledBack.then("save lose pods:C > Waiting Wave CC1"),
		"nor beside another Argo CD":       rolledBack.then("save lose foreign > Waiting Release -"),
		"unless that is being handed over": handingOver.then("save lose -hand > HandingOver AllComponents BB1"),
		"with their version":               {"lose pods:a:v3.1.0 > Waiting Wave a:v3.1.0a:v3.1.01 version:v3.1.0"},
	})
}

func statusWith(phase, revision, condition, reason string) *api.ArgoCDStatus {
	held := metav1.Condition{Type: condition, Reason: reason, ObservedGeneration: 2}
	return &api.ArgoCDStatus{Phase: phase, Revision: revision, ObservedGeneration: 1, Conditions: []metav1.Condition{held}}
}

func TestAStatusWithoutARecordGoesOnFromWhereItIs(t *testing.T) {
	recorded := statusWith("Available", "1", "Held", "Upgrade")
	recorded.Rollout = &api.Rollout{Phase: api.PhaseComplete, Running: target("C", "1"), Wanted: target("C", "1")}
	for name, c := range map[string]struct {
		status   *api.ArgoCDStatus
		line     string
		followed int64
	}{
		"argocd-operator's": {&api.ArgoCDStatus{Phase: "Available"}, "wave > Waiting Release AA", 0},
		"held":              {statusWith("Available", "1", "Held", "Upgrade"), "> Waiting Wave AA1", 2},
		"in a wave":         {statusWith("Available", "1", "Ready", "Upgrading"), "unready:controller > Rolling AllComponents AA1", 1},
		"in a handover":     {statusWith("Pending", "", "Held", "Adoption"), "hand > HandingOver AllComponents BB2", 1},
		"a record wins":     {recorded, "> Waiting Wave CC1", 1},
	} {
		t.Run(name, func(t *testing.T) {
			in := newInstance(t)
			in.record = rollout.Stored(c.status)
			in.step("wants:B2 buildHeld " + c.line)
			if got := rollout.FollowedGeneration(c.status); got != c.followed {
				t.Errorf("generation %d counts as followed", got)
			}
		})
	}
}

func TestAWaveWithoutARecordHasNothingToGoBackTo(t *testing.T) {
	in := newInstance(t)
	in.record = rollout.Stored(statusWith("Available", "1", "Ready", "Upgrading"))
	in.step("unready:repo > Rolling AllComponents AA1 began:0s")
	in.step("late > Failed NotReady AA1")
	in.step("apps rehearse wants:B1 > Rolling AllComponents BB1")
}
