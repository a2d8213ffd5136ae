package build

import (
	"slices"
	"strconv"
	"strings"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
)

// The paths of the components' blocks in the spec, for messages.
const (
	AgentField          = "spec.argoCDAgent.agent"
	ApplicationSetField = "spec.applicationSet"
	CommitServerField   = "spec.commitServer"
	ControllerField     = "spec.controller"
	DexField            = "spec.sso.dex"
	UpdaterField        = "spec.imageUpdater"
	NotificationsField  = "spec.notifications"
	PrincipalField      = "spec.argoCDAgent.principal"
	RedisField          = "spec.redis"
	HAField             = "spec.ha"
	RepoField           = "spec.repo"
	ServerField         = "spec.server"
)

// RunsApplicationSets reports whether the ApplicationSet controller is on.
func (b *Builder) RunsApplicationSets() bool {
	return b.Spec.ApplicationSet != nil && OnByDefault(b.Spec.ApplicationSet.Enabled)
}

// ControllerKind is the kind of the application controller's workload.
func (b *Builder) ControllerKind() string {
	if b.Spec.Controller.Sharding.DynamicDistribution {
		return kinds.Deployment
	}
	return kinds.StatefulSet
}

// OnByDefault reads a switch whose default is true.
func OnByDefault(enabled *bool) bool { return enabled == nil || *enabled }

// IfSet gives text, usually a field's path, if value is not its type's zero. Otherwise it gives nothing.
func IfSet[T comparable](path string, value T) string {
	var unset T
	if value == unset {
		return ""
	}
	return path
}

// RunsUpdater counts an API that is unknown as present, so that the updater keeps its rights meanwhile.
func (b *Builder) RunsUpdater() bool {
	served, err := b.Cluster.Serves(kinds.ImageUpdater)
	return b.Spec.ImageUpdater.Enabled && (served || err != nil)
}

// modernize reads v1alpha1's Dex block as upstream's conversion does, so that components know only sso.dex.
func modernize(spec *api.ArgoCDSpec) *api.ArgoCDSpec {
	old := spec.Dex
	if old == nil || (old.Config == "" && !old.OpenShiftOAuth) {
		return spec
	}
	modern, sso := *spec, api.SSO{Provider: "dex"}
	if spec.SSO != nil {
		sso.RetiredSSO = spec.SSO.RetiredSSO
	}
	sso.Dex = &api.Dex{
		Config: old.Config, OpenShiftOAuth: old.OpenShiftOAuth, Groups: old.Groups, ImageRef: old.ImageRef,
		Pod: api.Pod{Resources: old.Resources, Annotations: old.Annotations, Labels: old.Labels},
	}
	modern.SSO = &sso
	return &modern
}

// SSOFault gives upstream's message for a block that cannot work, as users' tooling matches on those.
func SSOFault(sso *api.SSO) string {
	const illegal = "illegal SSO configuration: "
	provider := strings.ToLower(sso.Provider)
	switch {
	case provider == "keycloak":
		return "keycloak is set as SSO provider, but keycloak support has been deprecated and is no longer available"
	case provider == "" && sso.Dex != nil:
		return illegal + "Cannot specify SSO provider spec without specifying SSO provider type"
	case provider != "dex":
		return illegal + "Unsupported SSO provider type. Supported provider is dex"
	case sso.Dex == nil || (sso.Dex.Config == "" && !sso.Dex.OpenShiftOAuth):
		return illegal + "must supply valid dex configuration when requested SSO provider is dex"
	case sso.RetiredSSO != api.RetiredSSO{}:
		return illegal + "keycloak configuration is specified even though Dex is enabled. " +
			"Keycloak support has been deprecated and is no longer available."
	}
	return ""
}

// TerminalKey of argocd-cm turns the web terminal on.
const TerminalKey = "exec.enabled"

// Terminal gives the value of TerminalKey, whichever field sets it.
func (b *Builder) Terminal() string {
	if slices.Contains(b.Spec.OmitConfig, TerminalKey) {
		return "false"
	}
	if value, set := b.Spec.ExtraConfig[TerminalKey]; set {
		return value
	}
	return strconv.FormatBool(b.Spec.WebTerminalEnabled)
}
