package actuators_test

import (
	"io"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/secret/application"
	"github.com/argolog/argolog/store/record"
)

const old, mine, theirs = "data: {k: old}", "data: {k: mine}", "data: {k: theirs}"

const terminating = "metadata: {deletionTimestamp: '2026-01-01T00:00:00Z', finalizers: [mine]}"

func named(kind, name string) record.Ref { return record.Ref{Kind: kind, Namespace: "cd", Name: name} }

var a, instance = named(kinds.ConfigMap, "a"), named(kinds.ArgoCD, "argocd")

// update puts a ConfigMap there, and plans to change it at a stage.
func (s *server) update(name string, stage int) record.Action {
	s.put(named(kinds.ConfigMap, name), old)
	action := s.action(record.Update, named(kinds.ConfigMap, name), mine)
	action.Stage = stage
	return action
}

func copyOf(secret string) []record.Recipe {
	return []record.Recipe{{Op: record.Copy, Keys: []string{"k"}, From: []record.Source{{Secret: secret, Key: "k"}}}}
}

func TestNothingIsWrittenOverWhatThePlanDidNotSee(t *testing.T) {
	for verb, plan := range map[string]func(*server) record.Action{
		"update": func(s *server) record.Action { return s.update("a", 0) },
		"patch": func(s *server) record.Action {
			action := s.update("a", 0)
			action.Desired.Mode = record.Keys
			return action
		},
		"delete": func(s *server) record.Action {
			s.put(a, old)
			return s.action(record.Delete, a, "")
		},
	} {
		t.Run(verb, func(t *testing.T) {
			s, write := newServer(t), verb+" a"
			s.run("applied", write, plan(s))

			s = newServer(t)
			action := plan(s)
			s.put(a, theirs)
			s.run("stale", "", action)
			s.wantTold("read a")
			delete(s.objects, a)
			s.run("stale", "", action)
			s.wantTold("gone a")
			s.put(a, old) // the same again, under another UID
			s.run("stale", "", action)

			t.Log("after the actuator has read it, someone edits it, or only its version moves on")
			action = plan(s)
			s.before[write] = func() error { s.put(a, theirs); return nil }
			s.run("stale", write, action)
			action = plan(s)
			s.before[write] = func() error { s.put(a, old); delete(s.before, write); return nil }
			s.run("applied", write+", "+write, action)
			action = plan(s)
			s.refuse(write, errConflict)
			s.run("stale", write+", "+write+", "+write, action)
		})
	}
}

func TestANameThatIsTakenIsReportedAndLeftAlone(t *testing.T) {
	s := newServer(t)
	create := s.action(record.Create, a, mine)
	s.put(a, theirs)
	s.run("stale", "create a", create)
	s.wantTold("(create", "refused)", "read a")
}

func TestAFailureStopsOnlyWhatDependsOnIt(t *testing.T) {
	password := named(kinds.Secret, "password")
	reads := []record.Trigger{{Name: "password", Sources: []record.Ref{password}}}
	for name, c := range map[string]struct {
		edit    func(*record.Action)
		skipped bool
	}{
		"another component":        {func(*record.Action) {}, false},
		"the same component":       {func(a *record.Action) { a.Component = "password" }, true},
		"one that needs it":        {func(a *record.Action) { a.Needs = []string{"password"} }, true},
		"a value made from it":     {func(a *record.Action) { a.Desired.Recipes = copyOf("password") }, true},
		"a restart to read it":     {func(a *record.Action) { a.Desired.Triggers, a.Restarts = reads, true }, true},
		"a reader that stays up":   {func(a *record.Action) { a.Desired.Triggers = reads }, false},
		"a restart for another":    {func(a *record.Action) { a.Restarts = true }, false},
		"the same stage":           {func(a *record.Action) { a.Component, a.Stage = "password", 0 }, false},
		"one in another namespace": {func(a *record.Action) { a.Component, a.Ref.Namespace = "password", "team" }, false},
	} {
		for effect, err := range map[string]error{"failed": errRefused,
			"stale": apierrors.NewAlreadyExists(kinds.Get(kinds.Secret).GVR().GroupResource(), "")} {
			t.Run(name+" after "+effect, func(t *testing.T) {
				s := newServer(t)
				s.refuse("create password", err)
				second := s.action(record.Create, a, mine)
				second.Stage = 1
				if c.edit(&second); c.skipped {
					third := s.action(record.Create, named(kinds.ConfigMap, "b"), mine)
					third.Stage, third.Needs = 2, []string{second.Component}
					s.run(effect+" skipped skipped", "create password", s.action(record.Create, password, ""), second, third)
				} else {
					s.run(effect+" applied", "create password, create a", s.action(record.Create, password, ""), second)
				}
			})
		}
	}
}

