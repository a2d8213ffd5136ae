package preview

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/store/record"
)

// Summary counts what a report holds. Held actions count like the others, since they are still to come.
type Summary struct {
	Create int `json:"create"`
	// Update includes rollouts, and Replace those updates that delete the object first.
	Update  int `json:"update"`
	Replace int `json:"replace"`
	Delete  int `json:"delete"`
	// Restart counts workloads, and Grant and Revoke count Rights.
	Restart    int `json:"restart"`
	Grant      int `json:"grant"`
	Revoke     int `json:"revoke"`
	Held       int `json:"held"`
	Unverified int `json:"unverified"`
	Warning    int `json:"warning"`
	// Vulnerable counts the instances whose version has an advisory, or is out of support.
	Vulnerable int `json:"vulnerable,omitempty"`
	// MayRestart and MayGrant count Doubts.
	MayRestart int `json:"mayRestart"`
	MayGrant   int `json:"mayGrant"`
	// Error counts the invalid fields and blocked components, and Invalid the former alone.
	Error   int `json:"error"`
	Invalid int `json:"-"`
}

func summarise(instances []*Instance) (s Summary) {
	count := func(n *int, condition bool) {
		if condition {
			*n++
		}
	}
	for _, instance := range instances {
		count(&s.Vulnerable, instance.Risk != nil)
		for _, a := range instance.Actions {
			if a.Unverified {
				s.Unverified++
				continue
			}
			count(&s.Create, a.Verb == record.Create)
			count(&s.Update, a.Verb == record.Update || a.Verb == record.Rollout)
			count(&s.Delete, a.Verb == record.Delete)
			count(&s.Replace, a.Replace)
			count(&s.Restart, a.Restarts)
			count(&s.Held, a.Hold != "")
		}
		for _, right := range instance.Rights {
			count(&s.Grant, right.Granted)
			count(&s.Revoke, !right.Granted)
		}
		for _, doubt := range instance.Doubts {
			count(&s.MayRestart, doubt.Gate == "restart")
			count(&s.MayGrant, doubt.Gate == "grant")
		}
		for _, problem := range instance.Problems {
			count(&s.Warning, problem.Severity == record.Warning)
			count(&s.Error, problem.Severity != record.Warning)
			count(&s.Invalid, problem.Severity == record.Invalid)
		}
	}
	return s
}

// changes counts Grant too, since a supplied ConfigMap can grant rights with no action of the operator's.
func (s Summary) changes() int {
	return s.Create + s.Update + s.Delete + s.Grant + s.MayRestart + s.MayGrant
}

// Gates lists what a gate can be narrowed to.
func Gates() []string { return []string{"restart", "delete", "grant", "warning", "vulnerable"} }

// exitCode is 1 for an error, 2 for a change, and otherwise 0. If gates are given, only those kinds of change count.
func (s Summary) exitCode(gates []string) int {
	counts := map[string]int{
		"restart": s.Restart + s.MayRestart, "delete": s.Delete + s.Replace, "grant": s.Grant + s.MayGrant, "warning": s.Warning,
		"vulnerable": s.Vulnerable,
	}
	switch {
	case s.Error > 0:
		return 1
	case len(gates) == 0 && s.changes() > 0, slices.ContainsFunc(gates, func(gate string) bool { return counts[gate] > 0 }):
		return 2
	}
	return 0
}

// headline is the report in one line.
func (r *Report) headline() string {
	s := r.Summary
	clauses := []string{"No changes"}
	if s.changes() > 0 {
		clauses = []string{fmt.Sprintf("Plan: %d to create, %d to update, %d to delete", s.Create, s.Update, s.Delete)}
	}
	add := func(n int, clause string) {
		if n > 0 {
			clauses = append(clauses, clause)
		}
	}
	var restarts []string
	places := map[bool][]string{}
	for _, instance := range r.Instances {
		for _, a := range instance.Actions {
			if a.Restarts && !a.Unverified {
				restarts = append(restarts, a.Ref.Name)
			}
		}
		for _, right := range instance.Rights {
			if place := cmp.Or(right.Namespace, "the whole cluster"); !slices.Contains(places[right.Granted], place) {
				places[right.Granted] = append(places[right.Granted], place)
			}
		}
	}
	add(s.Restart, "restarts "+few(restarts, "workload"))
	add(s.Grant, "grants rights in "+few(places[true], "place"))
	add(s.Revoke, "revokes rights in "+few(places[false], "place"))
	add(s.MayRestart, "may restart pods")
	add(s.MayGrant, "may grant rights")
	add(s.Held, fmt.Sprint(s.Held, " held"))
	add(s.Unverified, fmt.Sprint(s.Unverified, " unverified"))
	add(s.Vulnerable, words.Count(s.Vulnerable, "vulnerable instance"))
	add(s.Warning, words.Count(s.Warning, "warning"))
	add(s.Error, words.Count(s.Error, "error"))
	return strings.Join(clauses, "; ") + "."
}

// few names one or two things, and counts more.
func few(names []string, noun string) string {
	if len(names) > 2 {
		return words.Count(len(names), noun)
	}
	return words.And(names)
}
