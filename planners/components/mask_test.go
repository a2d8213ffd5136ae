package components_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/secret/mask"
)

// A new variable, flag or program has to be permitted in package mask, or every preview and export hides it.
func TestMaskingHidesNothingThatComponentsSet(t *testing.T) {
	files, err := filepath.Glob("testdata/expected/*.yaml")
	if err != nil || len(files) == 0 {
		t.Fatal("there are no expected manifests")
	}
	for _, file := range files {
		expected, err := os.ReadFile(file)
		must(t, err)
		scene, err := os.ReadFile(filepath.Join("testdata/scenes", filepath.Base(file)))
		must(t, err)
		for document := range strings.SplitSeq(string(expected), "\n---\n") {
			var manifest json.RawMessage
			if err := yaml.Unmarshal([]byte(document), &manifest); err != nil {
				t.Fatal(err)
			}
			for _, hidden := range mask.Secrets(manifest) {
				if !strings.Contains(string(scene), hidden) {
					t.Errorf("%s: %.100q is masked, although it is not the user's", file, hidden)
				}
			}
		}
	}
}
