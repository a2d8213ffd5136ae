package build

import (
	"slices"
	"strings"

	"github.com/argolog/argolog/store/record"
)

// The operator's variables, under upstream's names.
const (
	NamespaceManagementVariable = "ALLOW_NAMESPACE_MANAGEMENT_IN_NAMESPACE_SCOPED_INSTANCES"
	RemoveLabelVariable         = "REMOVE_MANAGED_BY_LABEL_ON_ARGOCD_DELETION"
	ControllerRoleVariable      = "CONTROLLER_CLUSTER_ROLE"
	ServerRoleVariable          = "SERVER_CLUSTER_ROLE"
	PrincipalRoleVariable       = "PRINCIPAL_CLUSTER_ROLE"
	AgentRoleVariable           = "AGENT_CLUSTER_ROLE"
	PullPolicyVariable          = "IMAGE_PULL_POLICY"
	ArgoImageVariable           = "ARGOCD_IMAGE"
	DexImageVariable            = "ARGOCD_DEX_IMAGE"
	RedisImageVariable          = "ARGOCD_REDIS_IMAGE"
	RedisHAImageVariable        = "ARGOCD_REDIS_HA_IMAGE"
	HAProxyImageVariable        = "ARGOCD_REDIS_HA_PROXY_IMAGE"
	PrincipalImageVariable      = "ARGOCD_PRINCIPAL_IMAGE"
	AgentImageVariable          = "ARGOCD_AGENT_IMAGE"
	UpdaterImageVariable        = "ARGOCD_IMAGE_UPDATER_IMAGE"
	ExtensionImageVariable      = "ARGOCD_EXTENSION_IMAGE"
)

// The images of the backup and restore Jobs.
const (
	OperatorImageVariable = "ARGOLOG_IMAGE"
	RcloneImageVariable   = "ARGOLOG_RCLONE_IMAGE"
)

// Variables names the environment variables that components read from Settings.Env.
func Variables() []string {
	names := []string{
		record.ClusterScopeVariable, NamespaceManagementVariable, RemoveLabelVariable,
		ControllerRoleVariable, ServerRoleVariable, PrincipalRoleVariable, AgentRoleVariable,
		PullPolicyVariable, ArgoImageVariable, DexImageVariable, RedisImageVariable, RedisHAImageVariable, HAProxyImageVariable,
		PrincipalImageVariable, AgentImageVariable, UpdaterImageVariable, ExtensionImageVariable,
		OperatorImageVariable, RcloneImageVariable,
	}
	for _, name := range ProxyVariables() {
		names = append(names, name, strings.ToLower(name))
	}
	return names
}

// ClusterScoped reports whether the operator's settings give cluster-wide rights to the instance in a namespace.
func ClusterScoped(s record.Settings, namespace string) bool {
	allowed := strings.Split(s.Env[record.ClusterScopeVariable], ",")
	for i := range allowed {
		allowed[i] = strings.TrimSpace(allowed[i])
	}
	listed := allowed[0] == "*" || slices.Contains(allowed, namespace)
	return listed && namespace != "" && !s.Namespaced
}

// ProxyVariables names the variables that are passed on to pods, in upper or lower case.
func ProxyVariables() []string { return []string{"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY"} }
