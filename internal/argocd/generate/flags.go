package main

import (
	"cmp"
	"errors"
	"go/ast"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/argolog/argolog/internal/argocd"
)

// program says where a process is found in a checkout.
type program struct {
	// folder is below cmd, and page is its page of the command reference, which not every program has.
	folder, page string
}

func programs() map[string]program {
	return map[string]program{
		argocd.Controller:     {"argocd-application-controller", "argocd-application-controller"},
		argocd.Server:         {"argocd-server", "argocd-server"},
		argocd.RepoServer:     {"argocd-repo-server", "argocd-repo-server"},
		argocd.Dex:            {"argocd-dex", "argocd-dex_rundex"},
		argocd.ApplicationSet: {"argocd-applicationset-controller", "argocd-applicationset-controller"},
		argocd.Notifications:  {"argocd-notification", "argocd-notifications"},
		argocd.CommitServer:   {"argocd-commit-server", "argocd-commit-server"},
	}
}

// readFlags needs both the source and the command reference. The reference lacks deprecated
// flags and variables, and the source computes the names of some flags.
func readFlags(checkout fs.FS, release *argocd.Release) error {
	shared, err := parseFolders(checkout, "common", "util/cache", "util/tls", "server/cache", "reposerver/cache")
	if err != nil {
		return err
	}
	for name, program := range programs() {
		own, err := parseFolders(checkout, path.Join("cmd", program.folder))
		if err != nil {
			return err
		}
		r := flagReader{process: release.Processes[name], constants: constantsOf(slices.Concat(shared, own))}
		page, err := fs.ReadFile(checkout, "docs/operator-manual/server-commands/"+program.page+".md")
		if err != nil && !errors.Is(err, fs.ErrNotExist) { // the source has to do without one
			return err
		}
		r.readPage(string(page))
		r.readShared(shared, own, len(page) > 0)
		for _, call := range find[*ast.CallExpr](own...) {
			r.readDefinition(call, true)
		}
	}
	return nil
}

type flagReader struct {
	process   *argocd.Process
	constants constants
}

var documentedFlag = regexp.MustCompile(`(?m)^ +(?:-\w, )?(--[\w-]+)(?: (\w+))?`)

func (r flagReader) readPage(page string) {
	for _, match := range documentedFlag.FindAllStringSubmatch(page, -1) {
		kind := strings.Replace(match[2], "strings", "stringSlice", 1)
		r.process.Flags[match[1]] = argocd.Flag{Type: cmp.Or(kind, "bool")}
	}
}

// readShared reads the functions that add flags to several programs. Where the reference
// has listed the flags, they only give the variables.
func (r flagReader) readShared(shared, own []*ast.File, documented bool) {
	called := map[string]bool{}
	for _, call := range find[*ast.CallExpr](own...) {
		called[nameOf(call.Fun)] = true
	}
	for _, function := range find[*ast.FuncDecl](shared...) {
		for _, call := range find[*ast.CallExpr](function) {
			r.readDefinition(call, !documented && called[function.Name.Name])
		}
	}
	if !documented && (called["AddKubectlFlagsToCmd"] || called["BindOverrideFlags"]) {
		r.addKubectlFlags()
	}
}

func (r flagReader) addKubectlFlags() {
	set := pflag.NewFlagSet("", pflag.ContinueOnError)
	set.String(clientcmd.RecommendedConfigPathFlag, "", "")
	clientcmd.BindOverrideFlags(&clientcmd.ConfigOverrides{}, set, clientcmd.RecommendedConfigOverrideFlags(""))
	set.VisitAll(func(flag *pflag.Flag) { r.process.Flags["--"+flag.Name] = argocd.Flag{Type: flag.Value.Type()} })
}

var definingMethod = regexp.MustCompile(`^(\w+)VarP?$`)

// readDefinition reads a call such as Flags().BoolVar(&x, "name", env.Bool("VARIABLE"), "help").
// It adds a flag that is not known yet only if mayAdd is set.
func (r flagReader) readDefinition(call *ast.CallExpr, mayAdd bool) {
	method := definingMethod.FindStringSubmatch(nameOf(call.Fun))
	if method == nil || len(call.Args) < 4 {
		return
	}
	name := "--" + strings.ReplaceAll(r.constants.evaluate(call.Args[1]), computed, "")
	if _, known := r.process.Flags[name]; name == "--" || (!known && !mayAdd) {
		return
	}
	flag := argocd.Flag{Type: strings.ToLower(method[1][:1]) + method[1][1:]}
	for _, inner := range find[*ast.CallExpr](call.Args[len(call.Args)-2]) {
		if strings.Contains(strings.ToLower(nameOf(inner.Fun)), "env") && len(inner.Args) > 0 {
			flag.Variable = r.variable(r.constants.evaluate(inner.Args[0]))
			break
		}
	}
	r.process.Flags[name] = flag
}

// variable fills the computed parts of a name, which are prefixes, from the variables in the manifests.
func (r flagReader) variable(pattern string) string {
	plain := strings.ReplaceAll(pattern, computed, "")
	wired := slices.Sorted(maps.Values(r.process.Params))
	if slices.Contains(wired, plain) {
		return plain
	}
	for _, name := range wired {
		if matches, err := path.Match(pattern, name); err == nil && matches && plain != "" {
			return name
		}
	}
	return plain
}
