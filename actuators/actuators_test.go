package actuators_test

import (
	"io"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/merge"
	"github.com/argolog/argolog/store/record"
)

const old, mine, theirs = "data: {k: old}", "data: {k: mine}", "data: {k: theirs}"

func named(kind, name string) record.Ref { return record.Ref{Kind: kind, Namespace: "cd", Name: name} }

var a, instance = named(kinds.ConfigMap, "a"), named(kinds.ArgoCD, "argocd")

// update puts a ConfigMap there, and plans to change it at a stage.
func (s *server) update(name string, stage int) record.Action {
	s.put(named(kinds.ConfigMap, name), old)
	action := s.action(record.Update, named(kinds.ConfigMap, name), mine)
	action.Stage = stage
	return action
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
	copies := []record.Recipe{{Op: record.Copy, Keys: []string{"k"}, From: []record.Source{{Secret: "password", Key: "k"}}}}
	reads := []record.Trigger{{Name: "password", Sources: []record.Ref{password}}}
	for name, c := range map[string]struct {
		edit    func(*record.Action)
		skipped bool
	}{
		"another component":        {func(*record.Action) {}, false},
		"the same component":       {func(a *record.Action) { a.Component = "password" }, true},
		"one that needs it":        {func(a *record.Action) { a.Needs = []string{"password"} }, true},
		"a value made from it":     {func(a *record.Action) { a.Desired.Recipes = copies }, true},
		"a restart to read it":     {func(a *record.Action) { a.Desired.Triggers, a.Restarts = reads, true }, true},
		"a reader that stays up":   {func(a *record.Action) { a.Desired.Triggers = reads }, false},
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

func TestAComponentsUpdatesAreAllDryRunFirst(t *testing.T) {
	s := newServer(t)
	plan := func() []record.Action {
		actions := []record.Action{s.update("a", 0), s.update("b", 1), s.update("alone", 1)}
		actions[1].Component = "a"
		return actions
	}
	s.run("applied applied applied", "dry-run update a, dry-run update b, update a, update b, update alone", plan()...)
	s.refuse("dry-run update b", errRefused)
	s.run("skipped failed applied", "dry-run update a, dry-run update b, update alone", plan()...)
}

func TestADryRunDecidesWhetherToWrite(t *testing.T) {
	const undone = "metadata: {labels: {ignored: a}}, " + old
	for _, c := range []struct {
		edit                     func(*record.Action)
		manifest, effect, writes string
	}{
		{func(a *record.Action) { a.Verify = true }, undone, "unchanged", "dry-run update a"},
		{func(a *record.Action) { a.Unverified = true }, undone, "unchanged", "dry-run update a"},
		{func(a *record.Action) { a.Verify = true }, mine, "applied", "dry-run update a, update a"},
		{func(a *record.Action) { a.DryRun = true }, mine, "differs", "dry-run update a"},
		{func(a *record.Action) { a.DryRun = true }, undone, "unchanged", "dry-run update a"},
		{func(a *record.Action) { a.DryRun, a.Replace = true, true }, mine, "differs", ""},
		{func(*record.Action) {}, undone, "unchanged", "update a"},
	} {
		s := newServer(t)
		s.put(a, old)
		action := s.action(record.Update, a, c.manifest)
		c.edit(&action)
		if result := s.run(c.effect, c.writes, action)[0]; (result.Answer == action.Seen) == (c.effect == "applied") {
			t.Errorf("the answer of %+v is not what the server holds", result)
		}
	}
}

func TestAnObjectIsReplacedOnlyIfItsSuccessorWouldBeAccepted(t *testing.T) {
	s := newServer(t)
	replace := s.update("a", 0)
	replace.Replace = true
	s.refuse("dry-run create a", errRefused)
	s.run("failed", "dry-run create a", replace)
	s.before = map[string]func() error{"delete a": func() error { return errRefused }}
	s.run("failed", "dry-run create a, delete a", replace)
	clear(s.before)
	s.run("applied", "dry-run create a, delete a, create a", replace)
	s.wantTold("read a", "(delete", "gone a", ")", "(create", "wrote a", ")")
	s.run("stale", "dry-run create a", replace)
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

	t.Log("a successor has the name at once")
	s.put(a, old)
	s.before["delete a"] = func() error {
		s.before["get a"] = func() error { s.put(a, old); return nil }
		return nil
	}
	s.run("applied", "delete a", s.action(record.Delete, a, ""))
	s.wantTold("read a", "(delete", "gone a", "read a", ")")

	t.Log("the last finalizer comes off")
	s.put(instance, "metadata: {deletionTimestamp: '2026-01-01T00:00:00Z', finalizers: [mine]}")
	release := s.action(record.Update, instance, "")
	release.Desired.Rules = record.Rules{Mode: record.Keys, Existing: true, Remove: []string{"mine"}}
	s.run("applied", "patch argocd", release)
	s.wantTold("read argocd", "(update", "gone argocd", ")")
}

func TestAValueIsCopiedAsTheSamePlanMadeItAndNeverEchoed(t *testing.T) {
	s, from, to := newServer(t), named(kinds.Secret, "from"), named(kinds.Secret, "to")
	generate, copyIt := s.action(record.Create, from, ""), s.action(record.Create, to, "")
	generate.Desired.Recipes = []record.Recipe{{Op: record.Password, Keys: []string{"k"}, Length: 24}}
	copyIt.Desired.Recipes = []record.Recipe{{Op: record.Copy, Keys: []string{"k"}, From: []record.Source{{Secret: "from", Key: "k"}}}}
	copyIt.Stage = 1
	s.refuse("get from", errRefused)
	s.before["create to"] = func() error { return apierrors.NewBadRequest("denied: " + merge.Values(s.objects[from])["k"]) }
	if failure := s.run("applied failed", "create from, create to", generate, copyIt)[1].Error; !strings.HasSuffix(failure,
		"denied: (hidden)") {
		t.Error(failure)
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
