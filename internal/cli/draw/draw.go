// Package draw prints the answers of package history as text for a terminal. It reads nothing from the log.
package draw

import (
	"fmt"
	"strings"

	"github.com/argolog/argolog/internal/cli/export"
	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/internal/text/show"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/store/record"
)

// maxDiff is how many differences are printed for one change.
const maxDiff = 12

// Export says what was exported, and what masking costs.
func Export(p *show.Printer, s *export.Summary) {
	p.Line("Exported %s%s from %s.", words.Count(s.Entries, "entry"), words.Prefixed(" about namespace ", s.Namespace),
		words.Count(s.Files, "file"))
	if s.Masked > 0 {
		p.Line("Masked %s, so replay may be unable to verify the plans made from them; --unmasked keeps them.", words.Count(s.Masked, "value"))
	}
}

// shortDiff prints the first few differences or, if there are none, the paths that an action writes.
func shortDiff(p *show.Printer, indent string, diff []fields.Change, paths []string) {
	if len(diff) == 0 {
		for _, path := range paths {
			p.Line("%s%s", indent, show.Yellow.Of("~ "+path))
		}
		return
	}
	p.Changes(indent, diff[:min(len(diff), maxDiff)])
	if len(diff) > maxDiff {
		p.Line("%s%s", indent, show.Dim.Of(fmt.Sprintf("… and %d more; -o json shows them all", len(diff)-maxDiff)))
	}
}

// action prints one action of the instance in a namespace.
func action(p *show.Printer, indent, namespace string, a record.Action) {
	styles := map[record.Verb]show.Style{
		record.Create: show.Green, record.Update: show.Yellow, record.Rollout: show.Yellow, record.Delete: show.Red,
	}
	var remarks []string
	if a.Restarts {
		remarks = append(remarks, "restarts pods")
	}
	if a.Hold != "" {
		remarks = append(remarks, "held: "+string(a.Hold))
	}
	if a.DryRun {
		remarks = append(remarks, "dry run")
	} else if a.Unverified {
		remarks = append(remarks, "unverified")
	}
	note := ""
	if len(remarks) > 0 {
		note = " (" + strings.Join(remarks, ", ") + ")"
	}
	p.Line("%s%s %s: %s%s", indent, styles[a.Verb].Of(string(a.Verb)), words.ObjectFrom(namespace, a.Ref), a.Reason, show.Bold.Of(note))
}

func problems(p *show.Printer, indent string, list []record.Problem) {
	for _, problem := range list {
		style := show.Red
		if problem.Severity == record.Warning {
			style = show.Yellow
		}
		p.Line("%s%s %s", indent, style.Of(string(problem.Severity)+":"), problem)
	}
}
