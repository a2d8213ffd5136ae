package components

import (
	"path"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"github.com/argolog/argolog/planners/api"
)

// container adds what every built-in container has: the pull policy, resources and a restricted security context.
func (i *instance) container(resources *corev1.ResourceRequirements, c corev1.Container) corev1.Container {
	c.ImagePullPolicy = i.pullPolicy()
	c.Resources = ptr.Deref(resources, corev1.ResourceRequirements{})
	c.SecurityContext = &corev1.SecurityContext{
		AllowPrivilegeEscalation: new(false),
		Capabilities:             &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
		ReadOnlyRootFilesystem:   new(true),
		RunAsNonRoot:             new(true),
		SeccompProfile:           runtimeDefault(),
	}
	return c
}

func runtimeDefault() *corev1.SeccompProfile {
	return &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault}
}

// extend adds a user's volumes, mounts and containers after the built-in ones.
// A volume replaces a built-in one of its name, and a mount one at its path.
func extend(pod *corev1.PodSpec, storage api.Storage, more api.Containers) {
	main := &pod.Containers[0]
	builtIn := main.VolumeMounts
	main.VolumeMounts = withMounts(builtIn, storage.VolumeMounts...)
	pod.InitContainers = append(pod.InitContainers, more.InitContainers...)
	pod.Containers = append(pod.Containers, more.SidecarContainers...)
	if len(storage.VolumeMounts) > 0 {
		pod.Volumes = slices.DeleteFunc(pod.Volumes, func(v corev1.Volume) bool { return mounts(builtIn, v.Name) && !uses(pod, v.Name) })
	}
	pod.Volumes = slices.DeleteFunc(pod.Volumes, func(v corev1.Volume) bool { return has(storage.Volumes, v.Name) })
	pod.Volumes = append(pod.Volumes, storage.Volumes...)
}

func withMounts(builtIn []corev1.VolumeMount, user ...corev1.VolumeMount) []corev1.VolumeMount {
	kept := slices.DeleteFunc(slices.Clone(builtIn), func(m corev1.VolumeMount) bool { return mountAt(user, m.MountPath) != nil })
	return append(kept, user...)
}

// attach adds built-in mounts after a user's, whose own still win.
func attach(c *corev1.Container, builtIn ...corev1.VolumeMount) {
	for _, m := range builtIn {
		if mountAt(c.VolumeMounts, m.MountPath) == nil {
			c.VolumeMounts = append(slices.Clip(c.VolumeMounts), m)
		}
	}
}

// provide does the same for volumes.
func provide(pod *corev1.PodSpec, builtIn ...corev1.Volume) {
	for _, v := range builtIn {
		if !has(pod.Volumes, v.Name) {
			pod.Volumes = append(pod.Volumes, v)
		}
	}
}

func mountAt(all []corev1.VolumeMount, at string) *corev1.VolumeMount {
	if i := slices.IndexFunc(all, func(m corev1.VolumeMount) bool { return path.Clean(m.MountPath) == path.Clean(at) }); i >= 0 {
		return &all[i]
	}
	return nil
}

// sharedTmp mounts the main container's /tmp, whichever volume that is.
func sharedTmp(pod *corev1.PodSpec) corev1.VolumeMount {
	return mount(mountAt(pod.Containers[0].VolumeMounts, "/tmp").Name, "/tmp")
}

func mounts(all []corev1.VolumeMount, volume string) bool {
	return slices.ContainsFunc(all, func(m corev1.VolumeMount) bool { return m.Name == volume })
}

func uses(pod *corev1.PodSpec, volume string) bool {
	return slices.ContainsFunc(slices.Concat(pod.InitContainers, pod.Containers), func(c corev1.Container) bool { return mounts(c.VolumeMounts, volume) })
}

func has(all []corev1.Volume, name string) bool {
	return slices.ContainsFunc(all, func(v corev1.Volume) bool { return v.Name == name })
}

func mount(volume, at string) corev1.VolumeMount {
	return corev1.VolumeMount{Name: volume, MountPath: at}
}

func readOnly(volume, at string) corev1.VolumeMount {
	return corev1.VolumeMount{Name: volume, MountPath: at, ReadOnly: true}
}

func emptyDir(name string) corev1.Volume {
	return corev1.Volume{Name: name, VolumeSource: corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}}
}

func configMapVolume(name, configMap string, items ...corev1.KeyToPath) corev1.Volume {
	return corev1.Volume{Name: name, VolumeSource: corev1.VolumeSource{
		ConfigMap: &corev1.ConfigMapVolumeSource{LocalObjectReference: local(configMap), Items: items},
	}}
}

func secretVolume(name, secret string, items ...corev1.KeyToPath) corev1.Volume {
	return corev1.Volume{Name: name, VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: secret, Items: items}}}
}

func item(key, file string) corev1.KeyToPath { return corev1.KeyToPath{Key: key, Path: file} }

// optional lets pods start without the volume's Secret or ConfigMap.
func optional(v corev1.Volume) corev1.Volume {
	if v.Secret != nil {
		v.Secret.Optional = new(true)
	} else {
		v.ConfigMap.Optional = new(true)
	}
	return v
}

// gitMounts and gitVolumes are what a process needs to talk to Git hosts and check signatures.
func gitMounts(more ...corev1.VolumeMount) []corev1.VolumeMount {
	return append([]corev1.VolumeMount{
		mount("ssh-known-hosts", "/app/config/ssh"),
		mount("tls-certs", "/app/config/tls"),
		mount("gpg-keys", "/app/config/gpg/source"),
		mount("gpg-keyring", "/app/config/gpg/keys"),
	}, more...)
}

func gitVolumes(more ...corev1.Volume) []corev1.Volume {
	return append([]corev1.Volume{
		configMapVolume("ssh-known-hosts", knownHostsConfigMap),
		configMapVolume("tls-certs", tlsCertsConfigMap),
		configMapVolume("gpg-keys", gpgKeysConfigMap),
		emptyDir("gpg-keyring"),
	}, more...)
}

func listen(name string, port int32) corev1.ContainerPort {
	return corev1.ContainerPort{Name: name, ContainerPort: port}
}

// httpProbe and tcpProbe take the seconds before the first try and between tries.
func httpProbe(at string, port, delay, period int32) *corev1.Probe {
	return &corev1.Probe{
		ProbeHandler:        corev1.ProbeHandler{HTTPGet: &corev1.HTTPGetAction{Path: at, Port: intstr.FromInt32(port)}},
		InitialDelaySeconds: delay, PeriodSeconds: period,
	}
}

func tcpProbe(port, delay, period int32) *corev1.Probe {
	return &corev1.Probe{
		ProbeHandler:        corev1.ProbeHandler{TCPSocket: &corev1.TCPSocketAction{Port: intstr.FromInt32(port)}},
		InitialDelaySeconds: delay, PeriodSeconds: period,
	}
}
