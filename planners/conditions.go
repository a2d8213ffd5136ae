package planners

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store/record"
)

const (
	reconciledCondition = "Reconciled"
	readyCondition      = "Ready"
	heldCondition       = "Held"
	warningsCondition   = "Warnings"

	upgradingReason = "Upgrading"
	upgradeReason   = "Upgrade"
	takeoverReason  = "Takeover"
	adoptionReason  = kinds.AdoptionReason
)

// conditions builds a new list, in which a condition whose status is the same keeps its lastTransitionTime.
type conditions struct {
	cr   *api.ArgoCD
	now  metav1.Time
	list []metav1.Condition
}

func newConditions(cr *api.ArgoCD, now time.Time) *conditions {
	return &conditions{cr: cr, now: metav1.NewTime(now.Truncate(time.Second))}
}

func (c *conditions) set(kind string, isTrue bool, reason, message string) {
	const maxMessage = 4096
	next := metav1.Condition{
		Type: kind, Status: metav1.ConditionFalse, Reason: reason, ObservedGeneration: c.cr.Generation, LastTransitionTime: c.now,
		Message: strings.ToValidUTF8(message[:min(len(message), maxMessage)], ""),
	}
	if isTrue {
		next.Status = metav1.ConditionTrue
	}
	if old := meta.FindStatusCondition(c.cr.Status.Conditions, kind); old != nil && old.Status == next.Status {
		next.LastTransitionTime = old.LastTransitionTime
	}
	c.list = append(c.list, next)
}

func (p *planner) conditions(errors []string, hold record.Hold) []metav1.Condition {
	var warnings []string
	for _, problem := range p.plan.Problems {
		if problem.Severity == record.Warning {
			warnings = append(warnings, problem.String())
		} else {
			errors = append(errors, problem.String())
		}
	}
	c := newConditions(p.cr.argocd, p.now)
	if len(errors) == 0 {
		c.set(reconciledCondition, true, "Success", "")
	} else {
		c.set(reconciledCondition, false, "ErrorOccurred", listing(errors, "; "))
	}
	reason, message := p.readiness(errors, hold)
	c.set(readyCondition, reason == available, reason, message)
	if hold != "" {
		reason, message := p.describeHold(hold)
		c.set(heldCondition, true, reason, message)
	}
	warnings = append(warnings, p.targetFailures()...)
	if len(warnings) > 0 {
		c.set(warningsCondition, true, "Warning", listing(warnings, "; "))
	}
	for _, extra := range p.output.Status.Conditions {
		c.set(extra.Type, extra.Status == metav1.ConditionTrue, extra.Reason, extra.Message)
	}
	return c.list
}

func (p *planner) readiness(errors []string, hold record.Hold) (reason, message string) {
	var unready []string
	for _, w := range p.wanted {
		if !kinds.Get(w.Ref.Kind).Workload() {
			continue
		}
		e := p.entry(w.Ref)
		if e == nil || e.object == nil || !status[record.Workload](e).Complete() {
			unready = append(unready, label(w.Ref)+p.whyUnready(w.Ref))
		}
	}
	switch {
	case p.cr.terminating:
		return "Deleting", "the instance is being deleted"
	case hold == record.Adoption && p.awaitsAdoption():
		return adoptionReason, "it is not installed, because of another Argo CD in its namespace: see the Held condition"
	case hold == record.Paused || (hold == record.Adoption && p.paused()):
		return "Paused", "changes wait until the instance is no longer paused"
	case len(errors) > 0:
		reason, message = "ErrorOccurred", errors[0]
	case p.output.Status.Restore != nil && p.output.Status.Restore.Phase != "Completed":
		reason, message = "Restoring", "waiting for the restore of spec.import"
	case len(unready) > 0:
		reason, message = "Progressing", "waiting for "+listing(unready, ", ")
	case slices.ContainsFunc(p.plan.Actions, func(a record.Action) bool { return !a.DryRun }):
		reason, message = "Progressing", "changes are being applied"
	case hold == record.Adoption:
		reason, message = "Progressing", "waiting for the other Argo CD's workloads and rights to go"
	default:
		return available, ""
	}
	if hold != record.Upgrade && p.upgrading() {
		reason = upgradingReason
	}
	return reason, message
}

// upgrading reports whether an instance that is not ready now was ready before
// it took a new revision. The reason in the status carries that across restarts.
func (p *planner) upgrading() bool {
	stored := p.stored()
	before := meta.FindStatusCondition(stored.Conditions, readyCondition)
	wasReady := before != nil && before.Status == metav1.ConditionTrue
	if wasReady && p.takingNewVersion() {
		return true
	}
	if before == nil || stored.Revision == "" {
		return false
	}
	return before.Reason == upgradingReason || (wasReady && stored.Revision != p.revision)
}

func (p *planner) describeHold(hold record.Hold) (reason, message string) {
	const release = "to release them, change the spec or set the annotation " + kinds.ReleaseAnnotation + "=true"
	var advice string
	switch hold {
	case record.Adoption:
		return adoptionReason, p.adoption.describe(p.unit.Namespace)
	case record.Paused:
		reason, advice = "Paused", "to apply them, remove the annotation "+kinds.PausedAnnotation
	case record.Takeover:
		reason, advice = takeoverReason, release
	case record.Upgrade:
		reason, advice = upgradeReason, release
		if len(p.waitingImages) > 0 {
			advice = p.describeWaitingImages()
		}
		advice = p.describeStall() + advice
	case record.NoPrune:
		reason, advice = "PruneDisabled", "to apply them, remove the annotation "+kinds.PruneAnnotation
	case record.Contested:
		reason, advice = "Contested", "they are tried again within a minute"
	}
	var actions []string
	for _, a := range p.plan.Held {
		actions = append(actions, string(a.Verb)+" "+label(a.Ref))
	}
	slices.Sort(actions)
	return reason, "changes are held: " + listing(actions, ", ") + "; " + advice
}

// storedReason gives the reason of a condition in the stored status, or nothing.
func (p *planner) storedReason(condition string) string {
	if c := meta.FindStatusCondition(p.stored().Conditions, condition); c != nil {
		return c.Reason
	}
	return ""
}

// listing joins the first few items and counts the rest.
func listing(items []string, separator string) string {
	const most = 20
	if len(items) > most {
		items = append(items[:most:most], fmt.Sprintf("and %d more", len(items)-most))
	}
	return strings.Join(items, separator)
}
