package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/argolog/argolog/internal/argocd"
)

// parseFolders parses the Go files, other than tests, in and below the folders.
func parseFolders(checkout fs.FS, folders ...string) (files []*ast.File, err error) {
	parse := func(path string, _ fs.DirEntry, err error) error {
		isSource := strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") && !strings.Contains(path, "/testdata/")
		if err != nil || !isSource {
			return err
		}
		text, err := fs.ReadFile(checkout, path)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, text, parser.SkipObjectResolution)
		files = append(files, file)
		return err
	}
	for _, folder := range folders {
		if err := fs.WalkDir(checkout, folder, parse); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// find gives all the nodes of one type.
func find[T ast.Node, Root ast.Node](roots ...Root) (found []T) {
	for _, root := range roots {
		for node := range ast.Preorder(root) {
			if typed, ok := node.(T); ok {
				found = append(found, typed)
			}
		}
	}
	return found
}

func stringLiteral(expr ast.Expr) (string, bool) {
	literal, ok := expr.(*ast.BasicLit)
	if !ok || literal.Kind != token.STRING {
		return "", false
	}
	text, err := strconv.Unquote(literal.Value)
	return text, err == nil
}

// constants maps the names of string constants to their values.
type constants map[string]string

func constantsOf(files []*ast.File) constants {
	known := constants{}
	for _, spec := range find[*ast.ValueSpec](files...) {
		for i, value := range spec.Values {
			if text, ok := stringLiteral(value); ok {
				known[spec.Names[i].Name] = text
			}
		}
	}
	return known
}

// computed stands for a part of a string that is known only when the program runs.
const computed = "*"

// evaluate gives the string that an expression of literals, constants and plus signs comes to.
func (c constants) evaluate(expr ast.Expr) string {
	if sum, ok := expr.(*ast.BinaryExpr); ok {
		return c.evaluate(sum.X) + c.evaluate(sum.Y)
	}
	if text, ok := stringLiteral(expr); ok {
		return text
	}
	if text, ok := c[nameOf(expr)]; ok {
		return text
	}
	return computed
}

// nameOf gives the last name in x or in pkg.x.
func nameOf(expr ast.Expr) string {
	switch e := expr.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	}
	return ""
}

var variablePattern = regexp.MustCompile(`^(ARGOCD|REDIS)_[A-Z0-9_]*[A-Z0-9]$`)

// readVariables takes every string that looks like one of Argo CD's variables for one, and adds those of the manifests.
func readVariables(checkout fs.FS, release *argocd.Release) error {
	files, err := parseFolders(checkout, "applicationset", "cmd", "commitserver",
		"common", "controller", "pkg", "reposerver", "server", "util")
	if err != nil {
		return err
	}
	for _, literal := range find[*ast.BasicLit](files...) {
		if text, _ := stringLiteral(literal); variablePattern.MatchString(text) {
			release.Variables = append(release.Variables, text)
		}
	}
	for _, process := range release.Processes {
		release.Variables = slices.AppendSeq(release.Variables, maps.Values(process.Params))
	}
	slices.Sort(release.Variables)
	release.Variables = slices.Compact(release.Variables)
	return nil
}
