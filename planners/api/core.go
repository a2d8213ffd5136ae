package api

import (
	corev1 "k8s.io/api/core/v1"
)

// Controller configures the application controller.
type Controller struct {
	// The default is true.
	Enabled *bool `json:"enabled,omitzero"`
	// How many Applications are worked on at once.
	Processors Processors `json:"processors,omitzero"`
	// How many kubectl operations run at once. The default is 10.
	ParallelismLimit int32 `json:"parallelismLimit,omitzero"`
	// How often Applications are compared with their source, such as 3m.
	AppSync string `json:"appSync,omitzero"`
	// Spreads clusters over several replicas.
	Sharding Sharding `json:"sharding,omitzero"`
	// Set to normal or strict to skip the resources that the controller may not
	// list.
	RespectRBAC string `json:"respectRBAC,omitzero"`
	// More environment variables.
	Env []corev1.EnvVar `json:"env,omitempty"`
	// More arguments for the command.
	ExtraCommandArgs []string `json:"extraCommandArgs,omitempty"`
	// Settings of the ServiceMonitor.
	Metrics Metrics `json:"metrics,omitzero"`

	Logging    `json:",inline"`
	Storage    `json:",inline"`
	Containers `json:",inline"`
	Pod        `json:",inline"`
}

// Processors sizes the controller's queues.
type Processors struct {
	// Workers that sync. The default is 10.
	Operation int32 `json:"operation,omitzero"`
	// Workers that compare. The default is 20.
	Status int32 `json:"status,omitzero"`
}

// Sharding spreads clusters over the controller's replicas.
type Sharding struct {
	// Runs a fixed number of shards.
	Enabled bool `json:"enabled,omitzero"`
	// The fixed number of shards.
	Replicas int32 `json:"replicas,omitzero"`
	// How clusters are assigned to shards.
	// +kubebuilder:validation:Enum=legacy;round-robin;consistent-hashing
	Algorithm string `json:"algorithm,omitzero"`
	// Derives the number of shards from the number of clusters.
	DynamicScalingEnabled bool `json:"dynamicScalingEnabled,omitzero"`
	// The fewest shards under dynamic scaling.
	// +kubebuilder:validation:Minimum=1
	MinShards int32 `json:"minShards,omitzero"`
	// The most shards under dynamic scaling.
	MaxShards int32 `json:"maxShards,omitzero"`
	// Clusters for each shard under dynamic scaling.
	// +kubebuilder:validation:Minimum=1
	ClustersPerShard int32 `json:"clustersPerShard,omitzero"`
	// Runs the controller as a Deployment whose pods share out the clusters among
	// themselves, which Argo CD calls dynamic cluster distribution.
	DynamicDistribution bool `json:"dynamicDistribution,omitzero"`
}

// Server configures the API server and web UI.
type Server struct {
	// The default is true.
	Enabled *bool `json:"enabled,omitzero"`
	// The number of pods, unless autoscaled.
	Replicas *int32 `json:"replicas,omitzero"`
	// Scales the pods with their load.
	Autoscale Autoscale `json:"autoscale,omitzero"`
	// The host name that users reach Argo CD at.
	Host string `json:"host,omitzero"`
	// Serves plain HTTP, for when TLS ends at a proxy.
	Insecure bool `json:"insecure,omitzero"`
	// The server's Service.
	Service ServerService `json:"service,omitzero"`
	// An Ingress for the UI and API.
	Ingress Ingress `json:"ingress,omitzero"`
	// A host and Ingress of their own for gRPC.
	GRPC GRPC `json:"grpc,omitzero"`
	// An OpenShift Route.
	Route Route `json:"route,omitzero"`
	// A Gateway API route for the UI and API.
	HTTPRoute HTTPRoute `json:"httpRoute,omitzero"`
	// A Gateway API route for gRPC.
	GRPCRoute GatewayRoute `json:"grpcRoute,omitzero"`
	// Installs the UI extension for Argo Rollouts.
	EnableRolloutsUI bool `json:"enableRolloutsUI,omitzero"`
	// UI extensions, each installed by an init container.
	Extensions []Extension `json:"extensions,omitempty"`
	// A certificate for the server, from cert-manager.
	Certificate Certificate `json:"certificate,omitzero"`
	// More environment variables.
	Env []corev1.EnvVar `json:"env,omitempty"`
	// More arguments for the command.
	ExtraCommandArgs []string `json:"extraCommandArgs,omitempty"`
	// Settings of the ServiceMonitor.
	Metrics Metrics `json:"metrics,omitzero"`

	Logging    `json:",inline"`
	Storage    `json:",inline"`
	Containers `json:",inline"`
	Pod        `json:",inline"`
}

