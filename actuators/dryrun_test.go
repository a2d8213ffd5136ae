package actuators_test

import (
	"testing"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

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

func TestWhichUpdatesAreDryRunTogether(t *testing.T) {
	for name, c := range map[string]struct {
		namespace       string
		edit            func(*record.Action)
		effects, writes string
	}{
		"a restart is": {"cd", func(b *record.Action) { b.Verb = record.Rollout },
			"applied applied", "dry-run update a, dry-run update b, update a, update b"},
		"a replacement is, as a creation": {"cd", func(b *record.Action) { b.Replace = true },
			"applied applied", "dry-run update a, dry-run create b, update a, dry-run create b, delete b, create b"},
		"one that is only a dry run is not": {"cd", func(b *record.Action) { b.DryRun = true },
			"applied differs", "update a, dry-run update b"},
		"a patch of someone else's object is not": {"cd", func(b *record.Action) { b.Desired.Mode, b.Desired.Existing = record.Keys, true },
			"applied applied", "update a, patch b"},
		"one in another namespace is not": {"team", func(*record.Action) {}, "applied applied", "update a, update b"},
	} {
		t.Run(name, func(t *testing.T) {
			s, b := newServer(t), record.Ref{Kind: kinds.ConfigMap, Namespace: c.namespace, Name: "b"}
			s.put(b, old)
			second := s.action(record.Update, b, mine)
			second.Component, second.Stage = "a", 1
			c.edit(&second)
			s.run(c.effects, c.writes, s.update("a", 0), second)
		})
	}
}

func TestAComponentIsLeftAloneIfOneOfItsObjectsHasChanged(t *testing.T) {
	s := newServer(t)
	first, second := s.update("a", 0), s.update("b", 1)
	second.Component = first.Component
	s.put(second.Ref, theirs)
	s.run("skipped stale", "dry-run update a", first, second)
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

func TestAReplacementIsNotDoneWhileAFinalizerHoldsTheName(t *testing.T) {
	s := newServer(t)
	s.put(a, terminating+", "+old)
	replace := s.action(record.Update, a, mine)
	replace.Replace = true
	s.run("stale", "dry-run create a, delete a, create a", replace)
}
