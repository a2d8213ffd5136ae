package history

import (
	"fmt"
	"slices"
	"strings"

	"github.com/argolog/argolog/store/record"
)

// States lists the words by which instances can be chosen.
func States() []string {
	states := []string{"ready", "not-ready", "not-working", "held"}
	for _, hold := range record.Holds() {
		states = append(states, string(hold))
	}
	return append(states, string(record.Warning), string(record.Invalid), string(record.Blocked),
		Synced, OutOfSync, Healthy, Progressing, Missing, Degraded, "Available", "Pending", "Failed", Unknown)
}

// CheckStates returns an error for a word that is not one of States, in any case.
func CheckStates(chosen []string) error {
	for _, word := range chosen {
		if !containsFold(States(), word) {
			return fmt.Errorf("there is no state %q; choose from %s", word, strings.Join(States(), ", "))
		}
	}
	return nil
}

func containsFold(list []string, word string) bool {
	return slices.ContainsFunc(list, func(item string) bool { return strings.EqualFold(item, word) })
}

// Keep leaves out the instances that are in none of the chosen states. With no states it keeps all.
func (s *Status) Keep(chosen []string) {
	if len(chosen) == 0 {
		return
	}
	all := len(s.Instances)
	s.Instances = slices.DeleteFunc(s.Instances, func(in *Instance) bool {
		return !slices.ContainsFunc(in.states(), func(state string) bool { return containsFold(chosen, state) })
	})
	s.Hidden = all - len(s.Instances)
}

func (in *Instance) states() []string {
	states := []string{"not-ready", in.Phase, in.Sync, in.Health}
	if in.Ready {
		states[0] = "ready"
	}
	if in.Working == "False" {
		states = append(states, "not-working")
	}
	if in.Hold != "" {
		states = append(states, "held", string(in.Hold))
	}
	for _, problem := range in.Problems {
		states = append(states, string(problem.Severity))
	}
	return states
}

// Count returns the number of the instance's problems that have a severity.
func (in *Instance) Count(severity record.Severity) (count int) {
	for _, problem := range in.Problems {
		if problem.Severity == severity {
			count++
		}
	}
	return count
}
