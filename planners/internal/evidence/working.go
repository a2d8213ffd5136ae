// Package evidence says from an instance's Applications whether its Argo CD works, and whether an upgrade has harmed them.
// Ready pods show neither.
package evidence

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/planners/internal/state"
	"github.com/argolog/argolog/store/record"
)

// fewest is how many Applications must fail before that can be Argo CD's fault as a whole.
const fewest = 3

// Report is what an instance's Applications show.
type Report struct {
	// Total counts them. Failing cannot be compared through no fault of their teams', and Mistaken through their own.
	Total    int `json:"total"`
	Failing  int `json:"failing,omitempty"`
	Mistaken int `json:"mistaken,omitempty"`
	// Overdue have not been compared for too long.
	Overdue   int `json:"overdue,omitempty"`
	OutOfSync int `json:"outOfSync,omitempty"`
	Degraded  int `json:"degraded,omitempty"`
	// Outages are the failing ones by what they share, the largest group first.
	Outages []Outage `json:"outages,omitempty"`

	// Working is the condition. Its Status is empty if the instance has no Applications.
	Working metav1.Condition `json:"-"`
	// Suspect is where to look while it is false: the controller if that has stopped, or else an Application that fails.
	Suspect record.Ref `json:"-"`
	// Wake is when the report changes although no Application does.
	Wake time.Time `json:"-"`
	// Namespaces hold the Applications, which are overdue after Patience. 0 is never.
	Namespaces []string      `json:"-"`
	Patience   time.Duration `json:"-"`
}

// Outage is the failures that share a repository or a cluster, or else an error.
type Outage struct {
	// Of is "repository", "cluster" or empty, and Name is its address.
	Of    string              `json:"of,omitempty"`
	Name  string              `json:"name,omitempty"`
	Class record.FailureClass `json:"class"`
	// First is one of them, and Text its error.
	First record.Ref `json:"first"`
	Text  string     `json:"text"`
	Count int        `json:"count"`
	Since time.Time  `json:"since,omitzero"`
}

func (o Outage) String() string {
	which := words.Count(o.Count, "Application") + words.Prefixed(" of the "+o.Of+" ", o.Name)
	return which + " cannot be compared since " + o.Since.UTC().Format(time.RFC3339) + ": " + o.Text
}

// Of judges the Applications of a view's instance. output is what has been rendered for it.
func Of(v *state.View, apps []state.Application, output components.Output) Report {
	report := Report{Total: len(apps), Outages: outages(apps)}
	if _, err := v.ApplicationsListed(); err != nil {
		return Report{Working: metav1.Condition{Status: metav1.ConditionUnknown, Reason: "Unlisted", Message: err.Error()}}
	} else if len(apps) == 0 {
		return report
	}
	for _, app := range apps {
		if class := app.Failure.Class; class.Outage() {
			report.Failing++
		} else if class != "" {
			report.Mistaken++
		}
		report.OutOfSync += oneIf(app.Sync == "OutOfSync")
		report.Degraded += oneIf(app.Health == "Degraded")
		if last := len(report.Namespaces) - 1; last < 0 || report.Namespaces[last] != app.Ref.Namespace {
			report.Namespaces = append(report.Namespaces, app.Ref.Namespace)
		}
	}
	report.Working = metav1.Condition{Status: metav1.ConditionTrue, Reason: "Comparing"}
	if stopped := report.findStop(v, apps, output); stopped != "" {
		report.Working = metav1.Condition{Status: metav1.ConditionFalse, Reason: "Stopped", Message: stopped}
		report.Suspect = cmp.Or(output.WorkloadOf(components.Controller), v.Instance.Ref)
	} else if failing := mostFail(apps); failing != "" {
		report.Working = metav1.Condition{Status: metav1.ConditionFalse, Reason: "Failing", Message: failing}
		report.Suspect = report.Outages[0].First
	}
	return report
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// outages groups the failures that are not their teams' own.
func outages(apps []state.Application) (groups []Outage) {
	at := map[Outage]int{}
	for _, app := range apps {
		failure := app.Failure
		if !failure.Class.Outage() {
			continue
		}
		key := Outage{Of: failure.Of}
		switch failure.Of {
		case record.OfRepository:
			key.Name = app.Repository
		case record.OfCluster:
			key.Name = app.Cluster
		default:
			key.Class = failure.Class
		}
		i, known := at[key]
		if !known {
			i, at[key] = len(groups), len(groups)
			groups = append(groups, Outage{Of: key.Of, Name: key.Name, Class: failure.Class, First: app.Ref, Text: failure.Text,
				Since: failure.Since})
		}
		if groups[i].Count++; failure.Since.Before(groups[i].Since) {
			groups[i].Since = failure.Since
		}
	}
	slices.SortStableFunc(groups, func(a, b Outage) int { return cmp.Compare(b.Count, a.Count) })
	return groups
}

// mostFail describes a failure of more than half of the Applications, or gives nothing.
func mostFail(apps []state.Application) string {
	failing := slices.DeleteFunc(slices.Clone(apps), func(app state.Application) bool { return !app.Failure.Class.Outage() })
	if len(failing) < fewest || 2*len(failing) <= len(apps) {
		return ""
	}
	shared := commonest(failing)
	alike := slices.DeleteFunc(slices.Clone(failing), func(app state.Application) bool { return app.Failure.Class != shared.Class })
	if oneNamespacesAlone(alike, apps) {
		return ""
	}
	return fmt.Sprintf("%d of %s cannot be compared: %s", len(failing), words.Count(len(apps), "Application"), shared.Text)
}

// commonest gives the error that most of some failing Applications have.
func commonest(failing []state.Application) (shared record.Failure) {
	counts, classes := map[string]int{}, map[record.FailureClass]int{}
	for _, app := range failing {
		counts[app.Failure.Text]++
		classes[app.Failure.Class]++
	}
	for _, app := range failing {
		if f := app.Failure; cmp.Or(cmp.Compare(classes[f.Class], classes[shared.Class]), cmp.Compare(counts[f.Text], counts[shared.Text])) > 0 {
			shared = f
		}
	}
	return shared
}

// oneNamespacesAlone reports whether some Applications, which are in order, are all in one namespace, while another's are compared.
// A tenant can make its own Applications say anything.
func oneNamespacesAlone(some, all []state.Application) bool {
	namespace := some[0].Ref.Namespace
	return namespace == some[len(some)-1].Ref.Namespace && slices.ContainsFunc(all, func(app state.Application) bool {
		return app.Ref.Namespace != namespace && !app.Failure.Class.Outage() && !app.Idle
	})
}
