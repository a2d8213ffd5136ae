package record

// Standing is what a plan shows of its unit. The log has the latest of each, so a question about a fleet need not plan it again.
// It is no input of the planner.
type Standing struct {
	// Instance and the next three are set for the main unit of an instance that this operator serves.
	Instance string `json:"instance,omitempty"`
	Phase    string `json:"phase,omitempty"`
	Version  string `json:"version,omitempty"`
	Ready    bool   `json:"ready,omitempty"`
	// Workloads are those that it should have, or has yet to delete.
	Workloads []Ref `json:"workloads,omitempty"`
	// OutOfSync means that some object has to change, and Missing that one has to be created.
	OutOfSync bool `json:"outOfSync,omitempty"`
	Missing   bool `json:"missing,omitempty"`
	// Held counts the changes that wait. Hold says why, and Advice how to end that.
	Held     int       `json:"held,omitempty"`
	Hold     Hold      `json:"hold,omitempty"`
	Advice   string    `json:"advice,omitempty"`
	Problems []Problem `json:"problems,omitempty"`
}
