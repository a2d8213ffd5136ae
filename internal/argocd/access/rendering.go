package access

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/argolog/argolog/internal/argocd"
)

// repositories is whoever can change what an application is made from.
const repositories = "writers of repositories"

// rendering covers the keys of argocd-cm that let repositories, or scripts, do more.
func (s State) rendering() (all []ability) {
	config := s.ConfigMaps[argocd.SettingsConfigMap]
	add := func(action string) { all = append(all, ability{subject: repositories, action: action}) }
	for _, key := range slices.Sorted(maps.Keys(config)) {
		value := config[key]
		switch kind, isAction := strings.CutPrefix(key, "resource.customizations.actions."); {
		case strings.TrimSpace(value) == "":
		case strings.HasPrefix(key, "kustomize.buildOptions"):
			for _, action := range kustomizeActions(value) {
				add(action + strings.Replace(strings.TrimPrefix(key, "kustomize.buildOptions"), ".", ", with Kustomize ", 1))
			}
		case strings.HasPrefix(key, "kustomize.path.") || strings.HasPrefix(key, "kustomize.version."):
			add("run " + value + " in the repo server")
		case isAction:
			all = append(all, ability{subject: "users who may run actions", action: "run the scripts for " + kind + " as they are written",
				kind: key + value})
		case strings.HasPrefix(key, "extension.config"):
			all = append(all, ability{subject: "users with the extensions right", action: "reach the services in " + key, kind: key + value})
		case key == "globalProjects":
			all = append(all, ability{subject: "projects", action: "inherit what globalProjects selects for them", kind: key + value})
		}
	}
	for scheme := range strings.SplitSeq(cmp.Or(config["helm.valuesFileSchemes"], "http, https"), ",") {
		scheme = strings.TrimSpace(scheme)
		all = append(all, ability{subject: repositories, action: "have Helm fetch values by " + scheme, usual: strings.HasPrefix(scheme, "http")})
	}
	for _, tool := range []string{"helm", "jsonnet", "kustomize"} {
		if cmp.Or(config[tool+".enable"], "true") == "true" {
			all = append(all, ability{subject: repositories, action: "use " + tool, usual: true})
		}
	}
	return all
}

func kustomizeActions(options string) (actions []string) {
	words := strings.Fields(strings.ReplaceAll(options, "=", " "))
	for i, word := range words {
		next := strings.Join(words[i+1:min(i+2, len(words))], "")
		action := map[string]string{
			"--enable-alpha-plugins": "run Kustomize's plugins in the repo server",
			"--enable-exec":          "run any program in the repo server",
			"--enable-helm":          "have Kustomize run Helm",
			"--helm-command":         "have Kustomize run " + next,
			"--network":              "use the network from Kustomize's functions",
			"LoadRestrictionsNone":   "have Kustomize read any file of the repo server",
		}[word]
		if action != "" && next != "false" {
			actions = append(actions, action)
		}
	}
	return actions
}

// generators covers what ApplicationSets may reach.
func (s State) generators() (all []ability) {
	w := s.Running(argocd.ApplicationSet)
	if w == nil {
		return nil
	}
	const subject = "writers of ApplicationSets"
	if strict, _ := w.Process.Value("--token-ref-strict-mode"); strict != "true" {
		all = append(all, ability{subject: subject, action: "send any Secret of the namespace as a token", usual: true})
	}
	if value, _ := w.Process.Value("--enable-scm-providers"); value == "false" {
		return all
	}
	hosts := w.Process.List("--allowed-scm-providers")
	if len(hosts) == 0 {
		hosts = []string{"*"}
	}
	for _, host := range hosts {
		all = append(all,
			ability{subject: subject, action: "send tokens to " + named("SCM provider", host), kind: "scm", scope: host, usual: true})
	}
	return all
}
