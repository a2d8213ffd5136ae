// Package report writes a timeline as one HTML page that uses no network.
//
// The changes are embedded as JSON, and the script puts them on the page only as text.
package report

import (
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/internal/show"
)

var (
	//go:embed page.html
	page string
	//go:embed page.css
	style string
	//go:embed timeline.js
	timelineScript string
	//go:embed detail.js
	detailScript string
	//go:embed page.js
	pageScript string
)

// item is a change as the page shows it. page.js has the same type.
type item struct {
	Seq       uint64      `json:"seq"`
	Time      int64       `json:"time"`
	Replica   string      `json:"replica,omitempty"`
	Lane      string      `json:"lane"`
	Namespace string      `json:"namespace"`
	Object    string      `json:"object"`
	Verb      string      `json:"verb"`
	Summary   string      `json:"summary"`
	Sort      string      `json:"sort"`
	Ours      bool        `json:"ours,omitempty"`
	Restarts  bool        `json:"restarts,omitempty"`
	Cause     uint64      `json:"cause,omitempty"`
	Reason    string      `json:"reason,omitempty"`
	Outcome   string      `json:"outcome,omitempty"`
	Diff      []show.Line `json:"diff,omitempty"`
}

// Write writes the page.
func Write(out io.Writer, timeline *history.Timeline) error {
	items, notes := make([]item, 0, len(timeline.Changes)), []string{}
	for _, c := range timeline.Changes {
		items = append(items, newItem(c))
	}
	for _, note := range timeline.Notes {
		notes = append(notes, show.Clean(note))
	}
	if timeline.More {
		notes = append(notes, "Earlier changes are left out; raise --limit to see them.")
	}
	data, err := json.Marshal(map[string]any{"items": items, "notes": notes}) // this escapes <, so no text can end the element
	if err != nil {
		return fmt.Errorf("write the report: %w", err)
	}
	script := timelineScript + detailScript + pageScript
	sum := sha256.Sum256([]byte(script))
	parts := strings.NewReplacer("{{hash}}", base64.StdEncoding.EncodeToString(sum[:]), "{{style}}", style, "{{script}}", script, "{{data}}", string(data))
	if _, err := parts.WriteString(out, page); err != nil {
		return fmt.Errorf("write the report: %w", err)
	}
	return nil
}

func newItem(c *history.Change) item {
	it := item{
		Seq: c.Seq, Time: c.Time.UnixMilli(), Replica: show.Clean(c.Replica), Lane: show.Clean(cmp.Or(c.Component, "inputs")),
		Namespace: show.Clean(c.Namespace), Object: show.Clean(c.Ref.Kind + " " + c.Ref.Name), Verb: show.Clean(string(c.Verb)),
		Summary: show.Clean(c.Summary), Sort: category(c), Ours: c.ByArgolog, Restarts: c.Restarts,
		Cause: c.Cause.Seq, Reason: show.Clean(c.Reason), Diff: show.Lines(c.Diff),
	}
	if c.Ref.Kind == kinds.ArgoCD {
		it.Lane = "instance"
	}
	if c.ByArgolog {
		it.Outcome = show.Clean(c.Result())
	}
	if len(it.Diff) == 0 {
		for _, path := range c.Fields {
			it.Diff = append(it.Diff, show.Line{Mark: "~", Text: show.Clean(path)})
		}
	}
	return it
}

// category chooses a change's colour and shape.
func category(c *history.Change) string {
	switch {
	case !c.ByArgolog:
		return "others"
	case c.Hold != "":
		return "held"
	case c.Failed():
		return "failed"
	case c.Drift:
		return "repair"
	case c.Restarts:
		return "restart"
	}
	return "write"
}
