package evidence

import (
	"reflect"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/planners/internal/state"
	"github.com/argolog/argolog/store/record"
)

func TestWorkingIsFalseWhenMostApplicationsFail(t *testing.T) {
	offline := fails(record.NoConnection, now)
	for name, c := range map[string]struct {
		apps    []state.Application
		message string
	}{
		"more than half":                        {join(some(2), some(3, broken)), "3 of 5 Applications cannot be compared: tool"},
		"the commonest error is given":          {join(some(1, broken), some(2, offline)), "cannot be compared: connection"},
		"not half":                              {join(some(3), some(3, broken)), ""},
		"not fewer than three":                  {some(2, broken), ""},
		"not the teams' own mistakes":           {join(some(3, fails(record.Mistake, now)), some(3, fails(record.Unrenderable, now))), ""},
		"not one namespace's alone":             {join(some(1), some(3, broken, in("team"))), ""},
		"not with another's unrelated failure":  {join(some(1), some(1, offline), some(3, broken, in("team"))), ""},
		"two namespaces'":                       {join(some(1), some(2, broken, in("shop")), some(1, broken, in("team"))), "3 of 4"},
		"one namespace's, if the others fail":   {join(some(1, offline), some(3, broken, in("team"))), "4 of 4"},
		"one namespace's, if the rest are idle": {join(some(1, idle), some(3, broken, in("team"))), "3 of 4"},
	} {
		t.Run(name, func(t *testing.T) {
			report := newWorld(t, "").judge(c.apps, controllerWith(1))
			wantWorking(t, report, "Failing", c.message)
			if c.message != "" && report.Suspect != report.Outages[0].First {
				t.Errorf("the suspect is %v, want one of the largest outage", report.Suspect)
			}
		})
	}
}

// wantWorking takes an empty message to mean that the condition is true.
func wantWorking(t *testing.T, report Report, reason, message string) {
	t.Helper()
	status := metav1.ConditionFalse
	if message == "" {
		status, reason = metav1.ConditionTrue, "Comparing"
	}
	if wantText(t, report.Working.Message, message); report.Working.Status != status || report.Working.Reason != reason {
		t.Errorf("the condition is %+v, want %s for %s", report.Working, status, reason)
	}
}

func TestWorkingIsAbsentWithoutApplicationsAndUnknownWithoutTheirList(t *testing.T) {
	w := newWorld(t, "")
	if got := w.judge(nil, controllerWith(1)).Working; got.Status != "" {
		t.Errorf("without Applications it is %+v", got)
	}
	w.fold(record.Event{Type: record.Compared, Error: "forbidden"})
	if got := w.judge(some(3, broken), controllerWith(1)); got.Working.Status != metav1.ConditionUnknown || got.Failing != 0 {
		t.Errorf("without the list the report is %+v", got)
	}
}

func TestApplicationsAreCountedByWhoseFaultItIs(t *testing.T) {
	unwell := func(a *state.Application) { a.Sync, a.Health = "OutOfSync", "Degraded" }
	apps := join(some(1, broken), some(2, fails(record.Mistake, now)), some(3, unwell, in("team")), some(4, overdue(ago(11)), in("team")),
		some(1, overdue(ago(9)), in("team")))
	r := newWorld(t, "").judge(apps, controllerWith(1))
	got := []any{r.Total, r.Failing, r.Mistaken, r.OutOfSync, r.Degraded, r.Overdue, r.Namespaces}
	if want := []any{11, 1, 2, 3, 3, 4, []string{"cd", "team"}}; !reflect.DeepEqual(got, want) {
		t.Errorf("the counts are %v, want %v", got, want)
	}
}

func TestOutagesAreGroupedByWhatTheyShareTheLargestFirst(t *testing.T) {
	of := func(what string) edit { return func(a *state.Application) { a.Failure.Of = what } }
	apps := join(
		some(1, broken),
		some(1, fails(record.NoConnection, now)),
		some(1, fails(record.Mistake, now)),
		some(1, fails(record.NoConnection, now), of(record.OfCluster), on("prod")),
		some(1, fails(record.NoConnection, now), of(record.OfRepository), from("other")),
		some(1, fails(record.BadCredential, ago(1)), of(record.OfRepository)),
		some(1, fails(record.NoConnection, ago(2)), of(record.OfRepository)))
	want := []Outage{
		{record.OfRepository, "git", record.BadCredential, apps[5].Ref, "credential", 2, ago(2)},
		{"", "", record.BrokenTool, apps[0].Ref, "tool", 1, now},
		{"", "", record.NoConnection, apps[1].Ref, "connection", 1, now},
		{record.OfCluster, "prod", record.NoConnection, apps[3].Ref, "connection", 1, now},
		{record.OfRepository, "other", record.NoConnection, apps[4].Ref, "connection", 1, now},
	}
	if got := outages(apps); !reflect.DeepEqual(got, want) {
		t.Errorf("the outages are %v, want %v", got, want)
	}
}
