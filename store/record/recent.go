package record

// Recent is what the planner remembers in order to find the causes of one instance's actions.
// It has no effect on what those actions do.
type Recent struct {
	// Namespace is the instance's.
	Namespace string `json:"namespace"`
	// Changes are the latest changes that concerned the instance, oldest first.
	Changes []Change `json:"changes,omitempty"`
	// Dropped is the sequence number of the newest change that there was no room for.
	Dropped uint64 `json:"dropped,omitempty"`
	// Moved is Takeover or Upgrade if the instance has moved to this operator's revision since the boot.
	Moved Hold `json:"moved,omitempty"`
}

// Change is an event that changed an object or, if Ref has no name, brought or took away an API.
type Change struct {
	Seq uint64 `json:"seq"`
	Ref Ref    `json:"ref"`
	// Verb is Create, Update or Delete. A deletion counts from when it is asked for.
	Verb    Verb   `json:"verb"`
	Manager string `json:"manager,omitempty"`
	// Generation is the new generation, if it changed the spec of an ArgoCD.
	Generation int64 `json:"generation,omitempty"`
	// Before is the object as it was. It is nil if that was absent or could not be read.
	Before *Object `json:"before,omitempty"`
	// Fields are the paths that an update changed, under "body" or "status".
	Fields [][]string `json:"fields,omitempty"`
}
