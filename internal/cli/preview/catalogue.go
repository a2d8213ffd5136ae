package preview

import (
	"context"
	"path"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"

	"github.com/argolog/argolog/internal/argocd/catalogue"
	"github.com/argolog/argolog/internal/kube/jsonapi"
	"github.com/argolog/argolog/internal/object/quickjson"
)

// addCatalogue adds the file that the operator's --catalogue names, if a ConfigMap provides that as the chart's does.
func (found *installation) addCatalogue(ctx context.Context, client rest.Interface, workload *appsv1.Deployment, c corev1.Container) {
	_, after, given := strings.Cut(strings.Join(c.Args, " "), "--catalogue")
	if !given {
		return
	}
	file, _, _ := strings.Cut(strings.TrimLeft(after, "= "), " ")
	for _, volume := range workload.Spec.Template.Spec.Volumes {
		holdsFile := func(mount corev1.VolumeMount) bool {
			return mount.Name == volume.Name && path.Clean(mount.MountPath) == path.Dir(file)
		}
		if volume.ConfigMap == nil || !slices.ContainsFunc(c.VolumeMounts, holdsFile) {
			continue
		}
		request := client.Get().AbsPath("/api/v1").Namespace(workload.Namespace).Resource("configmaps").Name(volume.ConfigMap.Name)
		configMap, err := jsonapi.Read[corev1.ConfigMap](ctx, request)
		if err != nil {
			break
		}
		own, ownErr := catalogue.Parse(found.settings.Catalogue)
		if its, err := catalogue.Parse([]byte(configMap.Data[path.Base(file)])); err == nil && ownErr == nil {
			found.settings.Catalogue = quickjson.Marshal(catalogue.Merge(own, its))
			return
		}
	}
	found.unread = append(found.unread, "--catalogue")
}
