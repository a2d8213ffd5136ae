package history

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/argolog/argolog/internal/fields"
	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/internal/show"
	"github.com/argolog/argolog/internal/words"
	"github.com/argolog/argolog/store/record"
)

// podPrefix is how much of a workload's name its pods' names are sure to start with.
const podPrefix = 57

// Why is the latest changes to one object, newest first.
type Why struct {
	Answer
	Ref record.Ref `json:"ref"`
	// Pod is the pod that was asked about, if that led to Ref.
	Pod     string    `json:"pod,omitempty"`
	Changes []*Change `json:"changes"`
	// Since is how far back the log was read, and More means that the limit cut the list short.
	Since time.Time `json:"since"`
	More  bool      `json:"more,omitempty"`
}

// Why gives at most limit changes to an object. The namespace may be left out if the name is in only one.
func (l *Log) Why(asked record.Ref, limit int) (*Why, error) {
	ref, err := l.locate(asked)
	for _, kind := range []string{kinds.Deployment, kinds.StatefulSet} { // a bare name may be a workload's
		if err != nil && asked.Kind == kinds.Pod {
			if workload, missing := l.locate(record.Ref{Kind: kind, Namespace: asked.Namespace, Name: asked.Name}); missing == nil {
				asked, ref, err = workload, workload, nil
			}
		}
	}
	if err != nil {
		return nil, err
	}
	why := &Why{Ref: ref, Changes: []*Change{}}
	t := tracker{words: []string{ref.Namespace, ref.Name}, wants: func(r record.Ref) bool { return r == ref }}
	if kind := kinds.Get(ref.Kind); kind != nil && kind.Workload() {
		t.words[1] = ref.Name[:min(len(ref.Name), podPrefix)] + "*"
	}
	if asked.Kind != ref.Kind {
		why.Pod = asked.Name
	}
	for f := range l.backward() {
		changes := withoutRepaired(t.read(f))
		room := limit - len(why.Changes)
		for _, c := range changes[:min(len(changes), room)] {
			l.describe(f, c)
			why.Changes = append(why.Changes, c)
		}
		if why.More = len(changes) > room; !f.Time.IsZero() {
			why.Since = f.Time
		}
		if len(changes) >= room {
			break
		}
	}
	slices.SortStableFunc(why.Changes, func(a, b *Change) int { return b.Time.Compare(a.Time) })
	why.Answer = l.answer()
	return why, nil
}

// withoutRepaired drops other people's changes that the chain of a repair already tells.
func withoutRepaired(changes []*Change) []*Change {
	repaired := map[uint64]bool{}
	for _, c := range changes {
		repaired[c.Cause.Seq] = repaired[c.Cause.Seq] || c.Drift
	}
	return slices.DeleteFunc(changes, func(c *Change) bool { return !c.ByArgolog && repaired[c.Seq] })
}

// Print draws the chains.
func (w *Why) Print(p *show.Printer) {
	if w.Pod != "" {
		p.Line("%s\n", show.Dim.Of("Pod "+w.Pod+" belongs to "+label(w.Ref)+"."))
	}
	if len(w.Changes) == 0 {
		p.Line("%s has not changed since the log began, at %s.", label(w.Ref), words.Time(w.Since))
	}
	for i, c := range w.Changes {
		if i > 0 {
			p.Line("")
		}
		p.Line("%s", c.style().Of(c.Summary))
		p.Line("  %s", show.Dim.Of(words.Time(c.Time)+"  "+c.chain()))
		printDiff(p, "  ", c.Diff, c.Fields)
	}
	if w.More {
		p.Line("\n%s", show.Dim.Of("Raise --limit for earlier changes."))
	}
}

func (c *Change) style() show.Style {
	switch {
	case c.Failed():
		return show.Red
	case c.Hold != "":
		return show.Yellow
	}
	return show.Bold
}

// chain gives the entries behind a change, for looking up with log and replay.
func (c *Change) chain() string {
	var links []string
	event := record.Cause{Seq: c.Seq, Manager: c.Manager}
	if c.ByArgolog {
		event = c.Cause
	}
	if event.Seq != 0 {
		links = append(links, fmt.Sprint("event ", event.Seq, prefixed(" by ", event.Manager)))
	}
	if c.ByArgolog {
		links = append(links, fmt.Sprint("plan ", c.Seq))
	}
	if c.Outcome != nil {
		links = append(links, fmt.Sprint("outcome ", c.Outcome.Seq))
	}
	chain := strings.Join(links, " → ") + prefixed(" on ", c.Replica)
	if c.Restarts && c.Verb != restart {
		chain += ", restarts pods"
	}
	return chain
}

// prefixed gives nothing for empty text.
func prefixed(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}

// printDiff draws the first few differences or, with none to show, names the fields that an action writes.
func printDiff(p *show.Printer, indent string, diff []fields.Change, paths []string) {
	const most = 12
	p.Changes(indent, diff[:min(len(diff), most)])
	if len(diff) > most {
		p.Line("%s%s", indent, show.Dim.Of(fmt.Sprintf("… and %d more, which -o json has", len(diff)-most)))
	}
	if len(diff) == 0 {
		for _, path := range paths {
			p.Line("%s%s", indent, show.Yellow.Of("~ "+path))
		}
	}
}
