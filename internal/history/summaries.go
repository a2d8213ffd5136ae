package history

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store/record"
)

// summarise describes an entry in one line, given the object's previous version and the diff from that.
func summarise(entry record.Entry, before *record.Object, diff []fields.Change) string {
	event := entry.Event
	if event == nil {
		return words.Scope(entry.Plan.Unit, entry.Plan.Instance) + ": " + SummarisePlan(entry.Plan)
	}
	name := words.ObjectFrom("", event.Ref)
	switch event.Type {
	case record.Configured:
		return "argolog " + event.Settings.Build + " started"
	case record.Observed:
		return name + ": " + summariseObject(entry, before, diff)
	case record.Absent:
		if event.Own {
			return name + ": deleted by argolog"
		}
		return name
	case record.Compared:
		return summariseApplication(event)
	case record.Released:
		return name + ": a wave released it"
	case record.Acted:
		return summariseOutcome(event.Outcome)
	case record.Woken:
		unit := record.Unit{Namespace: event.Ref.Namespace, Target: event.Ref.Name}
		return cmp.Or(words.Scope(unit, ""), "the clock moved on")
	case record.Stalled:
		waves := "the upgrade waves" + words.Prefixed(" of ", name)
		if event.WaitsFor.Name == "" {
			return waves + " go on"
		}
		return waves + " wait for " + words.ObjectFrom("", event.WaitsFor)
	case record.Slowed:
		if event.Error == "" {
			return "the instance in " + event.Ref.Namespace + " is no longer slowed"
		}
		return "the instance in " + event.Ref.Namespace + " is slowed, because " + event.Error
	case record.Assessed:
		return summariseStanding(event)
	case record.Gap:
		return fmt.Sprintf("the entries from %d on could not be written: %s", event.From, event.Error)
	default:
		return name + words.Prefixed(": ", event.Error)
	}
}

func summariseStanding(event *record.Event) string {
	scope, standing := words.Scope(record.Unit{Namespace: event.Ref.Namespace, Target: event.Ref.Name}, ""), event.Standing
	if standing == nil {
		return scope + ": the last assessment no longer holds"
	}
	summary := scope + ": " + syncOf(standing) + words.Prefixed(", ", standing.Phase)
	if len(standing.Problems) > 0 {
		summary += ", " + words.Count(len(standing.Problems), "problem")
	}
	return summary
}

// OnlyWritesStatus reports whether all that a plan does is to update the status of one resource.
func OnlyWritesStatus(plan *record.Plan) bool {
	return len(plan.Held) == 0 && len(plan.Actions) == 1 && writesStatus(plan.Actions[0].Desired)
}

// SummarisePlan describes a plan in a few words.
func SummarisePlan(plan *record.Plan) string {
	if OnlyWritesStatus(plan) {
		return "update the status of " + words.Object(plan.Actions[0].Ref)
	}
	summary := words.Count(len(plan.Actions), "action")
	if len(plan.Held) > 0 {
		summary += fmt.Sprintf(", %d held", len(plan.Held))
	}
	return summary
}

func summariseObject(entry record.Entry, before *record.Object, diff []fields.Change) string {
	step := rolloutStep(entry, before)
	switch {
	case step == nil:
		return summariseChange(entry.Event, before, diff)
	case hashOf(before) == hashOf(entry.Event.Object):
		return step.Rollout.Sentence()
	}
	return summariseChange(entry.Event, before, diff) + "; " + step.Rollout.Sentence()
}

func summariseChange(event *record.Event, before *record.Object, diff []fields.Change) string {
	object, who := event.Object, "someone"
	if event.Own {
		who = "argolog"
	}
	switch {
	case event.Ref.Kind == kinds.Pod:
		return describePod(statusOf[record.Pod](object), isTerminating(object.Body))
	case event.Found:
		return "found"
	case before == nil:
		return "created" + words.Prefixed(" by ", object.Manager)
	case asksForDeletion(diff): // the manager on record may be its last writer
		return who + " asked for its deletion"
	case hashOf(before) != hashOf(object):
		// The diff leaves out argolog's own annotations, so it can be empty.
		return cmp.Or(object.Manager, who) + " changed " + cmp.Or(words.List(pathsOf(diff), 2), "its annotations")
	case isWorkload(event.Ref):
		w := statusOf[record.Workload](object)
		return fmt.Sprintf("%d/%d ready, %d up to date", w.Ready, w.Wanted, w.Updated)
	case event.Ref.Kind == kinds.ArgoCD:
		return cmp.Or(statusOf[api.ArgoCDStatus](object).Phase, "the status changed")
	}
	return "the status changed"
}

func summariseOutcome(outcome *record.Outcome) string {
	counts := map[record.Effect]int{}
	var took time.Duration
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
		return words.Scope(outcome.Unit, "") + ": the last failure no longer applies"
	}
	return fmt.Sprintf("plan %d: %s in %s", outcome.Plan, strings.Join(parts, ", "), words.Took(took))
}

func summariseApplication(event *record.Event) string {
	name, app := words.ObjectFrom("", event.Ref), event.Application
	switch {
	case event.Ref.Name == "" && event.Listing:
		return "the Applications are being listed"
	case event.Ref.Name == "":
		return cmp.Or(words.Prefixed("the Applications cannot be listed: ", event.Error), "the Applications have been listed")
	case app == nil:
		return name + ": deleted"
	case app.Failure.Class != "":
		return name + " fails: " + app.Failure.Text
	case !app.Overdue.IsZero():
		return name + ": not compared since " + words.Time(app.Overdue)
	}
	return name + ": " + cmp.Or(app.Sync, Unknown) + ", " + cmp.Or(app.Health, Unknown)
}
