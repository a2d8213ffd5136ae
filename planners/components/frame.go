package components

import (
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store/record"
)

// Render gives what an instance desires in its own namespace and the cluster's scope.
func Render(Inputs) Output { return Output{} }

// RenderIn gives what it desires in another namespace.
func RenderIn(Inputs, string) Output { return Output{} }

// Selects reports whether an instance has patterns for other namespaces.
func Selects(*api.ArgoCD, record.Settings) bool { return false }

// Reaches reports whether they match a namespace.
func Reaches(*api.ArgoCD, record.Settings, string) bool { return false }

// ClusterScoped reports whether the settings give an instance cluster scope.
func ClusterScoped(record.Settings, string) bool { return false }

// Variables names the operator's variables that components read.
func Variables() []string { return nil }
