package manifest

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
)

// refuseKustomization refuses files that are parts, since a patch would be taken for a whole instance. It names the least deep.
func refuseKustomization(paths []string) error {
	found := slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		return !slices.Contains([]string{"kustomization.yaml", "kustomization.yml", "Kustomization"}, filepath.Base(path))
	})
	if len(found) == 0 {
		return nil
	}
	depth := func(path string) int { return strings.Count(path, string(filepath.Separator)) }
	path := slices.MinFunc(found, func(a, b string) int { return depth(a) - depth(b) })
	folder := filepath.Dir(path)
	if strings.ContainsAny(folder, " \t'\"$`\\;&|<>()*?#~") {
		folder = "'" + strings.ReplaceAll(folder, "'", `'\''`) + "'"
	}
	example := "kustomize build " + folder + " | argolog plan -f -"
	return &Error{Position{File: path}, "the files of a kustomization are not whole manifests; build it first, as in: " + example}
}

// templateAction gives the line of a {{ that is probably the cause of a syntax error at errorLine, or 0.
// Notification templates have such braces too, so it wants one near the error, or a word that is Helm's own.
func templateAction(text []byte, errorLine int) int {
	var number int
	for line := range bytes.Lines(text) {
		number++
		_, action, found := bytes.Cut(line, []byte("{{"))
		isHelms := slices.ContainsFunc([]string{".Values", ".Release", `include "`}, func(word string) bool {
			return bytes.Contains(action, []byte(word))
		})
		atError := (errorLine == 0 || number == errorLine) && bytes.HasPrefix(bytes.TrimSpace(line), []byte("{{"))
		if found && (isHelms || atError) {
			return number
		}
	}
	return 0
}
