package api

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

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
