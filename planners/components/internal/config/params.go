package config

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/pods"
	"github.com/argolog/argolog/planners/components/internal/tenancy"
	"github.com/argolog/argolog/store/record"
)

// The keys that are always in argocd-cmd-params-cm, and those that are read from a volume while the process runs.
const (
	PersistHealthParam     = "controller.resource.health.persist"
	StrictTokensParam      = "applicationsetcontroller.enable.tokenref.strict.mode"
	ServerProfileParam     = "server.profile.enabled"
	ControllerProfileParam = "controller.profile.enabled"
)

// PersistHealth is the value of PersistHealthParam.
func PersistHealth(b *build.Builder) string {
	if value, set := b.Spec.CmdParams[PersistHealthParam]; set {
		return value
	}
	return "true"
}

// StrictTokens is the value of StrictTokensParam. It is on once other namespaces may have ApplicationSets.
func StrictTokens(b *build.Builder) string {
	if value, set := b.Spec.CmdParams[StrictTokensParam]; set {
		return value
	}
	namespaces, _ := tenancy.ApplicationSetMatches(b) // while they are unknown, the ConfigMap keeps its value
	return strconv.FormatBool(len(namespaces) > 0)
}

func paramsConfigMap(b *build.Builder) {
	rules := record.Rules{Mode: record.Own}
	if _, err := tenancy.ApplicationSetMatches(b); err != nil {
		rules.Keep = []string{StrictTokensParam}
	}
	for _, key := range slices.Sorted(maps.Keys(b.Spec.CmdParams)) {
		checkParam(b, key)
	}
	builtIn := map[string]string{PersistHealthParam: PersistHealth(b), StrictTokensParam: StrictTokens(b)}
	data := b.WithKeys(builtIn, "spec.cmdParams", b.Spec.CmdParams)
	b.Add(kinds.ConfigMap, &corev1.ConfigMap{ObjectMeta: b.DataMeta(build.ParamsConfigMap), Data: data}, rules)
}

// checkParam warns about a key of spec.cmdParams that none of the instance's processes reads.
func checkParam(b *build.Builder, key string) {
	release := pods.Release(b, argocd.Controller)
	for process := range release.Processes {
		if pods.Process(b, process).ReadsParam(key) {
			return
		}
	}
	field := fmt.Sprintf("spec.cmdParams[%q]", key)
	var having []string
	for _, minor := range argocd.Minors() {
		if argocd.Nearest(minor).HasParam(key) {
			having = append(having, minor.MinorName())
		}
	}
	if len(having) == 0 {
		b.Warn(field, "is stored, but no component is known to read it")
		return
	}
	b.Warn(field, "has no effect in Argo CD %s: only %s read it", release.Version.MinorName(), strings.Join(having, ", "))
}
