package api

import (
	corev1 "k8s.io/api/core/v1"
)

// Retired holds the fields that are accepted so that existing resources stay
// valid. Those without effect raise a warning when they are set.
type Retired struct {
	// From v1alpha1. Use sso.dex.
	Dex *RetiredDex `json:"dex,omitzero"`
	// From v1alpha1. Use resourceHealthChecks, resourceActions and
	// resourceIgnoreDifferences.
	ResourceCustomizations string `json:"resourceCustomizations,omitzero"`
	// Has no effect. Run plugins in repo.plugins.
	ConfigManagementPlugins string `json:"configManagementPlugins,omitzero"`
	// Has no effect. Declare repositories as Secrets.
	InitialRepositories string `json:"initialRepositories,omitzero"`
	// Has no effect. Declare credentials as Secrets.
	RepositoryCredentials string `json:"repositoryCredentials,omitzero"`
	// Has no effect.
	Grafana Grafana `json:"grafana,omitzero"`
}

// RetiredDex is where v1alpha1 configured Dex. Its fields mean what Dex's do.
type RetiredDex struct {
	Config         string                       `json:"config,omitzero"`
	OpenShiftOAuth bool                         `json:"openShiftOAuth,omitzero"`
	Groups         []string                     `json:"groups,omitempty"`
	Resources      *corev1.ResourceRequirements `json:"resources,omitzero"`
	Annotations    map[string]string            `json:"annotations,omitempty"`
	Labels         map[string]string            `json:"labels,omitempty"`

	ImageRef `json:",inline"`
}

// RetiredSSO holds the fields of SSO that configured Keycloak.
type RetiredSSO struct {
	// Not supported. Run Keycloak yourself and name it in oidcConfig.
	Keycloak *Keycloak `json:"keycloak,omitzero"`
	// From v1alpha1, for Keycloak. Not supported.
	Image string `json:"image,omitzero"`
	// From v1alpha1, for Keycloak. Not supported.
	Version string `json:"version,omitzero"`
	// From v1alpha1, for Keycloak. Not supported.
	Resources *corev1.ResourceRequirements `json:"resources,omitzero"`
	// From v1alpha1, for Keycloak. Not supported.
	VerifyTLS *bool `json:"verifyTLS,omitzero"`
}

// Keycloak is not supported.
type Keycloak struct {
	Host      string                       `json:"host,omitzero"`
	RootCA    string                       `json:"rootCA,omitzero"`
	VerifyTLS *bool                        `json:"verifyTLS,omitzero"`
	Resources *corev1.ResourceRequirements `json:"resources,omitzero"`

	ImageRef `json:",inline"`
}

// Grafana has no effect.
type Grafana struct {
	// +required
	Enabled   bool                         `json:"enabled"`
	Host      string                       `json:"host,omitzero"`
	Ingress   Ingress                      `json:"ingress,omitzero"`
	Route     Route                        `json:"route,omitzero"`
	Size      *int32                       `json:"size,omitzero"`
	Resources *corev1.ResourceRequirements `json:"resources,omitzero"`

	ImageRef `json:",inline"`
}
