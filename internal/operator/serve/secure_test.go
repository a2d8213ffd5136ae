package serve

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"k8s.io/client-go/rest"
)

// reviews lets the token "prometheus" get /metrics, "scraper" the resource in the namespace "ops", and "tenant" nothing.
func reviews(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	right, known := map[string]string{
		"Bearer prometheus": `"path":"/metrics"`, "Bearer scraper": `"namespace":"ops"`, "Bearer tenant": "nothing",
	}[r.Header.Get("Authorization")]
	switch {
	case err != nil || r.Header.Get("Authorization") == "Bearer outage":
		w.WriteHeader(http.StatusInternalServerError)
	case !known:
		w.WriteHeader(http.StatusUnauthorized)
	default:
		fmt.Fprintf(w, `{"status": {"allowed": %t}}`, strings.Contains(string(body), right))
	}
}

func TestSecureMetricsGoOnlyToCallersThatTheClusterAllows(t *testing.T) {
	api := httptest.NewServer(http.HandlerFunc(reviews))
	defer api.Close()
	server := &http.Server{Handler: probe(func() error { return nil })}
	if err := secure(server, Options{Namespace: "ops", Config: &rest.Config{Host: api.URL, QPS: -1, BearerToken: "prometheus"}}); err != nil {
		t.Fatal(err)
	}
	for range 2 { // the second time, the answers are remembered
		for authorization, want := range map[string]int{
			"Bearer prometheus": http.StatusOK, "Bearer tenant": http.StatusForbidden, "Bearer outage": http.StatusServiceUnavailable,
			"Bearer scraper": http.StatusOK,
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
