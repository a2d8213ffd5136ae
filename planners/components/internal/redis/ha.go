package redis

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/argolog/argolog/internal/argocd/origin"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/network"
	"github.com/argolog/argolog/planners/components/internal/pods"
	"github.com/argolog/argolog/planners/components/internal/redisha"
	"github.com/argolog/argolog/planners/components/internal/rights"
	"github.com/argolog/argolog/store/record"
)

const (
	haConfigMap       = "argocd-redis-ha-configmap"
	haHealthConfigMap = "argocd-redis-ha-health-configmap"
	haDefaultMembers  = 3
	// haMaxMembers keeps a slip of the finger from making thousands of Services.
	haMaxMembers = 31
)

func highlyAvailable(b *build.Builder) {
	members := haMembers(b)
	group, set := b.Name("redis-ha"), b.HAServersName()
	ports := []corev1.ServicePort{
		network.ForwardPort("server", build.RedisPort, intstr.FromString("redis")),
		network.ForwardPort("sentinel", sentinelPort, intstr.FromString("sentinel")),
	}
	network.Service(b, b.ComponentMeta(group, "redis"), build.ByName(group), ports...)
	network.Policy(b, b.MetaWith(b.Name("redis-ha-server-network-policy"), nil), group,
		withMetrics(b, network.Allow(network.PodsNamed(group, b.Name("redis-ha-haproxy")), build.RedisPort, sentinelPort))...)

	params := redisha.Params{TLS: network.RedisHasTLS(b)}
	for ordinal := range members {
		name := b.Name(fmt.Sprint("redis-ha-announce-", ordinal))
		pod := map[string]string{kinds.NameLabel: group, appsv1.StatefulSetPodNameLabel: fmt.Sprint(set, "-", ordinal)}
		announce := network.Service(b, b.ComponentMeta(name, "redis"), pod, ports...)
		announce.Annotations = map[string]string{"service.alpha.kubernetes.io/tolerate-unready-endpoints": "true"}
		announce.Spec.PublishNotReadyAddresses = true
		params.Announce = append(params.Announce, name)
	}
	config, health := redisha.Config(params)
	b.Own(kinds.ConfigMap, &corev1.ConfigMap{ObjectMeta: b.DataMeta(haConfigMap), Data: config})
	b.Own(kinds.ConfigMap, &corev1.ConfigMap{ObjectMeta: b.DataMeta(haHealthConfigMap), Data: health})

	haServers(b, set, group, members, haTrigger(b, config, false))
	haProxy(b, haTrigger(b, config, true))
}

func haMembers(b *build.Builder) int32 {
	members := *cmp.Or(b.Spec.HA.Replicas, new(int32(haDefaultMembers)))
	if members < haDefaultMembers || members > haMaxMembers || members%2 == 0 {
		b.Block(build.HAField+".replicas", "must be an odd number from %d to %d", haDefaultMembers, haMaxMembers)
		return haDefaultMembers
	}
	return members
}

// haTrigger covers the files of the proxies or those of the servers. The probes are read anew each time.
func haTrigger(b *build.Builder, config map[string]string, proxy bool) record.Trigger {
	files := maps.Clone(config)
	maps.DeleteFunc(files, func(name, _ string) bool { return strings.HasPrefix(name, "haproxy") != proxy })
	return b.KeysTrigger("ha-config", haConfigMap, files)
}

