// Package argocd knows Argo CD itself: its versions, and what each process of
// each minor version reads and needs.
//
// The facts are data, one file for each minor version in the folder releases.
// The command in the folder generate writes such a file from a checkout of Argo
// CD. Callers ask a Release what it can do, and never compare version numbers.
// The package is pure, and its values are shared: do not change them.
package argocd

import (
	"embed"
	"slices"
	"strings"
	"sync"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/argolog/argolog/internal/object/quickjson"
)

// Argo CD's processes, by the names of their workloads in its own manifests.
const (
	Controller     = "argocd-application-controller"
	Server         = "argocd-server"
	RepoServer     = "argocd-repo-server"
	Dex            = "argocd-dex-server"
	ApplicationSet = "argocd-applicationset-controller"
	Notifications  = "argocd-notifications-controller"
	CommitServer   = "argocd-commit-server"
)

// The ConfigMaps from which processes get their variables.
const (
	SettingsConfigMap = "argocd-cm"
	ParamsConfigMap   = "argocd-cmd-params-cm"
)

// Release is what is known of one minor version.
type Release struct {
	// Version is the exact version that the facts were read from.
	Version Version `json:"version"`
	// React is the major version of React that UI extensions must be built for.
	React int `json:"react"`
	// Defaults is the data of argocd-cm in Argo CD's own manifests.
	Defaults map[string]string `json:"defaults"`
	// Keys are the keys that it reads from argocd-cm, sorted, without those that have an open end.
	Keys []string `json:"keys"`
	// Policy holds the lines of the built-in RBAC policy.
	Policy []string `json:"policy"`
	// Variables are the environment variables that any of its processes reads, sorted.
	Variables []string            `json:"variables"`
	Processes map[string]*Process `json:"processes"`
}

// Process is what one of Argo CD's programs reads and needs.
type Process struct {
	// Flags are keyed by their names, with the two dashes.
	Flags map[string]Flag `json:"flags"`
	// Params maps keys of argocd-cmd-params-cm to the variables that carry them.
	Params map[string]string `json:"params,omitempty"`
	// Settings does the same for the few keys of argocd-cm that are read only from variables.
	Settings map[string]string `json:"settings,omitempty"`
	// Mounts are keyed by the name of the Secret or ConfigMap.
	Mounts map[string]Mount `json:"mounts,omitempty"`
	// Rules are the rights that Argo CD's own manifests grant, in a Role or a ClusterRole.
	Rules []rbacv1.PolicyRule `json:"rules,omitempty"`
}

// Flag is a command-line flag.
type Flag struct {
	// Type is pflag's name for the type of the value, such as bool or duration.
	Type string `json:"type"`
	// Variable gives the value when the flag is not passed.
	Variable string `json:"variable,omitempty"`
}

// Mount is where a process expects the files of a Secret or ConfigMap.
type Mount struct {
	Path string `json:"path"`
	// Files maps keys to file names. If it is empty, each key is a file.
	Files map[string]string `json:"files,omitempty"`
}

//go:embed releases
var releaseFiles embed.FS

// supported is one minor version. Its file is parsed when an instance first needs it.
type supported struct {
	minor   Version
	release func() *Release
}

// supportedVersions lists the minor versions, oldest first.
var supportedVersions = sync.OnceValue(func() (all []supported) {
	for _, file := range embedded(releaseFiles.ReadDir("releases")) {
		minor, _ := ParseVersion(strings.TrimSuffix(file.Name(), ".json"))
		all = append(all, supported{minor, sync.OnceValue(func() (release *Release) {
			err := quickjson.Unmarshal(embedded(releaseFiles.ReadFile("releases/"+file.Name())), &release)
			return embedded(release, err)
		})})
	}
	slices.SortFunc(all, func(a, b supported) int { return a.minor.CompareMinor(b.minor) })
	return all
})

// embedded takes what is read from the files in the program, where an error is a mistake of the build.
func embedded[T any](value T, err error) T {
	if err != nil {
		panic("read the embedded releases: " + err.Error())
	}
	return value
}

// Minors gives the supported minor versions, oldest first.
func Minors() (minors []Version) {
	for _, s := range supportedVersions() {
		minors = append(minors, s.minor)
	}
	return minors
}

// Supported reports whether there are facts for the version's minor version.
func Supported(v Version) bool {
	return slices.ContainsFunc(supportedVersions(), func(s supported) bool { return s.minor.CompareMinor(v) == 0 })
}

// Nearest gives the release of a version, or the oldest or newest one for a version outside the supported range.
// An unknown version gets the default one's.
func Nearest(v Version) *Release {
	if !v.Known() {
		v = DefaultMinor()
	}
	all := supportedVersions()
	for _, s := range all {
		if s.minor.CompareMinor(v) >= 0 {
			return s.release()
		}
	}
	return all[len(all)-1].release()
}

// Reads reports whether any process reads an environment variable.
func (r *Release) Reads(variable string) bool {
	_, found := slices.BinarySearch(r.Variables, variable)
	return found
}

// HasParam reports whether any process reads a key of argocd-cmd-params-cm.
func (r *Release) HasParam(key string) bool {
	for _, process := range r.Processes {
		if process.ReadsParam(key) {
			return true
		}
	}
	return false
}

// ReadsParam reports whether the process reads a key of argocd-cmd-params-cm, from a variable or from a file.
func (p *Process) ReadsParam(key string) bool {
	return p.Params[key] != "" || p.Mounts[ParamsConfigMap].Files[key] != ""
}

// Needs reports whether Argo CD's own manifests grant the process a verb on a resource, spelled exactly so.
func (p *Process) Needs(verb, resource string) bool {
	return slices.ContainsFunc(p.Rules, func(rule rbacv1.PolicyRule) bool {
		return slices.Contains(rule.Verbs, verb) && slices.Contains(rule.Resources, resource)
	})
}
