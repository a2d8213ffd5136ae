package api

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// ArgoCDStatus is what the operator last saw of an installation. A
// component's state is Pending, Running, Failed or Unknown.
type ArgoCDStatus struct {
	// Available when every enabled core component runs; otherwise Pending or
	// Failed.
	Phase string `json:"phase,omitzero"`
	// Reconciled, Ready, Working, Held, Warnings, Vulnerable, Restored and Copy.
	Conditions []metav1.Condition `json:"conditions,omitempty"`
	// The generation of the spec that this status describes.
	ObservedGeneration int64 `json:"observedGeneration,omitzero"`
	// A digest of the operator's build and settings that the pods last followed.
	Revision string `json:"revision,omitzero"`
	// The version of Argo CD that runs. It changes when an upgrade is complete,
	// and is empty if neither the image nor spec.argoCDVersion tells.
	Version string `json:"version,omitzero"`
	// Where an upgrade, a takeover or an adoption stands.
	Rollout *Rollout `json:"rollout,omitzero"`
	// Where the server is reached through its Route or Ingress.
	Host string `json:"host,omitzero"`
	// How far the restore of spec.import has come.
	Restore *RestoreStatus `json:"restore,omitzero"`

	// The application controller's state.
	ApplicationController string `json:"applicationController,omitzero"`
	// The ApplicationSet controller's state.
	ApplicationSetController string `json:"applicationSetController,omitzero"`
	// The notifications controller's state.
	NotificationsController string `json:"notificationsController,omitzero"`
	// The server's state.
	Server string `json:"server,omitzero"`
	// The repo server's state.
	Repo string `json:"repo,omitzero"`
	// Redis's state.
	Redis string `json:"redis,omitzero"`
	// Dex's state.
	SSO string `json:"sso,omitzero"`

	// The SHA-256 of the repo server's certificate and key.
	RepoTLSChecksum string `json:"repoTLSChecksum,omitzero"`
	// The SHA-256 of Redis's certificate and key.
	RedisTLSChecksum string `json:"redisTLSChecksum,omitzero"`
}

// The types of an ArgoCD's conditions.
const (
	ReconciledCondition = "Reconciled"
	ReadyCondition      = "Ready"
	WorkingCondition    = "Working"
	HeldCondition       = "Held"
	WarningsCondition   = "Warnings"
	VulnerableCondition = "Vulnerable"
)
