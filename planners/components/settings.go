package components

import (
	"slices"
	"strings"

	"github.com/argolog/argolog/store/record"
)

// The operator's variables, under upstream's names.
const (
	clusterNamespacesVariable   = "ARGOCD_CLUSTER_CONFIG_NAMESPACES"
	namespaceManagementVariable = "ALLOW_NAMESPACE_MANAGEMENT_IN_NAMESPACE_SCOPED_INSTANCES"
	removeLabelVariable         = "REMOVE_MANAGED_BY_LABEL_ON_ARGOCD_DELETION"
	controllerRoleVariable      = "CONTROLLER_CLUSTER_ROLE"
	serverRoleVariable          = "SERVER_CLUSTER_ROLE"
	principalRoleVariable       = "PRINCIPAL_CLUSTER_ROLE"
	agentRoleVariable           = "AGENT_CLUSTER_ROLE"
	pullPolicyVariable          = "IMAGE_PULL_POLICY"
	argoImageVariable           = "ARGOCD_IMAGE"
	dexImageVariable            = "ARGOCD_DEX_IMAGE"
	redisImageVariable          = "ARGOCD_REDIS_IMAGE"
	redisHAImageVariable        = "ARGOCD_REDIS_HA_IMAGE"
	haproxyImageVariable        = "ARGOCD_REDIS_HA_PROXY_IMAGE"
	principalImageVariable      = "ARGOCD_PRINCIPAL_IMAGE"
	agentImageVariable          = "ARGOCD_AGENT_IMAGE"
	updaterImageVariable        = "ARGOCD_IMAGE_UPDATER_IMAGE"
	extensionImageVariable      = "ARGOCD_EXTENSION_IMAGE"
)

// Variables names the environment variables that components read from Settings.Env.
func Variables() []string {
	names := []string{
		clusterNamespacesVariable, namespaceManagementVariable, removeLabelVariable,
		controllerRoleVariable, serverRoleVariable, principalRoleVariable, agentRoleVariable,
		pullPolicyVariable, argoImageVariable, dexImageVariable, redisImageVariable, redisHAImageVariable, haproxyImageVariable,
		principalImageVariable, agentImageVariable, updaterImageVariable, extensionImageVariable,
	}
	for _, name := range proxyVariables() {
		names = append(names, name, strings.ToLower(name))
	}
	return names
}

// ClusterScoped reports whether the operator's settings give cluster-wide rights to the instance in a namespace.
func ClusterScoped(s record.Settings, namespace string) bool {
	allowed := strings.Split(s.Env[clusterNamespacesVariable], ",")
	for i := range allowed {
		allowed[i] = strings.TrimSpace(allowed[i])
	}
	return !s.Namespaced && namespace != "" && (allowed[0] == "*" || slices.Contains(allowed, namespace))
}
