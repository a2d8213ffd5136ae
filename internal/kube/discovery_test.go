package kube

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"k8s.io/client-go/rest"
)

func TestCheckWaitsOnlyForACRDThatExists(t *testing.T) {
	for _, exists := range []bool{true, false} {
		t.Run(fmt.Sprint("exists=", exists), func(t *testing.T) {
			t.Parallel()
			served := time.Now().Add(checkPatience + time.Second)
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if !exists || (r.URL.Path != crdsPath+ownCRD && time.Now().Before(served)) {
					http.NotFound(w, r)
					return
				}
				w.Header().Set("Content-Type", "application/json")
				fmt.Fprint(w, `{"resources": [{"name": "argocds"}]}`)
			}))
			defer server.Close()
			client, err := New(&rest.Config{Host: server.URL, QPS: -1})
			if err != nil {
				t.Fatal(err)
			}
			if err := client.Check(t.Context()); (err == nil) != exists || (err != nil && !strings.Contains(err.Error(), "crds install")) {
				t.Errorf("Check gives %v", err)
			}
		})
	}
}

func TestCheckSchemaRefusesOnlyAStoredStatusThatWouldLoseFields(t *testing.T) {
	for version, refused := range map[string]bool{
		`"storage": true, "schema": {"openAPIV3Schema": {"properties": {"status": {"properties": {"phase": {}}}}}}`:   true,
		`"storage": false, "schema": {"openAPIV3Schema": {"properties": {"status": {"properties": {"phase": {}}}}}}`:  false,
		`"storage": true, "schema": {"openAPIV3Schema": {"properties": {"status": {"properties": {"rollout": {}}}}}}`: false,
		`"storage": true, "schema": {"openAPIV3Schema": {}}`:                                                          false,
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprintf(w, `{"spec": {"versions": [{%s}]}}`, version)
		}))
		t.Cleanup(server.Close)
		client, err := New(&rest.Config{Host: server.URL})
		if err != nil {
			t.Fatal(err)
		}
		if err := client.CheckSchema(t.Context()); (err != nil) != refused {
			t.Errorf("%s gives %v", version, err)
		}
	}
}
