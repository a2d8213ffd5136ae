package draw

import (
	"cmp"

	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/text/show"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/store/record"
)

// application prints how an Application stands, and what changed before its trouble. It names no cause, as the log knows only the order.
func application(p *show.Printer, w *history.Why) {
	app, name := w.Application, show.Bold.Of(words.Object(w.Ref))
	since := app.Trouble()
	switch {
	case app.Failure.Class != "":
		p.Line("%s fails since %s: %s", name, words.Time(since), show.Red.Of(app.Failure.Text))
	case !since.IsZero():
		p.Line("%s has not been compared since %s.", name, words.Time(since))
	default:
		p.Line("%s does not fail. It is %s and %s.", name, cmp.Or(app.Sync, history.Unknown), cmp.Or(app.Health, history.Unknown))
		return
	}
	if class := app.Failure.Class; class != "" && !class.Outage() {
		p.Line("The error is about its own spec or source.")
	}
	sharing := map[string]string{
		record.OfRepository: " of the repository " + app.Repository, record.OfCluster: " of the cluster " + app.Cluster,
	}[app.Failure.Of]
	if app.Others == 0 {
		p.Line("No other Application%s shares that.", sharing)
	} else {
		p.Line("It shares that with %s%s.", words.Count(app.Others, "other Application"), sharing)
	}
	if len(w.Changes) == 0 {
		p.Line("\nThe log has no change of the instance, or of the Secrets for its repository and cluster, from %s until then.",
			words.Time(w.Since))
	}
	for _, c := range w.Changes {
		when := words.Took(since.Sub(c.Time)) + " before"
		if c.Time.After(since) { // the last comparison
			when = words.Took(c.Time.Sub(since)) + " after"
		}
		p.Line("\n%s: %s: %s", when, words.Object(c.Ref), changeStyle(c).Of(c.Summary))
		p.Line("  %s", show.Dim.Of(words.Time(c.Time)+"  "+entryNumbers(c)))
		shortDiff(p, "  ", c.Diff, c.Fields)
	}
	if w.More {
		p.Line("\n%s", show.Dim.Of("Raise --limit for more changes."))
	}
}
