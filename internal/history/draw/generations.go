package draw

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/show"
	"github.com/argolog/argolog/internal/words"
	"github.com/argolog/argolog/store/record"
)

// History prints the generations as git log prints commits.
func History(p *show.Printer, h *history.History) {
	for i, g := range h.Generations {
		if i > 0 {
			p.Line("")
		}
		title := show.Bold.Of(fmt.Sprint("generation ", g.Generation))
		p.Line("%s  %s%s%s", title, words.Time(g.Time), words.Prefixed("  by ", g.Author), show.Dim.Of(remarks(g)))
		shortDiff(p, "  ", g.Diff, nil)
		p.Line("  %s %s", show.Dim.Of("then:"), consequences(g))
		for _, problem := range g.Followed.Problems {
			p.Line("  %s", show.Red.Of("! "+problem))
		}
		if g.Skipped > 0 {
			p.Line("\n%s", show.Dim.Of(skipped(g.Generation-g.Skipped, g.Generation-1)))
		}
	}
	if h.More > 0 {
		p.Line("\n%s", show.Dim.Of("Raise --limit for "+words.Count(h.More, "earlier generation")+"."))
	}
}

func skipped(first, last int64) string {
	if first == last {
		return fmt.Sprintf("generation %d is not in the log", first)
	}
	return fmt.Sprintf("generations %d to %d are not in the log", first, last)
}

func remarks(g *history.Generation) (text string) {
	if g.Found {
		text += "  (found when argolog started)"
	}
	if g.SameAs != 0 {
		text += fmt.Sprintf("  (back to generation %d)", g.SameAs)
	}
	return text
}

func consequences(g *history.Generation) string {
	followed := g.Followed
	var writes []string
	for _, verb := range []record.Verb{record.Create, record.Update, record.Rollout, record.Delete} {
		if followed.Applied[verb] > 0 {
			writes = append(writes, words.Count(followed.Applied[verb], string(verb)))
		}
	}
	parts := []string{cmp.Or(strings.Join(writes, ", "), "no writes")}
	if len(followed.Restarted) > 0 {
		parts = append(parts, "restarted "+words.List(followed.Restarted, 4))
	}
	if followed.Held > 0 {
		parts = append(parts, fmt.Sprintf("%d held (%s)", followed.Held, followed.Hold))
	}
	if !followed.Ready.IsZero() && !g.Found {
		parts = append(parts, "ready after "+words.Took(followed.Ready.Sub(g.Time)))
	}
	if g.Deleted {
		parts = append(parts, "the instance was deleted")
	}
	return strings.Join(parts, "; ")
}
