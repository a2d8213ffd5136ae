package actuators_test

import (
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/merge"
	"github.com/argolog/argolog/internal/secret/redisauth"
	"github.com/argolog/argolog/store/record"
)

func TestAValueThatOnlyTheClusterHeldIsNeverEchoed(t *testing.T) {
	for kind, manifest := range map[string]string{kinds.Secret: "stringData: {key: CANARY}", kinds.Route: "spec: {tls: {key: CANARY}}"} {
		s, ref := newServer(t), named(kind, "a")
		s.put(ref, manifest)
		label := s.action(record.Update, ref, "metadata: {labels: {k: mine}}")
		label.Desired.Rules = record.Rules{Mode: record.Own, Keep: []string{"key"}}
		s.refuse("update a", apierrors.NewBadRequest("denied: CANARY"))
		if refusal := s.run("failed", "update a", label)[0].Refusal; refusal != "denied: (hidden)" {
			t.Errorf("%s: %s", kind, refusal)
		}
	}
}

func TestAValueThatAWriteWouldRemoveIsNeverEchoed(t *testing.T) {
	for _, verb := range []record.Verb{record.Update, record.Delete} {
		s, ref := newServer(t), named(kinds.Secret, "a")
		s.put(ref, "stringData: {key: CANARY}")
		action, call := s.action(verb, ref, ""), string(verb)+" a"
		if verb == record.Update {
			action.Desired.Recipes = []record.Recipe{{Op: record.Password, Keys: []string{"key"}, Length: 24, When: record.Now}}
		}
		s.refuse(call, apierrors.NewBadRequest("denied: CANARY"))
		if refusal := s.run("failed", call, action)[0].Refusal; refusal != "denied: (hidden)" {
			t.Errorf("%s: %s", verb, refusal)
		}
	}
}

func TestANewWorkloadRecordsTheRedisPasswordThatTheSamePlanMade(t *testing.T) {
	s, password, redis := newServer(t), named(kinds.Secret, "argocd"+redisauth.SecretSuffix), named(kinds.Deployment, "redis")
	generate, start := s.action(record.Create, password, ""), s.action(record.Create, redis, "")
	generate.Desired.Recipes = []record.Recipe{
		{Op: record.RedisAuth, Keys: []string{"admin.password", "auth", "auth_username", "users.acl"}, Length: 16}}
	start.Stage, start.Desired.Triggers = 1, []record.Trigger{{Name: "password", Pending: true, Sources: []record.Ref{password}}}
	s.run("applied applied", "create "+password.Name+", create redis", generate, start)
	if !merge.StartedWith(s.objects[redis], "password") {
		t.Errorf("the annotations are %v, want the password's hash", s.objects[redis].GetAnnotations())
	}
	if !start.Desired.Triggers[0].Pending {
		t.Error("the plan is no longer as it was logged")
	}
}

func TestAValueIsCopiedAsTheSamePlanMadeItAndNeverEchoed(t *testing.T) {
	s, from, to := newServer(t), named(kinds.Secret, "from"), named(kinds.Secret, "to")
	generate, copyIt := s.action(record.Create, from, ""), s.action(record.Create, to, "")
	generate.Desired.Recipes = []record.Recipe{{Op: record.Password, Keys: []string{"k"}, Length: 24}}
	copyIt.Desired.Recipes = copyOf("from")
	copyIt.Stage = 1
	s.refuse("get from", errRefused)
	s.before["create to"] = func() error { return apierrors.NewBadRequest("denied: " + merge.Values(s.objects[from])["k"]) }
	if failure := s.run("applied failed", "create from, create to", generate, copyIt)[1].Error; !strings.HasSuffix(failure,
		"denied: (hidden)") {
		t.Error(failure)
	}
}
