package preview_test

import (
	"bytes"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/argocd/checks"
	"github.com/argolog/argolog/internal/cli/manifest"
	"github.com/argolog/argolog/internal/cli/preview"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/store/record"
)

func plan(t *testing.T, reader *manifest.Reader, text string) *preview.Report {
	t.Helper()
	objects, err := reader.Read([]string{"-"}, strings.NewReader(text), "cd")
	if err != nil {
		t.Fatal(err)
	}
	baseline, err := preview.Offline(record.Settings{}, []string{"route.openshift.io/v1", "gateway.networking.k8s.io/v1"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	report, err := baseline.Plan(objects, preview.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// TestMistakes plans each case of testdata/mistakes.yaml, whose first lines explain it.
func TestMistakes(t *testing.T) {
	text, err := os.ReadFile("testdata/mistakes.yaml")
	if err != nil {
		t.Fatal(err)
	}
	var cases map[string]struct {
		Metadata, Spec map[string]any
		With           []any
		Says           []string
	}
	if err := yaml.UnmarshalStrict(text, &cases); err != nil {
		t.Fatal(err)
	}
	reader, seen := manifest.NewReader(), map[checks.ID]bool{}
	for name, c := range cases {
		metadata := map[string]any{"name": "argocd"}
		maps.Copy(metadata, c.Metadata)
		cr := map[string]any{"apiVersion": "argoproj.io/v1beta1", "kind": "ArgoCD", "metadata": metadata, "spec": c.Spec}
		list := quickjson.Marshal(map[string]any{"apiVersion": "v1", "kind": "List", "items": append(c.With, cr)})
		var said []string
		for _, problem := range plan(t, reader, string(list)).Instances[0].Problems {
			seen[checks.ID(problem.Check)] = true
			if problem.Check != string(checks.Advisory) || strings.Contains(name, "advisory") { // every version gets one in time
				said = append(said, string(problem.Severity)+" "+problem.String())
			}
		}
		for _, pattern := range c.Says {
			if !slices.ContainsFunc(said, regexp.MustCompile(pattern).MatchString) {
				t.Errorf("%s: nothing matches %s in:\n%s", name, pattern, strings.Join(said, "\n"))
			}
		}
		if len(said) > len(c.Says) || strings.Contains(strings.Join(said, ""), "hunter2") {
			t.Errorf("%s: says too much:\n%s", name, strings.Join(said, "\n"))
		}
	}
	// These need a cluster, or older manifests.
	testedElsewhere := []checks.ID{checks.VersionStep, checks.TooLarge, checks.Blocked, checks.Deletion}
	for _, check := range checks.Catalog() {
		if !seen[check.ID] && !slices.Contains(testedElsewhere, check.ID) {
			t.Errorf("no case shows the check %s", check.ID)
		}
	}
}

func TestAProblemPointsAtItsLineInTheFile(t *testing.T) {
	report := plan(t, manifest.NewReader(), `apiVersion: argoproj.io/v1beta1
kind: ArgoCD
metadata: {name: argocd}
spec:
  extraConfig:
    resource.customizations.actions.apps_Deployment: |
      definitions:
        - name: restart
          action.lua: |
            local a = 1
            return a b
`)
	var out bytes.Buffer
	if err := report.WriteSARIF(&out); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{`"ruleId": "lua"`, `"level": "error"`, `line 5: the Lua script`, `"startLine": 11`} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("the output lacks %s:\n%s", want, &out)
		}
	}
}
