// Package rehearsaljob is the contract between the planner and the Job in which it has `argolog rehearse` run.
package rehearsaljob

// ResultAnnotation is where the Job leaves its Result on itself, in JSON.
const ResultAnnotation = "argolog/rehearsal"

// MostStable bounds each list in a Result, and StablePerGroup the part of Stable that has one repository and tool.
const MostStable, StablePerGroup = 300, 12

// Result is what a rehearsal has found.
type Result struct {
	// Done is false in the Result that the Job leaves once its pods answer.
	Done bool `json:"done,omitempty"`
	// Objection says in one sentence why the upgrade should wait, and names the first Applications and fields. It holds no value.
	Objection string `json:"objection,omitempty"`
	// Stable lists, as namespace/name, Applications that sync by themselves, render the same each time and hold no Secret.
	Stable []string `json:"stable,omitempty"`
	// Uncompared lists those that fail with the old version too, although its cache may hide that.
	Uncompared []string `json:"uncompared,omitempty"`
}
