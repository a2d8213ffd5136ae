// Package build is what every component is written with. A Builder gives a
// component the instance's spec, names and labels, reads the cluster for it,
// and collects the objects that it wants and the problems that it finds.
package build

import (
	"time"

	"github.com/argolog/argolog/internal/argocd/origin"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
)

// Builder collects what one component wants. Each component has a builder of
// its own, so none can depend on another having run before it.
type Builder struct {
	*Inputs
	// Spec is empty if the namespace has no ArgoCD.
	Spec *api.ArgoCDSpec
	// ClusterScoped means that the operator's settings give the instance rights in the whole cluster.
	ClusterScoped bool
	// Copy means that it was restored from another's backup and has not been promoted. It then has no such rights.
	Copy     bool
	Platform platform
	// Short is the instance's name as it starts the names of its objects.
	Short string
	// secrets holds the Secrets that any component has read.
	secrets map[string]Secret
	// PodOrigins gathers the origins of the pod that is being built. The next workload takes them.
	PodOrigins origin.Map

	// The fields below are the component's result.

	Component Component
	// ArgoConfig and argoSecret are the component's keys in argocd-cm and argocd-secret.
	ArgoConfig, ArgoSecret sharedKeys
	// Status holds only the fields that the component can tell.
	Status api.ArgoCDStatus
	// Exports is set only by the component that renders ArgoCDExports.
	Exports map[string]api.ArgoCDExportStatus
	// Wake is when the result changes although no input does.
	Wake time.Time
}

// New gives a builder that holds only the inputs. Call Run on it for each component.
func New(in Inputs) *Builder {
	b := &Builder{Inputs: &in, secrets: map[string]Secret{}, Spec: &api.ArgoCDSpec{}, ClusterScoped: ClusterScoped(in.Settings, in.Namespace)}
	if in.ArgoCD != nil {
		b.Spec, b.Short = modernize(&in.ArgoCD.Spec), Shorten(in.ArgoCD.Name, maxPrefix)
		b.Platform, b.Copy = b.readPlatform(), in.ArgoCD.Annotations[kinds.CopyAnnotation] != ""
		b.ClusterScoped = b.ClusterScoped && !b.Copy
	}
	if b.Copy { // a remote Redis or repo server is the original's
		spec := *b.Spec
		if spec.Repo.Remote = ""; spec.Redis.Remote != "" {
			spec.Redis = api.Redis{}
		}
		b.Spec = &spec
	}
	return b
}

// Run renders one component into a copy of the builder, and gives that copy.
// A panic blocks that component only.
func (b *Builder) Run(name string, render func(*Builder)) (result *Builder) {
	result = new(*b)
	result.Component.Name = name
	defer func() {
		if failure := recover(); failure != nil {
			result.Block("", "internal error: %v", failure)
			// Nobody knows which shared keys it would have set, so all of them stay.
			result.ArgoConfig.Keep = append(result.ArgoConfig.Keep, "*")
			result.ArgoSecret.Keep = append(result.ArgoSecret.Keep, "*")
		}
	}()
	render(result)
	return result
}

// Active reports whether the namespace has an ArgoCD that is not being deleted.
func (b *Builder) Active() bool { return b.ArgoCD != nil && b.ArgoCD.DeletionTimestamp == nil }

// WakeAt asks for the instance to be planned again at a time, unless an earlier one is set.
func (b *Builder) WakeAt(t time.Time) {
	if t.After(b.Now) && (b.Wake.IsZero() || t.Before(b.Wake)) {
		b.Wake = t
	}
}
