// Package api holds the Go types of the custom resources: ArgoCD,
// ArgoCDExport, NamespaceManagement and NotificationsConfiguration.
//
// The types are plain data. They carry no defaults, which are the planner's
// business, and the zero value of a field means "not set": a pointer appears
// only where setting the zero value means something else. One ArgoCD type
// serves v1alpha1 and v1beta1.
//
// The comments on fields are what users read, in `kubectl explain` and in
// docs/reference/fields.md. Run `go generate ./...` after changing anything here.
//
// +groupName=argoproj.io
// +versionName=v1beta1
// +kubebuilder:validation:Optional
package api
