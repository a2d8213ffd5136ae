package config

import (
	"strconv"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/origin"
	"github.com/argolog/argolog/planners/components/internal/build"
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
	namespaces, _ := tenancy.ApplicationSetMatches(b) //nolint:errcheck // while they are unknown, the ConfigMap keeps its value
	return strconv.FormatBool(len(namespaces) > 0)
}

func paramsConfigMap(b *build.Builder) {
	rules := record.Rules{Mode: record.Own}
	if _, err := tenancy.ApplicationSetMatches(b); err != nil {
		rules.Keep = []string{StrictTokensParam}
	}
	builtIn := map[string]string{PersistHealthParam: PersistHealth(b), StrictTokensParam: StrictTokens(b)}
	origins := origin.Map{}
	add(b, argocd.ParamsConfigMap, withKeys(b, builtIn, origins, "spec.cmdParams", b.Spec.CmdParams), origins, rules)
}
