package components

import (
	"cmp"
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/planners/api"
)

const (
	repoField       = "spec.repo"
	repoPort        = 8081
	repoMetricsPort = 8084
)

func repo(b *builder) {
	spec, name := &b.spec.Repo, b.name("repo-server")
	clients := podsNamed(b.controllerName(), b.name("server"), b.name("notifications-controller"), applicationSetProcess, b.name("applicationset-controller"))
	b.protect("repo-server", name, allow(clients, repoPort), allow(anyPod(), repoMetricsPort))
	if !on(spec.Enabled) || spec.Remote != "" {
		return
	}
	service := b.service(b.componentMeta(name, "repo-server"), byName(name), port("server", repoPort), port("metrics", repoMetricsPort))
	b.autoTLS(service, repoTLSSecret, repoField, spec.AutoTLS)
	if spec.Autoscale.Enabled && (spec.Resources == nil || spec.Resources.Requests.Cpu().IsZero() && spec.Resources.Limits.Cpu().IsZero()) {
		b.warn(repoField+".autoscale", "cannot measure the load without a CPU request in resources")
	}

	image := b.argoImage(spec.ImageRef)
	pod := corev1.PodSpec{
		ServiceAccountName:           b.repoAccount(),
		AutomountServiceAccountToken: new(spec.MountSAToken),
		InitContainers: []corev1.Container{b.container(spec.Resources, corev1.Container{
			Name:         "copyutil",
			Image:        b.argoImage(api.ImageRef{}),
			Command:      []string{"cp", "-n", "/usr/local/bin/argocd-cmp-server", "/var/run/argocd/argocd-cmp-server"},
			Env:          b.proxyEnv(),
			VolumeMounts: []corev1.VolumeMount{mount("var-files", "/var/run/argocd")},
		})},
		Containers: []corev1.Container{b.container(spec.Resources, corev1.Container{
			Name:           repoProcess,
			Image:          image,
			Command:        b.repoCommand(),
			Env:            b.repoEnv(),
			Ports:          []corev1.ContainerPort{listen("server", repoPort), listen("metrics", repoMetricsPort)},
			LivenessProbe:  tcpProbe(repoPort, 5, 10),
			ReadinessProbe: tcpProbe(repoPort, 5, 10),
			VolumeMounts: gitMounts(
				mount(repoTLSSecret, "/app/config/reposerver/tls"),
				mount(redisTLSSecret, "/app/config/reposerver/tls/redis"),
				mount("plugins", "/home/argocd/cmp-server/plugins"),
				redisAuthMount(),
				mount("tmp", "/tmp")),
		})},
		Volumes: gitVolumes(repoTLSVolume(), b.redisCAVolume(), emptyDir("var-files"), emptyDir("plugins"), b.redisAuthVolume(), emptyDir("tmp")),
	}
	extend(&pod, spec.Storage, spec.Containers)
	for i := range pod.Containers {
		pod.Containers[i].Image = cmp.Or(pod.Containers[i].Image, image)
	}
	trusted := b.trust(&pod)
	b.deployment(workload{
		meta: b.componentMeta(name, "repo-server"), field: repoField, common: spec.Pod, replicas: spec.Replicas, autoscale: spec.Autoscale, pod: pod,
		triggers: append(b.redisTriggers(), b.repoTLS.trigger, b.paramsTrigger(repoProcess), trusted),
	})
}

// repoAccount names the pods' ServiceAccount. The repo server needs no rights, so it gets one only to carry annotations.
func (b *builder) repoAccount() string {
	const field = repoField + ".serviceAccountAnnotations"
	switch spec := &b.spec.Repo; {
	case len(spec.ServiceAccountAnnotations) == 0:
	case spec.ServiceAccount != "":
		b.warn(field, "has no effect, because serviceaccount names an account of your own")
	case b.overridable(field):
		id := b.identity(repoProcess)
		b.account(id, repoField, spec.ServiceAccountAnnotations)
		return id.name
	}
	return b.spec.Repo.ServiceAccount
}

func (b *builder) repoCommand() []string {
	c := b.command("uid_entrypoint.sh", repoProcess)
	c.redis("/app/config/reposerver/tls/redis")
	c.logging("reposerver", repoField, b.spec.Repo.Logging)
	c.extra(b.spec.Repo.ExtraRepoCommandArgs)
	return c.words()
}

func (b *builder) repoEnv() []corev1.EnvVar {
	e := environment{process: repoProcess, defaults: redisEnv(), field: repoField, user: b.spec.Repo.Env}
	if seconds := b.spec.Repo.ExecTimeout; seconds != nil {
		e.fixed = []corev1.EnvVar{variable("ARGOCD_EXEC_TIMEOUT", fmt.Sprintf("%ds", *seconds))}
	}
	env := b.env(e)
	if b.Settings.FIPS {
		env = append(env, variable("GODEBUG", "fips140=on"), variable("GOLANG_FIPS", "0"))
	}
	return env
}

func repoTLSVolume() corev1.Volume { return optional(secretVolume(repoTLSSecret, repoTLSSecret)) }
