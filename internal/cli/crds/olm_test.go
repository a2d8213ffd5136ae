package crds

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"k8s.io/client-go/rest"
)

func TestAWebhookThatOLMWouldPutBackIsNamed(t *testing.T) {
	const csv = `{"items": [{"metadata": {"namespace": "operators", "name": "a.v1"},
		"spec": {"webhookdefinitions": [{"conversionCRDs": [%q]}]}}]}`
	for crd, want := range map[string]string{"argocds.argoproj.io": "operators/a.v1", "others.example.com": "<nil>", "": "<nil>"} {
		api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if crd == "" {
				http.NotFound(w, r)
				return
			}
			fmt.Fprintf(w, csv, crd)
		}))
		defer api.Close()
		if got := fmt.Sprint(CheckOLM(t.Context(), &rest.Config{Host: api.URL})); !strings.Contains(got, want) {
			t.Errorf("%q: %s", crd, got)
		}
	}
}
