package history

import (
	"maps"
	"slices"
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
	// Applications says what became of them afterwards, such as "42 Applications began to fail 8 s later".
	Applications []string `json:"applications,omitempty"`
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
	Build string `json:"build"`
	From  string `json:"from,omitempty"`
	// Move is Takeover or Upgrade, and Reason says that in words.
	Move     record.Hold `json:"move"`
	Reason   string      `json:"reason"`
	Followed Followed    `json:"followed"`
}

// credit is what a write counts for.
type credit struct {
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
	for _, c := range r.tracker.readPlan(entry) {
		if c.Ref == r.ref || c.Hold != "" {
			continue
		}
		credit := credit{origins: r.origins(c.Causes, g)}
		switch {
		case len(credit.origins) > 0 || !c.Cause.Unknown:
		case r.boot != nil && c.Cause.Move != "":
			r.boot.Move, credit.unexplained = c.Cause.Move, &r.boot.Followed
		case g.Followed.Incomplete:
			credit.unexplained = &g.Followed
		}
		r.lastOrigins[c.Ref], r.credits[c] = credit.origins, credit
	}
}

func (r *generationReader) countHeld(held []record.Action, current *Generation) {
	for _, followed := range r.holding {
		followed.Held, followed.Hold = 0, ""
	}
	r.holding = nil
	for _, action := range held {
		for _, followed := range r.origins(action.AllCauses(), current) {
			followed.Held++
			if followed.Hold == "" {
				followed.Hold = action.Hold
				r.holding = append(r.holding, followed)
			}
		}
	}
}

// origins gives the generations and upgrades among an action's causes. current is the generation that its plan knew.
func (r *generationReader) origins(causes []record.Cause, current *Generation) (origins []*Followed) {
	add := func(more ...*Followed) {
		for _, followed := range more {
			if !slices.Contains(origins, followed) {
				origins = append(origins, followed)
			}
		}
	}
	for _, cause := range causes {
		switch {
		case cause.Ref == r.ref && cause.Generation == 0:
			add(&current.Followed)
		case cause.Ref == r.ref:
			if g := r.generationUpTo(cause.Generation); g != nil && g.Generation == cause.Generation {
				add(&g.Followed)
			}
		case cause.Manager == kinds.FieldManager: // one write led to another
			add(r.lastOrigins[cause.Ref]...)
		case cause.Move != "" && !cause.Unknown && r.boot != nil:
			r.boot.Move = cause.Move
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
		if len(r.tracker.running) == 0 {
			break
		}
		if entry.Event != nil && entry.Event.Outcome != nil {
			for _, c := range r.tracker.readOutcome(entry) {
				r.credits[c].count(c, r.masker.Text(c.Outcome.Error))
			}
		}
	}
	maps.DeleteFunc(r.credits, func(c *Change, _ credit) bool { return r.tracker.running[c.Seq] == nil })
}

func (credit credit) count(c *Change, failure string) {
	if credit.unexplained != nil && !c.Failed() {
		credit.unexplained.Unexplained++
	}
	for _, f := range credit.origins {
		if c.Outcome.Effect == record.Failed {
			addOnce(&f.Problems, failure)
		}
		if c.Failed() {
			continue
		}
		if f.Applied == nil {
			f.Applied = map[record.Verb]int{}
		}
		f.Applied[c.Verb]++
		if c.Restarts {
			addOnce(&f.Restarted, c.Ref.Name)
		}
	}
}

func addOnce(list *[]string, item string) {
	if !slices.Contains(*list, item) {
		*list = append(*list, item)
	}
}
