// Package access compares two states of an Argo CD, and says who gains or loses what.
//
// It is the judge behind a gate, so in doubt it finds a gain.
package access

import (
	"maps"
	"slices"
	"time"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/effective"
)

// State is all that decides who can get in, and what they can do.
type State struct {
	// Instance lacks argocd-cm if Argo CD is not installed.
	*effective.Instance
	// Tokens holds the lifetime of each token that argolog issues, by its account. Zero is for ever.
	Tokens map[string]time.Duration
}

// Change is what one subject gains or loses.
type Change struct {
	Granted bool
	// Subject is like "group ops" or "anyone".
	Subject string
	// Clauses each end a sentence that Subject starts, as in "can now delete applications in every project".
	Clauses []string
}

// Compare gives the gains and then the losses, each sorted by subject.
func Compare(before, after State) []Change {
	// A denial or a default matters only while there is an Argo CD on both sides.
	lasting := before.installed() && after.installed()
	return slices.Concat(changes(before, after, lasting, true), changes(after, before, lasting, false))
}

// changes lists what subjects have in more and lack in less.
func changes(less, more State, lasting, granted bool) []Change {
	if !more.installed() {
		return nil
	}
	actions := map[string][]string{}
	for _, a := range newAbilities(less.abilities(), more.abilities()) {
		if lasting || !a.usual {
			actions[a.subject] = append(actions[a.subject], a.action)
		}
	}
	for subject, permitted := range newPermissions(less, more, lasting) {
		actions[subject] = append(actions[subject], permitted...)
	}
	return bySubject(actions, granted)
}

// bySubject gives a Change for each subject that has actions.
func bySubject(actions map[string][]string, granted bool) (all []Change) {
	verb := "can no longer "
	if granted {
		verb = "can now "
	}
	for _, subject := range slices.Sorted(maps.Keys(actions)) {
		var clauses []string
		for _, action := range slices.Compact(actions[subject]) {
			clauses = append(clauses, verb+action)
		}
		if len(clauses) > 0 {
			all = append(all, Change{Granted: granted, Subject: subject, Clauses: clauses})
		}
	}
	return all
}

func (s State) installed() bool { return s.ConfigMaps[argocd.SettingsConfigMap] != nil }
