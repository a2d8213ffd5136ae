package build

import (
	"encoding/json"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/argocd/catalogue"
	"github.com/argolog/argolog/internal/argocd/origin"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store/record"
)

// ConfigComponent holds the ConfigMaps that pods read when they start.
const ConfigComponent = "config"

// Pending is the phase of an instance whose host is not yet settled.
const Pending = "Pending"

// Inputs are all that components may know. They change none of it.
type Inputs struct {
	// Namespace is the instance's namespace.
	Namespace string
	// ArgoCD is nil if the namespace has none.
	ArgoCD   *api.ArgoCD
	Settings record.Settings
	Now      time.Time
	Cluster  Cluster
	// Images are those of Argo CD that the pods get. If they are not set, they are those that the spec asks for.
	Images api.Images
	// Catalogue says what the default version and one such as 3.5.x stand for, but that is never an older patch than one in Running.
	// If it is nil, it is the built-in one.
	Catalogue *catalogue.Catalogue
	Running   []api.Images
	// Rehearsal is set while an upgrade is rehearsed.
	Rehearsal *Rehearsal
	// Adopting means that the instance is to take over an Argo CD from Helm or plain manifests, or is doing so.
	Adopting bool
	// Adopted are the workloads that are taken over from Helm or plain manifests, or once were.
	Adopted []record.Ref
}

// Rehearsal names the images that a rehearsal compares.
type Rehearsal struct{ From, To api.Images }

// Cluster reads the folded state. An error means unknown, which is never the same as absent.
type Cluster interface {
	// Get gives nil for an object that is absent. Asking for a Secret or ConfigMap has it fetched and followed.
	// A name that ends in * does that for all whose names begin so. They are not waited for, and List gives those that have come.
	Get(ref record.Ref) (*Observed, error)
	// List gives the sorted names of the known objects of a kind in a namespace, or with "" in the cluster's scope.
	// With an error, there may be more.
	List(kind, namespace string) ([]string, error)
	// Serves reports whether the cluster has a kind's API.
	Serves(kind string) (bool, error)
	// Labelled gives the namespaces whose managed-by label names home, sorted, without those that are terminating.
	Labelled(home string) []string
	// Applicants does the same for the namespaces with a NamespaceManagement that names home.
	Applicants(home string) []string
}

// Observed is an object as the log has it: a Secret's values are fingerprints. Components share it, and must not modify it.
type Observed struct {
	Object kinds.Object
	// Status is as in record.Object.
	Status json.RawMessage
	// ArgoCD is set for an ArgoCD whose spec is within its limits.
	ArgoCD *api.ArgoCD
}

// Object is a desired manifest, and how it meets the live object.
type Object struct {
	// Kind is a name from the table of kinds.
	Kind     string
	Manifest metav1.Object
	record.Rules
	// Origins names the fields of the spec that the manifest's parts come from.
	Origins origin.Map
}

// Ref names the object.
func (o Object) Ref() record.Ref {
	return record.Ref{Kind: o.Kind, Namespace: o.Manifest.GetNamespace(), Name: o.Manifest.GetName()}
}

// Component is what one component desires. A Blocked problem leaves all its objects as they are.
type Component struct {
	Name     string
	Objects  []Object
	Problems []record.Problem
	// Frozen leaves all its objects as they are too. It goes with an Invalid problem, which may be another component's.
	Frozen bool
	// Needs names the components whose writes must not have failed.
	Needs []string
	// Workload is the one that the status reports, if the component runs.
	Workload record.Ref
	// Ahead is set by the planner if the component was rendered with the images that the spec asks for.
	Ahead bool
}
