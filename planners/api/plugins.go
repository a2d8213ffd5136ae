package api

import (
	corev1 "k8s.io/api/core/v1"
)

// Plugin is a config management plugin: its ConfigMap, sidecar and mounts.
type Plugin struct {
	// The sidecar's name.
	// +kubebuilder:validation:MaxLength=50
	// +required
	Name string `json:"name"`
	// The text of plugin.yaml, a ConfigManagementPlugin. Leave it out if the image
	// has the file. A change restarts the repo server.
	Config string `json:"config,omitzero"`
	// The image, with its tag. The default is the repo server's.
	Image string `json:"image,omitzero"`
	// Arguments for argocd-cmp-server.
	Args []string `json:"args,omitempty"`
	// Environment variables.
	Env []corev1.EnvVar `json:"env,omitempty"`
	// ConfigMaps and Secrets whose keys become variables.
	EnvFrom []corev1.EnvFromSource `json:"envFrom,omitempty"`
	// The sidecar's requests and limits.
	Resources *corev1.ResourceRequirements `json:"resources,omitzero"`
	// More mounts, of the volumes in repo.volumes. One at a built-in mount's path
	// replaces it.
	VolumeMounts []corev1.VolumeMount `json:"volumeMounts,omitempty"`
	// In place of the built-in one, which runs the sidecar as user 999 without
	// privileges.
	SecurityContext *corev1.SecurityContext `json:"securityContext,omitzero"`
}

// Extension is an extension of the web UI.
type Extension struct {
	// The name of the init container that installs it.
	// +required
	Name string `json:"name"`
	// Where to download its archive.
	URL string `json:"url,omitzero"`
	// More variables for the installer, such as EXTENSION_CHECKSUM_URL.
	Env []corev1.EnvVar `json:"env,omitempty"`
	// The installer's requests and limits.
	Resources *corev1.ResourceRequirements `json:"resources,omitzero"`

	ImageRef `json:",inline"`
}
