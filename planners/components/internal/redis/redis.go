// Package redis builds the instance's cache, as one pod or as a group behind
// HAProxy, and gives its clients the flags, variables and mounts to reach it.
package redis

import (
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/network"
	"github.com/argolog/argolog/planners/components/internal/pods"
	"github.com/argolog/argolog/planners/components/internal/rights"
	"github.com/argolog/argolog/store/record"
)

const (
	sentinelPort = 26379
	userID       = 1000
	tlsPath      = "/app/config/redis/tls"
)

// Render desires Redis, with its password, accounts and NetworkPolicies.
func Render(b *build.Builder) {
	spec := &b.Spec.Redis
	b.Status.RedisTLSChecksum = network.Checksum(b, argocd.RedisTLSSecret, b.ArgoCD.Status.RedisTLSChecksum)
	rights.Account(b, rights.NewIdentity(b, "argocd-redis"), build.RedisField, spec.ServiceAccountAnnotations)
	rights.Account(b, rights.NewIdentity(b, "argocd-redis-ha"), build.HAField, b.Spec.HA.ServiceAccountAnnotations)
	rights.GrantRedis(b, b.Namespace)
	policies(b)
	password(b)
	remote(b)
	switch {
	case !build.OnByDefault(spec.Enabled) || spec.Remote != "":
		if b.Spec.HA.Enabled {
			b.Warn(build.HAField+".enabled", "has no effect, because the instance runs no Redis of its own")
		}
	default:
		renderForms(b)
		metricsService(b)
	}
}

func single(b *build.Builder) {
	spec, name := &b.Spec.Redis, b.Name("redis")
	service := network.Service(b, b.ComponentMeta(name, "redis"), build.ByName(name), network.Port("tcp-redis", build.RedisPort))
	network.AutoTLS(b, service, argocd.RedisTLSSecret, build.RedisField, spec.AutoTLS)

	args := []string{"--save", "", "--appendonly", "no", "--aclfile", authPath + "users.acl"}
	if network.RedisHasTLS(b) {
		args = append(args, "--tls-port", "6379", "--port", "0",
			"--tls-cert-file", tlsPath+"/tls.crt", "--tls-key-file", tlsPath+"/tls.key", "--tls-auth-clients", "no")
	}
	pod := corev1.PodSpec{
		ServiceAccountName:           rights.AccountName(b, "argocd-redis"),
		AutomountServiceAccountToken: new(false),
		Containers: []corev1.Container{pods.Container(b, spec.Resources, corev1.Container{
			Name:         "redis",
			Image:        pods.Image(b, spec.ImageRef, build.RedisImageVariable, pods.DefaultRedisImage),
			Args:         append(args, spec.ExtraCommandArgs...),
			Env:          pods.ProxyEnv(b),
			Ports:        []corev1.ContainerPort{pods.Port("", build.RedisPort)},
			VolumeMounts: serverMounts(),
		})},
		Volumes: serverVolumes(b),
	}
	addExporter(b, &pod)
	if !b.Platform.OpenShift { // there, the namespace decides the user
		pod.SecurityContext = &corev1.PodSecurityContext{RunAsUser: new(int64(userID))}
	}
	pods.Deployment(b, pods.Workload{
		Meta: b.ComponentMeta(name, "redis"), Field: build.RedisField, Common: spec.Pod, Pod: pod,
		Triggers: []record.Trigger{network.RedisTrigger(b), passwordTrigger(b)},
	})
}

func serverMounts(first ...corev1.VolumeMount) []corev1.VolumeMount {
	return append(first, pods.Mount(argocd.RedisTLSSecret, tlsPath), AuthMount())
}

func serverVolumes(b *build.Builder, first ...corev1.Volume) []corev1.Volume {
	return append(first, pods.Optional(pods.SecretVolume(argocd.RedisTLSSecret, argocd.RedisTLSSecret)),
		pods.SecretVolume(authVolumeName, b.RedisPasswordSecret()))
}

// policies ignore spec.networkPolicy: whoever reaches the cache can change what is deployed.
func policies(b *build.Builder) {
	core := []string{b.ControllerName(), b.Name("repo-server"), b.Name("server")}
	all := core
	if b.Spec.ArgoCDAgent.Principal.Enabled {
		all = append(all, b.AgentName("principal"))
	}
	if b.Spec.ArgoCDAgent.Agent.Enabled {
		all = append(all, b.AgentName("agent"))
	}
	rules := withMetrics(b, network.Allow(network.PodsNamed(all...), build.RedisPort))
	network.Policy(b, b.MetaWith(b.Name("redis-network-policy"), nil), b.Name("redis"), rules...)
	if !b.Spec.HA.Enabled {
		all = core
	}
	network.Policy(b, b.MetaWith(b.Name("redis-ha-network-policy"), nil), b.Name("redis-ha-haproxy"),
		network.Allow(network.PodsNamed(all...), build.RedisPort, sentinelPort))
}

// withMetrics gives the rules for pods that run a Redis server, and so may run an exporter.
func withMetrics(b *build.Builder, rules ...networkingv1.NetworkPolicyIngressRule) []networkingv1.NetworkPolicyIngressRule {
	if b.Spec.Redis.Metrics.Enabled {
		return append(rules, network.Allow(network.AnyPod(), metricsPort))
	}
	return rules
}
