// Package planners folds events into State, and turns State into plans.
//
// It is pure: no client, clock, randomness, environment or map order. Settings,
// available APIs and time all arrive as events, so the same events always give
// the same plans, in the operator, in a preview and in a replay.
package planners

import (
	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/planners/internal/diff"
	"github.com/argolog/argolog/planners/internal/rollout"
	"github.com/argolog/argolog/planners/internal/state"
	"github.com/argolog/argolog/store/record"
)

// State is the fold of the events so far. Fold and Fork must not run beside any other method. The others only read.
type State struct{ *state.State }

// NewState gives the state before any event.
func NewState() *State { return &State{state.New()} }

// Fork gives a copy that later events leave as it is, so that it can be planned while s goes on folding.
// It costs the same however large the state is.
func (s *State) Fork() *State { return &State{s.State.Fork()} }

// Turn is the answer of the waves for an instance that waits for one.
type Turn = rollout.Turn

// Wanted is one desired object of a unit.
type Wanted = diff.Wanted

// Desired gives the objects that a unit should have once nothing waits. Secrets that have not been fetched count as unknown.
func (s *State) Desired(unit record.Unit) []Wanted {
	v := state.NewView(s.State, unit)
	if !v.Active() || !v.InCharge() {
		return nil
	}
	return diff.Collect(v, render(v, storedRollout(v), api.Images{}), nil).Wanted
}

// WantedVersions gives the versions of Argo CD that a namespace's instance is heading for, the controller's first.
func (s *State) WantedVersions(namespace string) []argocd.Version {
	v := state.NewView(s.State, record.Unit{Namespace: namespace})
	if !v.Alive() || !v.InCharge() {
		return nil
	}
	return components.VersionsIn(wantedImages(v, storedRollout(v)))
}

// UsualInputs gives Secrets that nearly every instance reads and few have, sorted. If they are followed
// from the start, a unit's first plan does not render only to find that it has to wait for them.
func (s *State) UsualInputs(unit record.Unit) []record.Ref {
	if v := state.NewView(s.State, unit); v.HasTarget() || v.Instance == nil || !v.InCharge() {
		return nil
	}
	return []record.Ref{
		{Kind: kinds.Secret, Namespace: unit.Namespace, Name: argocd.RedisTLSSecret},
		{Kind: kinds.Secret, Namespace: unit.Namespace, Name: argocd.RepoTLSSecret},
	}
}

// Scope is the namespaces that a question is about.
type Scope = state.Scope

// Links reports whether a Scope needs an object of a kind, with or without a controller, whatever namespace it is in.
func Links(kind *kinds.Kind, controlled bool) bool { return state.Links(kind, controlled) }
