// Package components turns an ArgoCD resource into the objects that it should have.
//
// A component is a plain function from inputs to manifests. None compares,
// orders, prunes or writes, and none has a client, a clock or randomness: what
// they need of the cluster they read through Cluster, and secret values they
// leave to recipes.
//
// The list of components is in render.go. Argo CD's own programs have one file
// each here. What they share is in the packages under internal.
package components

import (
	"time"

	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/backup"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/tenancy"
	"github.com/argolog/argolog/store/record"
)

// Inputs are all that components may know: the instance's namespace, its ArgoCD, the operator's settings, the time and the cluster.
type Inputs = build.Inputs

// Cluster reads the folded state. An error means unknown, which is never the same as absent.
type Cluster = build.Cluster

// Observed is an object as the log has it: a Secret's values are fingerprints.
type Observed = build.Observed

// Object is a desired manifest, and how it meets the live object.
type Object = build.Object

// Component is what one component desires. A Blocked problem leaves all its objects as they are.
type Component = build.Component

// The components whose workloads the status reports.
const (
	Controller     = "controller"
	Server         = "server"
	Repo           = "repo"
	Redis          = "redis"
	Dex            = "dex"
	ApplicationSet = "applicationset"
	Notifications  = "notifications"
)

// Output is what a unit desires.
type Output struct {
	Components []Component
	// Status holds what only components can tell: the wanted version, the host, the TLS checksums, extra
	// conditions, and a Phase or SSO that overrides what the workloads would give.
	Status api.ArgoCDStatus
	// Exports holds the status of each ArgoCDExport in the namespace, by name.
	Exports map[string]api.ArgoCDExportStatus
	// Wake is when the output changes although no input does.
	Wake time.Time
	// SwitchesTLS means that the Secret that turns Redis TLS on has come or gone since the status was written.
	SwitchesTLS bool
}

// WorkloadOf gives the workload that the status reports for a component, or the zero Ref.
func (o *Output) WorkloadOf(component string) record.Ref {
	for _, c := range o.Components {
		if c.Name == component {
			return c.Workload
		}
	}
	return record.Ref{}
}

// UpdaterScope is the variable with the namespaces that the image updater watches.
const UpdaterScope = tenancy.UpdaterScope

// Variables names the environment variables that components read from Settings.Env.
func Variables() []string { return build.Variables() }

// ClusterScoped reports whether the operator's settings give cluster-wide rights to the instance in a namespace.
func ClusterScoped(s record.Settings, namespace string) bool {
	return build.ClusterScoped(s, namespace)
}

// NameFor gives the name of one of an instance's objects, such as NAME-cluster.
func NameFor(instance, suffix string) string { return build.NameFor(instance, suffix) }

// StorageOf gives an export's storage with its defaults.
func StorageOf(export *api.ArgoCDExport) api.ExportStorage { return backup.StorageOf(export) }

// NamespaceMatcher gives a test for the names and patterns of spec.sourceNamespaces.
func NamespaceMatcher(patterns []string) func(namespace string) bool {
	return tenancy.Matcher(patterns)
}
