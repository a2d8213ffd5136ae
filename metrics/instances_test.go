package metrics

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/catalogue"
)

func TestAnInstanceHasSeriesForItsPresentStateOnly(t *testing.T) {
	m := New("test")
	m.Fleet.Set("gone", Standing{Name: "argocd"}, 0)
	m.Fleet.Set("cd", Standing{Name: "main", Version: "v3.4.0", Phase: "Pending", Hold: "upgrade", Errors: 1}, 0)
	m.Fleet.Set("cd", Standing{Name: "main", Version: "v3.5.0", Phase: "Available", Ready: true, Warnings: 2,
		Rollout: "Complete", Reason: "Upgraded", NotWorking: true, Applications: map[string]int{"failing": 3}}, 0)
	m.Fleet.Drop("gone")
	got := series(t, m, "argolog_instance_")
	const want = `argolog_instance_advisories{fixed_version="",name="main",namespace="cd",severity=""} 0
argolog_instance_applications{name="main",namespace="cd",state="failing"} 3
argolog_instance_errors{name="main",namespace="cd"} 0
argolog_instance_held{hold="",name="main",namespace="cd"} 0
argolog_instance_info{name="main",namespace="cd",phase="Available",version="v3.5.0"} 1
argolog_instance_not_working{name="main",namespace="cd"} 1
argolog_instance_out_of_support{fixed_version="",name="main",namespace="cd"} 0
argolog_instance_ready{name="main",namespace="cd"} 1
argolog_instance_rollout{name="main",namespace="cd",phase="Complete",reason="Upgraded"} 1
argolog_instance_warnings{name="main",namespace="cd"} 2
`
	if got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestAdvisoriesAreCountedBySeverity(t *testing.T) {
	m := New("test")
	m.Fleet.Set("cd", Standing{Name: "main", Risk: &catalogue.Risk{
		Advisories: []catalogue.Finding{{Severity: "high"}, {Severity: "high"}}, OutOfSupport: true,
		Nearest: argocd.Version{Major: 3, Minor: 4, Patch: 2},
	}}, 0)
	const want = `argolog_instance_advisories{fixed_version="v3.4.2",name="main",namespace="cd",severity="high"} 2
argolog_instance_out_of_support{fixed_version="v3.4.2",name="main",namespace="cd"} 1
`
	if got := series(t, m, "argolog_instance_advisories") + series(t, m, "argolog_instance_out_of"); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestTotalsAndBackupsFollowTheLatestState(t *testing.T) {
	m := New("test")
	m.Fleet.Set("a", Standing{Phase: "Failed", Hold: "paused"}, 0)
	m.Fleet.Set("a", Standing{Phase: "Available", Ready: true}, 0)
	m.Fleet.Set("b", Standing{Phase: "Available", Hold: "upgrade"}, 0)
	m.SetBackups("a", map[string]Backup{"gone": {Size: 1}})
	m.SetBackups("a", map[string]Backup{"daily": {Size: 7}, "new": {}})
	for start, want := range map[string]string{
		`argolog_instances{phase="Available"}`:   " 2\n",
		`argolog_instances{phase="Failed"}`:      " 0\n",
		`argolog_instances_held{hold="paused"}`:  " 0\n",
		`argolog_instances_held{hold="upgrade"}`: " 1\n",
		`argolog_instances_ready`:                " 1\n",
		`active_argocd_instances_total`:          " 2\n",
		`argolog_backup_`:                        `size_bytes{export="daily",namespace="a"} 7` + "\n",
	} {
		if got := series(t, m, start); got != start+want {
			t.Errorf("got %q, want %q", got, start+want)
		}
	}
}

// series gives the lines of a scrape that have a certain start.
func series(t *testing.T, m *Metrics, start string) (lines string) {
	page := httptest.NewRecorder()
	m.Handler().ServeHTTP(page, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/metrics", nil))
	for line := range strings.Lines(page.Body.String()) {
		if strings.HasPrefix(line, start) {
			lines += line
		}
	}
	return lines
}
