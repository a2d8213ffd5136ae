package api

import (
	corev1 "k8s.io/api/core/v1"
)

// ArgoCDAgent makes the instance a hub or a spoke of argocd-agent.
type ArgoCDAgent struct {
	// The hub, which agents connect to.
	Principal Principal `json:"principal,omitzero"`
	// The spoke, which connects to a principal.
	Agent Agent `json:"agent,omitzero"`
}

// AgentProcess holds what the principal and the agent have in common.
type AgentProcess struct {
	// Runs the component.
	Enabled bool `json:"enabled,omitzero"`
	// The image, with its tag.
	Image string `json:"image,omitzero"`
	// Limits the component to resources with these labels.
	LabelSelector string `json:"labelSelector,omitzero"`
	// More environment variables.
	Env []corev1.EnvVar `json:"env,omitempty"`
	// Settings of the ServiceMonitor.
	Metrics Metrics `json:"metrics,omitzero"`

	Logging `json:",inline"`
	Pod     `json:",inline"`
}

// Principal configures the hub.
type Principal struct {
	// How agents are authenticated, such as mtls:CN=([^,]+).
	Auth string `json:"auth,omitzero"`
	// Maps Applications to agents by destination name instead of namespace.
	DestinationBasedMapping bool `json:"destinationBasedMapping,omitzero"`
	// The endpoint that agents connect to.
	Server PrincipalServer `json:"server,omitzero"`
	// The agents' namespaces on the hub.
	Namespace PrincipalNamespace `json:"namespace,omitzero"`
	// The Redis that the principal uses.
	Redis PrincipalRedis `json:"redis,omitzero"`
	// The proxy through which the UI reads live resources.
	ResourceProxy ResourceProxy `json:"resourceProxy,omitzero"`
	// The endpoint's certificate.
	TLS PrincipalTLS `json:"tls,omitzero"`
	// The key that signs agents' tokens.
	JWT PrincipalJWT `json:"jwt,omitzero"`

	AgentProcess `json:",inline"`
}

// PrincipalServer is the endpoint that agents connect to.
type PrincipalServer struct {
	// Accepts gRPC over WebSocket.
	EnableWebSocket bool `json:"enableWebSocket,omitzero"`
	// The shortest time allowed between an agent's pings, such as 30s.
	KeepAliveMinInterval string `json:"keepAliveMinInterval,omitzero"`
	// The principal's Service.
	Service PrincipalService `json:"service,omitzero"`
	// The principal's Route, on OpenShift.
	Route Switch `json:"route,omitzero"`
}

// PrincipalService shapes the principal's Service.
type PrincipalService struct {
	// The Service's type. The default is ClusterIP.
	// +required
	Type corev1.ServiceType `json:"type"`
}

// PrincipalNamespace governs the agents' namespaces on the hub.
type PrincipalNamespace struct {
	// Namespaces that the principal watches, as names or globs.
	AllowedNamespaces []string `json:"allowedNamespaces,omitempty"`
	// Creates a namespace for each new agent.
	EnableNamespaceCreate bool `json:"enableNamespaceCreate,omitzero"`
	// A regular expression that a created namespace must match.
	NamespaceCreatePattern string `json:"namespaceCreatePattern,omitzero"`
	// Labels for created namespaces, as key=value.
	NamespaceCreateLabels []string `json:"namespaceCreateLabels,omitempty"`
}

// PrincipalRedis locates the principal's Redis.
type PrincipalRedis struct {
	// The host:port. The default is the instance's Redis.
	ServerAddress string `json:"serverAddress,omitzero"`
	// How cached data is compressed: gzip or none.
	CompressionType string `json:"compressionType,omitzero"`
}

// ResourceProxy names the resource proxy's Secrets.
type ResourceProxy struct {
	// The Secret with the proxy's certificate and key.
	SecretName string `json:"secretName,omitzero"`
	// The Secret with the authority of its clients.
	CASecretName string `json:"caSecretName,omitzero"`
}

// PrincipalTLS names the principal's certificates.
type PrincipalTLS struct {
	// The Secret with the principal's certificate and key.
	SecretName string `json:"secretName,omitzero"`
	// The Secret with the authority of the agents' certificates.
	RootCASecretName string `json:"rootCASecretName,omitzero"`
	// Makes up a certificate at each start. For trials only.
	InsecureGenerate bool `json:"insecureGenerate,omitzero"`
}

// PrincipalJWT names the principal's signing key.
type PrincipalJWT struct {
	// The Secret with the key.
	SecretName string `json:"secretName,omitzero"`
	// Makes up a key at each start. For trials only.
	InsecureGenerate bool `json:"insecureGenerate,omitzero"`
}

// Agent configures the spoke.
type Agent struct {
	// How the agent authenticates, such as mtls:any.
	Creds string `json:"creds,omitzero"`
	// Other namespaces that the agent watches, as names or globs.
	AllowedNamespaces []string `json:"allowedNamespaces,omitempty"`
	// Maps Applications by destination name instead of namespace.
	DestinationBasedMapping DestinationBasedMapping `json:"destinationBasedMapping,omitzero"`
	// The connection to the principal.
	Client AgentClient `json:"client,omitzero"`
	// The Redis that the agent uses.
	Redis AgentRedis `json:"redis,omitzero"`
	// The agent's certificates.
	TLS AgentTLS `json:"tls,omitzero"`

	AgentProcess `json:",inline"`
}

// DestinationBasedMapping keeps Applications in their original namespaces.
type DestinationBasedMapping struct {
	// Turns the mapping on. The principal must agree.
	Enabled bool `json:"enabled,omitzero"`
	// Creates an Application's namespace when it is missing.
	CreateNamespace bool `json:"createNamespace,omitzero"`
}

// AgentClient is the agent's connection to the principal.
type AgentClient struct {
	// The principal's host.
	PrincipalServerAddress string `json:"principalServerAddress,omitzero"`
	// The principal's port.
	PrincipalServerPort string `json:"principalServerPort,omitzero"`
	// Either managed or autonomous.
	Mode string `json:"mode,omitzero"`
	// Sends gRPC over WebSocket.
	EnableWebSocket bool `json:"enableWebSocket,omitzero"`
	// Compresses what is sent.
	EnableCompression bool `json:"enableCompression,omitzero"`
	// The time between pings, such as 30s.
	KeepAliveInterval string `json:"keepAliveInterval,omitzero"`
}

// AgentRedis locates the agent's Redis.
type AgentRedis struct {
	// The host:port. The default is the instance's Redis.
	ServerAddress string `json:"serverAddress,omitzero"`
}

// AgentTLS names the agent's certificates.
type AgentTLS struct {
	// The Secret with the agent's certificate and key.
	SecretName string `json:"secretName,omitzero"`
	// The Secret with the authority of the principal's certificate.
	RootCASecretName string `json:"rootCASecretName,omitzero"`
	// Accepts any certificate from the principal. For trials only.
	Insecure bool `json:"insecure,omitzero"`
}
