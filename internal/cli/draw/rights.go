package draw

import (
	"cmp"
	"encoding/csv"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/history/rights"
	"github.com/argolog/argolog/internal/text/show"
	"github.com/argolog/argolog/internal/text/words"
)

// Rights prints each change, and under it who gained or lost what.
func Rights(p *show.Printer, records []*history.AuditRecord) {
	for i, r := range records {
		if i > 0 {
			p.Line("")
		}
		p.Line("%s  %s: %s", show.Dim.Of(words.Time(r.Time)), show.Bold.Of(words.ObjectFrom("", r.Object)), r.Summary)
		for _, right := range r.Rights {
			mark := show.Red.Of("-")
			if right.Granted {
				mark = show.Green.Of("+")
			}
			place := "in " + cmp.Or(right.Namespace, "the whole cluster")
			if right.ArgoCD {
				place = "in Argo CD"
			}
			p.Line("  %s %s, %s", mark, right.Subject, place)
			for _, rule := range right.Rules {
				p.Line("      %s", rule)
			}
		}
	}
}

// RightsCSV writes a heading, and a row for each rule that a subject gained or lost.
func RightsCSV(out io.Writer, records []*history.AuditRecord) error {
	// A spreadsheet takes a cell that starts like this for a formula. In some countries it also ends a cell at a semicolon.
	formula := regexp.MustCompile(`(^|;)([\s\p{Z}"]*[-=+@－＝＋＠])`)
	rows := [][]string{{
		"time", "id", "instance", "kind", "namespace", "name", "verb", "by", "summary", "change", "system", "scope", "subject", "rule",
	}}
	for _, r := range records {
		change := []string{
			r.Time.UTC().Format(time.RFC3339), r.ID, strings.TrimPrefix(r.Instance.String(), r.Instance.Kind+"/"),
			r.Object.Kind, r.Object.Namespace, r.Object.Name, string(r.Verb), author(r), r.Summary,
		}
		for _, right := range r.Rights {
			for _, rule := range right.Rules {
				var row []string
				for _, cell := range slices.Concat(change, rightCells(right, rule)) {
					row = append(row, formula.ReplaceAllString(show.Clean(cell), "$1'$2"))
				}
				rows = append(rows, row)
			}
		}
	}
	return csv.NewWriter(out).WriteAll(rows)
}

// author names the field manager behind a change or, for one of argolog's, those behind its causes.
func author(r *history.AuditRecord) string {
	if !r.ByArgolog {
		return r.Manager
	}
	var managers []string
	for _, cause := range r.Causes {
		if cause.Manager != "" && !slices.Contains(managers, cause.Manager) {
			managers = append(managers, cause.Manager)
		}
	}
	return "argolog" + words.Prefixed(" for ", words.And(managers))
}

func rightCells(right rights.Right, rule string) []string {
	change, system := "revoked", "Kubernetes"
	if right.Granted {
		change = "granted"
	}
	if right.ArgoCD {
		system = "Argo CD"
	}
	return []string{change, system, cmp.Or(right.Namespace, "the whole cluster"), right.Subject, rule}
}
