package api

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// ArgoCDExport backs up an instance's Applications and settings, once or on a
// schedule.
//
// +kubebuilder:resource:path=argocdexports
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name=ArgoCD,type=string,JSONPath=`.spec.argocd`
// +kubebuilder:printcolumn:name=Schedule,type=string,JSONPath=`.spec.schedule`
// +kubebuilder:printcolumn:name=Phase,type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
type ArgoCDExport struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec   ArgoCDExportSpec   `json:"spec,omitzero"`
	Status ArgoCDExportStatus `json:"status,omitzero"`
}

// ArgoCDExportSpec says what to back up, when and where to.
type ArgoCDExportSpec struct {
	// The instance's name, in the same namespace.
	// +required
	ArgoCD string `json:"argocd"`
	// When to export, in cron's format. Without it, the export runs once.
	Schedule string `json:"schedule,omitzero"`
	// Where the backup goes.
	Storage *ExportStorage `json:"storage,omitzero"`

	ImageRef `json:",inline"`
}

// ExportStorage is where a backup goes.
type ExportStorage struct {
	// One of local, aws, azure and gcp. The default is local.
	Backend string `json:"backend,omitzero"`
	// The claim for a local backup.
	PVC *corev1.PersistentVolumeClaimSpec `json:"pvc,omitzero"`
	// The Secret with the encryption key and the backend's credentials.
	SecretName string `json:"secretName,omitzero"`
}

// ArgoCDExportStatus is how far an export has come.
type ArgoCDExportStatus struct {
	// Pending or Completed.
	// +required
	Phase string `json:"phase"`
}

// NamespaceManagement asks an instance to manage the resource's namespace. The
// instance must agree, in its spec.namespaceManagement.
//
// +kubebuilder:resource:path=namespacemanagements
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name=Managed By,type=string,JSONPath=`.spec.managedBy`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
type NamespaceManagement struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec   NamespaceManagementSpec   `json:"spec,omitzero"`
	Status NamespaceManagementStatus `json:"status,omitzero"`
}

// NamespaceManagementSpec names the manager.
type NamespaceManagementSpec struct {
	// The instance's namespace.
	// +required
	ManagedBy string `json:"managedBy"`
}

// NamespaceManagementStatus is the instance's answer.
type NamespaceManagementStatus struct {
	// Whether the namespace is managed, and if not, why.
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// NotificationsConfiguration fills argocd-notifications-cm in its namespace.
//
// +kubebuilder:resource:path=notificationsconfigurations
type NotificationsConfiguration struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec NotificationsConfigurationSpec `json:"spec,omitzero"`
}

// NotificationsConfigurationSpec holds the ConfigMap's keys, by topic.
type NotificationsConfigurationSpec struct {
	// When to notify, under keys such as trigger.on-deployed.
	Triggers map[string]string `json:"triggers,omitempty"`
	// What to send, under keys such as template.app-deployed.
	Templates map[string]string `json:"templates,omitempty"`
	// Where to send it, under keys such as service.slack.
	Services map[string]string `json:"services,omitempty"`
	// Who is notified of every Application.
	Subscriptions map[string]string `json:"subscriptions,omitempty"`
	// Values that all templates can use.
	Context map[string]string `json:"context,omitempty"`
}
