package preview

import (
	"context"
	"maps"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/kube"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/secret/sanitize"
	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/store/record"
)

// Past these numbers of namespaces, in the scope and with an instance, listing the whole cluster takes fewer requests.
const widestScope, mostHomes = 500, 30

// scouted reports whether scout lists a kind: those that tell which namespaces concern each other.
func scouted(k *kinds.Kind) bool {
	return planners.Links(k, false) || k.Name == kinds.ArgoCD || k.Name == kinds.ArgoCDExport
}

// scout finds the namespaces that a subject concerns. It gives a state with what it has read, and where the rest has to be listed.
// If the subject is too wide or a list fails, it leaves everything to the informers, which know what to make of a failure.
func scout(ctx context.Context, client *kube.Client, sanitizer *sanitize.Sanitizer, settings record.Settings, about *subject) (
	*planners.State, func(*kinds.Kind) []string,
) {
	if about.scope == nil || len(settings.Namespaces) > 0 || settings.Namespaced {
		return planners.NewState(), nil
	}
	state, read := planners.NewState(), planners.Scope{}
	foldNow(state, record.Event{Type: record.Configured, Settings: &settings, Kinds: kinds.Count()})
	var waiting []listed
	for first := true; first || about.widen(state); first = false {
		// No label says whom a role is for, so those that are left in a namespace can only be found among all.
		found, err := listEach(ctx, client, func(k *kinds.Kind) []string {
			switch {
			case first && planners.Links(k, false):
				return []string{""}
			case planners.Links(k, false) || !scouted(k) || len(about.scope) > widestScope:
				return nil
			}
			return slices.DeleteFunc(slices.Collect(maps.Keys(about.scope)), func(namespace string) bool { return read[namespace] })
		})
		if err != nil || len(about.scope) > widestScope {
			return planners.NewState(), nil
		}
		maps.Copy(read, about.scope)
		waiting = slices.DeleteFunc(append(waiting, found...), func(l listed) bool {
			needed := l.kind.Cluster || read[l.GetNamespace()] ||
				(planners.Links(l.kind, metav1.GetControllerOfNoCopy(l) != nil) && l.kind.RelevanceOf(l.Object) != kinds.Irrelevant)
			if needed {
				ref, object := kube.RefOf(l.kind, l), sanitizer.Observe(l.kind, l.Object)
				foldNow(state, record.Event{Type: record.Observed, Ref: ref, Object: object, Found: true})
			}
			return needed
		})
	}
	homes := about.homes(state)
	if len(homes) > mostHomes {
		return planners.NewState(), nil
	}
	return state, func(k *kinds.Kind) []string {
		if scouted(k) {
			return nil
		}
		return homes
	}
}

// homes gives the namespaces of the scope that have a plan of their own, or may get one. The others only hold Links.
func (s *subject) homes(state *planners.State) (namespaces []string) {
	for _, object := range s.objects {
		if object.Ref.Namespace != "" && object.Ref.Kind != kinds.NamespaceManagement {
			namespaces = append(namespaces, object.Ref.Namespace)
		}
	}
	for _, unit := range state.Units() {
		if s.scope[unit.Namespace] {
			namespaces = append(namespaces, unit.Namespace)
		}
	}
	slices.Sort(namespaces)
	return slices.Compact(namespaces)
}

type listed struct {
	kinds.Object
	kind *kinds.Kind
}

// listEach lists each kind in the namespaces that where gives for it.
func listEach(ctx context.Context, client *kube.Client, where func(*kinds.Kind) []string) (all []listed, err error) {
	var mu sync.Mutex
	var lists errgroup.Group
	lists.SetLimit(16)
	for _, k := range kinds.All() {
		for _, namespace := range where(k) {
			lists.Go(func() error {
				list, err := client.List(ctx, k, namespace)
				mu.Lock()
				defer mu.Unlock()
				for _, obj := range list {
					all = append(all, listed{obj, k})
				}
				return err
			})
		}
	}
	err = lists.Wait()
	return all, err
}
