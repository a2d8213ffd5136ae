package cluster

import (
	"context"
	"encoding/json"
	"strings"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// BrokenImage, as part of an image's name or tag, keeps the pod in ImagePullBackOff.
const BrokenImage = "no-such"

// runKubelet gives each new pod the status that it would come to on a node.
func (c *Cluster) runKubelet(ctx context.Context) {
	ctx = logr.NewContext(ctx, logr.Discard())
	pods := c.Dynamic.Resource(corev1.SchemeGroupVersion.WithResource("pods"))
	// A failed patch is tried again when the pod is next handed over.
	follow(ctx, pods, 2*time.Second, func(object Object) {
		var pod corev1.Pod
		if object.Into(&pod) != nil || len(pod.Status.ContainerStatuses) > 0 {
			return
		}
		if patch, err := json.Marshal(map[string]any{"metadata": map[string]any{"uid": pod.UID}, "status": podStatus(&pod)}); err == nil {
			_, _ = pods.Namespace(pod.Namespace).Patch(ctx, pod.Name, types.MergePatchType, patch, metav1.PatchOptions{FieldManager: "kubelet"}, "status")
		}
	})
}

func podStatus(pod *corev1.Pod) corev1.PodStatus {
	now := metav1.Now()
	phase, ready := corev1.PodRunning, corev1.ConditionTrue
	state := corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: now}}
	if pod.Spec.RestartPolicy != corev1.RestartPolicyAlways {
		phase, ready = corev1.PodSucceeded, corev1.ConditionFalse
		state = corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{Reason: "Completed", FinishedAt: now}}
	}
	for _, container := range pod.Spec.Containers {
		if strings.Contains(container.Image, BrokenImage) {
			phase, ready = corev1.PodPending, corev1.ConditionFalse
			state = corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: "ImagePullBackOff"}}
		}
	}
	status := corev1.PodStatus{Phase: phase, Conditions: []corev1.PodCondition{
		{Type: corev1.PodReady, Status: ready, LastTransitionTime: now},
		{Type: corev1.ContainersReady, Status: ready, LastTransitionTime: now},
	}}
	for _, container := range pod.Spec.Containers {
		status.ContainerStatuses = append(status.ContainerStatuses, corev1.ContainerStatus{
			Name: container.Name, Image: container.Image, Ready: ready == corev1.ConditionTrue, State: state,
		})
	}
	return status
}
