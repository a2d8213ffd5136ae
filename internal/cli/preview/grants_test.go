package preview_test

import (
	"bytes"
	"maps"
	"os"
	"regexp"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/cli/manifest"
	"github.com/argolog/argolog/internal/cli/preview"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/store/record"
)

// TestGrants plans each case of testdata/grants.yaml, whose first lines explain it.
func TestGrants(t *testing.T) {
	text, err := os.ReadFile("testdata/grants.yaml")
	if err != nil {
		t.Fatal(err)
	}
	var cases map[string]struct {
		From, To map[string]any
		Had, Has []map[string]any
		Grants   string
		BothWays bool
	}
	if err := yaml.UnmarshalStrict(text, &cases); err != nil {
		t.Fatal(err)
	}
	reader := manifest.NewReader()
	read := func(spec map[string]any, others []map[string]any) []manifest.Object {
		metadata := map[string]any{"name": "argocd"}
		items := []any{map[string]any{"apiVersion": "argoproj.io/v1beta1", "kind": "ArgoCD", "metadata": metadata, "spec": spec}}
		for _, other := range others {
			item := map[string]any{"apiVersion": "argoproj.io/v1alpha1", "metadata": map[string]any{"name": "shop"}}
			maps.Copy(item, other)
			items = append(items, item)
		}
		list := quickjson.Marshal(map[string]any{"apiVersion": "v1", "kind": "List", "items": items})
		objects, err := reader.Read([]string{"-"}, bytes.NewReader(list), "cd")
		if err != nil {
			t.Error(err)
		}
		return objects
	}
	for name, c := range cases {
		older, newer := read(c.From, c.Had), read(c.To, c.Has)
		got := gains(t, older, newer)
		if (got == "") != (c.Grants == "") || !regexp.MustCompile(c.Grants).MatchString(got) || strings.Contains(got, "hunter2") {
			t.Errorf("%s: want %q in:\n%s", name, c.Grants, got)
		}
		if got := gains(t, newer, older); (got != "") != c.BothWays {
			t.Errorf("%s: going back grants:\n%s", name, got)
		}
	}
}

func gains(t *testing.T, from, to []manifest.Object) (text string) {
	t.Helper()
	baseline, err := preview.Offline(record.Settings{}, []string{"route.openshift.io/v1"}, from)
	if err != nil {
		t.Fatal(err)
	}
	report, err := baseline.Plan(to, preview.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, instance := range report.Instances {
		for _, right := range instance.Rights {
			for _, rule := range right.Rules {
				if right.Granted {
					text += right.Subject + " " + rule + "\n"
				}
			}
		}
	}
	return text
}
