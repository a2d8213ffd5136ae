package record

import (
	"encoding/json"
	"time"
)

// Entry is one line of the log: an Event or a Plan.
type Entry struct {
	// Seq rises with each entry, across files and boots.
	Seq   uint64    `json:"seq"`
	Time  time.Time `json:"time"`
	Event *Event    `json:"event,omitempty"`
	Plan  *Plan     `json:"plan,omitempty"`
}

// Bodies points at every body that the entry mentions, for a store to save or fill in.
func (e Entry) Bodies() []*Body {
	var bodies []*Body
	if e.Event != nil && e.Event.Object != nil {
		bodies = append(bodies, &e.Event.Object.Body)
	}
	if e.Event != nil {
		for _, recent := range e.Event.Recent {
			for _, change := range recent.Changes {
				if change.Before != nil {
					bodies = append(bodies, &change.Before.Body)
				}
			}
		}
	}
	if e.Plan != nil {
		for _, actions := range [][]Action{e.Plan.Actions, e.Plan.Held} {
			for i := range actions {
				if desired := actions[i].Desired; desired != nil {
					bodies = append(bodies, &desired.Body)
				}
			}
		}
	}
	return bodies
}

// EventType says what an event tells.
type EventType string

// An event says "this is now so", never "this changed".
const (
	// Configured carries the operator's Settings. It is the first event of a boot.
	Configured EventType = "configured"
	// Listed means that every object of the kind Ref.Kind has been reported.
	Listed EventType = "listed"
	// Observed carries the Object at Ref.
	Observed EventType = "observed"
	// Absent means that there is no object at Ref or, if Ref has no name, no such API.
	Absent EventType = "absent"
	// Unknown means that the object or kind at Ref could not be read; Error says why.
	Unknown EventType = "unknown"
	// Forgotten means that the object at Ref is no longer followed.
	Forgotten EventType = "forgotten"
	// Compared carries the Application at Ref, or none if that has been deleted.
	// If Ref has no name, it says whether they are all known: not while Listing, nor with an Error.
	Compared EventType = "compared"
	// Woken means that the time that a plan asked for has come. Ref.Namespace and Ref.Name are its unit.
	// With neither, it only sets the clock.
	Woken EventType = "woken"
	// Released means that a wave lets the instance at Ref take the change Target.
	Released EventType = "released"
	// Stalled means that the wave of the instance at Ref waits for the instance WaitsFor. Without one, it no longer does.
	Stalled EventType = "stalled"
	// Slowed means that the instance in Ref.Namespace is over its budget of planning time or writes; Error says which.
	// Without an Error, it no longer is.
	Slowed EventType = "slowed"
	// Acted carries the Outcome of a plan.
	Acted EventType = "acted"
	// Assessed carries the Standing of the unit in Ref.Namespace and Ref.Name. Without one, the last no longer holds.
	Assessed EventType = "assessed"
	// Gap means that the entries from From up to this one could not be written; Error says why.
	Gap EventType = "gap"
)

// Event is one input of the planner, which has no other.
type Event struct {
	Type        EventType    `json:"type"`
	Ref         Ref          `json:"ref,omitzero"`
	Object      *Object      `json:"object,omitempty"`
	Settings    *Settings    `json:"settings,omitempty"`
	Outcome     *Outcome     `json:"outcome,omitempty"`
	Standing    *Standing    `json:"standing,omitempty"`
	Application *Application `json:"application,omitempty"`
	Listing     bool         `json:"listing,omitempty"`
	// Dropped, in a Compared event with no name, lists fields that some version of Argo CD writes and its installed CRDs lack.
	Dropped []string `json:"dropped,omitempty"`
	// Found means that this is how the object was first found, not a change that was seen to happen.
	Found bool `json:"found,omitempty"`
	// Own means that the event is the result of argolog's write or deletion, or a later status of what it wrote.
	// Object.Manager is argolog then, and only then.
	Own bool `json:"own,omitempty"`
	// OverBudget, in an Unknown event, means that the object exists, and that its namespace has no room left for it.
	OverBudget bool `json:"overBudget,omitempty"`
	// Receipt is set in snapshots only, which do not hold the outcomes that it was made from.
	Receipt  *Receipt `json:"receipt,omitempty"`
	Error    string   `json:"error,omitempty"`
	From     uint64   `json:"from,omitempty"`
	WaitsFor Ref      `json:"waitsFor,omitzero"`
	// Target, in a Released event, is a digest of what the instance wanted.
	Target Hash `json:"target,omitzero"`
	// Kinds, in a Configured event, is how many kinds the build reports on before it plans.
	Kinds int `json:"kinds,omitempty"`
	// Recent is set in the last event of a snapshot, which does not hold the changes either.
	Recent []Recent `json:"recent,omitzero"`
}

// ClusterScopeVariable is the key in Settings.Env that names the namespaces whose instances have rights in the whole cluster.
const ClusterScopeVariable = "ARGOCD_CLUSTER_CONFIG_NAMESPACES"

// Settings are the operator's flags and variables that bear on plans.
type Settings struct {
	// Build is argolog's version.
	Build string `json:"build"`
	// Env holds those of upstream's variables that are set, such as ARGOCD_IMAGE and HTTP_PROXY, as spelled.
	Env map[string]string `json:"env,omitempty"`
	// Namespaces are the watched namespaces. Empty means all.
	Namespaces []string `json:"namespaces,omitempty"`
	// Namespaced means that the operator has no rights on cluster-scoped kinds.
	Namespaced bool `json:"namespaced,omitempty"`
	// Selector is the label selector for ArgoCD resources.
	Selector string `json:"selector,omitempty"`
	// ImageRegistry replaces the registry of the default images.
	ImageRegistry string `json:"imageRegistry,omitempty"`
	// ImagePullSecrets are added to every pod.
	ImagePullSecrets []string `json:"imagePullSecrets,omitempty"`
	// NoOverrides turns spec.overrides and the ServiceAccount annotations off.
	NoOverrides bool `json:"noOverrides,omitempty"`
	// HoldVersions makes a change of an instance's Argo CD image wait for an upgrade wave, even if the spec asks for it.
	HoldVersions bool  `json:"holdVersions,omitempty"`
	Waves        Waves `json:"waves,omitzero"`
	// Catalogue lists Argo CD's releases and advisories.
	Catalogue json.RawMessage `json:"catalogue,omitempty"`
	// ChecksWarnOnly applies the values that checks find invalid, and only warns of them.
	ChecksWarnOnly bool `json:"checksWarnOnly,omitempty"`
	// Revision is set in an export that leaves out part of Env. It is the revision that the whole settings have.
	Revision string `json:"revision,omitempty"`
	// FIPS means that the operator's host runs in FIPS mode.
	FIPS bool `json:"fips,omitempty"`
}

// Waves are the settings that pace upgrades.
type Waves struct {
	// Size is the most instances in a wave. With 0, each is released by hand.
	Size int `json:"size,omitempty"`
	// Soak is how long the waves wait after a version's first instance, and between orders.
	Soak time.Duration `json:"soak,omitempty"`
	// Timeout is how long each step of a rollout may take. 0 stands for DefaultTimeout.
	Timeout time.Duration `json:"timeout,omitempty"`
}

// DefaultTimeout is the default of Waves.Timeout.
const DefaultTimeout = 10 * time.Minute
