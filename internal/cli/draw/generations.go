package draw

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/text/show"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/store/record"
)

// History prints the generations as git log prints commits.
func History(p *show.Printer, h *history.History) {
	upgrades, steps := h.Upgrades, h.Steps
	// stepsSince prints the rollout's steps that are left and came after a moment.
	stepsSince := func(t time.Time) {
		left := len(steps)
		for ; len(steps) > 0 && !steps[0].Time.Before(t); steps = steps[1:] {
			p.Line("%s  %s", show.Dim.Of(words.Time(steps[0].Time)), steps[0].Summary)
		}
		if len(steps) < left {
			p.Line("")
		}
	}
	for i, g := range h.Generations {
		if i > 0 {
			p.Line("")
		}
		for ; len(upgrades) > 0 && isLater(upgrades[0], g); upgrades = upgrades[1:] {
			stepsSince(upgrades[0].Time)
			upgrade(p, upgrades[0])
		}
		stepsSince(g.Time)
		title := show.Bold.Of(fmt.Sprint("generation ", g.Generation))
		p.Line("%s  %s%s%s", title, words.Time(g.Time), words.Prefixed("  by ", g.Author), show.Dim.Of(remarks(g)))
		shortDiff(p, "  ", g.Diff, nil)
		then(p, g.Followed, afterwards(g)...)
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

// isLater allows for a generation that was found at a start: it has the time of that start's listing, but is older.
func isLater(u *history.Upgrade, g *history.Generation) bool {
	const listing = time.Minute
	return u.Time.After(g.Time) || (g.Found && g.Time.Sub(u.Time) < listing)
}

func upgrade(p *show.Printer, u *history.Upgrade) {
	p.Line("%s  %s  %s", show.Bold.Of("argolog "+u.Build), words.Time(u.Time),
		show.Dim.Of("("+u.Reason+words.Prefixed("; it was ", u.From)+")"))
	then(p, u.Followed)
	p.Line("")
}

// then prints what followed, with more parts at the end of its line.
func then(p *show.Printer, followed history.Followed, more ...string) {
	afterwards := followed.Applications[:min(len(followed.Applications), 3)]
	p.Line("  %s %s", show.Dim.Of("then:"), strings.Join(slices.Concat(consequences(followed), more, afterwards), "; "))
	for _, problem := range followed.Problems {
		p.Line("  %s", show.Red.Of("! "+problem))
	}
}

func consequences(followed history.Followed) (parts []string) {
	var writes []string
	for _, verb := range []record.Verb{record.Create, record.Update, record.Rollout, record.Delete} {
		if followed.Applied[verb] > 0 {
			writes = append(writes, words.Count(followed.Applied[verb], string(verb)))
		}
	}
	none := "no writes"
	if followed.Incomplete || followed.Unexplained > 0 {
		none = "not recorded"
	}
	parts = append(parts, cmp.Or(strings.Join(writes, ", "), none))
	if len(followed.Restarted) > 0 {
		parts = append(parts, "restarted "+words.List(followed.Restarted, 4))
	}
	if followed.Held > 0 {
		parts = append(parts, fmt.Sprintf("%d held (%s)", followed.Held, followed.Hold))
	}
	if followed.Incomplete && len(writes) > 0 {
		parts = append(parts, "the rest is not recorded")
	}
	if followed.Unexplained > 0 {
		parts = append(parts, words.Count(followed.Unexplained, "write")+" with no recorded cause")
	}
	return parts
}

func afterwards(g *history.Generation) (parts []string) {
	if !g.Followed.Ready.IsZero() && !g.Found && !g.Followed.Incomplete {
		parts = append(parts, "ready after "+words.Took(g.Followed.Ready.Sub(g.Time)))
	}
	if g.Deleted {
		parts = append(parts, "the instance was deleted")
	}
	return parts
}
