package api

import (
	corev1 "k8s.io/api/core/v1"
)

// ApplicationSet configures the ApplicationSet controller.
type ApplicationSet struct {
	// The default is true.
	Enabled *bool `json:"enabled,omitzero"`
	// The number of pods. Two or more elect a leader.
	Replicas *int32 `json:"replicas,omitzero"`
	// Other namespaces that may hold ApplicationSets. Each must also be in
	// spec.sourceNamespaces.
	SourceNamespaces []string `json:"sourceNamespaces,omitempty"`
	// The URLs that SCM and pull-request generators may call.
	SCMProviders []string `json:"scmProviders,omitempty"`
	// A ConfigMap with the authority of the SCM provider's certificate.
	SCMRootCAConfigMap string `json:"scmRootCAConfigMap,omitzero"`
	// How Git webhooks reach the controller.
	WebhookServer WebhookServer `json:"webhookServer,omitzero"`
	// More environment variables.
	Env []corev1.EnvVar `json:"env,omitempty"`
	// More arguments for the command.
	ExtraCommandArgs []string `json:"extraCommandArgs,omitempty"`
	// The controller's metrics.
	Metrics OptionalMetrics `json:"metrics,omitzero"`

	ImageRef      `json:",inline"`
	StrictLogging `json:",inline"`
	Storage       `json:",inline"`
	Pod           `json:",inline"`
}

// WebhookServer exposes the ApplicationSet controller's webhook.
type WebhookServer struct {
	// The webhook's host name.
	Host string `json:"host,omitzero"`
	// An Ingress for the webhook.
	Ingress Ingress `json:"ingress,omitzero"`
	// An OpenShift Route for the webhook.
	Route Route `json:"route,omitzero"`
}

// Notifications configures the notifications controller.
type Notifications struct {
	// Runs the controller.
	// +required
	Enabled bool `json:"enabled"`
	// The number of pods.
	Replicas *int32 `json:"replicas,omitzero"`
	// Other namespaces that may configure their own notifications. Each must also
	// be in spec.sourceNamespaces.
	SourceNamespaces []string `json:"sourceNamespaces,omitempty"`
	// More environment variables.
	Env []corev1.EnvVar `json:"env,omitempty"`
	// More arguments for the command.
	ExtraCommandArgs []string `json:"extraCommandArgs,omitempty"`
	// Settings of the ServiceMonitor.
	Metrics Metrics `json:"metrics,omitzero"`

	ImageRef      `json:",inline"`
	StrictLogging `json:",inline"`
	Pod           `json:",inline"`
}

// CommitServer configures the commit server.
type CommitServer struct {
	// Runs the commit server and turns the source hydrator on.
	// +required
	Enabled bool `json:"enabled"`
	// More environment variables.
	Env []corev1.EnvVar `json:"env,omitempty"`
	// More arguments for the command.
	ExtraCommandArgs []string `json:"extraCommandArgs,omitempty"`
	// Settings of the ServiceMonitor.
	Metrics Metrics `json:"metrics,omitzero"`

	Logging `json:",inline"`
	Pod     `json:",inline"`
}

// ImageUpdater configures Argo CD Image Updater.
type ImageUpdater struct {
	// Runs the updater.
	// +required
	Enabled bool `json:"enabled"`
	// More environment variables.
	Env []corev1.EnvVar `json:"env,omitempty"`

	Pod `json:",inline"`
}