func TestAFailureStopsTheDeletesOfItsOwnComponentOnly(t *testing.T) {
	s, b := newServer(t), named(kinds.ConfigMap, "b")
	s.put(a, old)
	s.put(b, old)
	successor := s.action(record.Create, named(kinds.ConfigMap, "successor"), mine)
	prune, other := s.action(record.Delete, a, ""), s.action(record.Delete, b, "")
	prune.Component, prune.Stage, other.Stage = successor.Component, 1, 1
	s.refuse("create successor", errRefused)
	s.run("failed skipped applied", "create successor, delete b", successor, prune, other)
}

func TestACopyWaitsForNoObjectButItsSource(t *testing.T) {
	for _, failing := range []record.Ref{named(kinds.Secret, "other"), named(kinds.ConfigMap, "from")} {
		s := newServer(t)
		s.put(named(kinds.Secret, "from"), "stringData: {k: value}")
		copyIt := s.action(record.Create, named(kinds.Secret, "to"), "")
		copyIt.Stage, copyIt.Desired.Recipes = 1, copyOf("from")
		s.refuse("create "+failing.Name, errRefused)
		s.run("failed applied", "create "+failing.Name+", create to", s.action(record.Create, failing, ""), copyIt)
	}
}

func TestTheStatusIsWrittenWhateverFailed(t *testing.T) {
	s := newServer(t)
	s.put(instance, "status: {phase: Pending}")
	first, status := s.update("a", 0), s.action(record.Update, instance, "status: {phase: Failed}")
	status.Component, status.Stage, status.Desired.Mode = first.Component, 1, record.Status
	s.refuse("update a", errRefused)
	s.run("failed applied", "update a, patch status argocd", first, status)
	s.wantTold("read a", "(update", "refused)", "read argocd", "(", "wrote argocd", ")")
	s.run("unchanged", "", status)
}

func TestNothingIsWrittenAfterAStepTowardsItFails(t *testing.T) {
	for name, c := range map[string]struct {
		verb         record.Verb
		call, writes string
	}{
		"the object to update cannot be read":  {record.Update, "get to", ""},
		"the object to delete cannot be read":  {record.Delete, "get to", ""},
		"a new value's source cannot be read":  {record.Create, "get from", ""},
		"a next value's source cannot be read": {record.Update, "get from", ""},
		"the dry run is refused":               {record.Update, "dry-run update to", "dry-run update to"},
	} {
		t.Run(name, func(t *testing.T) {
			s, to := newServer(t), named(kinds.Secret, "to")
			s.put(named(kinds.Secret, "from"), "stringData: {k: value}")
			if c.verb != record.Create {
				s.put(to, "")
			}
			action := s.action(c.verb, to, "")
			if action.Verify = true; c.verb != record.Delete {
				action.Desired.Recipes = copyOf("from")
			}
			s.refuse(c.call, errRefused)
			if refusal := s.run("failed", c.writes, action)[0].Refusal; !strings.HasSuffix(refusal, errRefused.Error()) {
				t.Errorf("the refusal is %q, want the server's", refusal)
			}
		})
	}
}

func TestLeftoversGoOnlyOnceTheInstanceIsConfirmedGone(t *testing.T) {
	s := newServer(t)
	s.put(a, old)
	s.put(instance, "")
	cleanup := s.action(record.Delete, a, "")
	cleanup.Vanished = instance
	s.run("stale", "", cleanup)
	s.wantTold("read argocd")
	delete(s.objects, instance)
	s.refuse("get argocd", errRefused)
	s.run("failed", "", cleanup)
	clear(s.before)
	s.run("applied", "delete a", cleanup)
}

