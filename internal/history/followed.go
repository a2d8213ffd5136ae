package history

import (
	"slices"
	"strings"
	"time"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

// Followed is what a generation or an upgrade led to: the actions that name it among their causes.
type Followed struct {
	// Applied counts the writes by verb.
	Applied   map[record.Verb]int `json:"applied,omitempty"`
	Restarted []string            `json:"restarted,omitempty"`
	// Held counts the actions that are still held, and Hold says why.
	Held int         `json:"held,omitempty"`
	Hold record.Hold `json:"hold,omitempty"`
	// Problems are the plans' problems and the errors of failed writes.
	Problems []string `json:"problems,omitempty"`
	// Ready is when the instance was first seen ready at this generation.
	Ready time.Time `json:"ready,omitzero"`
	// Incomplete means that the log does not have all that followed.
	Incomplete bool `json:"incomplete,omitempty"`
	// Unexplained counts the writes that may belong here, but whose cause is not recorded.
	Unexplained int `json:"unexplained,omitempty"`
}

// Upgrade is a start of argolog that changed an instance: a takeover, or a start with another build or other settings.
type Upgrade struct {
	Seq     uint64    `json:"seq"`
	Time    time.Time `json:"time"`
	Replica string    `json:"replica,omitempty"`
	// Build is argolog's version, and From the one before it, if that differs and is in the log.
	Build    string   `json:"build"`
	From     string   `json:"from,omitempty"`
	Reason   string   `json:"reason"`
	Followed Followed `json:"followed"`
}

// upgradeReasons are how every release has worded a cause that is its own start.
func upgradeReasons() []string {
	return []string{"argolog's build or settings changed", "argolog took the instance over"}
}

// duringUpgrade is in the reason of an action that an upgrade may have caused.
const duringUpgrade = "with another build or other settings"

// runningAction is a write that has no final outcome yet, and what it counts for.
type runningAction struct {
	record.Action
	origins []*Followed
	// unexplained is the generation or upgrade that it may belong to, if a cause is not recorded.
	unexplained *Followed
}

func (r *generationReader) readPlan(entry record.Entry) {
	plan := entry.Plan
	if plan.Namespace != r.ref.Namespace || plan.Instance != r.ref.Name {
		return
	}
	g := r.generationUpTo(plan.Generation)
	if g == nil {
		return
	}
	for _, problem := range plan.Problems {
		problem.Message = r.masker.Text(problem.Message)
		addOnce(&g.Followed.Problems, problem.String())
	}
	inOwnNamespace := plan.Target == ""
	if inOwnNamespace {
		r.countHeld(plan.Held, g)
	}
	for _, action := range plan.Actions {
		if action.Ref == r.ref || action.DryRun || writesStatus(action.Desired) {
			continue
		}
		running := runningAction{Action: action, origins: r.origins(&action, g)}
		switch {
		case len(running.origins) > 0 || !action.Cause.Unknown:
		case r.boot != nil && strings.Contains(action.Reason, duringUpgrade):
			r.boot.Reason, running.unexplained = upgradeReasons()[0], &r.boot.Followed
		case g.Followed.Incomplete:
			running.unexplained = &g.Followed
		}
		r.lastOrigins[action.Ref] = running.origins
		r.running[entry.Seq] = append(r.running[entry.Seq], running)
	}
}

func (r *generationReader) countHeld(held []record.Action, current *Generation) {
	for _, followed := range r.holding {
		followed.Held, followed.Hold = 0, ""
	}
	r.holding = nil
	for _, action := range held {
		for _, followed := range r.origins(&action, current) {
			followed.Held++
			if followed.Hold == "" {
				followed.Hold = action.Hold
				r.holding = append(r.holding, followed)
			}
		}
	}
}

// origins gives the generations and upgrades among an action's causes. current is the generation that its plan knew.
func (r *generationReader) origins(action *record.Action, current *Generation) (origins []*Followed) {
	add := func(more ...*Followed) {
		for _, followed := range more {
			if !slices.Contains(origins, followed) {
				origins = append(origins, followed)
			}
		}
	}
	for _, cause := range action.AllCauses() {
		upgrade := slices.IndexFunc(upgradeReasons(), func(reason string) bool { return strings.HasPrefix(cause.Reason, reason) })
		switch {
		case cause.Ref == r.ref && cause.Generation == 0:
			add(&current.Followed)
		case cause.Ref == r.ref:
			if g := r.generationUpTo(cause.Generation); g != nil && g.Generation == cause.Generation {
				add(&g.Followed)
			}
		case cause.Manager == kinds.FieldManager: // one write led to another
			add(r.lastOrigins[cause.Ref]...)
		case upgrade >= 0 && r.boot != nil:
			r.boot.Reason = upgradeReasons()[upgrade]
			add(&r.boot.Followed)
		}
	}
	return origins
}

// generationUpTo gives the newest generation with at most this number. A plan can be logged after the next one has arrived.
func (r *generationReader) generationUpTo(number int64) *Generation {
	for _, g := range slices.Backward(r.generations) {
		if g.Generation <= number {
			return g
		}
	}
	return nil
}

// readOutcomes counts the results that a file has for the running plans.
func (r *generationReader) readOutcomes(f *store.File) {
	for entry := range f.Entries(r.ref.Namespace, string(record.Acted)) {
		if len(r.running) == 0 {
			return
		}
		if entry.Event == nil || entry.Event.Outcome == nil {
			continue
		}
		outcome := entry.Event.Outcome
		actions := r.running[outcome.Plan]
		if !mayRunAgain(outcome) {
			delete(r.running, outcome.Plan)
		}
		for _, result := range outcome.Results {
			if i := slices.IndexFunc(actions, func(a runningAction) bool { return a.Ref == result.Ref }); i >= 0 {
				actions[i].count(result.Effect, r.masker.Text(result.Error))
			}
		}
	}
}

func (a *runningAction) count(effect record.Effect, failure string) {
	if a.unexplained != nil && effect == record.Applied {
		a.unexplained.Unexplained++
	}
	for _, f := range a.origins {
		if effect == record.Failed {
			addOnce(&f.Problems, failure)
		}
		if effect != record.Applied {
			continue
		}
		if f.Applied == nil {
			f.Applied = map[record.Verb]int{}
		}
		f.Applied[a.Verb]++
		if a.Restarts {
			addOnce(&f.Restarted, a.Ref.Name)
		}
	}
}

func addOnce(list *[]string, item string) {
	if !slices.Contains(*list, item) {
		*list = append(*list, item)
	}
}
