//go:build node

package node

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httputil"
	"os"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/test/internal/harness"
)

// The proxy variables are the operator's, which passes them on to every pod.
func TestProxy(t *testing.T) {
	var passed, refused journal
	t.Cleanup(func() {
		if err := installOperator(context.Background()); err != nil {
			t.Error(err)
		}
	})
	a := prepare(t)
	// Like a company's proxy, it reaches the Git server and nothing inside the cluster.
	outward := &httputil.ReverseProxy{Rewrite: func(*httputil.ProxyRequest) {}, Transport: &http.Transport{}}
	proxy := a.serve(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if request.Method == http.MethodConnect || request.URL.Hostname() != suite.host {
			refused.add(request.Method + " " + request.Host)
			http.Error(w, "the proxy cannot reach this host", http.StatusBadGateway)
			return
		}
		passed.add(request.URL.String())
		outward.ServeHTTP(w, request)
	}))
	t.Cleanup(func() {
		if calls := refused.String(); calls != "" {
			t.Errorf("internal calls went to the proxy:\n%s", calls)
		}
	})

	apiServer := a.Get("service/default/kubernetes").Field("{.spec.clusterIP}")
	a.setOperatorVariables(map[string]string{"HTTP_PROXY": proxy, "HTTPS_PROXY": proxy, "NO_PROXY": ".cluster.local,.svc," + apiServer})
	a.start("{}")
	app := a.deploy("shop")
	a.Must(harness.Contains(passed.String(), app.url))
}

// setOperatorVariables upgrades the chart with more variables than the suite's values have.
func (a *instance) setOperatorVariables(variables map[string]string) {
	a.t.Helper()
	text, err := os.ReadFile(suite.values)
	a.Must(err)
	var values struct{ Env []any }
	a.Must(yaml.Unmarshal(text, &values))
	for name, value := range variables {
		values.Env = append(values.Env, map[string]string{"name": name, "value": value})
	}
	env, err := json.Marshal(values.Env)
	a.Must(err)
	a.Must(installOperator(a.t.Context(), "--set-json", "env="+string(env)))
}
