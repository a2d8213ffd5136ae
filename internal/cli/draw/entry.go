package draw

import (
	"fmt"
	"slices"

	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/text/show"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/store/record"
)

const detailIndent = "        "

// Entry prints an entry on one line, with a plan's actions or an outcome's failures under it.
// It prints those only for objects of the chosen kinds.
func Entry(p *show.Printer, e *history.Entry, kinds history.Choice) {
	entryType := show.Cyan.Of("plan      ")
	if e.Event != nil {
		entryType = show.Plain.Of(fmt.Sprintf("%-10s", e.Event.Type))
	}
	when := fmt.Sprintf("%6d  %s%s ", e.Seq, words.Time(e.Time), words.Prefixed("  ", e.Replica))
	p.Line("%s %s %s", show.Dim.Of(when), entryType, e.Summary)

	shown := func(ref record.Ref) bool { return kinds.Admits(ref.Kind) }
	switch {
	case e.Plan != nil:
		for _, a := range listedActions(e.Plan) {
			if shown(a.Ref) {
				action(p, detailIndent, e.Plan.Namespace, a)
				p.Changes(detailIndent+"  ", e.Diffs[a.Ref.String()])
			}
		}
		problems(p, detailIndent, e.Plan.Problems)
	case e.Event.Outcome != nil:
		for _, result := range e.Event.Outcome.Results {
			if result.Effect == record.Failed && shown(result.Ref) {
				p.Line("%s%s %s", detailIndent, show.Red.Of("failed:"), result.Error)
			}
		}
	default:
		p.Changes(detailIndent, e.Diffs[e.Event.Ref.String()])
	}
}

// listedActions returns none for a plan that only writes a status, because its summary says all there is.
func listedActions(plan *record.Plan) []record.Action {
	if history.OnlyWritesStatus(plan) {
		return nil
	}
	return slices.Concat(plan.Actions, plan.Held)
}
