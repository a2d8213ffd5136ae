package history

import (
	"cmp"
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

const detailIndent = "        "

// Print draws the entry on one line, with a plan's actions and an outcome's failures under it.
func (e *Entry) Print(p *show.Printer) {
	kind := show.Cyan.Of("plan      ")
	if e.Event != nil {
		kind = show.Plain.Of(fmt.Sprintf("%-10s", e.Event.Type))
	}
	p.Line("%s %s %s", show.Dim.Of(fmt.Sprintf("%6d  %s%s ", e.Seq, words.Time(e.Time), prefixed("  ", e.Replica))), kind, e.Summary)
	shown := func(ref record.Ref) bool { return cmp.Or(e.kind, ref.Kind) == ref.Kind }
	switch {
	case e.Plan != nil:
		for _, a := range slices.Concat(e.Plan.Actions, e.Plan.Held) {
			if shown(a.Ref) && !statusOnly(e.Plan) {
				printAction(p, detailIndent, e.Plan.Namespace, a)
				p.Changes(detailIndent+"  ", e.Diffs[a.Ref.String()])
			}
		}
		printProblems(p, detailIndent, e.Plan.Problems)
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

func printAction(p *show.Printer, indent, home string, a record.Action) {
	styles := map[record.Verb]show.Style{record.Create: show.Green, record.Update: show.Yellow, record.Rollout: show.Yellow, record.Delete: show.Red}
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
	p.Line("%s%s %s: %s%s", indent, styles[a.Verb].Of(string(a.Verb)), labelFrom(home, a.Ref), a.Reason, show.Bold.Of(note))
}

func statusOnly(plan *record.Plan) bool {
	return len(plan.Held) == 0 && len(plan.Actions) == 1 && plan.Actions[0].Desired != nil && plan.Actions[0].Desired.Mode == record.Status
}

func unitName(unit record.Unit, instance string) string {
	return unit.Namespace + prefixed("/", instance) + prefixed(" in ", unit.Target)
}

// summarise words an entry, given the object as it was before and what has changed in it.
func summarise(entry record.Entry, before *record.Object, diff []fields.Change) string {
	event := entry.Event
	if event == nil {
		return unitName(entry.Plan.Unit, entry.Plan.Instance) + ": " + summarisePlan(entry.Plan)
	}
	name := labelFrom("", event.Ref)
	switch event.Type {
	case record.Configured:
		return "argolog " + event.Settings.Build + " started"
	case record.Observed:
		return name + prefixed(": ", summariseObject(event, before, diff))
	case record.Acted:
		return summariseOutcome(event.Outcome)
	case record.Woken:
		return cmp.Or(unitName(record.Unit{Namespace: event.Ref.Namespace, Target: event.Ref.Name}, ""), "the clock moved on")
	case record.Gap:
		return fmt.Sprintf("the entries from %d on could not be written: %s", event.From, event.Error)
	default:
		return name + prefixed(": ", event.Error)
	}
}

func summarisePlan(plan *record.Plan) string {
	if statusOnly(plan) {
		return "update the status of " + label(plan.Actions[0].Ref)
	}
	summary := words.Count(len(plan.Actions), "action")
	if len(plan.Held) > 0 {
		summary += fmt.Sprintf(", %d held", len(plan.Held))
	}
	return summary
}

func summariseObject(event *record.Event, before *record.Object, diff []fields.Change) string {
	object, kind := event.Object, kinds.Get(event.Ref.Kind)
	var paths []string
	for _, change := range diff {
		paths = append(paths, change.Path)
	}
	switch {
	case kind != nil && kind.Name == kinds.Pod:
		return describePod(statusOf[record.PodDetail](object), isTerminating(object.Body))
	case event.Found:
		return "found"
	case before == nil:
		return "created" + prefixed(" by ", object.Manager)
	case hashOf(before) != hashOf(object):
		return cmp.Or(object.Manager, "someone") + " changed " + cmp.Or(few(paths, 2), "its annotations")
	case kind != nil && kind.Workload():
		w := statusOf[record.Workload](object)
		return fmt.Sprintf("%d/%d ready, %d up to date", w.Ready, w.Wanted, w.Updated)
	case event.Ref.Kind == kinds.ArgoCD:
		return cmp.Or(statusOf[instanceStatus](object).Phase, "the status changed")
	}
	return "the status changed"
}

func summariseOutcome(outcome *record.Outcome) string {
	counts, took := map[record.Effect]int{}, time.Duration(0)
	for _, result := range outcome.Results {
		counts[result.Effect]++
		took = max(took, result.Took)
	}
	var parts []string
	for _, effect := range []record.Effect{record.Applied, record.Unchanged, record.Differs, record.Stale, record.Skipped, record.Failed} {
		if counts[effect] > 0 {
			parts = append(parts, fmt.Sprint(counts[effect], " ", effect))
		}
	}
	if len(parts) == 0 {
		return unitName(outcome.Unit, "") + ": nothing is left of the last failure"
	}
	return fmt.Sprintf("plan %d: %s in %s", outcome.Plan, strings.Join(parts, ", "), words.Took(took))
}