func TestTheObserverLearnsWhatBecameOfEachWrite(t *testing.T) {
	s := newServer(t)
	for err, end := range map[error]string{io.EOF: ")", apierrors.NewTimeoutError("", 1): ")", errRefused: "refused)"} {
		s.refuse("update a", err)
		s.run("failed", "update a", s.update("a", 0))
		s.wantTold("read a", "(update", end)
	}

	deletion := s.action(record.Delete, a, "")
	deletion.Foreground = true
	s.run("applied", "delete a", deletion)
	s.wantTold("read a", "(delete", "wrote a", ")")

	t.Log("what became of it cannot be read")
	s.before["delete a"] = func() error { s.refuse("get a", errRefused); return nil }
	s.run("applied", "delete a", s.action(record.Delete, a, ""))
	s.wantTold("read a", "(delete", ")")
	clear(s.before)

	t.Log("a successor has the name at once")
	s.put(a, old)
	s.before["delete a"] = func() error {
		s.before["get a"] = func() error { s.put(a, old); return nil }
		return nil
	}
	s.run("applied", "delete a", s.action(record.Delete, a, ""))
	s.wantTold("read a", "(delete", "gone a", "read a", ")")

	t.Log("the last finalizer comes off")
	s.put(instance, terminating)
	release := s.action(record.Update, instance, "")
	release.Desired.Rules = record.Rules{Mode: record.Keys, Existing: true, Remove: []string{"mine"}}
	s.run("applied", "patch argocd", release)
	s.wantTold("read argocd", "(update", "gone argocd", ")")
}

func TestAPatchAnswersWithWhatTheServerHolds(t *testing.T) {
	s := newServer(t)
	patch := s.update("a", 0)
	patch.Desired.Mode = record.Keys
	if got := s.run("applied", "patch a", patch)[0].Answer; got != s.action(record.Update, a, "").Seen {
		t.Errorf("the answer %v is not the hash of the patched object", got)
	}

	s.put(instance, terminating)
	status := s.action(record.Update, instance, "status: {phase: Failed}")
	status.Desired.Mode = record.Status
	got := s.run("applied", "patch status argocd", status)[0].Answer
	if got != record.Sum(s.Observe(kinds.Get(kinds.ArgoCD), clone(s.objects[instance])).Status) {
		t.Errorf("the answer %v is not the hash of the terminating instance's status", got)
	}
}

func TestARefreshOnlyAnnotatesAnApplicationHoweverItHasChanged(t *testing.T) {
	s, shop := newServer(t), named(kinds.Application, "shop")
	refresh := record.Action{Verb: record.Refresh, Ref: shop}
	s.put(shop, "metadata: {annotations: {theirs: stays}}")
	s.run("applied", "patch shop", refresh)
	s.wantTold("refreshed shop")
	if got := s.objects[shop].GetAnnotations(); got[application.RefreshAnnotation] != application.HardRefresh || got["theirs"] != "stays" {
		t.Errorf("the annotations are %v", got)
	}
	for effect, err := range map[string]error{"stale": apierrors.NewNotFound(schema.GroupResource{}, "shop"), "failed": errRefused} {
		s.refuse("patch shop", err)
		s.run(effect, "patch shop", refresh)
		s.wantTold()
	}
}

func TestAPanicFailsOnlyItsAction(t *testing.T) {
	s := newServer(t)
	s.before["update a"] = func() error { panic("a fault") }
	s.run("failed applied", "update a, update b", s.update("a", 0), s.update("b", 0))
	s.wantTold("read a", "(update", ")", "read b", "(update", "wrote b", ")")
}

func TestARecalledObjectSavesTheReadUnlessItIsOutOfDate(t *testing.T) {
	s := newServer(t)
	recall := func() record.Action {
		action := s.update("a", 0)
		s.recalled = clone(s.objects[a])
		return action
	}
	s.refuse("get a", errRefused)
	s.run("applied", "update a", recall())

	delete(s.before, "get a")
	action := recall()
	s.put(a, old) // only its version moves on
	s.run("applied", "update a, update a", action)
	action = recall()
	s.put(a, theirs)
	s.run("stale", "update a", action)
	action = recall()
	delete(s.objects, a)
	s.refuse("update a", apierrors.NewNotFound(schema.GroupResource{}, "a"))
	s.run("stale", "update a", action)
}

func TestARestartUsesARecalledObjectAndAReplacementDoesNot(t *testing.T) {
	s := newServer(t)
	action := s.update("a", 0)
	s.recalled = clone(s.objects[a])
	s.refuse("get a", errRefused)
	action.Verb, action.Replace = record.Rollout, true
	s.run("failed", "dry-run create a", action)
	action.Replace = false
	s.run("applied", "update a", action)
}

func TestACreationInAMissingNamespaceIsNotTriedAgain(t *testing.T) {
	s := newServer(t)
	s.refuse("create a", apierrors.NewNotFound(schema.GroupResource{Resource: "namespaces"}, "cd"))
	s.run("failed", "create a", s.action(record.Create, a, mine))
}
