package status

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/argocd/catalogue"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/internal/diff"
	"github.com/argolog/argolog/planners/internal/rollout"
	"github.com/argolog/argolog/store/record"
)

// mostListed is how many items a message names.
const mostListed = 20

// symptoms gives the section of the manual for each type and reason of condition that reports a fault.
var symptoms = map[[2]string]string{
	{api.ReconciledCondition, "ErrorOccurred"}: "docs/troubleshoot/symptoms.md#part-of-the-spec-is-not-applied",
	{api.ReadyCondition, "ErrorOccurred"}:      "docs/troubleshoot/symptoms.md#part-of-the-spec-is-not-applied",
	{api.ReadyCondition, "Progressing"}:        "docs/troubleshoot/symptoms.md#an-instance-is-not-ready",
	{api.WorkingCondition, "Stopped"}:          "docs/troubleshoot/symptoms.md#applications-fail",
	{api.WorkingCondition, "Failing"}:          "docs/troubleshoot/symptoms.md#applications-fail",
	{api.HeldCondition, "Takeover"}:            "docs/troubleshoot/symptoms.md#changes-wait",
	{api.HeldCondition, "Upgrade"}:             "docs/troubleshoot/symptoms.md#an-upgrade-waits-or-failed",
	{api.HeldCondition, "Contested"}:           "docs/troubleshoot/symptoms.md#an-edit-is-undone",
	{api.WarningsCondition, "Warning"}:         "docs/troubleshoot/symptoms.md#an-instance-has-warnings",
	{api.VulnerableCondition, "Advisories"}:    "docs/troubleshoot/symptoms.md#a-version-is-vulnerable",
	{api.VulnerableCondition, "OutOfSupport"}:  "docs/troubleshoot/symptoms.md#a-version-is-vulnerable",
}

// conditions builds a new list, in which a condition whose status is the same keeps its lastTransitionTime.
type conditions struct {
	cr   *api.ArgoCD
	now  time.Time
	list []metav1.Condition
}

func (c *conditions) set(kind string, isTrue bool, reason, message string) {
	status := metav1.ConditionFalse
	if isTrue {
		status = metav1.ConditionTrue
	}
	c.add(kind, status, reason, message)
}

func (c *conditions) add(kind string, status metav1.ConditionStatus, reason, message string) {
	const maxMessage = 4096
	link := words.Prefixed("; see ", symptoms[[2]string{kind, reason}])
	next := metav1.Condition{
		Type: kind, Status: status, Reason: reason, ObservedGeneration: c.cr.Generation,
		LastTransitionTime: metav1.NewTime(c.now.Truncate(time.Second)),
		Message:            words.Cut(message, maxMessage-len(link)) + link,
	}
	if old := meta.FindStatusCondition(c.cr.Status.Conditions, kind); old != nil && old.Status == next.Status {
		next.LastTransitionTime = old.LastTransitionTime
	}
	c.list = append(c.list, next)
}

func (in instance) conditions(errors []string, hold record.Hold, risk *catalogue.Risk) []metav1.Condition {
	var warnings, elsewhere []string
	for _, problem := range in.Problems {
		if problem.Severity == record.Warning {
			warnings = append(warnings, problem.String())
		} else {
			errors = append(errors, problem.String())
		}
	}
	// Errors in target namespaces are only warnings, or those namespaces' owners could fail the instance.
	for _, result := range in.FailedElsewhere() {
		elsewhere = append(elsewhere, result.Error)
	}
	warnings = append(warnings, slices.Sorted(slices.Values(elsewhere))...)

	c := conditions{cr: in.Instance.ArgoCD, now: in.Now()}
	if len(errors) == 0 {
		c.set(api.ReconciledCondition, true, "Success", "")
	} else {
		c.set(api.ReconciledCondition, false, "ErrorOccurred", sentences(errors))
	}
	reason, message := in.readiness(errors, hold)
	c.set(api.ReadyCondition, reason == available, reason, message)
	if w := in.working; w.Status != "" {
		c.add(api.WorkingCondition, w.Status, w.Reason, w.Message)
	}
	if hold != "" {
		c.set(api.HeldCondition, true, reasonOf(hold), in.describeHeld(hold)+in.advice(hold))
	}
	if len(warnings) > 0 {
		c.set(api.WarningsCondition, true, "Warning", sentences(warnings))
	}
	if risk != nil && len(risk.Advisories) > 0 {
		c.set(api.VulnerableCondition, true, "Advisories", risk.String())
	} else if risk != nil {
		c.set(api.VulnerableCondition, true, "OutOfSupport", risk.String())
	}
	for _, extra := range in.Output.Status.Conditions {
		c.add(extra.Type, extra.Status, extra.Reason, extra.Message)
	}
	return c.list
}

func (in instance) readiness(errors []string, hold record.Hold) (reason, message string) {
	var unready []string
	for _, w := range in.Wanted {
		if kinds.Get(w.Ref.Kind).Workload() && !in.Complete(w.Ref) {
			unready = append(unready, words.Object(w.Ref)+in.WhyUnready(w.Ref))
		}
	}
	r, restore := in.rollout, in.Output.Status.Restore
	upgrading := (rollout.Underway(r) && rollout.Guarded(r)) || r.Phase == api.PhaseRehearsing
	switch {
	case in.Deleting():
		return "Deleting", "the instance is being deleted"
	case rollout.Awaits(r, api.Adoption):
		return reasonOf(hold), "it is not installed, because of another Argo CD in its namespace: see the Held condition"
	case hold == record.Paused || (hold == record.Adoption && in.Paused()):
		return "Paused", "changes wait until the instance is no longer paused"
	case len(errors) > 0:
		reason, message = "ErrorOccurred", errors[0]
	case restore != nil && restore.Phase != "Completed":
		reason, message = "Restoring", "waiting for the restore of spec.import"
	case len(unready) > 0:
		reason, message = "Progressing", "waiting for "+words.List(unready, mostListed)
	case upgrading:
		message = "its rollout is " + string(r.Phase) + words.Prefixed(": ", r.Message)
	case in.Any(func(c *diff.Change) bool { return c.Runs() && !c.DryRun }):
		reason, message = "Progressing", "changes are being applied"
	case hold == record.Adoption:
		reason, message = "Progressing", "waiting for the other Argo CD's workloads and rights to go"
	default:
		return available, ""
	}
	if upgrading {
		reason = "Upgrading"
	}
	return reason, message
}

// sentences joins the first few and counts the rest.
func sentences(items []string) string {
	if len(items) > mostListed {
		items = append(items[:mostListed:mostListed], fmt.Sprintf("and %d more", len(items)-mostListed))
	}
	return strings.Join(items, "; ")
}
