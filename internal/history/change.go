package history

import (
	"cmp"
	"slices"
	"time"

	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

// The verbs of changes that are no action.
const (
	// Restart is for a restart of pods or containers that argolog did not cause.
	Restart record.Verb = "restart"
	// RolloutStep is for a new phase or reason in an instance's status.rollout.
	RolloutStep record.Verb = "step"
)

const notOurs = "; argolog did not cause this"

// Change is something that happened to an object: an action of argolog's, from cause to outcome, or someone else's doing.
type Change struct {
	// Seq and Time are those of argolog's plan, or else of the event that showed the change.
	Seq     uint64    `json:"seq"`
	Time    time.Time `json:"time"`
	Replica string    `json:"replica,omitempty"`
	// Summary describes the change in one sentence.
	Summary string `json:"summary"`
	// Ref is the object. For what happened to a pod it is the workload, and Pod has the name.
	Ref record.Ref `json:"ref"`
	Pod string     `json:"pod,omitempty"`
	// Namespace is the instance's for argolog's changes, and the object's for others.
	Namespace string      `json:"namespace,omitempty"`
	Component string      `json:"component,omitempty"`
	Verb      record.Verb `json:"verb"`
	ByArgolog bool        `json:"byArgolog"`
	// Manager is the field manager behind someone else's change, if it is known.
	Manager string       `json:"manager,omitempty"`
	Reason  string       `json:"reason,omitempty"`
	Cause   record.Cause `json:"cause,omitzero"`
	// Causes lists all the causes of argolog's action, the main one first.
	Causes   []record.Cause `json:"causes,omitempty"`
	Drift    bool           `json:"drift,omitempty"`
	Restarts bool           `json:"restarts,omitempty"`
	Hold     record.Hold    `json:"hold,omitempty"`
	// Outcome is nil for what is held, was planned in shadow mode or is not argolog's.
	Outcome *Outcome        `json:"outcome,omitempty"`
	Fields  []string        `json:"fields,omitempty"`
	Diff    []fields.Change `json:"diff,omitempty"`
	// Events are those that show argolog's write. Later actions name them as causes.
	Events []uint64 `json:"events,omitempty"`
	// Rollout is the record after a step.
	Rollout *Rollout `json:"rollout,omitempty"`
	// Applications is set for the verbs Fail and Recover.
	Applications *Burst `json:"applications,omitempty"`

	// Manifests are loaded by hash, and only for the changes that end up in an answer.
	before, after record.Hash
	desired       *record.Desired
	// message is the cluster's explanation of an eviction, not yet masked.
	message string
}

// Outcome is the result of an action.
type Outcome struct {
	Seq    uint64        `json:"seq"`
	Effect record.Effect `json:"effect"`
	Error  string        `json:"error,omitempty"`
	Took   time.Duration `json:"took,omitempty"`
}

// Failed reports whether argolog tried the change and did not make it.
func (c *Change) Failed() bool { return c.Outcome != nil && c.Outcome.Effect != record.Applied }

// void reports whether a write turned out to be needless, or was left to the next plan.
func (c *Change) void() bool {
	return c.Outcome != nil && (c.Outcome.Effect == record.Unchanged || c.Outcome.Effect == record.Stale)
}

func (c *Change) writesTo(ref record.Ref) bool {
	if c.Pod != "" {
		return ref.Kind == kinds.Pod && ref.Name == c.Pod
	}
	return ref == c.Ref
}

// Result describes the outcome of an action in a few words.
func (c *Change) Result() string {
	outcome := c.Outcome
	switch {
	case c.Hold != "":
		return "held (" + string(c.Hold) + ")"
	case outcome == nil:
		return "with no outcome on record"
	case outcome.Effect == record.Applied:
		return "applied in " + words.Took(outcome.Took)
	}
	return string(outcome.Effect) + words.Prefixed(": ", outcome.Error)
}

// describe loads a change's manifests from its file, and fills in its diff and summary.
func (l *Log) describe(f *store.File, c *Change) {
	c.Replica = f.Replica
	l.describeFrom(f, c)
}

func (l *Log) describeFrom(f bodies, c *Change) {
	switch {
	case c.Rollout != nil:
		c.Rollout.Message = l.Masker().Text(c.Rollout.Message)
		c.Summary = c.Rollout.Sentence()
	case c.Applications != nil:
		c.describeBurst()
	case c.ByArgolog:
		l.describeAction(f, c)
	case c.Pod != "":
		c.Summary += words.Prefixed(": ", l.Masker().Text(c.message)) + notOurs
	default:
		l.describeObserved(f, c)
	}
	c.desired = nil
}

func (l *Log) describeAction(f bodies, c *Change) {
	if c.desired != nil && c.Verb != record.Create {
		c.desired.Body = f.Body(c.desired.Body.Hash())
		c.Diff = l.actionDiff(c.Ref, f.Body(c.before), c.desired)
	}
	if c.Outcome != nil {
		c.Outcome.Error = l.Masker().Text(c.Outcome.Error)
	}
	c.Summary = c.Reason + ", so " + string(c.Verb) + words.Prefixed(" pod ", c.Pod) + ", " + c.Result()
}

// describeObserved describes a change that someone else made.
func (l *Log) describeObserved(f bodies, c *Change) {
	before, after := f.Body(c.before), f.Body(c.after)
	c.Diff = l.diff(c.Ref, before, after)
	c.Fields = pathsOf(c.Diff)
	c.Component = componentOf(cmp.Or(after, before))
	c.Restarts = isWorkload(c.Ref) && slices.ContainsFunc(c.Diff, func(d fields.Change) bool { return d.Under("spec", "template") })
	restartedByHand := func(d fields.Change) bool { return d.KeyIn("annotations") == "kubectl.kubernetes.io/restartedAt" }

	who := cmp.Or(c.Manager, "someone")
	switch {
	case c.Verb == record.Create:
		c.Summary = who + " created it"
	case c.Verb == record.Delete:
		c.Summary = "someone deleted it"
	case asksForDeletion(c.Diff):
		c.Summary, c.Manager = "someone asked for its deletion", "" // the manager on record is its last writer
	case c.Restarts && slices.ContainsFunc(c.Diff, restartedByHand):
		c.Verb, c.Summary = Restart, who+" restarted the pods, as kubectl rollout restart does"
	default:
		c.Summary = who + " changed " + cmp.Or(words.List(c.Fields, 2), "it")
	}
	// Nobody would suspect argolog of changing an object that it only reads.
	managed := c.Component != ""
	if managed || c.Restarts {
		c.Summary += notOurs
	}
}