// Repo configures the repo server.
type Repo struct {
	// The default is true.
	Enabled *bool `json:"enabled,omitzero"`
	// The address of a repo server to use instead of running one.
	Remote string `json:"remote,omitzero"`
	// The number of pods, unless autoscaled.
	Replicas *int32 `json:"replicas,omitzero"`
	// Scales the pods with their load.
	Autoscale Autoscale `json:"autoscale,omitzero"`
	// Seconds that a tool such as Helm may run.
	ExecTimeout *int64 `json:"execTimeout,omitzero"`
	// An existing ServiceAccount to run as.
	ServiceAccount string `json:"serviceaccount,omitzero"`
	// Mounts the ServiceAccount's token in the pods.
	MountSAToken bool `json:"mountsatoken,omitzero"`
	// Set to openshift to have the cluster issue the certificate.
	AutoTLS string `json:"autotls,omitzero"`
	// Makes the other components verify the repo server's certificate.
	VerifyTLS bool `json:"verifytls,omitzero"`
	// Certificate authorities for the repo server and its plugins to trust.
	SystemCATrust *SystemCATrust `json:"systemCATrust,omitzero"`
	// Config management plugins, each in a sidecar.
	Plugins []Plugin `json:"plugins,omitempty"`
	// More environment variables.
	Env []corev1.EnvVar `json:"env,omitempty"`
	// More arguments for the command.
	ExtraRepoCommandArgs []string `json:"extraRepoCommandArgs,omitempty"`
	// Settings of the ServiceMonitor.
	Metrics Metrics `json:"metrics,omitzero"`

	ImageRef   `json:",inline"`
	Logging    `json:",inline"`
	Storage    `json:",inline"`
	Containers `json:",inline"`
	Pod        `json:",inline"`
}

// SystemCATrust lists sources of certificate authorities.
type SystemCATrust struct {
	// Trusts only these sources, not the image's own authorities.
	DropImageCertificates bool `json:"dropImageCertificates,omitzero"`
	// ClusterTrustBundles to trust.
	ClusterTrustBundles []corev1.ClusterTrustBundleProjection `json:"clusterTrustBundles,omitempty"`
	// ConfigMaps that hold PEM certificates.
	ConfigMaps []corev1.ConfigMapProjection `json:"configMaps,omitempty"`
	// Secrets that hold PEM certificates.
	Secrets []corev1.SecretProjection `json:"secrets,omitempty"`
}

// Redis configures the cache.
//
// +kubebuilder:validation:XValidation:rule="has(self.remote) || !(has(self.usernameSecretRef) || has(self.passwordSecretRef) || has(self.caSecretRef))",message="usernameSecretRef, passwordSecretRef and caSecretRef need remote"
type Redis struct {
	// The default is true.
	Enabled *bool `json:"enabled,omitzero"`
	// The host:port of a Redis to use instead of running one.
	Remote string `json:"remote,omitzero"`
	// The remote Redis's user name.
	UsernameSecretRef *SecretKeyRef `json:"usernameSecretRef,omitzero"`
	// The remote Redis's password.
	PasswordSecretRef *SecretKeyRef `json:"passwordSecretRef,omitzero"`
	// The PEM authority of the remote Redis's certificate. Setting it turns TLS
	// on.
	CASecretRef *SecretKeyRef `json:"caSecretRef,omitzero"`
	// Set to openshift to have the cluster issue the certificate.
	AutoTLS string `json:"autotls,omitzero"`
	// Makes the other components accept any certificate from Redis.
	DisableTLSVerification bool `json:"disableTLSVerification,omitzero"`
	// More arguments for a single Redis, such as --maxmemory and 1gb.
	ExtraCommandArgs []string `json:"extraCommandArgs,omitempty"`
	// An exporter of metrics beside each Redis server.
	Metrics RedisMetrics `json:"metrics,omitzero"`

	ImageRef `json:",inline"`
	Pod      `json:",inline"`
}

// RedisMetrics configures redis_exporter.
type RedisMetrics struct {
	// Requests and limits of the exporter.
	Resources *corev1.ResourceRequirements `json:"resources,omitzero"`

	OptionalMetrics `json:",inline"`
	ImageRef        `json:",inline"`
}

// HA runs Redis with Sentinel, behind HAProxy. Its pod fields apply to both.
type HA struct {
	// Replaces the single Redis.
	// +required
	Enabled bool `json:"enabled"`
	// The number of Redis servers: odd, and 3 by default. The quorum is a majority
	// of them.
	// +kubebuilder:validation:Minimum=3
	// +kubebuilder:validation:XValidation:rule="self % 2 == 1",message="must be odd"
	Replicas *int32 `json:"replicas,omitzero"`
	// HAProxy's image, without a tag.
	RedisProxyImage string `json:"redisProxyImage,omitzero"`
	// The tag or digest of HAProxy's image.
	RedisProxyVersion string `json:"redisProxyVersion,omitzero"`

	Pod `json:",inline"`
}
