package draw

import (
	"fmt"
	"strings"

	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/text/show"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/store/record"
)

// Why prints each change with its cause, outcome and diff.
func Why(p *show.Printer, w *history.Why) {
	if w.Application != nil {
		application(p, w)
		return
	}
	if w.Pod != "" {
		p.Line("%s\n", show.Dim.Of("Pod "+w.Pod+" belongs to "+words.Object(w.Ref)+"."))
	}
	if len(w.Changes) == 0 {
		p.Line("%s has not changed since the log began, at %s.", words.Object(w.Ref), words.Time(w.Since))
	}
	for i, c := range w.Changes {
		if i > 0 {
			p.Line("")
		}
		p.Line("%s", changeStyle(c).Of(c.Summary))
		p.Line("  %s", show.Dim.Of(words.Time(c.Time)+"  "+entryNumbers(c)))
		shortDiff(p, "  ", c.Diff, c.Fields)
	}
	if w.More {
		p.Line("\n%s", show.Dim.Of("Raise --limit for earlier changes."))
	}
}

func changeStyle(c *history.Change) show.Style {
	switch {
	case c.Failed():
		return show.Red
	case c.Hold != "":
		return show.Yellow
	}
	return show.Bold
}

// entryNumbers lists the entries behind a change, which the commands log and replay can look up.
func entryNumbers(c *history.Change) string {
	var steps []string
	causes, isAction := c.Causes, c.ByArgolog && c.Rollout == nil
	if !isAction {
		causes = []record.Cause{{Seq: c.Seq, Manager: c.Manager}}
	}
	var events []string
	for _, cause := range causes {
		if cause.Seq != 0 && !cause.Unknown {
			events = append(events, fmt.Sprint("event ", cause.Seq, words.Prefixed(" by ", cause.Manager)))
		}
	}
	if len(events) > 0 {
		steps = append(steps, strings.Join(events, ", "))
	}
	if isAction {
		steps = append(steps, fmt.Sprint("plan ", c.Seq))
	}
	if c.Outcome != nil {
		steps = append(steps, fmt.Sprint("outcome ", c.Outcome.Seq))
	}
	text := strings.Join(steps, " → ") + words.Prefixed(" on ", c.Replica)
	if c.Restarts && c.Verb != history.Restart {
		text += ", restarts pods"
	}
	return text
}
