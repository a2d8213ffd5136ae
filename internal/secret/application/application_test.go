package application_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/internal/secret/application"
	"github.com/argolog/argolog/store/record"
)

const generate = "Failed to load target state: failed to generate manifest for source 1 of 1: rpc error: code = Unknown desc = "

func reduce(t *testing.T, manifest string, args ...any) record.Application {
	t.Helper()
	var m application.Manifest
	if err := quickjson.Unmarshal(fmt.Appendf(nil, manifest, args...), &m); err != nil {
		t.Fatal(err)
	}
	app, _ := m.Reduce()
	return app
}

func failure(t *testing.T, message string) record.Failure {
	return reduce(t, `{"status": {"conditions": [{"type": "ComparisonError", "message": %s}]}}`, quickjson.Marshal(message)).Failure
}

func TestWhoseFaultAnErrorIs(t *testing.T) {
	const live = "Failed to load live state: failed to get cluster info for \"https://prod:6443\": error synchronizing cache state : "
	for message, want := range map[string]string{
		generate + "shop: app path does not exist":                                                                       "mistake ",
		generate + "unable to resolve 'mian' to a commit SHA":                                                            "mistake ",
		generate + "failed to list refs: repository not found":                                                           "mistake ",
		generate + "`kustomize build <path>` failed exit status 1: Error: accumulating resources":                        "render ",
		generate + "`helm template .` failed exit status 1: Error: execution error at (a.yaml:1): connection refused":    "render ",
		generate + "`helm template . --set note=unauthorized` failed exit status 1: Error: values don't meet the schema": "render ",
		generate + "`helm template` failed exit status 127":                                                              "tool ",
		generate + "exec: \"helm\": executable file not found in $PATH":                                                  "tool ",
		generate + "plugin sidecar failed. error generating manifests in cmp: exit status 1":                             "tool ",
		generate + "failed to list refs: authentication required: Repository not found.":                                 "credential repository",
		generate + "ssh: handshake failed: ssh: unable to authenticate, attempted methods [none]":                        "credential repository",
		generate + "failed to list refs: dial tcp: lookup git.example.test: no such host":                                "connection repository",
		"Failed to load target state: rpc error: code = Unavailable desc = connection error: dial tcp 10.0.0.1:8081":     "connection ",
		live + "Get \"https://prod:6443/version\": dial tcp 10.0.0.2:6443: i/o timeout":                                  "connection cluster",
		live + "the server has asked for the client to provide credentials":                                              "credential cluster",
		"Failed to load live state: namespace \"shop\" for Service \"web\" is not managed":                               "mistake ",
	} {
		if got := failure(t, message); string(got.Class)+" "+got.Of != want {
			t.Errorf("%s: got %+v, want %s", message, got, want)
		}
	}
}

func TestAnErrorBringsNoCredential(t *testing.T) {
	for _, message := range []string{
		"`helm template . --set db=CANARY --values /tmp/x` failed exit status 1",
		"`helm pull --username cd --password CANARY chart` failed",
		"`helm template . --set db=CANARY" + strings.Repeat(" --set a=b", 5000) + "` failed",
		`Get "https://cd:CAN/ARY@git.example.test/shop/info/refs": EOF`,
		`Get "https://CANARY@git.example.test/shop": EOF`,
		`Get "https://bucket.example.test/chart.tgz?sig=CANARY": EOF`,
		"refused the header Authorization: Bearer CANARY1", "invalid token ghp_CANARY", "password=CANARY", `{"password": "CANARY"}`,
		"bad key -----BEGIN RSA PRIVATE KEY-----\nCANARY\n-----END RSA PRIVATE KEY-----", "rejected CANARY0123456789abcdefghijklmnop",
	} {
		if text := failure(t, generate+message).Text; strings.Contains(text, "ARY") || text == "" || len(text) > 200 {
			t.Errorf("%.80s gives %q", message, text)
		}
	}
	const plain = "authentication required: Invalid username or token."
	if text := failure(t, generate+plain).Text; text != plain {
		t.Errorf("got %q", text)
	}
}

func TestTheFailingSourceIsNamed(t *testing.T) {
	app := reduce(t, `{"spec": {"syncPolicy": {"automated": {}}, "destination": {"name": "prod"},
		"sources": [{"repoURL": "https://a.test/one"}, {"repoURL": "https://cd:CANARY@a.test/two.git/", "plugin": {"name": "cue"}}]},
		"status": {"sourceTypes": ["Helm", "Plugin"], "reconciledAt": "2026-01-01T00:00:00Z",
		"conditions": [{"type": "ComparisonError", "message": "failed to generate manifest for source 2 of 2: authentication required"}]}}`)
	if app.Repository != "https://a.test/two" || app.Tool != "Plugin cue" || app.Cluster != "prod" || !app.Automated || app.Uncompared {
		t.Errorf("%+v", app)
	}
}

func TestWhatAHealthyControllerLeavesAloneIsIdle(t *testing.T) {
	for _, manifest := range []string{
		`{"metadata": {"annotations": {"argocd.argoproj.io/skip-reconcile": "True"}}}`,
		`{"status": {"conditions": [{"type": "InvalidSpecError", "message": "dial tcp"}]}}`,
		`{"status": {"conditions": [{"type": "UnknownError"}]}}`,
	} {
		if app := reduce(t, "%s", manifest); !app.Idle || app.Failure.Class.Outage() {
			t.Errorf("%s: %+v", manifest, app)
		}
	}
}

func TestALongErrorKeepsItsRootCause(t *testing.T) {
	got := application.Clean("failed to get cluster info: " + strings.Repeat("a step failed: ", 20) + "connection refused")
	if len(got) > 200 || !strings.HasPrefix(got, "failed to get cluster info") || !strings.HasSuffix(got, "connection refused") {
		t.Errorf("it became %q", got)
	}
}
