package history

import (
	"fmt"
	"time"

	"github.com/argolog/argolog/internal/argocd/catalogue"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

// Argo CD's words for sync and health.
const (
	Synced      = "Synced"
	OutOfSync   = "OutOfSync"
	Unknown     = "Unknown"
	Healthy     = "Healthy"
	Progressing = "Progressing"
	Missing     = "Missing"
	Degraded    = "Degraded"
)

// Status is the state of instances at an entry of the log.
type Status struct {
	Answer
	Seq       uint64      `json:"seq"`
	Time      time.Time   `json:"time"`
	Instances []*Instance `json:"instances"`
	// Waves has each target that instances wait for, unless one instance was asked for.
	Waves []*Wave `json:"waves,omitempty"`
	// Since is when the log's oldest file begins.
	Since time.Time `json:"since,omitzero"`
	// Hidden counts the instances that a filter by state has left out.
	Hidden int `json:"hidden,omitempty"`

	// Brief means that the instances have no Components.
	Brief bool `json:"-"`
}

// Instance is one ArgoCD resource.
type Instance struct {
	Ref        record.Ref `json:"ref"`
	Generation int64      `json:"generation"`
	Phase      string     `json:"phase,omitempty"`
	// Version is that of the Argo CD that runs, if it is known.
	Version string `json:"version,omitempty"`
	// Risk is what is known against that version, if anything.
	Risk   *catalogue.Risk `json:"risk,omitempty"`
	Ready  bool            `json:"ready"`
	Sync   string          `json:"sync"`
	Health string          `json:"health"`
	// Rollout is its status.rollout, and Turn is set while it waits for a wave.
	Rollout *Rollout `json:"rollout,omitempty"`
	Turn    *Turn    `json:"turn,omitempty"`
	// Working is the status of that condition, and Applications what they show. Both are absent if it has none.
	Working      string                 `json:"working,omitempty"`
	Applications *planners.Applications `json:"applications,omitempty"`
	// Attention is filled in along with Components.
	Attention []Concern `json:"attention,omitempty"`
	// Pods and ReadyPods count over all its workloads.
	Pods      int32 `json:"pods"`
	ReadyPods int32 `json:"readyPods"`
	// Held counts the actions that are held. Hold says why, and Advice how to release them.
	Held       int              `json:"held,omitempty"`
	Hold       record.Hold      `json:"hold,omitempty"`
	Advice     string           `json:"advice,omitempty"`
	Problems   []record.Problem `json:"problems,omitempty"`
	Components []*Component     `json:"components,omitempty"`
}

// Component is a part of an instance.
type Component struct {
	Name    string    `json:"name"`
	Objects []*Object `json:"objects"`
}

// Object is an object that a component has or should have, or a pod of one.
type Object struct {
	Ref    record.Ref `json:"ref"`
	Sync   string     `json:"sync,omitempty"`
	Health string     `json:"health,omitempty"`
	// Detail explains the health.
	Detail string `json:"detail,omitempty"`
	// Verb, Reason and Hold are those of the action that would bring it in sync.
	Verb   record.Verb `json:"verb,omitempty"`
	Reason string      `json:"reason,omitempty"`
	Hold   record.Hold `json:"hold,omitempty"`
	Pods   []*Object   `json:"pods,omitempty"`
}

// Status returns the instances that match a namespace and a name, either of which may be empty.
// It leaves out the components if brief is set, or if several instances match.
func (l *Log) Status(namespace, name string, at Point, brief bool) (status *Status, err error) {
	fleet := &overview{}
	if namespace == "" {
		fleet, err = l.overviewAt(at)
	} else {
		fleet.Moment, err = l.StateAt(at, Around(namespace))
	}
	if err != nil {
		return nil, err
	}
	pattern := record.Ref{Kind: kinds.ArgoCD, Namespace: namespace, Name: name}
	status = &Status{Seq: fleet.Seq, Time: fleet.Time, Instances: instancesIn(fleet.State, pattern)}
	askedForOne := namespace != "" || name != ""
	if askedForOne && len(status.Instances) == 0 {
		place := words.Prefixed(" in namespace ", namespace)
		return nil, fmt.Errorf("there is no %s%s at entry %d of the log", words.Object(pattern), place, fleet.Seq)
	}
	status.Brief = brief || len(status.Instances) != 1

	var planned []*Instance
	scope := planners.Scope{}
	for _, in := range status.Instances {
		if namespace == "" && status.Brief && fleet.describe(in) {
			in.mask(l.Masker())
		} else {
			planned, scope[in.Ref.Namespace] = append(planned, in), true
		}
	}
	var turns []planners.Turn
	if fleet.Header.Namespace == "" && len(fleet.Header.Dropped) == 0 { // the waves depend on every instance
		if turns = fleet.State.Turns(); namespace != "" && len(turns) > 0 {
			keep := func(h *store.Head) bool { return kinds.BearsOnWaves(h.Ref) }
			turns = fold(fleet.file, at, reading{keep: keep, causeless: true}).State.Turns()
		}
	}
	if namespace == "" && len(planned) > 0 {
		fleet.State = nil // two states of a large fleet would double the memory
		fleet.State = foldScope(fleet.file, at, scope).State
	}
	l.assess(fleet.State, planned, status.Brief)
	status.addTurns(turns, !askedForOne)
	status.Since = l.begins(fleet.Header)
	status.Answer = l.Answer()
	return status, nil
}

func (l *Log) assess(state *planners.State, instances []*Instance, brief bool) {
	if len(instances) == 0 {
		return
	}
	units := map[string][]record.Unit{}
	for _, unit := range state.Units() {
		units[unit.Namespace] = append(units[unit.Namespace], unit)
	}
	l.onEveryCore("planning instance", len(instances), func(i int) {
		in := instances[i]
		in.assess(state, units[in.Ref.Namespace], brief)
		if in.mask(l.Masker()); !brief {
			in.findConcerns(state)
		}
	})
}

// begins returns the time of the oldest file that has a header. The file with the given header is not read again.
func (l *Log) begins(known store.Header) time.Time {
	if l.reader.Len() > 1 {
		for f := range l.reader.Files() {
			if !f.Time.IsZero() {
				return f.Time
			}
		}
	}
	return known.Time
}
