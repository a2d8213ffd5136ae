package status

import (
	"cmp"
	"fmt"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners/internal/diff"
	"github.com/argolog/argolog/planners/internal/evidence"
	"github.com/argolog/argolog/planners/internal/hold"
	"github.com/argolog/argolog/planners/internal/state"
	"github.com/argolog/argolog/store/record"
)

// Warn adds to a draft what is wrong around an instance, as opposed to in its spec.
func Warn(v *state.View, d *diff.Draft) {
	for _, key := range []string{kinds.PausedAnnotation, kinds.PruneAnnotation, kinds.ProtectAnnotation, kinds.ReleaseAnnotation} {
		if value := v.Annotation(key); value != "" && value != "true" && value != "false" { // "yes" looks as if it worked
			field := `metadata.annotations["` + key + `"]`
			d.Report(record.Problem{Severity: record.Warning, Field: field, Message: "has no effect: use true or false"})
		}
	}
	if v.Instance.Spared {
		d.Warn("", "someone has deleted this instance, and only the annotation "+kinds.ProtectAnnotation+" keeps it running: "+
			"remove that to let it go, or see docs/operate/operations.md to replace the resource")
	}
	warnOfBudget(v, d)
	for _, kind := range []string{kinds.Application, kinds.ApplicationSet, kinds.AppProject} {
		if served, err := v.Serves(kind); !served && err == nil {
			d.Warn("", "Argo CD's "+kind+" CRD is missing: run `argolog crds install`")
		}
	}
	warnOfClaims(v, d)
}

// Slowdown says why the engine is slowing the unit, or nothing.
func Slowdown(v *state.View) string {
	return cmp.Or(v.Last(record.Slowed).Event, &record.Event{}).Error
}

// warnOfBudget says that the instance is being slowed, or that some objects of its namespace are not kept.
func warnOfBudget(v *state.View, d *diff.Draft) {
	if reason := Slowdown(v); reason != "" {
		d.Warn("", "changes reach this instance late, because "+reason)
	}
	var leftOut []*state.Entry
	for _, e := range v.In(v.Unit.Namespace) {
		if e.OverBudget {
			leftOut = append(leftOut, e)
		}
	}
	if len(leftOut) > 0 {
		d.Warn("", fmt.Sprintf("argolog neither follows nor records some objects (%d, such as %s): %s",
			len(leftOut), words.Object(leftOut[0].Ref), leftOut[0].Problem))
	}
}

// warnOfClaims warns while another tool says that it manages the instance's workloads or argocd-cm.
func warnOfClaims(v *state.View, d *diff.Draft) {
	seen := map[kinds.Claim]bool{}
	for _, w := range d.Wanted {
		e := v.Entry(w.Ref)
		if e == nil {
			continue
		}
		for _, claim := range e.OtherOwners {
			if !seen[claim] {
				d.Warn(hold.AdoptionComponent, claim.Owner+" still marks "+words.Object(w.Ref)+" with the "+claim.Mark+
					". While it does, upgrading or syncing it fights argolog, and uninstalling or pruning it deletes Argo CD's Secrets, "+
					"with the repositories and clusters: see docs/move/adoption.md")
			}
			seen[claim] = true
		}
	}
}

// Judge gives what the Applications show, and warns of the failures that they share.
func Judge(v *state.View, d *diff.Draft, apps []state.Application) evidence.Report {
	const mostWarnings = 5
	report := evidence.Of(v, apps, d.Output)
	d.WakeAt(report.Wake)
	for _, outage := range report.Outages[:min(len(report.Outages), mostWarnings)] {
		d.Warn(ApplicationsComponent, outage.String())
	}
	return report
}

// ApplicationsComponent is that of the warnings about Applications.
const ApplicationsComponent = "applications"
