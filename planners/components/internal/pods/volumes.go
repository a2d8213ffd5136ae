package pods

import (
	"path"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/argocd"
)

// WithMounts adds a user's mounts, each of which replaces a built-in one at its path.
func WithMounts(builtIn []corev1.VolumeMount, user ...corev1.VolumeMount) []corev1.VolumeMount {
	kept := slices.DeleteFunc(slices.Clone(builtIn), func(m corev1.VolumeMount) bool { return MountAt(user, m.MountPath) != nil })
	return append(kept, user...)
}

// AddMounts adds built-in mounts after a user's, whose own still win.
func AddMounts(c *corev1.Container, builtIn ...corev1.VolumeMount) {
	for _, m := range builtIn {
		if MountAt(c.VolumeMounts, m.MountPath) == nil {
			c.VolumeMounts = append(slices.Clip(c.VolumeMounts), m)
		}
	}
}

// AddVolumes does the same for volumes.
func AddVolumes(pod *corev1.PodSpec, builtIn ...corev1.Volume) {
	for _, v := range builtIn {
		if !hasVolume(pod.Volumes, v.Name) {
			pod.Volumes = append(pod.Volumes, v)
		}
	}
}

// MountAt finds the mount at a path, or gives nil.
func MountAt(all []corev1.VolumeMount, at string) *corev1.VolumeMount {
	if i := slices.IndexFunc(all, func(m corev1.VolumeMount) bool { return path.Clean(m.MountPath) == path.Clean(at) }); i >= 0 {
		return &all[i]
	}
	return nil
}

// SharedTmp mounts the main container's /tmp, whichever volume that is.
func SharedTmp(pod *corev1.PodSpec) corev1.VolumeMount {
	return Mount(MountAt(pod.Containers[0].VolumeMounts, "/tmp").Name, "/tmp")
}

func isMounted(all []corev1.VolumeMount, volume string) bool {
	return slices.ContainsFunc(all, func(m corev1.VolumeMount) bool { return m.Name == volume })
}

func usesVolume(pod *corev1.PodSpec, volume string) bool {
	return slices.ContainsFunc(slices.Concat(pod.InitContainers, pod.Containers),
		func(c corev1.Container) bool { return isMounted(c.VolumeMounts, volume) })
}

func hasVolume(all []corev1.Volume, name string) bool {
	return slices.ContainsFunc(all, func(v corev1.Volume) bool { return v.Name == name })
}

// Mount mounts a volume at a path.
func Mount(volume, at string) corev1.VolumeMount {
	return corev1.VolumeMount{Name: volume, MountPath: at}
}

// ReadOnlyMount mounts a volume at a path, for reading only.
func ReadOnlyMount(volume, at string) corev1.VolumeMount {
	return corev1.VolumeMount{Name: volume, MountPath: at, ReadOnly: true}
}

// EmptyDir is a volume for scratch files.
func EmptyDir(name string) corev1.Volume {
	return corev1.Volume{Name: name, VolumeSource: corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}}
}

// ConfigMapVolume holds the given keys of a ConfigMap, or all of them.
func ConfigMapVolume(name, configMap string, items ...corev1.KeyToPath) corev1.Volume {
	return corev1.Volume{Name: name, VolumeSource: corev1.VolumeSource{
		ConfigMap: &corev1.ConfigMapVolumeSource{LocalObjectReference: localRef(configMap), Items: items},
	}}
}

// SecretVolume holds the given keys of a Secret, or all of them.
func SecretVolume(name, secret string, items ...corev1.KeyToPath) corev1.Volume {
	return corev1.Volume{Name: name, VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: secret, Items: items}}}
}

// Item puts a key in a file of another name.
func Item(key, file string) corev1.KeyToPath { return corev1.KeyToPath{Key: key, Path: file} }

// Optional lets pods start without the volume's Secret or ConfigMap.
func Optional(v corev1.Volume) corev1.Volume {
	if v.Secret != nil {
		v.Secret.Optional = new(true)
	} else {
		v.ConfigMap.Optional = new(true)
	}
	return v
}

// GitMounts and gitVolumes are what a process needs to talk to Git hosts and check signatures.
func GitMounts(more ...corev1.VolumeMount) []corev1.VolumeMount {
	return append([]corev1.VolumeMount{
		Mount("ssh-known-hosts", "/app/config/ssh"),
		Mount("tls-certs", "/app/config/tls"),
		Mount("gpg-keys", "/app/config/gpg/source"),
		Mount("gpg-keyring", "/app/config/gpg/keys"),
	}, more...)
}

// GitVolumes are the volumes for GitMounts.
func GitVolumes(more ...corev1.Volume) []corev1.Volume {
	return append([]corev1.Volume{
		ConfigMapVolume("ssh-known-hosts", argocd.KnownHostsConfigMap),
		ConfigMapVolume("tls-certs", argocd.TLSCertsConfigMap),
		ConfigMapVolume("gpg-keys", argocd.GPGKeysConfigMap),
		EmptyDir("gpg-keyring"),
	}, more...)
}
