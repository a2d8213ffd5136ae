package redis

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/argocd/origin"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/network"
	"github.com/argolog/argolog/planners/components/internal/pods"
)

const metricsPort = 9121

// addExporter runs redis_exporter beside a Redis server, if the spec asks for metrics.
func addExporter(b *build.Builder, pod *corev1.PodSpec) {
	spec := &b.Spec.Redis.Metrics
	if !spec.Enabled {
		return
	}
	env := []corev1.EnvVar{pods.FromSecret("REDIS_PASSWORD", b.RedisPasswordSecret(), "auth")}
	if network.RedisHasTLS(b) { // the certificate names the Service, and this call never leaves the pod
		env = append(env, pods.Variable("REDIS_ADDR", "rediss://localhost:6379"), pods.Variable("REDIS_EXPORTER_SKIP_TLS_VERIFICATION", "true"))
	}
	b.PodOrigins.Set(origin.Part{Container: "metrics", Key: "resources"}, build.RedisField+".metrics.resources")
	pod.Containers = append(pod.Containers, pods.Container(b, spec.Resources, corev1.Container{
		Name:  "metrics",
		Image: pods.Image(b, spec.ImageRef, "", pods.DefaultExporterImage),
		Env:   env,
		Ports: []corev1.ContainerPort{pods.Port("metrics", metricsPort)},
	}))
}

// metricsService leads to the exporters of the form of Redis that the spec asks for.
func metricsService(b *build.Builder) {
	if !b.Spec.Redis.Metrics.Enabled {
		return
	}
	servers := b.Name("redis")
	if b.Spec.HA.Enabled {
		servers = b.Name("redis-ha")
	}
	network.Service(b, b.ComponentMeta(b.Name("redis-metrics"), "redis"), build.ByName(servers), network.Port("metrics", metricsPort))
}
