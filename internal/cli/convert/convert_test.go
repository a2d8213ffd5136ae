package convert_test

import (
	"encoding/json"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/cli/convert"
	"github.com/argolog/argolog/internal/cli/manifest"
)

var (
	update = flag.Bool("update", false, "rewrite testdata/converted.yaml")
	seeds  = flag.Int("seeds", 15, "how many specs the round trip draws")
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func list(t *testing.T, objects []map[string]any) string {
	t.Helper()
	text, err := json.Marshal(map[string]any{"apiVersion": "v1", "kind": "List", "items": objects})
	must(t, err)
	return string(text)
}

func tryConvert(manifests, namespace string) (*convert.Result, error) {
	objects, err := manifest.NewReader().ReadAll([]string{"-"}, strings.NewReader(manifests), "cd")
	if err != nil {
		return nil, err
	}
	return convert.Convert(objects, namespace)
}

func mustConvert(t *testing.T, manifests string) *convert.Result {
	t.Helper()
	result, err := tryConvert(manifests, "")
	must(t, err)
	return result
}

// release gives testdata/release.yaml, with each odd text replaced by the next.
func release(t *testing.T, replacements ...string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/release.yaml")
	must(t, err)
	for pair := range slices.Chunk(replacements, 2) {
		if !strings.Contains(string(text), pair[0]) {
			t.Fatalf("the release has no %q", pair[0])
		}
	}
	return strings.NewReplacer(replacements...).Replace(string(text))
}

func TestAReleaseConvertsAsExpected(t *testing.T) {
	got, err := yaml.Marshal(mustConvert(t, release(t)))
	must(t, err)
	const path = "testdata/converted.yaml"
	if *update {
		must(t, os.WriteFile(path, got, 0o644))
	}
	want, err := os.ReadFile(path)
	must(t, err)
	if diff := gocmp.Diff(strings.Split(string(want), "\n"), strings.Split(string(got), "\n")); diff != "" {
		t.Errorf("if this change is meant, run the test with -update (-want +got):\n%s", diff)
	}
	if strings.Contains(string(got), "very-secret-value") {
		t.Error("the result holds a Secret's value")
	}
}

func TestWhatAnInstallSaysIsKeptOrReported(t *testing.T) {
	const lastItem = "  - apiVersion: autoscaling/v2\n"
	adding := func(objects ...string) []string {
		return []string{lastItem, "  - " + strings.Join(objects, "\n  - ") + "\n" + lastItem}
	}
	clusterRole := func(rule string) []string {
		return adding(
			"{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: wide}, rules: ["+rule+"]}",
			"{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: wide}, roleRef: {kind: ClusterRole, name: wide},"+
				" subjects: [{kind: ServiceAccount, name: argocd-application-controller, namespace: cd}]}")
	}
	for name, test := range map[string]struct {
		edits []string
		// rendered must be in what the result renders to, and absent must not. said must be in the result.
		rendered, absent, said string
	}{
		"no default role":            {edits: []string{`policy.default: "", `, ""}, rendered: `"policy.default":""`},
		"rights are not inherited":   {absent: "FineGrainedRBACInheritance"},
		"Argo CD 2 tracks by label":  {edits: []string{"v3.4.4", "v2.14.1"}, absent: "resourceTrackingMethod", said: "upgrade from Argo CD 2"},
		"variables keep their order": {rendered: `{"name":"ZONE","value":"north"},{"name":"BUCKET"`},
		"a variable beats a built-in flag": {
			edits: []string{`{name: ZONE, value: north}`, `{name: ARGOCD_REPO_SERVER_LOGLEVEL, value: trace}`}, rendered: `"--loglevel=trace"`,
		},
		"a proxy keeps its exceptions": {
			edits:    []string{`{name: ZONE, value: north}`, "{name: HTTPS_PROXY, value: 'http://proxy'}\n                - {name: NO_PROXY, value: prod-argocd-repo-server}"},
			rendered: `{"name":"NO_PROXY","value":"prod-argocd-repo-server"}`, absent: "prod-argocd-repo-server.cd.svc",
		},
		"a remote Redis": {
			edits: []string{"prod-argocd-redis:6379", "cache.example.com:6379"},
			said:  `"passwordSecretRef":{"key":"auth","name":"argocd-redis"},"remote":"cache.example.com:6379"`,
		},
		"a Redis group from its own chart": {
			edits: append(adding(
				"{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: prod-redis-ha-server, labels: {heritage: Helm}},"+
					" spec: {replicas: 5, template: {spec: {containers: [{name: redis, image: 'redis:8'}, {name: sentinel}]}}}}",
				"{apiVersion: apps/v1, kind: Deployment, metadata: {name: prod-redis-ha-haproxy},"+
					" spec: {replicas: 3, template: {spec: {containers: [{name: haproxy, image: 'haproxy:3'}]}}}}",
			), "prod-argocd-redis:6379", "prod-redis-ha-haproxy:6379"),
			said: `"enabled":true,"redisProxyImage":"haproxy","redisProxyVersion":"3","replicas":5`, absent: "heritage",
		},
		"other ports for the Service": {edits: []string{"{name: https, port: 443,", "{name: tls, port: 8443,"}, rendered: `"port":8443`, absent: `"port":443`},
		"a sidecar of Redis stays second": {
			edits:    []string{"--requirepass $(REDIS_PASSWORD)]}", "--requirepass $(REDIS_PASSWORD)]}\n            - {name: side, image: 'side:1'}"},
			rendered: `"containers":[{"args":["--save"`, said: "side:1",
		},
		"a broken value is kept":    {edits: []string{`scopes: "[groups]"`, `scopes: "[groups"`}, rendered: `"scopes":"[groups"`, said: "argolog/ignore-checks"},
		"a secret outside a Secret": {edits: []string{"url: https://cd.example.com", "oidc.config: 'clientSecret: abc123def'"}, said: "may be secret"},
		"a kind with no field":      {edits: adding("{apiVersion: example.com/v1, kind: Widget, metadata: {name: one}}"), said: "yours to manage: Widget one"},
		"a custom metric":           {edits: []string{"{name: memory, target: {type: Utilization, averageUtilization: 70}}", "{name: memory}"}, said: "has metrics other than"},
		"another container port":    {edits: []string{"--port=8080", "--port=9090"}, said: "listens on port 9090"},
		"a missing ConfigMap":       {edits: []string{"{name: argocd-cm, labels", "{name: other, labels"}, said: "has no ConfigMap argocd-cm"},
		"rights in the cluster":     {edits: clusterRole(`{apiGroups: ["*"], resources: ["*"], verbs: ["*"]}`), said: "Add cd to the operator's ARGOCD_CLUSTER_CONFIG_NAMESPACES"},
		"narrow rights stay narrow": {edits: clusterRole(`{apiGroups: [apps], resources: ["*"], verbs: [get]}`), said: `"defaultClusterScopedRoleDisabled":true`},
	} {
		t.Run(name, func(t *testing.T) {
			result := mustConvert(t, release(t, test.edits...))
			said, err := json.Marshal(result)
			must(t, err)
			if !strings.Contains(string(said), test.said) {
				t.Errorf("the result lacks %s:\n%s", test.said, said)
			}
			rendered := render(t, manifest.NewReader(), list(t, result.Objects), false)
			if !strings.Contains(rendered, test.rendered) || (test.absent != "" && strings.Contains(rendered, test.absent)) {
				t.Errorf("want %s and no %s in what this renders to:\n%s", test.rendered, test.absent, said)
			}
		})
	}
}

func TestInputThatCannotBeConvertedSaysWhy(t *testing.T) {
	server := func(name, namespace string) string {
		return "---\n{apiVersion: apps/v1, kind: Deployment, metadata: {name: " + name + ", namespace: " + namespace +
			"}, spec: {template: {spec: {containers: [{name: a, args: [argocd-server]}]}}}}\n"
	}
	for _, test := range []struct{ manifests, namespace, want string }{
		{"", "", "there is no Argo CD"},
		{"{apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-cm}}", "", "there is no Argo CD"},
		{"global: {domain: a}", "", "not a Kubernetes manifest"},
		{server("a", "one") + server("b", "two"), "", "in the namespaces one and two: choose one with -n"},
		{server("a", "one") + server("b", "one"), "", "Deployment a and Deployment b both run argocd-server"},
		{server("a", "one"), "two", "no Argo CD in namespace two, only in one"},
		{release(t, "replicas: 2", "replicas: two"), "", "Deployment prod-argocd-repo-server is not valid"},
	} {
		if _, err := tryConvert(test.manifests, test.namespace); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("the error is %v, want %q", err, test.want)
		}
	}
}
