package components

import (
	"cmp"
	"fmt"
	"maps"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/redisha"
	"github.com/argolog/argolog/store/record"
)

const (
	haField           = "spec.ha"
	haConfigMap       = "argocd-redis-ha-configmap"
	haHealthConfigMap = "argocd-redis-ha-health-configmap"
	haDefaultMembers  = 3
	// haMaxMembers keeps a slip of the finger from making thousands of Services.
	haMaxMembers = 31
	haProxies    = 3
)

func (b *builder) redisHA() {
	members := b.haMembers()
	group, set := b.name("redis-ha"), b.haServersName()
	ports := []corev1.ServicePort{forward("server", redisPort, intstr.FromString("redis")), forward("sentinel", sentinelPort, intstr.FromString("sentinel"))}
	b.service(b.componentMeta(group, "redis"), byName(group), ports...)

	params := redisha.Params{TLS: b.redisTLS.used}
	for ordinal := range members {
		name := b.name(fmt.Sprint("redis-ha-announce-", ordinal))
		pod := map[string]string{kinds.NameLabel: group, appsv1.StatefulSetPodNameLabel: fmt.Sprint(set, "-", ordinal)}
		announce := b.service(b.componentMeta(name, "redis"), pod, ports...)
		announce.Annotations = map[string]string{"service.alpha.kubernetes.io/tolerate-unready-endpoints": "true"}
		announce.Spec.PublishNotReadyAddresses = true
		params.Announce = append(params.Announce, name)
	}
	config, health := redisha.Config(params)
	b.own(kinds.ConfigMap, &corev1.ConfigMap{ObjectMeta: b.dataMeta(haConfigMap), Data: config})
	b.own(kinds.ConfigMap, &corev1.ConfigMap{ObjectMeta: b.dataMeta(haHealthConfigMap), Data: health})

	b.haServers(set, group, members, b.haTrigger(config, false))
	b.haProxy(b.haTrigger(config, true))
}

func (i *instance) haServersName() string { return shorten(i.name("redis-ha-server"), maxStatefulSet) }

func (b *builder) haMembers() int32 {
	members := *cmp.Or(b.spec.HA.Replicas, new(int32(haDefaultMembers)))
	if members < haDefaultMembers || members > haMaxMembers || members%2 == 0 {
		b.block(haField+".replicas", "must be an odd number from %d to %d", haDefaultMembers, haMaxMembers)
		return haDefaultMembers
	}
	return members
}

// haTrigger covers the files of the proxies or those of the servers. The probes are read anew each time.
func (i *instance) haTrigger(config map[string]string, proxy bool) record.Trigger {
	files := maps.Clone(config)
	maps.DeleteFunc(files, func(name, _ string) bool { return strings.HasPrefix(name, "haproxy") != proxy })
	return trigger("ha-config", digest(files), i.ref(kinds.ConfigMap, haConfigMap))
}

func (b *builder) haServers(name, group string, members int32, configured record.Trigger) {
	resources, image := b.spec.HA.Resources, b.image(b.spec.Redis.ImageRef, redisHAImageVariable, redisImage)
	if b.spec.Redis.Resources != nil {
		b.warn(redisField+".resources", "has no effect with HA, which uses %s.resources", haField)
	}
	mounts := redisServerMounts(mount("data", "/data"), mount("health", "/health"))
	health := configMapVolume("health", haHealthConfigMap)
	health.ConfigMap.DefaultMode = new(int32(0o755))
	pod := corev1.PodSpec{
		ServiceAccountName:            b.name("argocd-redis-ha"),
		AutomountServiceAccountToken:  new(false),
		TerminationGracePeriodSeconds: new(int64(60)),
		SecurityContext:               b.haSecurityContext(),
		Affinity:                      onePerNode(group),
		InitContainers: []corev1.Container{b.container(resources, corev1.Container{
			Name: "config-init", Image: image, Command: []string{"sh"}, Args: []string{"/readonly-config/init.sh"},
			VolumeMounts: redisServerMounts(readOnly("config", "/readonly-config"), mount("data", "/data")),
		})},
		Containers: []corev1.Container{
			b.container(resources, corev1.Container{
				Name: "redis", Image: image, Command: []string{"redis-server"}, Args: []string{"/data/conf/redis.conf"},
				Env: b.proxyEnv(), Ports: []corev1.ContainerPort{listen("redis", redisPort)}, VolumeMounts: mounts,
				LivenessProbe: scriptProbe("redis_liveness.sh"), ReadinessProbe: scriptProbe("redis_readiness.sh"),
			}),
			b.container(resources, corev1.Container{
				Name: "sentinel", Image: image, Command: []string{"redis-sentinel"}, Args: []string{"/data/conf/sentinel.conf"},
				Env: b.proxyEnv(), Ports: []corev1.ContainerPort{listen("sentinel", sentinelPort)}, VolumeMounts: mounts,
				LivenessProbe: scriptProbe("sentinel_liveness.sh"), ReadinessProbe: scriptProbe("sentinel_liveness.sh"),
				Lifecycle: &corev1.Lifecycle{PostStart: &corev1.LifecycleHandler{Exec: &corev1.ExecAction{Command: redisha.SentinelPostStart()}}},
			}),
		},
		Volumes: b.redisServerVolumes(configMapVolume("config", haConfigMap), health, emptyDir("data")),
	}
	tls := b.redisTLS.trigger
	tls.Recreate = true // members with and without TLS, or with two authorities, cannot form a group
	set := b.statefulSet(workload{
		meta: b.componentMeta(name, "redis"), selector: byName(group), field: haField, common: b.haServerFields(),
		replicas: &members, pod: pod, triggers: []record.Trigger{tls, configured},
	}, group)
	set.Spec.UpdateStrategy.Type = appsv1.RollingUpdateStatefulSetStrategyType
}

