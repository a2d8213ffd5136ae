package argolog

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/argolog/argolog/"

// layers lists the folders as docs/project/architecture.md does. Those of one line do not know each other.
var layers = [][]string{
	{"cmd"},
	{"internal/cli"},
	{"internal/operator"},
	{"internal/backup", "internal/history"},
	{"engine", "informers", "actuators", "deploy"},
	{"metrics", "planners", "store", "internal/kube"},
	{"internal/secret"},
	{"internal/argocd"},
	{"internal/text", "internal/allowance"},
	{"internal/object"},
	{"store/record", "planners/api"},
}

// layerOf gives the longest folder that holds a package, and its line.
func layerOf(path string) (folder string, line int) {
	for i, folders := range layers {
		for _, candidate := range folders {
			if strings.HasPrefix(path+"/", candidate+"/") && len(candidate) > len(folder) {
				folder, line = candidate, i
			}
		}
	}
	return folder, line
}

func TestImportsGoDown(t *testing.T) {
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		path = filepath.ToSlash(path)
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{"test", "tools", ".cache"}, path):
			return fs.SkipDir
		case !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go"):
			return nil
		}
		from, fromLine := layerOf(path)
		if from == "" {
			t.Errorf("%s is in no layer", path)
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported, own := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module)
			if to, toLine := layerOf(imported); own && to != from && toLine <= fromLine {
				t.Errorf("%s imports %s, which is not below %s", path, imported, from)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
