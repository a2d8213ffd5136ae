package convert

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"testing"

	"k8s.io/client-go/rest"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/show"
)

const liveServer = `{"metadata": {"name": "argocd-server", "namespace": "cd", "uid": "a"}, "spec": {"template": {"spec": {"containers": [
	{"name": "server", "image": "argocd:v3.4.4", "args": ["argocd-server", "--redis=cache.example.com:6379"], "env": [
		{"name": "TOKEN", "valueFrom": {"secretKeyRef": {"name": "other", "key": "token"}}},
		{"name": "REDIS_PASSWORD", "valueFrom": {"secretKeyRef": {"name": "login", "key": "auth", "optional": true}}}]}]}}}}`

// convertCluster converts from an API server that has only liveServer and its login, and forbids one resource.
func convertCluster(t *testing.T, forbidden string) (string, error) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		switch name, kind := path.Base(r.URL.Path), kinds.Parse(path.Base(r.URL.Path)); {
		case name == "login":
			fmt.Fprint(w, `{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "login", "namespace": "cd"}, "data": {"auth": "aHVudGVy"}}`)
		case r.Method != http.MethodGet || strings.Contains(r.URL.Path, "/secrets"):
			t.Errorf("convert sends %s %s", r.Method, r.URL.Path)
		case name == forbidden:
			w.WriteHeader(http.StatusForbidden)
		case kind.Optional:
			w.WriteHeader(http.StatusNotFound)
		default:
			items := map[string]string{kinds.Deployment: liveServer}[kind.Name]
			fmt.Fprintf(w, `{"apiVersion": %q, "kind": "%sList", "items": [%s]}`, kind.GVK.GroupVersion(), kind.Name, items)
		}
	}))
	defer server.Close()
	config := &rest.Config{Host: server.URL, QPS: -1}
	request := Request{Cluster: true, Config: func() (*rest.Config, string, error) { return config, "cd", nil }}
	var out strings.Builder
	err := request.Print(t.Context(), show.Streams{Out: &out, Err: &out})
	return out.String(), err
}

func TestOfAClustersSecretsOnlyTheKeysOfTheLoginAreRead(t *testing.T) {
	out, err := convertCluster(t, "")
	if err != nil || !strings.Contains(out, "passwordSecretRef") || strings.Contains(out, "aHVudGVy") {
		t.Errorf("%v:\n%s", err, out)
	}
}

func TestAKindThatMayNotBeListedIsAnError(t *testing.T) {
	for _, resource := range []string{"configmaps", "httproutes"} {
		if out, err := convertCluster(t, resource); !strings.Contains(fmt.Sprint(err), "list "+resource) || out != "" {
			t.Errorf("%v:\n%s", err, out)
		}
	}
}
