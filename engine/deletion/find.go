package deletion

import (
	"context"
	"fmt"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/kube"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// findTimeout bounds how long a deletion waits for the list of Applications.
const findTimeout = 10 * time.Second

// InCluster asks the API server. The operator keeps no finalizers of Applications, and watches no ApplicationSets.
func InCluster(ctx context.Context, client *kube.Client) Finder {
	return func(namespaces []string) (refs []record.Ref, err error) {
		ctx, cancel := context.WithTimeout(ctx, findTimeout)
		defer cancel()
		for _, name := range []string{kinds.Application, kinds.ApplicationSet, kinds.AppProject} {
			kind := kinds.Get(name)
			for _, namespace := range namespaces {
				_, err := client.Metadata(kind.GVR(), namespace).Page(ctx, metav1.ListOptions{}, func(obj kinds.Object) {
					if kinds.NeedsArgoCD(obj.GetFinalizers()) {
						refs = append(refs, kube.RefOf(kind, obj))
					}
				})
				if err != nil && !apierrors.IsNotFound(err) { // without its CRD there are none
					return refs, fmt.Errorf("list %s: %w", kind.Resource, err)
				}
			}
		}
		return refs, nil
	}
}

// Among finds them in a list, such as that of the manifests that were read.
func Among(all []record.Ref) Finder {
	return func(namespaces []string) ([]record.Ref, error) {
		refs := slices.DeleteFunc(slices.Clone(all), func(ref record.Ref) bool { return !slices.Contains(namespaces, ref.Namespace) })
		slices.SortFunc(refs, record.Ref.Compare)
		return slices.Compact(refs), nil
	}
}
