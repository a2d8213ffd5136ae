package components_test

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/store/record"
)

var update = flag.Bool("update", false, "rewrite the files in testdata/expected")

// scenes reads the files in testdata/scenes, by name.
func scenes(t *testing.T) map[string]*scene {
	t.Helper()
	paths, err := filepath.Glob("testdata/scenes/*.yaml")
	if err != nil || len(paths) == 0 {
		t.Fatal("testdata/scenes is empty")
	}
	all := map[string]*scene{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		must(t, err)
		all[filepath.Base(path)] = parseScene(t, string(text))
	}
	return all
}

func TestManifestsAreAsExpected(t *testing.T) {
	for name, s := range scenes(t) {
		t.Run(name, func(t *testing.T) {
			got := describe(t, components.Render(s.inputs()))
			others, err := s.List(kinds.Namespace, "")
			must(t, err)
			for _, other := range others {
				if other != namespace {
					got += fmt.Sprintf("# In namespace %s\n%s", other, describe(t, components.RenderIn(s.inputs(), other)))
				}
			}
			path := filepath.Join("testdata", "expected", name)
			if *update {
				if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			want, err := os.ReadFile(path)
			must(t, err)
			if diff := gocmp.Diff(strings.Split(string(want), "\n"), strings.Split(got, "\n")); diff != "" {
				t.Errorf("if this change is meant, run the test with -update (-want +got):\n%s", diff)
			}
		})
	}
}

func TestTheOrderOfComponentsMeansNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for name, s := range scenes(t) {
		want := describe(t, components.Render(s.inputs()))
		for range 4 {
			if diff := gocmp.Diff(want, describe(t, components.RenderShuffled(s.inputs(), random.Shuffle))); diff != "" {
				t.Fatalf("%s renders differently in another order:\n%s", name, diff)
			}
		}
	}
}

// describe gives the manifests as YAML, and all else as comments, in an order that depends only on names.
func describe(t *testing.T, out components.Output) string {
	t.Helper()
	line := func(value any) []byte {
		text, err := json.Marshal(value)
		must(t, err)
		return text
	}
	var text strings.Builder
	fmt.Fprintf(&text, "# status: %s\n", line(out.Status))
	if !out.Wake.IsZero() {
		fmt.Fprintf(&text, "# wake: %s\n", out.Wake)
	}
	slices.SortFunc(out.Components, func(a, b components.Component) int { return cmp.Compare(a.Name, b.Name) })
	for _, c := range out.Components {
		fmt.Fprintf(&text, "# component %s: needs %q, reports %q\n", c.Name, c.Needs, c.Workload.Name)
		for _, problem := range c.Problems {
			fmt.Fprintf(&text, "# problem: %s\n", line(problem))
		}
		for _, object := range c.Objects {
			manifest, err := yaml.JSONToYAML(kinds.Get(object.Kind).Encode(object.Manifest))
			must(t, err)
			slices.Sort(object.Keep)
			slices.Sort(object.Remove)
			slices.SortFunc(object.Recipes, func(a, b record.Recipe) int { return slices.Compare(a.Keys, b.Keys) })
			fmt.Fprintf(&text, "---\n# rules: %s\n%s", line(object.Rules), manifest)
		}
	}
	return text.String()
}
