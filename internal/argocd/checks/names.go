package checks

import (
	"maps"
	"slices"
	"strings"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/effective"
	"github.com/argolog/argolog/internal/text/words"
)

// nameCheck asks the releases about a key or a flag.
type nameCheck struct {
	version argocd.Version
	release *argocd.Release
	has     func(*argocd.Release) bool
}

// exact reports whether the facts are those of the very version that runs.
func (n nameCheck) exact() bool { return n.version.Known() && argocd.Supported(n.version) }

// lacks reports whether the name is unknown, and gives a clause on the versions that do know it.
// Without exact facts, a name that any supported version knows passes.
func (n nameCheck) lacks() (elsewhere string, lacking bool) {
	if n.has(n.release) {
		return "", false
	}
	var having []argocd.Version
	for _, minor := range argocd.Minors() {
		if n.has(argocd.Nearest(minor)) {
			having = append(having, minor)
		}
	}
	switch {
	case len(having) == 0:
		return "", true
	case having[0].CompareMinor(n.version) > 0:
		return "; it is new in " + having[0].MinorName(), n.exact()
	}
	return "; the last version to have it is " + having[len(having)-1].MinorName(), n.exact()
}

// product gives "Argo CD 3.4", or "Argo CD" without exact facts.
func (n nameCheck) product() string {
	if !n.exact() {
		return "Argo CD"
	}
	return "Argo CD " + n.version.MinorName()
}

func (s site) checkKeyName(key string) {
	n := nameCheck{s.version, s.release, func(r *argocd.Release) bool { return r.HasKey(key) }}
	advice, lacking := n.lacks()
	switch {
	case !lacking:
		return
	case advice != "":
	case s.release.HasParam(key):
		advice = "; it belongs in cmdParams"
	case key == "scopes" || strings.HasPrefix(key, "policy."):
		advice = "; it belongs in rbac"
	case key == "repositories" || key == "repository.credentials":
		advice = "; declare repositories as Secrets"
	case strings.HasPrefix(key, "webhook.") && strings.HasSuffix(key, ".secret"):
		advice = "; use webhookSecrets"
	default:
		advice = suggest(key, slices.Concat(s.release.Keys, withOpenEnds(key)))
	}
	if n.exact() || advice != "" {
		s.reportf(UnknownKey, 0, "%s does not read this key%s", n.product(), advice)
	}
}

// withOpenEnds gives the keys that have the right beginnings and the user's ending, where the beginning is nearly right.
func withOpenEnds(key string) (keys []string) {
	for _, start := range argocd.OpenKeys() {
		dots := strings.Count(start, ".")
		parts := strings.SplitN(key, ".", dots+1)
		if len(parts) > dots && words.Nearest(strings.Join(parts[:dots], ".")+".", []string{start}) != "" {
			keys = append(keys, start+parts[dots])
		}
	}
	return keys
}

// checkParameters checks the names in argocd-cmd-params-cm. Their values are checked where a process reads them.
func (r *run) checkParameters() {
	const mostSuggestions = 20 // each takes a search
	var unknown int
	params := r.settings.ConfigMaps[argocd.ParamsConfigMap]
	for _, key := range slices.Sorted(maps.Keys(params)) {
		at := r.key(argocd.ParamsConfigMap, key)
		reads := func(w *effective.Workload) bool { return w.Process != nil && w.Process.Process.ReadsParam(key) }
		if !at.fromUser() || slices.ContainsFunc(r.settings.Workloads, reads) {
			continue
		}
		n := nameCheck{r.version, r.release, func(release *argocd.Release) bool { return release.HasParam(key) }}
		advice, lacking := n.lacks()
		if !lacking {
			continue
		}
		if unknown++; r.release.HasKey(key) {
			advice = "; it belongs in extraConfig"
		} else if advice == "" && unknown <= mostSuggestions {
			advice = suggest(key, parametersOf(r.release))
		}
		at.reportf(UnknownParameter, 0, "%s does not read this parameter%s", n.product(), advice)
	}
}

func parametersOf(release *argocd.Release) (keys []string) {
	for _, process := range release.Processes {
		keys = slices.AppendSeq(keys, maps.Keys(process.Params))
		keys = slices.AppendSeq(keys, maps.Keys(process.Mounts[argocd.ParamsConfigMap].Files))
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}
