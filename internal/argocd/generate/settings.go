package main

import (
	"go/ast"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/argolog/argolog/internal/argocd"
)

// readKeys finds the keys of argocd-cm: those that the source looks up, and those that reach a process as variables.
func readKeys(checkout fs.FS, release *argocd.Release) error {
	files, err := parseFolders(checkout, "util/settings")
	if err != nil {
		return err
	}
	known, keys := constantsOf(files), indirectKeys(files)
	for _, lookup := range find[*ast.IndexExpr](files...) {
		data, ok := lookup.X.(*ast.SelectorExpr)
		if ok && data.Sel.Name == "Data" && slices.Contains([]string{"argoCDCM", "cm"}, nameOf(data.X)) {
			keys = append(keys, known.evaluate(lookup.Index))
		}
	}
	for _, process := range release.Processes {
		keys = slices.AppendSeq(keys, maps.Keys(process.Settings))
	}
	keys = slices.DeleteFunc(keys, func(key string) bool { return strings.Contains(key, computed) || argocd.HasOpenEnd(key) })
	slices.Sort(keys)
	release.Keys = slices.Compact(keys)
	return nil
}

var namesIndirectKeys = regexp.MustCompile(`DeepLinks$|^extensionConfig$|^sourceTypeToEnableGenerationKey$`)

// indirectKeys gives the keys that are looked up through an argument, a prefix or a table.
func indirectKeys(files []*ast.File) (keys []string) {
	for _, declaration := range find[*ast.ValueSpec](files...) {
		if !namesIndirectKeys.MatchString(declaration.Names[0].Name) {
			continue
		}
		for _, literal := range find[*ast.BasicLit](declaration) {
			if key, ok := stringLiteral(literal); ok {
				keys = append(keys, key)
			}
		}
	}
	return keys
}

// readPolicy takes the rules of the built-in roles, without comments.
func readPolicy(checkout fs.FS, release *argocd.Release) error {
	text, err := fs.ReadFile(checkout, "assets/builtin-policy.csv")
	for line := range strings.Lines(string(text)) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			release.Policy = append(release.Policy, line)
		}
	}
	return err
}
