package pods

import (
	"fmt"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/effective"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

// ReconciliationKey is the key of argocd-cm that spec.controller.appSync also sets.
const ReconciliationKey = "timeout.reconciliation"

// ParamsEnv passes a process those keys of argocd-cmd-params-cm that are set, and that its version reads.
// Keys that are not set get no variable, so that an instance without any keeps upstream's pods.
func ParamsEnv(b *build.Builder, process string) (env []corev1.EnvVar) {
	if process == "" || len(b.Spec.CmdParams) == 0 {
		return nil
	}
	variables := Process(b, process).Params
	for _, key := range slices.Sorted(maps.Keys(b.Spec.CmdParams)) {
		if name := variables[key]; name != "" {
			env = append(env, FromConfigMap(name, argocd.ParamsConfigMap, key, new(true)))
		}
	}
	return env
}

// ParamsTrigger restarts a process for the keys that it reads: those that are set, and the built-in ones given.
func ParamsTrigger(b *build.Builder, process string, builtIn map[string]string) record.Trigger {
	return b.KeysTrigger("cmd-params", argocd.ParamsConfigMap, build.Merged(builtIn, passed(ParamsEnv(b, process), b.Spec.CmdParams)))
}

// settingsEnv passes a process the few keys of argocd-cm that it reads only from variables.
func settingsEnv(b *build.Builder, process string) (env []corev1.EnvVar) {
	if process == "" {
		return nil
	}
	for key, name := range Process(b, process).Settings {
		_, set := b.Spec.ExtraConfig[key]
		if period, ok := AppSync(b); ok && key == ReconciliationKey {
			env = append(env, Variable(name, period))
		} else if set {
			env = append(env, FromConfigMap(name, argocd.SettingsConfigMap, key, new(true)))
		}
	}
	return env
}

// passed gives those of a ConfigMap's keys that the variables come from.
func passed(env []corev1.EnvVar, data map[string]string) map[string]string {
	values := map[string]string{}
	for _, v := range env {
		if source := effective.ConfigMapKey(v); source != nil {
			values[source.Key] = data[source.Key]
		}
	}
	return values
}

// AppSync gives spec.controller.appSync in whole seconds, if it is set and valid.
func AppSync(b *build.Builder) (string, bool) {
	period, err := time.ParseDuration(b.Spec.Controller.AppSync)
	return fmt.Sprintf("%ds", period/time.Second), err == nil && period >= 0
}
