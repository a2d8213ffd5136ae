package api

import (
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// Scheduling says where pods run. It appears at the top of the spec, for all
// components, and in each component, where a field that is set wins.
type Scheduling struct {
	// The nodes that the pods may run on.
	NodePlacement *NodePlacement `json:"nodePlacement,omitzero"`
	// The pods' affinity, in place of the built-in one.
	Affinity *corev1.Affinity `json:"affinity,omitzero"`
	// How the pods spread. A constraint without a labelSelector selects the
	// component's own pods.
	TopologySpreadConstraints []corev1.TopologySpreadConstraint `json:"topologySpreadConstraints,omitempty"`
	// The pods' PriorityClass.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^([a-z0-9]([-a-z0-9.]*[a-z0-9])?)?$`
	PriorityClassName string `json:"priorityClassName,omitzero"`
	// Secrets to pull the pods' images with.
	ImagePullSecrets []corev1.LocalObjectReference `json:"imagePullSecrets,omitempty"`
}

// NodePlacement chooses nodes.
type NodePlacement struct {
	// Labels that a node must have.
	NodeSelector map[string]string `json:"nodeSelector,omitempty"`
	// Taints that the pods tolerate.
	Tolerations []corev1.Toleration `json:"tolerations,omitempty"`
}

// Pod holds the fields that every component has.
type Pod struct {
	// Requests and limits of the component's containers.
	Resources *corev1.ResourceRequirements `json:"resources,omitzero"`
	// Annotations for the pods.
	Annotations map[string]string `json:"annotations,omitempty"`
	// Labels for the pods.
	Labels map[string]string `json:"labels,omitempty"`
	// The name of the component's ServiceAccount, in place of the built-in one.
	// It gets the component's rights. It is created if it is missing, and never
	// deleted. Components may share one.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^([a-z0-9]([-a-z0-9.]*[a-z0-9])?)?$`
	ServiceAccountName string `json:"serviceAccountName,omitzero"`
	// Annotations for the component's ServiceAccount, such as a cloud workload
	// identity.
	ServiceAccountAnnotations map[string]string `json:"serviceAccountAnnotations,omitempty"`
	// A PodDisruptionBudget, created when this block is present.
	PDB *PDB `json:"pdb,omitzero"`
	// ConfigMaps and Secrets whose keys become variables of the main container.
	EnvFrom []corev1.EnvFromSource `json:"envFrom,omitempty"`
	// Changes to the main container's probes.
	Probes Probes `json:"probes,omitzero"`
	// How many old revisions the workload keeps. The default is the instance's.
	// +kubebuilder:validation:Minimum=0
	RevisionHistoryLimit *int32 `json:"revisionHistoryLimit,omitzero"`

	Scheduling `json:",inline"`
}

// Probes changes a container's probes. A block adds its probe if there is none.
type Probes struct {
	// Restarts the container when it fails.
	Liveness *Probe `json:"liveness,omitzero"`
	// Takes the pod out of its Service while it fails.
	Readiness *Probe `json:"readiness,omitzero"`
	// Holds the other two back until it succeeds.
	Startup *Probe `json:"startup,omitzero"`
}

// Probe changes one probe. What it leaves out stays as it is built in.
type Probe struct {
	// The default is true.
	Enabled *bool `json:"enabled,omitzero"`
	// An HTTP path to request from the component's health port.
	// +kubebuilder:validation:Pattern=`^/`
	Path string `json:"path,omitzero"`
	// Seconds before the first try.
	// +kubebuilder:validation:Minimum=0
	InitialDelaySeconds *int32 `json:"initialDelaySeconds,omitzero"`
	// Seconds between tries.
	// +kubebuilder:validation:Minimum=1
	PeriodSeconds int32 `json:"periodSeconds,omitzero"`
	// Seconds that a try may take.
	// +kubebuilder:validation:Minimum=1
	TimeoutSeconds int32 `json:"timeoutSeconds,omitzero"`
	// How many tries in a row must fail.
	// +kubebuilder:validation:Minimum=1
	FailureThreshold int32 `json:"failureThreshold,omitzero"`
}

// PDB limits how many of a component's pods are evicted at once.
//
// +kubebuilder:validation:XValidation:rule="!(has(self.minAvailable) && has(self.maxUnavailable))",message="minAvailable and maxUnavailable cannot both be set"
type PDB struct {
	// The default is true.
	Enabled *bool `json:"enabled,omitzero"`
	// The number or percentage of pods that must stay.
	// +kubebuilder:validation:XIntOrString
	// +kubebuilder:validation:Pattern=`^(100|[1-9]?[0-9])%$`
	MinAvailable *intstr.IntOrString `json:"minAvailable,omitzero"`
	// The number or percentage of pods that may go. The default is 1, unless
	// minAvailable is set.
	// +kubebuilder:validation:XIntOrString
	// +kubebuilder:validation:Pattern=`^(100|[1-9]?[0-9])%$`
	MaxUnavailable *intstr.IntOrString `json:"maxUnavailable,omitzero"`
}

// ImageRef chooses a component's own image.
type ImageRef struct {
	// The image, without a tag.
	Image string `json:"image,omitzero"`
	// The image's tag or digest.
	Version string `json:"version,omitzero"`
}

// Logging sets what a component logs.
type Logging struct {
	// One of debug, info, warn and error. The default is info.
	LogLevel string `json:"logLevel,omitzero"`
	// Either text or json. The default is text.
	LogFormat string `json:"logFormat,omitzero"`
}

// StrictLogging is Logging for the components whose format is validated and
// has a second, older spelling.
type StrictLogging struct {
	// One of debug, info, warn and error. The default is info.
	LogLevel string `json:"logLevel,omitzero"`
	// The log's format. The default is text.
	// +kubebuilder:validation:Enum=text;json
	LogFormat string `json:"logFormat,omitzero"`
	// The older spelling of logFormat, which wins.
	OldLogFormat string `json:"logformat,omitzero"`
}

// Storage adds volumes to a component.
type Storage struct {
	// More volumes. One with a built-in volume's name replaces it.
	Volumes []corev1.Volume `json:"volumes,omitempty"`
	// More mounts for the main container. One with a built-in mount's name or path
	// replaces it.
	VolumeMounts []corev1.VolumeMount `json:"volumeMounts,omitempty"`
}

// Containers adds containers to a component.
type Containers struct {
	// More init containers.
	InitContainers []corev1.Container `json:"initContainers,omitempty"`
	// Containers to run beside the main one.
	SidecarContainers []corev1.Container `json:"sidecarContainers,omitempty"`
}

// Autoscale asks for a HorizontalPodAutoscaler.
type Autoscale struct {
	// Creates the autoscaler, which then decides the number of replicas.
	// +required
	Enabled bool `json:"enabled"`
	// The autoscaler's spec. The default is 1 to 3 replicas at 50% CPU.
	HPA *autoscalingv1.HorizontalPodAutoscalerSpec `json:"hpa,omitzero"`
	// Also scales to keep memory at this percentage of the pods' requests.
	// +kubebuilder:validation:Minimum=1
	TargetMemoryUtilizationPercentage int32 `json:"targetMemoryUtilizationPercentage,omitzero"`
}

// Metrics tunes a component's ServiceMonitor.
type Metrics struct {
	// How often Prometheus scrapes, such as 30s.
	Interval string `json:"interval,omitzero"`
	// How long a scrape may take.
	ScrapeTimeout string `json:"scrapeTimeout,omitzero"`
}

// OptionalMetrics is Metrics for a component that is scraped only on request.
type OptionalMetrics struct {
	// Serves the metrics through a Service. With prometheus.enabled, that gets a
	// ServiceMonitor.
	Enabled bool `json:"enabled,omitzero"`

	Metrics `json:",inline"`
}

// SecretKeyRef names one key of a Secret in the instance's namespace.
type SecretKeyRef struct {
	// The Secret's name.
	// +required
	Name string `json:"name"`
	// The key in its data.
	// +required
	Key string `json:"key"`
}
