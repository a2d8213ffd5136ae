// Package access compares two states of an Argo CD, and says who gains or loses what.
//
// It is the judge behind a gate, so in doubt it finds a gain.
package access

import (
	"cmp"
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
func changes(less, more State, lasting, granted bool) (all []Change) {
	if !more.installed() {
		return nil
	}
	verb := "can no longer "
	if granted {
		verb = "can now "
	}
	clauses := map[string][]string{}
	add := func(subject, action string) { clauses[subject] = append(clauses[subject], verb+action) }
	for _, a := range newAbilities(less.abilities(), more.abilities()) {
		if lasting || !a.usual {
			add(a.subject, a.action)
		}
	}
	for subject, actions := range newPermissions(less, more, lasting) {
		for _, action := range actions {
			add(subject, action)
		}
	}
	for _, subject := range slices.SortedFunc(maps.Keys(clauses), cmp.Compare) {
		all = append(all, Change{Granted: granted, Subject: subject, Clauses: slices.Compact(clauses[subject])})
	}
	return all
}

func (s State) installed() bool { return s.ConfigMaps[argocd.SettingsConfigMap] != nil }
