package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/show"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/store/record"
)

// item is a change as the page shows it. page.js has the same type, and explains its fields.
type item struct {
	ID        string   `json:"id"`
	Seq       uint64   `json:"seq"`
	Time      int64    `json:"time"`
	Replica   string   `json:"replica,omitempty"`
	Lane      string   `json:"lane"`
	Namespace string   `json:"namespace"`
	Concerns  []string `json:"concerns"`
	Object    string   `json:"object"`
	Verb      string   `json:"verb"`
	Summary   string   `json:"summary"`
	Sorts     []string `json:"sorts"`
	Action    bool     `json:"action,omitempty"`
	Restarts  bool     `json:"restarts,omitempty"`
	Causes    []uint64 `json:"causes,omitempty"`
	Events    []uint64 `json:"events,omitempty"`
	Reason    string   `json:"reason,omitempty"`
	State     string   `json:"state,omitempty"`
	Outcome   string   `json:"outcome,omitempty"`
	Acted     uint64   `json:"acted,omitempty"`
	Next      string   `json:"next,omitempty"`
	Diff      []string `json:"diff,omitempty"`
}

func newItems(steps []*history.Step) []item {
	items, byID := make([]item, len(steps)), map[string]*history.Step{}
	for i, step := range steps {
		id := idOf(step.Replica, step.Seq, step.Ref)
		for byID[id] != nil { // one event can tell of several containers
			id += "-"
		}
		items[i], byID[id] = newItem(id, step), step
	}
	for i, step := range steps {
		if end := step.HoldEnd; end != nil {
			next := idOf(end.Replica, end.Seq, step.Ref)
			items[i].endHold(step, next, byID[next])
		}
		items[i].Summary += words.Prefixed("; ", strings.Join(step.Afterwards, "; "))
	}
	return items
}

// idOf names a change in the page's address. It is the same in every report that has the change.
func idOf(replica string, seq uint64, ref record.Ref) string {
	return show.Clean(fmt.Sprint(seq, "-", ref, words.Prefixed("-on-", replica)))
}

func newItem(id string, step *history.Step) item {
	c := step.Change
	it := item{
		ID: id, Seq: c.Seq, Time: c.Time.UnixMilli(), Replica: show.Clean(c.Replica), Lane: show.Clean(cmp.Or(c.Component, "inputs")),
		Namespace: show.Clean(kinds.NamespaceOf(c.Ref)), Concerns: []string{}, Object: show.Clean(words.Object(c.Ref)),
		Verb: show.Clean(string(c.Verb)), Summary: show.Clean(c.Summary), Sorts: sorts(c), Restarts: c.Restarts,
		Causes: c.CauseSeqs(), Events: c.Events, Reason: show.Clean(c.Reason), Diff: diffLines(c),
	}
	for _, namespace := range step.Concerns {
		it.Concerns = append(it.Concerns, show.Clean(namespace))
	}
	if c.Ref.Kind == kinds.ArgoCD {
		it.Lane = "instance"
	}
	switch {
	case c.Rollout != nil:
		it.State = show.Clean(string(c.Rollout.Phase))
	case c.ByArgolog:
		it.Action, it.State, it.Outcome = true, show.Clean(state(c)), show.Clean(c.Result())
	default:
		it.Events = []uint64{c.Seq}
	}
	if c.Outcome != nil {
		it.Acted = c.Outcome.Seq
	}
	return it
}

// endHold says what became of a held change. next is the change that took its place, or nil if the report has none.
func (it *item) endHold(step *history.Step, nextID string, next *history.Step) {
	it.State = step.HoldEnd.How
	it.Outcome = fmt.Sprintf("%s at entry %d", it.State, step.HoldEnd.Seq)
	if next != nil && next.ByArgolog {
		it.Next = nextID
		if step.HoldEnd.How == history.Released {
			it.State += ", " + show.Clean(state(next.Change))
			it.Outcome += ", " + show.Clean(next.Result())
		}
	}
	it.Outcome += show.Clean(", after a wait (" + string(step.Hold) + ")")
	it.Summary = it.Reason + ", so " + it.Verb + ", " + it.Outcome
}

// state is the outcome of an action in one word.
func state(c *history.Change) string {
	switch {
	case c.Hold != "":
		return "held"
	case c.Outcome == nil:
		return "no outcome"
	}
	return string(c.Outcome.Effect)
}

// sorts lists the tick boxes that show a change. The first gives its colour and shape.
func sorts(c *history.Change) (all []string) {
	switch {
	case c.Rollout != nil:
		return []string{"step"}
	case c.Applications != nil:
		return []string{string(c.Verb)}
	case !c.ByArgolog:
		all = append(all, "others")
	case c.Hold != "":
		return []string{"held"}
	case c.Failed():
		return []string{"failed"}
	case c.Drift:
		all = append(all, "repair")
	case !c.Restarts:
		return []string{"write"}
	}
	if c.Restarts {
		all = append(all, "restart")
	}
	return all
}

// diffLines gives the lines of the diff or, without one, the paths that an action writes.
func diffLines(c *history.Change) (lines []string) {
	for _, line := range show.Lines(c.Diff) {
		text := line.Mark + " " + line.Text
		if line.Nested {
			text = "    " + text
		}
		lines = append(lines, text)
	}
	if len(lines) == 0 {
		for _, path := range c.Fields {
			lines = append(lines, "~ "+show.Clean(path))
		}
	}
	return lines
}
