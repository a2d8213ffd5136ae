package components

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/network"
	"github.com/argolog/argolog/planners/components/internal/pods"
	"github.com/argolog/argolog/planners/components/internal/rights"
	"github.com/argolog/argolog/store/record"
)

const (
	commitServerPort        = 8086
	commitServerMetricsPort = 8087
)

func commitServer(b *build.Builder) {
	spec := &b.Spec.CommitServer
	if !spec.Enabled {
		return
	}
	id, name := rights.NewIdentity(b, argocd.CommitServer), b.Name("commit-server")
	rights.Account(b, id, build.CommitServerField, spec.ServiceAccountAnnotations)
	network.Service(b, b.ComponentMeta(name, "commit-server"), build.ByName(name),
		network.Port("server", commitServerPort), network.Port("metrics", commitServerMetricsPort))
	network.Protect(b, "commit-server", name, network.Allow(network.PodsNamed(b.ControllerName()), commitServerPort),
		network.Allow(network.AnyPod(), commitServerMetricsPort))

	c := pods.NewCommand(b)
	c.Logging("commitserver", build.CommitServerField, spec.Logging)
	c.AddExtra(build.CommitServerField+".extraCommandArgs", spec.ExtraCommandArgs)
	liveness := pods.HTTPProbe("/healthz?full=true", commitServerMetricsPort, 30, 30)
	liveness.TimeoutSeconds = 5
	pod := corev1.PodSpec{
		ServiceAccountName:           id.Account,
		AutomountServiceAccountToken: new(false),
		Affinity:                     pods.SpreadOverNodes(name),
		Containers: []corev1.Container{pods.Container(b, spec.Resources, corev1.Container{
			Name:  argocd.CommitServer,
			Image: b.Images.Image,
			// As arguments, so that the image's init process stays to reap Git's children.
			Args:           append([]string{"/usr/local/bin/" + argocd.CommitServer}, c.Words()...),
			Env:            pods.Env(b, pods.Environment{Process: argocd.CommitServer, Field: build.CommitServerField, User: spec.Env}),
			Ports:          []corev1.ContainerPort{pods.Port("server", commitServerPort), pods.Port("metrics", commitServerMetricsPort)},
			LivenessProbe:  liveness,
			ReadinessProbe: pods.HTTPProbe("/healthz", commitServerMetricsPort, 5, 10),
			VolumeMounts:   pods.GitMounts(pods.Mount("tmp", "/tmp")),
		})},
		Volumes: pods.GitVolumes(pods.EmptyDir("tmp")),
	}
	pods.Deployment(b, pods.Workload{
		Process: argocd.CommitServer,
		Meta:    b.ComponentMeta(name, "commit-server"), Field: build.CommitServerField, Common: spec.Pod, Pod: pod,
		Triggers: []record.Trigger{pods.ParamsTrigger(b, argocd.CommitServer, nil)},
	})
}

// hydrator turns the source hydrator on in the server or the controller.
func hydrator(c *pods.Command) {
	c.Param("--hydrator-enabled", "", "hydrator.enabled",
		build.IfSet(build.CommitServerField+".enabled", c.Spec.CmdParams["hydrator.enabled"] != "true"))
}
