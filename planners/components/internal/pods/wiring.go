package pods

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

// repoMutualTLSSecret holds the certificates with which clients prove themselves to the repo server.
const repoMutualTLSSecret = "argocd-repo-server-mtls" //nolint:gosec // a name

// wireProcess adds what follows from the version of the Argo CD process in a workload's first container.
func wireProcess(b *build.Builder, w *Workload) {
	facts := Process(b, w.Process)
	mountParams(b, &w.Pod, facts.Mounts[argocd.ParamsConfigMap])
	if _, reads := facts.Mounts[repoMutualTLSSecret]; reads {
		w.Triggers = append(w.Triggers, MountCertificates(b, &w.Pod, w.Process, repoMutualTLSSecret, "repo-mtls"))
	}
	if len(facts.Settings) > 0 {
		settings := passed(settingsEnv(b, w.Process), b.Spec.ExtraConfig)
		w.Triggers = append(w.Triggers, b.KeysTrigger("settings", argocd.SettingsConfigMap, settings))
	}
	main := &w.Pod.Containers[0]
	main.Env = bypassProxy(b, main.Env)
}

// mountParams mounts the keys of argocd-cmd-params-cm that a process reads as files, if any of them is set.
func mountParams(b *build.Builder, pod *corev1.PodSpec, at argocd.Mount) {
	for key := range at.Files {
		if _, set := b.Spec.CmdParams[key]; set {
			AddMounts(&pod.Containers[0], Mount(argocd.ParamsConfigMap, at.Path))
			AddVolumes(pod, Optional(ConfigMapVolume(argocd.ParamsConfigMap, argocd.ParamsConfigMap, itemsOf(at)...)))
		}
	}
}

// MountCertificates mounts a Secret, which may be absent, where a process expects it.
// It gives the trigger that restarts the process when a certificate that it reads changes.
func MountCertificates(b *build.Builder, pod *corev1.PodSpec, process, secret, triggerName string) record.Trigger {
	at := Process(b, process).Mounts[secret]
	AddMounts(&pod.Containers[0], Mount(secret, at.Path))
	AddVolumes(pod, Optional(SecretVolume(secret, secret, itemsOf(at)...)))

	hashes := maps.Clone(b.Secret(secret).Facts.Bundles)
	maps.DeleteFunc(hashes, func(key, _ string) bool { return at.Files[key] == "" })
	return b.SecretTrigger(triggerName, secret, build.Digest(hashes))
}

func itemsOf(at argocd.Mount) (items []corev1.KeyToPath) {
	for _, key := range slices.Sorted(maps.Keys(at.Files)) {
		items = append(items, Item(key, at.Files[key]))
	}
	return items
}
