package record

import "time"

// Application is what is kept of one of Argo CD's Applications. Only a change of it is an event.
type Application struct {
	// Sync and Health are Argo CD's words, such as Synced and Degraded.
	Sync   string `json:"sync,omitempty"`
	Health string `json:"health,omitempty"`
	// Repository and Tool are those of its first source, or of the one whose repository fails. The address holds no credential.
	Repository string `json:"repository,omitempty"`
	Tool       string `json:"tool,omitempty"`
	// Cluster is the address or the name of its destination.
	Cluster string `json:"cluster,omitempty"`
	// Controller is the namespace of the Argo CD that compared it last.
	Controller string `json:"controller,omitempty"`
	// Automated means that a comparison can start a sync.
	Automated bool `json:"automated,omitempty"`
	// Idle means that a healthy controller does not compare it either: it is skipped, or its spec is invalid.
	Idle bool `json:"idle,omitempty"`
	// Uncompared means that it has never been compared.
	Uncompared bool `json:"uncompared,omitempty"`
	// Overdue is when it was last compared, or else created. It is set only if that was long ago.
	Overdue time.Time `json:"overdue,omitzero"`
	// Refreshing means that a hard refresh has been asked for, and Refreshed is when the last one was seen to end.
	Refreshing bool      `json:"refreshing,omitempty"`
	Refreshed  time.Time `json:"refreshed,omitzero"`
	// Failure is why it cannot be compared.
	Failure Failure `json:"failure,omitzero"`
}

// Failure is an error of an Application. The zero Failure is none.
type Failure struct {
	Class FailureClass `json:"class"`
	// Of is Repository or Cluster if the error lies with that, and otherwise empty.
	Of string `json:"of,omitempty"`
	// Text is the error, shortened and without credentials.
	Text  string    `json:"text"`
	Since time.Time `json:"since,omitzero"`
}

// What a Failure can be of.
const (
	OfRepository = "repository"
	OfCluster    = "cluster"
)

// FailureClass says whose fault a failure is.
type FailureClass string

const (
	// BrokenTool, BadCredential and NoConnection keep Argo CD from doing its job.
	BrokenTool    FailureClass = "tool"
	BadCredential FailureClass = "credential"
	NoConnection  FailureClass = "connection"
	// Unrenderable means that a tool refuses the source. That is the team's mistake, unless a new version of the tool began it.
	Unrenderable FailureClass = "render"
	// Mistake is certainly the team's, such as a path that does not exist.
	Mistake FailureClass = "mistake"
)

// Outage reports whether the class is Argo CD's failure and not a team's.
func (c FailureClass) Outage() bool {
	return c == BrokenTool || c == BadCredential || c == NoConnection
}