func haServers(b *build.Builder, name, group string, members int32, configured record.Trigger) {
	resources, image := b.Spec.HA.Resources, pods.Image(b, b.Spec.Redis.ImageRef, build.RedisHAImageVariable, pods.DefaultRedisImage)
	if b.Spec.Redis.Resources != nil {
		b.Warn(build.RedisField+".resources", "has no effect with HA, which uses %s.resources", build.HAField)
	}
	if len(b.Spec.Redis.ExtraCommandArgs) > 0 {
		b.Warn(build.RedisField+".extraCommandArgs", "has no effect with HA")
	}
	mounts := serverMounts(pods.Mount("data", "/data"), pods.Mount("health", "/health"))
	health := pods.ConfigMapVolume("health", haHealthConfigMap)
	health.ConfigMap.DefaultMode = new(int32(0o755))
	pod := corev1.PodSpec{
		ServiceAccountName:            rights.AccountName(b, "argocd-redis-ha"),
		AutomountServiceAccountToken:  new(false),
		TerminationGracePeriodSeconds: new(int64(60)),
		SecurityContext:               haSecurityContext(b),
		Affinity:                      onePerNode(group),
		InitContainers: []corev1.Container{pods.Container(b, resources, corev1.Container{
			Name: "config-init", Image: image, Command: []string{"sh"}, Args: []string{"/readonly-config/init.sh"},
			VolumeMounts: serverMounts(pods.ReadOnlyMount("config", "/readonly-config"), pods.Mount("data", "/data")),
		})},
		Containers: []corev1.Container{
			pods.Container(b, resources, corev1.Container{
				Name: "redis", Image: image, Command: []string{"redis-server"}, Args: []string{"/data/conf/redis.conf"},
				Env: pods.ProxyEnv(b), Ports: []corev1.ContainerPort{pods.Port("redis", build.RedisPort)}, VolumeMounts: mounts,
				LivenessProbe: scriptProbe("redis_liveness.sh"), ReadinessProbe: scriptProbe("redis_readiness.sh"),
			}),
			pods.Container(b, resources, corev1.Container{
				Name: "sentinel", Image: image, Command: []string{"redis-sentinel"}, Args: []string{"/data/conf/sentinel.conf"},
				Env: pods.ProxyEnv(b), Ports: []corev1.ContainerPort{pods.Port("sentinel", sentinelPort)}, VolumeMounts: mounts,
				LivenessProbe: scriptProbe("sentinel_liveness.sh"), ReadinessProbe: scriptProbe("sentinel_liveness.sh"),
				Lifecycle: &corev1.Lifecycle{PostStart: &corev1.LifecycleHandler{Exec: &corev1.ExecAction{Command: redisha.SentinelPostStart()}}},
			}),
		},
		Volumes: serverVolumes(b, pods.ConfigMapVolume("config", haConfigMap), health, pods.EmptyDir("data")),
	}
	addExporter(b, &pod)
	tls := network.RedisTrigger(b)
	tls.Recreate = true // members with and without TLS, or with two authorities, cannot form a group
	login := passwordTrigger(b)
	login.Recreate = true // nor can members with two passwords
	set := pods.StatefulSet(b, pods.Workload{
		Meta: b.ComponentMeta(name, "redis"), Selector: build.ByName(group), Field: build.HAField, Common: haServerFields(b),
		Replicas: &members, Pod: pod, Triggers: []record.Trigger{tls, login, configured},
	}, group)
	set.Spec.UpdateStrategy.Type = appsv1.RollingUpdateStatefulSetStrategyType
}

// haServerFields lays the pod fields of spec.ha over those of spec.redis.
func haServerFields(b *build.Builder) api.Pod {
	ha, single := b.Spec.HA.Pod, b.Spec.Redis.Pod
	selector := build.ByName(b.Name("redis-ha"))
	ha.Labels = b.WithLabels(b.WithLabels(nil, selector, build.RedisField+".labels", single.Labels),
		selector, build.HAField+".labels", ha.Labels)
	ha.Annotations = b.WithAnnotations(b.WithAnnotations(nil, build.RedisField+".annotations", single.Annotations),
		build.HAField+".annotations", ha.Annotations)
	if ha.PDB != nil && single.PDB != nil {
		b.Warn(build.RedisField+".pdb", "has no effect, because ha.pdb wins")
	}
	if ha.NodePlacement == nil {
		pods.SetPlacementOrigins(&b.PodOrigins, build.RedisField, single.NodePlacement)
	}
	origin.SetItems(&b.PodOrigins, origin.AnyContainer, build.RedisField+".envFrom", single.EnvFrom)
	origin.SetItems(&b.PodOrigins, origin.AnyContainer, build.HAField+".envFrom", ha.EnvFrom)
	ha.PDB, ha.Scheduling = cmp.Or(ha.PDB, single.PDB), pods.InheritScheduling(ha.Scheduling, single.Scheduling)
	ha.EnvFrom, ha.Probes = slices.Concat(single.EnvFrom, ha.EnvFrom), cmp.Or(ha.Probes, single.Probes)
	ha.RevisionHistoryLimit = cmp.Or(ha.RevisionHistoryLimit, single.RevisionHistoryLimit)
	return ha
}

func haSecurityContext(b *build.Builder) *corev1.PodSecurityContext {
	context := &corev1.PodSecurityContext{RunAsNonRoot: new(true)}
	if !b.Platform.OpenShift {
		context.RunAsUser, context.FSGroup = new(int64(userID)), new(int64(userID))
	}
	return context
}

func onePerNode(name string) *corev1.Affinity {
	return &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{
		RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{pods.AwayFrom(build.ByName(name), corev1.LabelHostname)},
	}}
}

func scriptProbe(script string) *corev1.Probe {
	return &corev1.Probe{
		ProbeHandler:        corev1.ProbeHandler{Exec: &corev1.ExecAction{Command: []string{"sh", "-c", "/health/" + script}}},
		InitialDelaySeconds: 30, PeriodSeconds: 15, TimeoutSeconds: 15, FailureThreshold: 5,
	}
}
