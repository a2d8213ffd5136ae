package adopt

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

// draining is the value of argolog/adopted on the server's Deployment while it has old pods.
const draining = "draining"

// drain takes the old server's pods out of the Service before they are stopped. They stop listening at once,
// so a plain rolling update would refuse the connections that are still sent to them.
// Only the new pods have the label argolog/adopted. The Service selects by it once one of them is ready,
// and minReadySeconds keeps the old ones running meanwhile.
func drain(b *build.Builder, server *build.Object, objects []*build.Object) {
	manifest, isDeployment := server.Manifest.(*appsv1.Deployment)
	ref := b.Ref(server.Kind, server.Manifest.GetName())
	live := build.Live[*appsv1.Deployment](b, ref)
	if !isDeployment || live == nil {
		return
	}
	newPods := map[string]string{kinds.AdoptedAnnotation: "true"}
	manifest.Spec.Template.Labels = build.Merged(manifest.Spec.Template.Labels, newPods)

	status := build.StatusOf[record.Workload](b, ref)
	state, oldPods := live.Annotations[kinds.AdoptedAnnotation], status.Total-status.Updated
	begun := state == draining
	if state != "" && (!begun || status.Complete()) {
		return
	}
	server.Notes[kinds.AdoptedAnnotation] = draining
	manifest.Spec.MinReadySeconds = max(manifest.Spec.MinReadySeconds, kinds.DrainSeconds)
	manifest.Spec.Strategy = appsv1.DeploymentStrategy{
		Type:          appsv1.RollingUpdateDeploymentStrategyType,
		RollingUpdate: &appsv1.RollingUpdateDeployment{MaxSurge: new(intstr.FromString("100%")), MaxUnavailable: new(intstr.FromInt32(0))},
	}
	newPodIsReady := begun && !status.Stale && status.Ready > oldPods
	if !newPodIsReady {
		return
	}
	for _, o := range objects {
		if service, ok := o.Manifest.(*corev1.Service); ok && service.Name == b.ServerService() {
			service.Spec.Selector = build.Merged(service.Spec.Selector, newPods)
		}
	}
}
