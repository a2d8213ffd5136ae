package api

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// ArgoCDExport backs up an instance's Applications, credentials and settings,
// once or on a schedule.
//
// +kubebuilder:resource:path=argocdexports
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name=ArgoCD,type=string,JSONPath=`.spec.argocd`
// +kubebuilder:printcolumn:name=Schedule,type=string,JSONPath=`.spec.schedule`
// +kubebuilder:printcolumn:name=Phase,type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name=Last Backup,type=date,JSONPath=`.status.lastBackup.time`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
type ArgoCDExport struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec   ArgoCDExportSpec   `json:"spec,omitzero"`
	Status ArgoCDExportStatus `json:"status,omitzero"`
}

// ArgoCDExportSpec says what to back up, when and where to. With an image or a
// version, backups are made by argocd-operator's tool in that image.
type ArgoCDExportSpec struct {
	// The instance's name, in the same namespace.
	// +required
	ArgoCD string `json:"argocd"`
	// When to export, in cron's format. Without it, the export runs once.
	Schedule string `json:"schedule,omitzero"`
	// Where the backup goes.
	Storage *ExportStorage `json:"storage,omitzero"`
	// How many backups to keep. The default is 7.
	// +kubebuilder:validation:Minimum=1
	Keep int32 `json:"keep,omitzero"`
	// The age public keys to encrypt to, in place of backup.key. The cluster then
	// holds nothing that opens new backups.
	// +kubebuilder:validation:items:Pattern=`^age1[a-z0-9]+$`
	Recipients []string `json:"recipients,omitempty"`
	// The other namespaces whose instances may restore these backups, and so get
	// every credential in them. Only exact names count.
	RestoreNamespaces []string `json:"restoreNamespaces,omitempty"`
	// The resources of the backup and restore Jobs' containers.
	Resources *corev1.ResourceRequirements `json:"resources,omitzero"`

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
	// A folder within the bucket or claim. The default is the top.
	Path string `json:"path,omitzero"`
	// Reaches the bucket with the cloud identity of the Job's ServiceAccount, so
	// that the Secret needs no credentials.
	WorkloadIdentity bool `json:"workloadIdentity,omitzero"`
}

// ArgoCDExportStatus is how an export's backups are going.
type ArgoCDExportStatus struct {
	// Pending, Completed or Failed, for the latest run.
	// +required
	Phase string `json:"phase"`
	// Why the latest run failed, or why none starts.
	Message string `json:"message,omitzero"`
	// The keys that the export's Secret lacks.
	MissingKeys []string `json:"missingKeys,omitempty"`
	// The latest backup that succeeded.
	LastBackup *Backup `json:"lastBackup,omitzero"`
	// The time by which the next backup should have succeeded.
	StaleAfter *metav1.Time `json:"staleAfter,omitzero"`
}

// Backup is one archive.
type Backup struct {
	// When it was written.
	// +required
	Time metav1.Time `json:"time"`
	// The file's name, which spec.import.archive of an ArgoCD accepts.
	Archive string `json:"archive,omitzero"`
	// The file's size in bytes.
	Size int64 `json:"size,omitzero"`
}

// Import names the backup to restore.
type Import struct {
	// The ArgoCDExport's name.
	// +required
	Name string `json:"name"`
	// The ArgoCDExport's namespace. The default is the instance's. An export in
	// another must list the instance's namespace in its restoreNamespaces.
	Namespace string `json:"namespace,omitzero"`
	// The file to restore. The default is the instance's newest.
	Archive string `json:"archive,omitzero"`
}

// RestoreStatus is how far spec.import has come. The Restored condition says
// more.
type RestoreStatus struct {
	// The export's namespace and name, and the archive if one is named.
	Source string `json:"source,omitzero"`
	// Pending, Running or Completed.
	Phase string `json:"phase,omitzero"`
	// Tells this restore from an earlier one of the same source.
	Attempt string `json:"attempt,omitzero"`
	// The instance's controllers do not start yet, because it may turn out to be a copy.
	Standby bool `json:"standby,omitzero"`
}
