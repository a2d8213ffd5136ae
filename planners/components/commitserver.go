package components

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store/record"
)

const (
	commitServerField       = "spec.commitServer"
	commitServerPort        = 8086
	commitServerMetricsPort = 8087
)

func commitServer(b *builder) {
	spec := &b.spec.CommitServer
	if !spec.Enabled {
		return
	}
	id, name := b.identity(commitServerProcess), b.name("commit-server")
	b.account(id, commitServerField, spec.ServiceAccountAnnotations)
	b.service(b.componentMeta(name, "commit-server"), byName(name), port("server", commitServerPort), port("metrics", commitServerMetricsPort))
	b.protect("commit-server", name, allow(podsNamed(b.controllerName()), commitServerPort), allow(anyPod(), commitServerMetricsPort))

	c := b.command()
	c.logging("commitserver", commitServerField, spec.Logging)
	c.extra(spec.ExtraCommandArgs)
	liveness := httpProbe("/healthz?full=true", commitServerMetricsPort, 30, 30)
	liveness.TimeoutSeconds = 5
	pod := corev1.PodSpec{
		ServiceAccountName:           id.name,
		AutomountServiceAccountToken: new(false),
		Affinity:                     spread(name),
		Containers: []corev1.Container{b.container(spec.Resources, corev1.Container{
			Name:  commitServerProcess,
			Image: b.argoImage(api.ImageRef{}),
			// As arguments, so that the image's init process stays to reap Git's children.
			Args:           append([]string{"/usr/local/bin/" + commitServerProcess}, c.words()...),
			Env:            b.env(environment{process: commitServerProcess, field: commitServerField, user: spec.Env}),
			Ports:          []corev1.ContainerPort{listen("server", commitServerPort), listen("metrics", commitServerMetricsPort)},
			LivenessProbe:  liveness,
			ReadinessProbe: httpProbe("/healthz", commitServerMetricsPort, 5, 10),
			VolumeMounts:   gitMounts(mount("tmp", "/tmp")),
		})},
		Volumes: gitVolumes(emptyDir("tmp")),
	}
	b.deployment(workload{
		meta: b.componentMeta(name, "commit-server"), field: commitServerField, common: spec.Pod, pod: pod,
		triggers: []record.Trigger{b.paramsTrigger(commitServerProcess)},
	})
}

// hydrator turns the source hydrator on in the server or the controller.
func (c *command) hydrator() {
	c.param("--hydrator-enabled", "", "hydrator.enabled", explicit(commitServerField+".enabled", c.spec.CmdParams["hydrator.enabled"] != "true"))
}
