package record

import (
	"cmp"
	"time"
)

// Unit is the scope of one plan. An instance's main unit covers its own namespace and its
// cluster-scoped objects. It has one more unit for each target namespace that it manages.
type Unit struct {
	// Namespace is the instance's namespace.
	Namespace string `json:"namespace"`
	// Target is the other namespace, or empty for the main unit.
	Target string `json:"target,omitempty"`
}

// Compare orders units by namespace, an instance's own first.
func (u Unit) Compare(o Unit) int {
	return cmp.Or(cmp.Compare(u.Namespace, o.Namespace), cmp.Compare(u.Target, o.Target))
}

// Plan is the actions that bring one unit to its desired state.
type Plan struct {
	Unit
	// Instance is the name of the ArgoCD resource, if the namespace has one.
	Instance string `json:"instance,omitempty"`
	// Generation is that resource's generation.
	Generation int64 `json:"generation,omitempty"`
	// At is the sequence number of the last event that the planner knew.
	At uint64 `json:"at"`
	// Actions run in order of Stage.
	Actions []Action `json:"actions,omitempty"`
	// Held are the actions that wait, each for its Hold.
	Held     []Action  `json:"held,omitempty"`
	Problems []Problem `json:"problems,omitempty"`
	// Wake is when to plan again although nothing has changed.
	Wake time.Time `json:"wake,omitzero"`
}

// Verb is what an action does.
type Verb string

// A Rollout is an update that restarts pods because an input that they read has changed.
// A Refresh has Argo CD compare an Application past its cache.
const (
	Create  Verb = "create"
	Update  Verb = "update"
	Rollout Verb = "rollout"
	Delete  Verb = "delete"
	Refresh Verb = "refresh"
)

// Hold is why an action waits.
type Hold string

// The holds. Contested is the back-off from a fight with another controller.
// Adoption keeps a new instance from being installed over an Argo CD that was installed some other way.
const (
	Paused    Hold = "paused"
	NoPrune   Hold = "prune=false"
	Takeover  Hold = "takeover"
	Upgrade   Hold = "upgrade"
	Adoption  Hold = "adoption"
	Contested Hold = "contested"
)

// Holds lists them all.
func Holds() []Hold { return []Hold{Paused, NoPrune, Takeover, Upgrade, Adoption, Contested} }

// Action is one write.
type Action struct {
	Component string `json:"component"`
	Verb      Verb   `json:"verb"`
	Ref       Ref    `json:"ref"`
	Stage     int    `json:"stage"`
	// Reason is a clause for people, as in "Secret argocd-repo-server-tls changed".
	Reason string `json:"reason"`
	// Cause is the main event behind the action.
	Cause Cause `json:"cause,omitzero"`
	// Causes lists them all, the main one first, if there is more than one. AllCauses gives them in either case.
	Causes []Cause `json:"causes,omitempty"`
	// Drift means that it undoes someone else's change.
	Drift bool `json:"drift,omitempty"`
	// Fields are the paths that an update changes, the first few only.
	Fields []string `json:"fields,omitempty"`
	// Restarts means that pods are replaced.
	Restarts bool `json:"restarts,omitempty"`
	// Replace means that the object is deleted and created again.
	Replace bool `json:"replace,omitempty"`
	// Foreground keeps a deleted workload visible until its pods are gone.
	Foreground bool `json:"foreground,omitempty"`
	// Verify asks for a dry run first, because the difference may come from the server's defaults or webhooks.
	Verify bool `json:"verify,omitempty"`
	// Unverified means that only a dry run can tell whether anything differs.
	Unverified bool `json:"unverified,omitempty"`
	// DryRun asks for the dry run alone.
	DryRun bool `json:"dryRun,omitempty"`
	Hold   Hold `json:"hold,omitempty"`
	// Needs names the components that must not have failed earlier in the plan.
	Needs []string `json:"needs,omitempty"`
	// UID and Seen are the object and the body that the plan saw. The write happens only if both still hold.
	UID  string `json:"uid,omitempty"`
	Seen Hash   `json:"seen,omitzero"`
	// Vanished is the deleted instance that the object belonged to. The actuator first confirms that it is gone.
	Vanished Ref      `json:"vanished,omitzero"`
	Desired  *Desired `json:"desired,omitempty"`
	// Desire is the hash of Desired, which receipts refer to.
	Desire Hash `json:"desire,omitzero"`
}

// AllCauses gives the action's causes, the main one first, each with its Reason.
func (a *Action) AllCauses() []Cause {
	if len(a.Causes) > 0 {
		return a.Causes
	}
	only := a.Cause
	only.Reason = a.Reason
	return []Cause{only}
}

// Cause points at an event without which an action would be absent or different.
type Cause struct {
	Seq uint64 `json:"seq"`
	// Ref is the object that it was about. It is empty for a start or a timer.
	Ref     Ref    `json:"ref,omitzero"`
	Manager string `json:"manager,omitempty"`
	// Generation is the new generation, if the event changed the instance's spec.
	Generation int64 `json:"generation,omitempty"`
	// Reason is a clause for people. It is set only in a list of causes.
	Reason string `json:"reason,omitempty"`
	// Move is Takeover or Upgrade if the cause is the start of this operator or, with Unknown, may be.
	Move Hold `json:"move,omitempty"`
	// Unknown means that the cause is not recorded. Seq is then the start of the operator, or 0.
	Unknown bool `json:"unknown,omitempty"`
}

// Severity is how much a problem matters.
type Severity string

const (
	// Warning means that a field has no effect, or not all that it asks for.
	Warning Severity = "warning"
	// Invalid means that a field is wrong and was left out. The rest of its component goes ahead.
	Invalid Severity = "invalid"
	// Blocked means that the component stays as it is.
	Blocked Severity = "blocked"
)

// Problem is something that the user has to know or put right.
type Problem struct {
	Severity  Severity `json:"severity"`
	Component string   `json:"component,omitempty"`
	// Resource is the resource that has the field, unless that is the instance.
	Resource Ref `json:"resource,omitzero"`
	// Field is a path such as spec.server.replicas.
	Field   string `json:"field,omitempty"`
	Message string `json:"message"`
	// Check is the identifier of the check that found it, if it has one of its own.
	Check string `json:"check,omitempty"`
	// Line is the line within the field's text, from 1. The message gives it too.
	Line int `json:"line,omitempty"`
	// KeptOut means that a check has kept the value out of the cluster, which turning the check off would undo.
	KeptOut bool `json:"keptOut,omitempty"`
}

func (p Problem) String() string {
	text := p.Message
	if p.Field != "" {
		text = p.Field + ": " + text
	}
	if p.Resource != (Ref{}) {
		text = p.Resource.Kind + " " + p.Resource.Name + ": " + text
	}
	if p.KeptOut {
		text += " (not applied)"
	}
	if p.Check != "" {
		text += " [" + p.Check + "]"
	}
	return text
}