// haServerFields lays the pod fields of spec.ha over those of spec.redis.
func (b *builder) haServerFields() api.Pod {
	ha, single := b.spec.HA.Pod, b.spec.Redis.Pod
	selector := byName(b.name("redis-ha"))
	ha.Labels = b.withLabels(b.withLabels(nil, selector, redisField+".labels", single.Labels), selector, haField+".labels", ha.Labels)
	ha.Annotations = b.withAnnotations(b.withAnnotations(nil, redisField+".annotations", single.Annotations), haField+".annotations", ha.Annotations)
	if ha.PDB != nil && single.PDB != nil {
		b.warn(redisField+".pdb", "has no effect, because ha.pdb wins")
	}
	ha.PDB, ha.Scheduling = cmp.Or(ha.PDB, single.PDB), inherit(ha.Scheduling, single.Scheduling)
	return ha
}

func (b *builder) haProxy(configured record.Trigger) {
	spec, name := &b.spec.HA, b.name("redis-ha-haproxy")
	service := b.service(b.componentMeta(name, "redis"), byName(name), forward("haproxy", redisPort, intstr.FromString("redis")))
	b.autoTLS(service, redisTLSSecret, redisField, b.spec.Redis.AutoTLS)

	image := b.image(api.ImageRef{Image: spec.RedisProxyImage, Version: spec.RedisProxyVersion}, haproxyImageVariable, haproxyImage)
	pod := corev1.PodSpec{
		ServiceAccountName: b.name("argocd-redis-ha"),
		SecurityContext:    b.haSecurityContext(),
		Affinity:           onePerNode(name),
		InitContainers: []corev1.Container{b.container(spec.Resources, corev1.Container{
			Name: "config-init", Image: image, Command: []string{"sh"}, Args: []string{"/readonly/haproxy_init.sh"}, Env: b.proxyEnv(),
			VolumeMounts: []corev1.VolumeMount{readOnly("config-volume", "/readonly"), mount("data", "/data"), redisAuthMount()},
		})},
		Containers: []corev1.Container{b.container(spec.Resources, corev1.Container{
			Name: "haproxy", Image: image, Env: b.proxyEnv(),
			Ports:         []corev1.ContainerPort{listen("redis", redisPort)},
			LivenessProbe: httpProbe("/healthz", 8888, 5, 3),
			VolumeMounts:  redisServerMounts(mount("data", "/usr/local/etc/haproxy"), mount("shared-socket", "/run/haproxy")),
		})},
		Volumes: b.redisServerVolumes(configMapVolume("config-volume", haConfigMap), emptyDir("shared-socket"), emptyDir("data")),
	}
	pod.SecurityContext.SeccompProfile = runtimeDefault()
	pod.Affinity.PodAntiAffinity.PreferredDuringSchedulingIgnoredDuringExecution = []corev1.WeightedPodAffinityTerm{
		{Weight: 100, PodAffinityTerm: apart(byName(name), corev1.LabelFailureDomainBetaZone)},
	}
	proxies := b.deployment(workload{
		meta: b.componentMeta(name, "redis"), field: haField, common: spec.Pod,
		replicas: new(int32(haProxies)), pod: pod, triggers: []record.Trigger{b.redisTLS.trigger, configured},
	})
	proxies.Spec.Strategy.RollingUpdate = &appsv1.RollingUpdateDeployment{MaxSurge: new(intstr.FromInt32(0))} // a further pod may find no node
}

func (i *instance) haSecurityContext() *corev1.PodSecurityContext {
	context := &corev1.PodSecurityContext{RunAsNonRoot: new(true)}
	if !i.platform.openShift {
		context.RunAsUser, context.FSGroup = new(int64(redisUser)), new(int64(redisUser))
	}
	return context
}

func onePerNode(name string) *corev1.Affinity {
	return &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{
		RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{apart(byName(name), corev1.LabelHostname)},
	}}
}

func scriptProbe(script string) *corev1.Probe {
	return &corev1.Probe{
		ProbeHandler:        corev1.ProbeHandler{Exec: &corev1.ExecAction{Command: []string{"sh", "-c", "/health/" + script}}},
		InitialDelaySeconds: 30, PeriodSeconds: 15, TimeoutSeconds: 15, FailureThreshold: 5,
	}
}
