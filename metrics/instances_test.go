package metrics

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestAnInstanceHasSeriesForItsPresentStateOnly(t *testing.T) {
	m := New("test")
	m.Fleet.Set("gone", Standing{Name: "argocd"}, 0)
	m.Fleet.Set("cd", Standing{Name: "main", Version: "v3.4.0", Phase: "Pending", Hold: "upgrade", Errors: 1}, 0)
	m.Fleet.Set("cd", Standing{Name: "main", Version: "v3.5.0", Phase: "Available", Ready: true, Warnings: 2}, 0)
	m.Fleet.Drop("gone")
	page := httptest.NewRecorder()
	m.Handler().ServeHTTP(page, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/metrics", nil))
	var got strings.Builder
	for line := range strings.Lines(page.Body.String()) {
		if strings.HasPrefix(line, "argolog_instance_") {
			got.WriteString(line)
		}
	}
	const want = `argolog_instance_errors{name="main",namespace="cd"} 0
argolog_instance_held{hold="",name="main",namespace="cd"} 0
argolog_instance_info{name="main",namespace="cd",phase="Available",version="v3.5.0"} 1
argolog_instance_ready{name="main",namespace="cd"} 1
argolog_instance_warnings{name="main",namespace="cd"} 2
`
	if got.String() != want {
		t.Errorf("got:\n%s", &got)
	}
}
