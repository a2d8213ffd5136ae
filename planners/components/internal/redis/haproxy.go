package redis

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/network"
	"github.com/argolog/argolog/planners/components/internal/pods"
	"github.com/argolog/argolog/planners/components/internal/rights"
	"github.com/argolog/argolog/store/record"
)

const haProxies = 3

func haProxy(b *build.Builder, configured record.Trigger) {
	spec, name := &b.Spec.HA, b.Name("redis-ha-haproxy")
	service := network.Service(b, b.ComponentMeta(name, "redis"), build.ByName(name),
		network.ForwardPort("haproxy", build.RedisPort, intstr.FromString("redis")))
	network.AutoTLS(b, service, argocd.RedisTLSSecret, build.RedisField, b.Spec.Redis.AutoTLS)

	image := pods.Image(b, api.ImageRef{Image: spec.RedisProxyImage, Version: spec.RedisProxyVersion},
		build.HAProxyImageVariable, pods.DefaultHAProxyImage)
	pod := corev1.PodSpec{
		ServiceAccountName:           rights.AccountName(b, "argocd-redis-ha"),
		AutomountServiceAccountToken: new(false),
		SecurityContext:              haSecurityContext(b),
		Affinity:                     onePerNode(name),
		InitContainers: []corev1.Container{pods.Container(b, spec.Resources, corev1.Container{
			Name: "config-init", Image: image, Command: []string{"sh"}, Args: []string{"/readonly/haproxy_init.sh"}, Env: pods.ProxyEnv(b),
			VolumeMounts: []corev1.VolumeMount{pods.ReadOnlyMount("config-volume", "/readonly"), pods.Mount("data", "/data"), AuthMount()},
		})},
		Containers: []corev1.Container{pods.Container(b, spec.Resources, corev1.Container{
			Name: "haproxy", Image: image, Env: pods.ProxyEnv(b),
			Ports:          []corev1.ContainerPort{pods.Port("redis", build.RedisPort)},
			LivenessProbe:  pods.HTTPProbe("/healthz", 8888, 5, 3),
			ReadinessProbe: pods.HTTPProbe("/readyz", 8888, 5, 3),
			VolumeMounts:   serverMounts(pods.Mount("data", "/usr/local/etc/haproxy"), pods.Mount("shared-socket", "/run/haproxy")),
		})},
		Volumes: serverVolumes(b, pods.ConfigMapVolume("config-volume", haConfigMap), pods.EmptyDir("shared-socket"), pods.EmptyDir("data")),
	}
	pod.SecurityContext.SeccompProfile = pods.RuntimeDefault()
	pod.Affinity.PodAntiAffinity.PreferredDuringSchedulingIgnoredDuringExecution = []corev1.WeightedPodAffinityTerm{
		{Weight: 100, PodAffinityTerm: pods.AwayFrom(build.ByName(name), corev1.LabelFailureDomainBetaZone)},
	}
	proxies := pods.Deployment(b, pods.Workload{
		Meta: b.ComponentMeta(name, "redis"), Field: build.HAField, Common: spec.Pod,
		Replicas: new(int32(haProxies)), Pod: pod, Triggers: []record.Trigger{network.RedisTrigger(b), passwordTrigger(b), configured},
	})
	proxies.Spec.Strategy.RollingUpdate = &appsv1.RollingUpdateDeployment{MaxSurge: new(intstr.FromInt32(0))} // a further pod may find no node
}
