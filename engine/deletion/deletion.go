// Package deletion says what deleting an instance takes with it, and what it leaves without a controller.
// The operator's Warning Events and the plan command use the same words.
package deletion

import (
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/store/record"
)

// mostNames keeps a message within what an Event holds.
const mostNames = 12

// Impact is what deleting one instance does.
type Impact struct {
	Instance record.Ref
	UID      string
	// Protected means that the annotation argolog/protect is set.
	Protected bool

	// owned are the objects that the garbage collector deletes.
	owned []record.Ref
	// namespaces are those whose Applications the instance serves.
	namespaces []string
}

// Finder lists the Applications, ApplicationSets and AppProjects in some namespaces that have one of Argo CD's finalizers.
type Finder func(namespaces []string) ([]record.Ref, error)

// Of gives the impact of deleting an instance. It gives nil if the instance owns nothing, or is deleted with --cascade=orphan.
func Of(state *planners.State, instance record.Ref) *Impact {
	object, cr := state.Object(instance), state.ArgoCD(instance)
	if cr == nil {
		return nil
	}
	impact := &Impact{
		Instance: instance, UID: object.UID, Protected: cr.Annotations[kinds.ProtectAnnotation] == "true",
		namespaces: []string{instance.Namespace},
	}
	for _, ref := range state.Refs(instance.Namespace) {
		if state.Object(ref).Controller == object.UID {
			impact.owned = append(impact.owned, ref)
		}
	}
	if len(impact.owned) == 0 || slices.Contains(cr.Finalizers, metav1.FinalizerOrphanDependents) {
		return nil
	}
	if components.Selects(cr, state.Settings()) {
		for _, ref := range state.Refs("") {
			other := ref.Kind == kinds.Namespace && ref.Name != instance.Namespace
			if other && components.Reaches(cr, state.Settings(), ref.Name) {
				impact.namespaces = append(impact.namespaces, ref.Name)
			}
		}
	}
	return impact
}

// Lost names the objects that go with the instance. It names the Secrets and ConfigMaps, as they cannot be made again.
func (i *Impact) Lost() string {
	names := map[string][]string{}
	for _, ref := range i.owned {
		names[ref.Kind] = append(names[ref.Kind], ref.Name)
	}
	var data []string
	others := len(i.owned)
	for _, kind := range []string{kinds.Secret, kinds.ConfigMap, kinds.PersistentVolumeClaim} {
		if len(names[kind]) > 0 {
			data = append(data, kind+"s "+words.List(names[kind], mostNames))
			others -= len(names[kind])
		}
	}
	message := "deleting the instance deletes its workloads and other objects (" + fmt.Sprint(others) + " in all)"
	if len(data) > 0 {
		message += ", and these, in which argolog has seen no data of yours: " + strings.Join(data, "; ")
	}
	return message
}

// Stranded names the resources whose finalizers no controller would remove, or gives nothing if there are none.
func (i *Impact) Stranded(find Finder) string {
	const consequence = "Deleting one of those, or its namespace, hangs until Argo CD is back or the finalizer is removed"
	refs, err := find(i.namespaces)
	if len(refs) == 0 && err != nil {
		return "cannot tell which Applications have a finalizer and are left with no controller: " + err.Error() + ". " + consequence
	}
	if len(refs) == 0 {
		return ""
	}
	var names []string
	for _, ref := range refs {
		names = append(names, words.ObjectFrom(i.Instance.Namespace, ref))
	}
	message := "no controller is left for the finalizers of " + words.List(names, mostNames) + ". " + consequence
	if err != nil {
		message += ". There may be more: " + err.Error()
	}
	return message
}
