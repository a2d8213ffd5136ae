package api

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// ArgoCD describes one installation of Argo CD, which runs in the resource's
// namespace.
//
// +kubebuilder:resource:path=argocds
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name=Phase,type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name=Ready,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name=Working,type=string,JSONPath=`.status.conditions[?(@.type=="Working")].status`
// +kubebuilder:printcolumn:name=Held,type=string,JSONPath=`.status.conditions[?(@.type=="Held")].status`
// +kubebuilder:printcolumn:name=Version,type=string,JSONPath=`.status.version`
// +kubebuilder:printcolumn:name=Rollout,type=string,JSONPath=`.status.rollout.phase`
// +kubebuilder:printcolumn:name=Reason,type=string,JSONPath=`.status.rollout.reason`,priority=1
// +kubebuilder:printcolumn:name=Wanted,type=string,JSONPath=`.status.rollout.wanted.version`,priority=1
// +kubebuilder:printcolumn:name=Since,type=date,JSONPath=`.status.rollout.since`,priority=1
// +kubebuilder:printcolumn:name=Host,type=string,JSONPath=`.status.host`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
type ArgoCD struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec   ArgoCDSpec   `json:"spec,omitzero"`
	Status ArgoCDStatus `json:"status,omitzero"`
}

// ArgoCDSpec is the installation that the user asks for.
//
// +kubebuilder:validation:XValidation:rule="!(has(self.sso) && has(self.oidcConfig))",message="spec.sso and spec.oidcConfig cannot both be set"
type ArgoCDSpec struct {
	// Argo CD's image, without a tag.
	Image string `json:"image,omitzero"`
	// The tag or digest of Argo CD's image, or a minor version such as 3.5.x for
	// its newest known patch.
	Version string `json:"version,omitzero"`
	// The version of Argo CD in the image, such as v3.4.7, where its tag does not
	// tell. It decides the pods' variables, mounts and rights, and not the image.
	ArgoCDVersion string `json:"argoCDVersion,omitzero"`
	// When and how the instance is upgraded.
	Upgrade Upgrade `json:"upgrade,omitzero"`
	// When nodes pull the images of all components.
	// +kubebuilder:validation:Enum=Always;IfNotPresent;Never
	ImagePullPolicy corev1.PullPolicy `json:"imagePullPolicy,omitzero"`
	// The cluster's DNS suffix. The default is cluster.local.
	ClusterDomain string `json:"clusterDomain,omitzero"`
	// How many old revisions each workload keeps. The default is 10.
	// +kubebuilder:validation:Minimum=0
	RevisionHistoryLimit *int32 `json:"revisionHistoryLimit,omitzero"`
	// The components' NetworkPolicies.
	NetworkPolicy Switch `json:"networkPolicy,omitzero"`
	// Patches to the instance's objects, applied in order, for whatever has no
	// field.
	// +kubebuilder:validation:MaxItems=128
	Overrides []Override `json:"overrides,omitempty"`

	Scheduling `json:",inline"`

	// The application controller.
	Controller Controller `json:"controller,omitzero"`
	// The API server and web UI.
	Server Server `json:"server,omitzero"`
	// The repo server.
	Repo Repo `json:"repo,omitzero"`
	// The cache.
	Redis Redis `json:"redis,omitzero"`
	// Redis with Sentinel, behind HAProxy.
	HA HA `json:"ha,omitzero"`
	// Single sign-on through Dex.
	SSO *SSO `json:"sso,omitzero"`
	// The ApplicationSet controller, which runs when this block is present.
	ApplicationSet *ApplicationSet `json:"applicationSet,omitzero"`
	// The notifications controller.
	Notifications Notifications `json:"notifications,omitzero"`
	// The commit server, which the source hydrator pushes through.
	CommitServer CommitServer `json:"commitServer,omitzero"`
	// Argo CD Image Updater.
	ImageUpdater ImageUpdater `json:"imageUpdater,omitzero"`
	// The principal or the agent of argocd-agent.
	ArgoCDAgent ArgoCDAgent `json:"argoCDAgent,omitzero"`

	// ServiceMonitors for the components.
	Prometheus Prometheus `json:"prometheus,omitzero"`
	// Alerts on the components' health.
	Monitoring Monitoring `json:"monitoring,omitzero"`
	// Restores a backup into the instance, once.
	Import *Import `json:"import,omitzero"`

	// Other namespaces that may hold this instance's Applications, as names, globs
	// or /regular expressions/. For cluster-scoped instances only.
	SourceNamespaces []string `json:"sourceNamespaces,omitempty"`
	// Which namespaces may ask to be managed through a NamespaceManagement.
	NamespaceManagement []ManagedNamespaces `json:"namespaceManagement,omitempty"`
	// Builds the controller's ClusterRole by aggregation, so that admins can add
	// to it.
	AggregatedClusterRoles bool `json:"aggregatedClusterRoles,omitzero"`
	// Leaves out the ClusterRoles and bindings of a cluster-scoped instance.
	DefaultClusterScopedRoleDisabled bool `json:"defaultClusterScopedRoleDisabled,omitzero"`

	Access  `json:",inline"`
	Config  `json:",inline"`
	Retired `json:",inline"`
}

// Switch turns off something that is on by default.
type Switch struct {
	// The default is true.
	Enabled *bool `json:"enabled,omitzero"`
}

// Override patches some of the instance's objects, as in kustomize.
type Override struct {
	// The objects to patch.
	// +required
	Target OverrideTarget `json:"target"`
	// A strategic-merge patch, or a JSON patch (a list of operations), in YAML or
	// JSON. It cannot change names, namespaces, owners or selectors.
	// +kubebuilder:validation:MinLength=1
	// +required
	Patch string `json:"patch"`
}

// OverrideTarget selects among the instance's own objects.
type OverrideTarget struct {
	// The objects' kind.
	// +kubebuilder:validation:Enum=Deployment;StatefulSet;Service;Ingress;Route;HTTPRoute;GRPCRoute;BackendTLSPolicy;HorizontalPodAutoscaler;PodDisruptionBudget
	// +required
	Kind string `json:"kind"`
	// One object's name. Without it, every object of the kind is patched.
	Name string `json:"name,omitzero"`
}

// Prometheus asks for ServiceMonitors.
type Prometheus struct {
	// Creates a ServiceMonitor for each component that has metrics.
	// +required
	Enabled bool `json:"enabled"`
	// Labels for every ServiceMonitor, for Prometheus to select them by.
	ServiceMonitorLabels map[string]string `json:"serviceMonitorLabels,omitempty"`
	// Has no effect.
	Host string `json:"host,omitzero"`
	// Has no effect.
	Ingress Ingress `json:"ingress,omitzero"`
	// Has no effect.
	Route Route `json:"route,omitzero"`
	// Has no effect.
	Size *int32 `json:"size,omitzero"`
}

// Monitoring asks for alerts.
type Monitoring struct {
	// Creates a PrometheusRule that fires when a component is not ready.
	// +required
	Enabled bool `json:"enabled"`
	// Opts out of the metrics that OpenShift GitOps collects.
	DisableMetrics bool `json:"disableMetrics,omitzero"`
}

// ManagedNamespaces answers the namespaces that ask to be managed.
type ManagedNamespaces struct {
	// A namespace's name, or a glob.
	// +required
	Name string `json:"name"`
	// Whether the instance agrees to manage it.
	// +required
	AllowManagedBy bool `json:"allowManagedBy"`
}
