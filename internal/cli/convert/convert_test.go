package convert_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/cli/convert"
	"github.com/argolog/argolog/internal/cli/manifest"
	"github.com/argolog/argolog/internal/object/quickjson"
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

// TestWhatAnInstallSaysIsKeptOrReported runs testdata/cases.yaml, whose first lines explain it.
func TestWhatAnInstallSaysIsKeptOrReported(t *testing.T) {
	text, err := os.ReadFile("testdata/cases.yaml")
	must(t, err)
	var cases map[string]struct {
		Edits                          []string
		Adds                           []json.RawMessage
		Said, Unsaid, Rendered, Absent []string
		Same                           bool
	}
	must(t, yaml.UnmarshalStrict(text, &cases))
	reader, unedited := manifest.NewReader(), mustConvert(t, release(t))
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			input := release(t, c.Edits...)
			for _, object := range c.Adds {
				input += "  - " + string(object) + "\n"
			}
			result := mustConvert(t, input)
			if diff := gocmp.Diff(unedited, result); c.Same && diff != "" {
				t.Errorf("the result differs from that of the release:\n%s", diff)
			}
			said := string(quickjson.Marshal(result))
			expect := func(what, text string, parts []string, wanted bool) {
				for _, part := range parts {
					if strings.Contains(text, part) != wanted {
						t.Errorf("that %s has %s should be %t; the result is:\n%s", what, part, wanted, said)
					}
				}
			}
			expect("the result", said, c.Said, true)
			expect("the result", said, c.Unsaid, false)
			rendered := render(t, reader, list(t, result.Objects), false)
			expect("the rendering", rendered, c.Rendered, true)
			expect("the rendering", rendered, c.Absent, false)
		})
	}
}

func TestInputThatCannotBeConvertedSaysWhy(t *testing.T) {
	server := func(name, namespace string) string {
		return "---\n{apiVersion: apps/v1, kind: Deployment, metadata: {name: " + name + ", namespace: " + namespace +
			"}, spec: {template: {spec: {containers: [{name: a, args: [argocd-server]}]}}}}\n"
	}
	const owner = "{apiVersion: argoproj.io/v1beta1, kind: ArgoCD, name: b, controller: true}"
	for _, test := range []struct{ manifests, namespace, want string }{
		{"", "", "there is no Argo CD"},
		{"{apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-cm}}", "", "there is no Argo CD"},
		{"global: {domain: a}", "", "not a Kubernetes manifest"},
		{server("a", "one") + server("b", "two"), "", "in the namespaces one and two: choose one with -n"},
		{server("a", "one") + server("b", "one"), "", "Deployment a and Deployment b both run argocd-server"},
		{server("a", "one"), "two", "no Argo CD in namespace two, only in one"},
		{release(t, "replicas: 2", "replicas: two"), "", "Deployment prod-argocd-repo-server is not valid"},
		{release(t, "emptyDir: {}", "emptyDir: {sizeLimit: '1e-9999'}"), "", "emptyDir.sizeLimit has more than 64 characters"},
		{server("a, ownerReferences: ["+owner+"]", "one"), "", "Deployment a already belongs to the ArgoCD b"},
	} {
		if _, err := tryConvert(test.manifests, test.namespace); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("the error is %v, want %q", err, test.want)
		}
	}
}

func TestOnlyAUsersValueMayBeSecret(t *testing.T) {
	const install = `{apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-cm}, data: {admin.enabled: "true", %s}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: argocd-server}, spec: {selector: {matchLabels: {app: server}}, template: {
  metadata: {labels: {app: server}}, spec: {containers: [{name: server, image: "quay.io/argoproj/argocd:v3.4.4", args: [argocd-server],
  env: [{name: REDIS_PASSWORD, valueFrom: {secretKeyRef: {name: argocd-redis, key: auth}}}]}]}}}}`
	for setting, want := range map[string]bool{`timeout.reconciliation: 120s`: false, `oidc.config: "clientSecret: abc123def"`: true} {
		said := string(quickjson.Marshal(mustConvert(t, fmt.Sprintf(install, setting))))
		if strings.Contains(said, "may be secret") != want {
			t.Errorf("with %s, the result is %s", setting, said)
		}
	}
}
