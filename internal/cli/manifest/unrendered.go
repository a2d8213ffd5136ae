package manifest

import (
	"bytes"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

func isKustomization(path string) bool {
	return slices.Contains([]string{"kustomization.yaml", "kustomization.yml", "Kustomization"}, filepath.Base(path))
}

// findKustomization gives the path of the least deep kustomization in a folder, or nothing.
func findKustomization(root string) (found string) {
	depth := func(path string) int { return strings.Count(path, string(filepath.Separator)) }
	// Reading the folder will report what cannot be listed.
	_ = filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && isHidden(root, path):
			return fs.SkipDir
		case !entry.IsDir() && isKustomization(path) && (found == "" || depth(path) < depth(found)):
			found = path
		}
		return nil
	})
	return found
}

func isHidden(root, path string) bool {
	return strings.HasPrefix(filepath.Base(path), ".") && filepath.Clean(path) != filepath.Clean(root)
}

// kustomizationError refuses a folder whose files are parts. A patch would be taken for a whole instance.
func kustomizationError(path string) error {
	folder := filepath.Dir(path)
	if strings.ContainsAny(folder, " \t'\"$`\\;&|<>()*?#~") {
		folder = "'" + strings.ReplaceAll(folder, "'", `'\''`) + "'"
	}
	return &Error{Position{File: path}, "the files of a kustomization are not whole manifests; build it first, as in: kustomize build " + folder + " | argolog plan -f -"}
}

// templateAction gives the line of a {{ that is probably the cause of a syntax error at errorLine, or 0.
// Notification templates have such braces too, so it wants one near the error, or a word that is Helm's own.
func templateAction(text []byte, errorLine int) int {
	var number int
	for line := range bytes.Lines(text) {
		number++
		_, action, found := bytes.Cut(line, []byte("{{"))
		isHelms := bytes.Contains(action, []byte(".Values")) || bytes.Contains(action, []byte(".Release")) || bytes.Contains(action, []byte("include \""))
		atError := (errorLine == 0 || number == errorLine) && bytes.HasPrefix(bytes.TrimSpace(line), []byte("{{"))
		if found && (isHelms || atError) {
			return number
		}
	}
	return 0
}
