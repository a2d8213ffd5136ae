package serve

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"k8s.io/client-go/rest"

	"github.com/argolog/argolog/internal/object/quickjson"
)

// reviews knows the tokens "prometheus" and "tenant", and lets only the first get /metrics.
func reviews(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	spec := quickjson.Read[map[string]map[string]any](body)["spec"]
	if err != nil || spec["token"] == "outage" {
		w.WriteHeader(http.StatusInternalServerError)
		return
	}
	fmt.Fprintf(w, `{"status": {"authenticated": %t, "user": {"username": "%v"}, "allowed": %t}}`,
		spec["token"] == "prometheus" || spec["token"] == "tenant", spec["token"], spec["user"] == "prometheus")
}

func TestSecureMetricsGoOnlyToCallersThatTheClusterAllows(t *testing.T) {
	api := httptest.NewServer(http.HandlerFunc(reviews))
	defer api.Close()
	server := &http.Server{Handler: probe(func() error { return nil })}
	if err := secure(server, Options{Config: &rest.Config{Host: api.URL, QPS: -1}}); err != nil {
		t.Fatal(err)
	}
	for range 2 { // the second time, the answers are remembered
		for authorization, want := range map[string]int{
			"Bearer prometheus": http.StatusOK, "Bearer tenant": http.StatusForbidden, "Bearer outage": http.StatusServiceUnavailable,
			"Bearer unknown": http.StatusUnauthorized, "Basic prometheus": http.StatusUnauthorized, "": http.StatusUnauthorized,
		} {
			request, answer := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/metrics", nil), httptest.NewRecorder()
			request.Header.Set("Authorization", authorization)
			if server.Handler.ServeHTTP(answer, request); answer.Code != want {
				t.Errorf("%q gets %d, want %d", authorization, answer.Code, want)
			}
		}
	}
}
