package pods

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"github.com/argolog/argolog/internal/argocd/origin"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
)

// Container adds what every built-in container has: the pull policy, resources and a restricted security context.
func Container(b *build.Builder, resources *corev1.ResourceRequirements, c corev1.Container) corev1.Container {
	c.ImagePullPolicy = pullPolicy(b)
	c.Resources = ptr.Deref(resources, corev1.ResourceRequirements{})
	c.SecurityContext = &corev1.SecurityContext{
		AllowPrivilegeEscalation: new(false),
		Capabilities:             &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
		ReadOnlyRootFilesystem:   new(true),
		RunAsNonRoot:             new(true),
		SeccompProfile:           RuntimeDefault(),
	}
	return c
}

// RunAs gives a container a numeric user, without which the kubelet cannot tell that it is not root. On OpenShift the namespace decides.
func RunAs(b *build.Builder, c *corev1.Container, user int64) {
	if !b.Platform.OpenShift {
		c.SecurityContext.RunAsUser = &user
	}
}

// RuntimeDefault is the container runtime's default seccomp profile.
func RuntimeDefault() *corev1.SeccompProfile {
	return &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault}
}

// Extend adds the volumes, mounts and containers below a field after the built-in ones.
// A volume replaces a built-in one of its name, and a mount one at its path.
func Extend(b *build.Builder, pod *corev1.PodSpec, field string, storage api.Storage, more api.Containers) {
	origin.SetItems(&b.PodOrigins, "", field+".volumes", storage.Volumes)
	origin.SetItems(&b.PodOrigins, origin.AnyContainer, field+".volumeMounts", storage.VolumeMounts)
	for i, c := range more.InitContainers {
		b.PodOrigins.SetContainer(fmt.Sprintf("%s.initContainers[%d]", field, i), c)
	}
	for i, c := range more.SidecarContainers {
		b.PodOrigins.SetContainer(fmt.Sprintf("%s.sidecarContainers[%d]", field, i), c)
	}
	main := &pod.Containers[0]
	builtIn := main.VolumeMounts
	main.VolumeMounts = WithMounts(builtIn, storage.VolumeMounts...)
	pod.InitContainers = append(pod.InitContainers, more.InitContainers...)
	pod.Containers = append(pod.Containers, more.SidecarContainers...)
	if len(storage.VolumeMounts) > 0 {
		pod.Volumes = slices.DeleteFunc(pod.Volumes, func(v corev1.Volume) bool { return isMounted(builtIn, v.Name) && !usesVolume(pod, v.Name) })
	}
	pod.Volumes = slices.DeleteFunc(pod.Volumes, func(v corev1.Volume) bool { return hasVolume(storage.Volumes, v.Name) })
	pod.Volumes = append(pod.Volumes, storage.Volumes...)
}

// Port is a port that a container listens on.
func Port(name string, port int32) corev1.ContainerPort {
	return corev1.ContainerPort{Name: name, ContainerPort: port}
}

// HTTPProbe and tcpProbe take the seconds before the first try and between tries.
func HTTPProbe(at string, port, delay, period int32) *corev1.Probe {
	return &corev1.Probe{
		ProbeHandler:        corev1.ProbeHandler{HTTPGet: &corev1.HTTPGetAction{Path: at, Port: intstr.FromInt32(port)}},
		InitialDelaySeconds: delay, PeriodSeconds: period,
	}
}

// TCPProbe is HTTPProbe for a port that only has to accept connections.
func TCPProbe(port, delay, period int32) *corev1.Probe {
	return &corev1.Probe{
		ProbeHandler:        corev1.ProbeHandler{TCPSocket: &corev1.TCPSocketAction{Port: intstr.FromInt32(port)}},
		InitialDelaySeconds: delay, PeriodSeconds: period,
	}
}
