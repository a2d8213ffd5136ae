package components

import (
	_ "embed"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/store/record"
)

// Argo CD's processes, as paramsTable names them.
const (
	controllerProcess     = "argocd-application-controller"
	serverProcess         = "argocd-server"
	repoProcess           = "argocd-repo-server"
	dexProcess            = "argocd-dex-server"
	applicationSetProcess = "argocd-applicationset-controller"
	notificationsProcess  = "argocd-notifications-controller"
	commitServerProcess   = "argocd-commit-server"
)

// The keys that are always in argocd-cmd-params-cm, and those that are read from a volume while the process runs.
const (
	persistHealthParam     = "controller.resource.health.persist"
	strictTokensParam      = "applicationsetcontroller.enable.tokenref.strict.mode"
	serverProfileParam     = "server.profile.enabled"
	controllerProfileParam = "controller.profile.enabled"
)

//go:embed data/params.txt
var paramsTable string

// readers gives each process that reads a key, with the variable that it reads it from.
func readers(key string) iter.Seq2[string, string] {
	return func(yield func(process, variable string) bool) {
		for line := range strings.Lines(paramsTable) {
			if name, rest, _ := strings.Cut(line, " "); name == key && name != "#" {
				if process, variable, _ := strings.Cut(strings.TrimSpace(rest), " "); !yield(process, variable) {
					return
				}
			}
		}
	}
}

// cmdParams gives the built-in keys of argocd-cmd-params-cm, with the user's values.
func (i *instance) cmdParams() map[string]string {
	namespaces, _ := i.applicationSetMatches()
	params := map[string]string{persistHealthParam: "true", strictTokensParam: strconv.FormatBool(len(namespaces) > 0)}
	for key := range params {
		if value, ok := i.spec.CmdParams[key]; ok {
			params[key] = value
		}
	}
	return params
}

func (b *builder) paramsConfigMap() {
	rules := record.Rules{Mode: record.Own}
	if _, err := b.applicationSetMatches(); err != nil {
		rules.Keep = []string{strictTokensParam}
	}
	for _, key := range slices.Sorted(maps.Keys(b.spec.CmdParams)) {
		if key != serverProfileParam && key != controllerProfileParam && len(maps.Collect(readers(key))) == 0 {
			b.warn(fmt.Sprintf("spec.cmdParams[%q]", key), "is stored, but no component is known to read it")
		}
	}
	data := b.withKeys(b.params, "spec.cmdParams", b.spec.CmdParams)
	b.add(kinds.ConfigMap, &corev1.ConfigMap{ObjectMeta: b.dataMeta(paramsConfigMap), Data: data}, rules)
}

// paramsEnv wires in only the keys that are set, so that an instance without any keeps upstream's pods.
func (i *instance) paramsEnv(process string) (env []corev1.EnvVar) {
	for _, key := range slices.Sorted(maps.Keys(i.spec.CmdParams)) {
		for reader, name := range readers(key) {
			if reader == process {
				env = append(env, fromConfigMap(name, paramsConfigMap, key, new(true)))
			}
		}
	}
	return env
}

// paramsTrigger restarts a process for the keys that it reads: those that are set, and the built-in ones given.
func (i *instance) paramsTrigger(process string, builtIn ...string) record.Trigger {
	values := map[string]string{}
	for _, key := range builtIn {
		values[key] = i.params[key]
	}
	for _, v := range i.paramsEnv(process) {
		key := v.ValueFrom.ConfigMapKeyRef.Key
		values[key] = i.spec.CmdParams[key]
	}
	return trigger("cmd-params", digest(values), i.ref(kinds.ConfigMap, paramsConfigMap))
}

func trigger(name, hash string, sources ...record.Ref) record.Trigger {
	return record.Trigger{Name: name, Hash: hash, Sources: sources}
}

// digest hashes values, and gives nothing for none.
func digest(values map[string]string) string {
	if len(values) == 0 {
		return ""
	}
	return record.Sum(fmt.Appendf(nil, "%q", values)).String() // fmt sorts a map's keys
}
