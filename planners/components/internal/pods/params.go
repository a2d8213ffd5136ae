package pods

import (
	_ "embed"
	"iter"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

//go:embed data/params.txt
var paramsTable string

// Readers gives each process that reads a key, with the variable that it reads it from.
func Readers(key string) iter.Seq2[string, string] {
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

// ParamsEnv wires in only the keys that are set, so that an instance without any keeps upstream's pods.
func ParamsEnv(b *build.Builder, process string) (env []corev1.EnvVar) {
	for _, key := range slices.Sorted(maps.Keys(b.Spec.CmdParams)) {
		for reader, name := range Readers(key) {
			if reader == process {
				env = append(env, FromConfigMap(name, build.ParamsConfigMap, key, new(true)))
			}
		}
	}
	return env
}

// ParamsTrigger restarts a process for the keys that it reads: those that are set, and the built-in ones given.
func ParamsTrigger(b *build.Builder, process string, builtIn map[string]string) record.Trigger {
	values := map[string]string{}
	maps.Copy(values, builtIn)
	for _, v := range ParamsEnv(b, process) {
		key := v.ValueFrom.ConfigMapKeyRef.Key
		values[key] = b.Spec.CmdParams[key]
	}
	return build.NewTrigger("cmd-params", build.Digest(values), b.Ref(kinds.ConfigMap, build.ParamsConfigMap))
}
