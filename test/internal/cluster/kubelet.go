package cluster

import (
	"context"
	"encoding/json"
	"strings"
	"sync"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
)

// BrokenImage, as part of an image's name or tag, keeps the pod in ImagePullBackOff.
const BrokenImage = "no-such"

// runKubelet gives each new pod the status that it would come to on a node.
func (c *Cluster) runKubelet(ctx context.Context) {
	ctx = logr.NewContext(ctx, logr.Discard())
	pods := c.Dynamic.Resource(corev1.SchemeGroupVersion.WithResource("pods"))
	var started sync.Map
	follow(ctx, pods, 2*time.Second, func(object Object) {
		if _, again := started.LoadOrStore(object.GetUID(), true); again {
			return
		}
		// Pods start side by side, or on a busy machine each would wait for all before it.
		go func() {
			if startPod(ctx, pods, object) != nil {
				started.Delete(object.GetUID()) // it is tried again when it is next handed over
			}
		}()
	})
}

func startPod(ctx context.Context, pods dynamic.NamespaceableResourceInterface, object Object) error {
	var pod corev1.Pod
	if err := object.Into(&pod); err != nil || len(pod.Status.ContainerStatuses) > 0 {
		return err
	}
	patch, err := json.Marshal(map[string]any{"metadata": map[string]any{"uid": pod.UID}, "status": podStatus(&pod)})
	if err != nil {
		return err
	}
	_, err = pods.Namespace(pod.Namespace).Patch(ctx, pod.Name, types.MergePatchType,
		patch, metav1.PatchOptions{FieldManager: "kubelet"}, "status")
	return err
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
