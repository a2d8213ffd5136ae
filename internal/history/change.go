package history

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/fields"
	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/internal/mask"
	"github.com/argolog/argolog/internal/merge"
	"github.com/argolog/argolog/internal/sanitize"
	"github.com/argolog/argolog/internal/words"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

// restart is the verb for what happens to pods behind argolog's back.
const restart record.Verb = "restart"

// Change is something that happened to an object: an action of argolog's, from cause to outcome, or someone else's doing.
type Change struct {
	// Seq and Time are those of argolog's plan, or of the event that showed someone else's change.
	Seq     uint64    `json:"seq"`
	Time    time.Time `json:"time"`
	Replica string    `json:"replica,omitempty"`
	// Summary tells it in one sentence.
	Summary string `json:"summary"`
	// Ref is the object. For what happened to a pod it is the workload, and Pod has the name.
	Ref record.Ref `json:"ref"`
	Pod string     `json:"pod,omitempty"`
	// Namespace is the instance's for argolog's changes, and the object's for others.
	Namespace string      `json:"namespace,omitempty"`
	Component string      `json:"component,omitempty"`
	Verb      record.Verb `json:"verb"`
	ByArgolog bool        `json:"byArgolog"`
	// Manager is the field manager behind someone else's change, where that can be told.
	Manager  string       `json:"manager,omitempty"`
	Reason   string       `json:"reason,omitempty"`
	Cause    record.Cause `json:"cause,omitzero"`
	Drift    bool         `json:"drift,omitempty"`
	Restarts bool         `json:"restarts,omitempty"`
	Hold     record.Hold  `json:"hold,omitempty"`
	// Outcome is nil for what is held, was planned in shadow mode or is not argolog's.
	Outcome *Outcome        `json:"outcome,omitempty"`
	Fields  []string        `json:"fields,omitempty"`
	Diff    []fields.Change `json:"diff,omitempty"`

	// The content waits in the file until the change is known to be wanted.
	before, after record.Hash
	desired       *record.Desired
	// message is the cluster's explanation of an eviction, not yet masked.
	message string
	// void means that it turned out to be no change, or the echo of another.
	void bool
}

// Outcome is what came of an action.
type Outcome struct {
	Seq    uint64        `json:"seq"`
	Effect record.Effect `json:"effect"`
	Error  string        `json:"error,omitempty"`
	Took   time.Duration `json:"took,omitempty"`
}

// describe adds what takes the file's bodies: the diff, and the sentence.
func (l *Log) describe(f *store.File, c *Change) {
	c.Replica = f.Replica
	switch {
	case c.ByArgolog:
		if c.desired != nil && c.Verb != record.Create {
			c.desired.Body = f.Body(c.desired.Body.Hash())
			c.Diff = l.preview(c.Ref, f.Body(c.before), c.desired)
		}
		if c.Outcome != nil {
			c.Outcome.Error = l.masker().Text(c.Outcome.Error)
		}
		c.Summary = c.Reason + ", so " + strings.TrimSpace(string(c.Verb)+" "+podLabel(c.Pod)) + ", " + c.Result()
	case c.Pod == "":
		before, after := f.Body(c.before), f.Body(c.after)
		c.Diff, c.Component = l.diff(c.Ref, before, after), componentOf(cmp.Or(after, before))
		c.describeOthers()
	default:
		c.Summary = strings.TrimSuffix(c.Summary, notOurs) + prefixed(": ", l.masker().Text(c.message)) + notOurs
	}
	c.desired = nil
}

func podLabel(name string) string {
	if name == "" {
		return ""
	}
	return "pod " + name
}

func (l *Log) diff(ref record.Ref, before, after record.Body) []fields.Change {
	if before.IsZero() || after.IsZero() {
		return nil
	}
	return mask.Diff(ref.Kind, before.JSON(), after.JSON(), l.Unmasked)
}

// preview gives what a desire changes in a body.
func (l *Log) preview(ref record.Ref, body record.Body, desired *record.Desired) []fields.Change {
	kind := kinds.Get(ref.Kind)
	if kind == nil || desired == nil || desired.Mode == record.Status {
		return nil
	}
	live, err := kind.Decode(body.JSON())
	if err != nil {
		return nil // the body is lost, which has been noted
	}
	result, err := merge.Apply(kind, live, desired)
	if err != nil {
		return nil
	}
	sanitize.Conceal(kind, result.Object)
	return mask.Diff(ref.Kind, body.JSON(), kind.Encode(result.Object), l.Unmasked)
}

// Failed reports whether argolog tried the change and did not make it.
func (c *Change) Failed() bool { return c.Outcome != nil && c.Outcome.Effect != record.Applied }

// Result words what came of an action.
func (c *Change) Result() string {
	switch o := c.Outcome; {
	case c.Hold != "":
		return "held (" + string(c.Hold) + ")"
	case o == nil:
		return "with no outcome on record"
	case o.Effect == record.Applied:
		return "applied in " + words.Took(o.Took)
	case o.Error != "":
		return string(o.Effect) + ": " + o.Error
	default:
		return string(o.Effect)
	}
}

// describeOthers words a change that argolog only saw.
func (c *Change) describeOthers() {
	who := cmp.Or(c.Manager, "someone")
	for _, change := range c.Diff {
		c.Fields = append(c.Fields, change.Path)
	}
	touches := func(part string) bool {
		return slices.ContainsFunc(c.Fields, func(path string) bool { return strings.Contains(path, part) })
	}
	kind := kinds.Get(c.Ref.Kind)
	c.Restarts = kind != nil && kind.Workload() && touches("spec.template")
	switch {
	case c.Verb == record.Create:
		c.Summary = who + " created it"
	case c.Verb == record.Delete:
		c.Summary = "someone deleted it"
	case touches("metadata.deletionTimestamp"):
		c.Summary = "someone asked for its deletion"
	case c.Restarts && touches("kubectl.kubernetes.io/restartedAt"):
		c.Verb, c.Summary = restart, fmt.Sprintf("%s restarted the pods, as kubectl rollout restart does", who)
	default:
		c.Summary = who + " changed " + cmp.Or(few(c.Fields, 2), "it")
	}
	if c.Restarts || c.Component != "" { // of an input it goes without saying
		c.Summary += notOurs
	}
}

const notOurs = "; argolog did not cause this"

func metadata(document []byte) metav1.ObjectMeta {
	var object struct{ Metadata metav1.ObjectMeta }
	_ = json.Unmarshal(document, &object) // a lost body has none
	return object.Metadata
}

func componentOf(body record.Body) string {
	return metadata(body.JSON()).Annotations[kinds.ComponentAnnotation]
}
