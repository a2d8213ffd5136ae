package record

import (
	"slices"
	"time"
)

// Outcome is the result of running a plan.
type Outcome struct {
	Unit
	// Plan is the plan's sequence number.
	Plan uint64 `json:"plan"`
	// At repeats the plan's.
	At uint64 `json:"at,omitempty"`
	// Results has one result for each action, in the plan's order.
	Results []Result `json:"results"`
}

// Outcome gives the outcome of the plan, which the log has under the number seq.
func (p *Plan) Outcome(seq uint64, results []Result) *Outcome {
	results = slices.Clone(results)
	for i := range results {
		results[i].Partial = slices.ContainsFunc(p.Held, func(a Action) bool { return a.Ref == results[i].Ref })
	}
	return &Outcome{Unit: p.Unit, Plan: seq, At: p.At, Results: results}
}

// Effect says whether an action was carried out.
type Effect string

const (
	// Applied means that the write was made.
	Applied Effect = "applied"
	// Unchanged means that no write was needed after all.
	Unchanged Effect = "unchanged"
	// Differs means that a dry run, asked for alone, showed a real difference.
	Differs Effect = "differs"
	// Stale means that the object was not as the plan saw it, so it is planned again.
	Stale Effect = "stale"
	// Failed means that the write was refused or did not arrive.
	Failed Effect = "failed"
	// Skipped means that something that the action depends on did not succeed.
	Skipped Effect = "skipped"
)

// Result is the outcome of one action.
type Result struct {
	Ref       Ref    `json:"ref"`
	Component string `json:"component,omitempty"`
	Effect    Effect `json:"effect"`
	Error     string `json:"error,omitempty"`
	// Refusal is Error without the object and the verb. It is not stored.
	Refusal string `json:"-"`
	// Desire and Drift repeat the action's.
	Desire Hash `json:"desire,omitzero"`
	Drift  bool `json:"drift,omitempty"`
	// Partial means that the plan held another action on the same object.
	Partial bool `json:"partial,omitempty"`
	// Answer is the hash of the object as the server holds it after the action.
	Answer Hash `json:"answer,omitzero"`
	// Took is the time from the start of the plan's run to the end of this action.
	Took time.Duration `json:"took,omitempty"`
}

// Receipt pairs the hash of a desired object with the hash of what the API server stored for it.
// While neither changes, the object is in sync, whatever the server's defaults and webhooks added.
type Receipt struct {
	Desire Hash `json:"desire"`
	Answer Hash `json:"answer"`
	// At is the last event that was known when the object was last brought fully in sync.
	At uint64 `json:"at,omitempty"`
	// Differs means the opposite: a dry run showed that this live object is out of sync.
	Differs bool `json:"differs,omitempty"`
	// Repairs counts the drift repairs in quick succession, and Repaired is the time of the last.
	Repairs  int       `json:"repairs,omitempty"`
	Repaired time.Time `json:"repaired,omitzero"`
}
