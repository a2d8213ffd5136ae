package sanitize

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/utils/ptr"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store/record"
)

// takeStatus clears obj's status and gives the part of it that is recorded, or nil.
func (s *Sanitizer) takeStatus(k *kinds.Kind, obj kinds.Object) any {
	var summary any
	switch o := obj.(type) {
	case *appsv1.Deployment:
		summary = deploymentStatus(o)
	case *appsv1.StatefulSet:
		summary = statefulSetStatus(o)
	case *corev1.Pod:
		summary = podStatus(o)
	case *corev1.Secret:
		return s.takeValues(o)
	}
	if whole := clearStatus(obj); k.KeepStatus {
		return whole
	}
	return summary
}

func clearStatus(obj kinds.Object) any {
	if u, ok := obj.(*unstructured.Unstructured); ok {
		status := u.Object["status"]
		delete(u.Object, "status")
		return status
	}
	field := reflect.ValueOf(obj).Elem().FieldByName("Status")
	if !field.IsValid() {
		return nil
	}
	status := field.Interface()
	field.SetZero()
	return status
}

func deploymentStatus(d *appsv1.Deployment) record.Workload {
	status := record.Workload{
		Stale:  d.Status.ObservedGeneration < d.Generation,
		Wanted: ptr.Deref(d.Spec.Replicas, 1), Total: d.Status.Replicas, Ready: d.Status.ReadyReplicas, Updated: d.Status.UpdatedReplicas,
	}
	for _, c := range d.Status.Conditions {
		if c.Type == appsv1.DeploymentReplicaFailure && c.Status == corev1.ConditionTrue {
			status.Failure = cmp.Or(Message(c.Message, d.Spec.Template), c.Reason, string(c.Type))
		}
	}
	return status
}

func statefulSetStatus(s *appsv1.StatefulSet) record.Workload {
	return record.Workload{
		Stale:  s.Status.ObservedGeneration < s.Generation,
		Wanted: ptr.Deref(s.Spec.Replicas, 1), Total: s.Status.Replicas, Ready: s.Status.ReadyReplicas, Updated: s.Status.UpdatedReplicas,
		Revision: s.Status.UpdateRevision,
	}
}

func podStatus(pod *corev1.Pod) record.Pod {
	status := record.Pod{
		Workload: kinds.WorkloadOf(pod),
		Revision: cmp.Or(pod.Labels[appsv1.StatefulSetRevisionLabel], pod.Labels[appsv1.DefaultDeploymentUniqueLabelKey]),
		Created:  pod.CreationTimestamp.UTC(), Phase: string(pod.Status.Phase), Disruption: pod.Status.Reason,
	}
	if status.Disruption != "" {
		status.DisruptionMessage = pod.Status.Message
	}
	for _, c := range pod.Status.Conditions {
		isTrue := c.Status == corev1.ConditionTrue
		switch {
		case c.Type == corev1.PodReady:
			status.Ready = isTrue
		case c.Type == corev1.DisruptionTarget && isTrue:
			status.Disruption = cmp.Or(status.Disruption, c.Reason)
			status.DisruptionMessage = cmp.Or(status.DisruptionMessage, c.Message)
		case c.Type == corev1.PodScheduled && !isTrue:
			status.Stuck, status.StuckOn = c.Reason, c.Message
		}
	}
	status.DisruptionMessage = fmt.Sprintf("%.*s", maxMessage, strings.TrimSpace(status.DisruptionMessage))

	var latestExit time.Time
	for _, c := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		container := containerStatus(pod, c)
		status.Restarts += container.Restarts
		status.Stuck = cmp.Or(container.Waiting, status.Stuck)
		switch container.Waiting {
		case "":
		case "ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName":
			status.StuckOn = c.Image
		case "CreateContainerConfigError":
			status.StuckOn = Message(c.State.Waiting.Message, pod.Spec)
		default: // other messages change with each try, or repeat the command line
			status.StuckOn = ""
		}
		exit := container.LastExit
		if exit != nil && !exit.Finished.Before(latestExit) {
			status.Container, status.Exit, latestExit = c.Name, exit.Reason, exit.Finished
		}
		isInit := slices.ContainsFunc(pod.Spec.InitContainers, func(init corev1.Container) bool { return init.Name == c.Name })
		endedEarly := container.Exit != nil && (!isInit || container.Exit.Code != 0)
		if container.Restarts > 0 || container.LastExit != nil || endedEarly {
			status.Containers = append(status.Containers, container)
		}
	}
	status.StuckOn = fmt.Sprintf("%.*s", maxMessage, status.StuckOn)
	return status
}

// maxMessage is how many characters of a message about a pod are recorded.
const maxMessage = 300

func containerStatus(pod *corev1.Pod, status corev1.ContainerStatus) record.Container {
	container := record.Container{
		Name: status.Name, Restarts: status.RestartCount,
		Exit: exitOf(status.State), LastExit: exitOf(status.LastTerminationState),
	}
	waiting := status.State.Waiting
	if waiting != nil && waiting.Reason != "ContainerCreating" && waiting.Reason != "PodInitializing" {
		container.Waiting = waiting.Reason
	}
	for _, spec := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
		if spec.Name != status.Name {
			continue
		}
		container.StartupProbe = spec.StartupProbe != nil
		probe := spec.LivenessProbe
		if probe != nil {
			container.LivenessSeconds = new(probe.InitialDelaySeconds + max(probe.FailureThreshold-1, 0)*probe.PeriodSeconds)
		}
	}
	return container
}

func exitOf(state corev1.ContainerState) *record.Exit {
	ended := state.Terminated
	if ended == nil {
		return nil
	}
	return &record.Exit{Reason: ended.Reason, Code: ended.ExitCode, Started: ended.StartedAt.UTC(), Finished: ended.FinishedAt.UTC()}
}
