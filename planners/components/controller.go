package components

import (
	"cmp"
	"fmt"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/argolog/argolog/planners/api"
)

const (
	controllerField       = "spec.controller"
	controllerMetricsPort = 8082
)

func controller(b *builder) {
	spec, id, name := &b.spec.Controller, b.controllerIdentity(), b.controllerName()
	b.account(id, controllerField, spec.ServiceAccountAnnotations)
	b.service(b.componentMeta(b.name("metrics"), "metrics"), byName(name), port("metrics", controllerMetricsPort))
	b.protect("application-controller", name, allow(anyPod(), controllerMetricsPort))
	if !on(spec.Enabled) {
		return
	}
	b.grant(id, b.Namespace, controllerRules())
	headless := b.service(b.componentMeta(name, "application-controller"), byName(name), port("metrics", controllerMetricsPort))
	headless.Spec.ClusterIP = corev1.ClusterIPNone

	shards := b.shards()
	pod := corev1.PodSpec{
		ServiceAccountName: id.name,
		Affinity:           spread(name),
		Containers: []corev1.Container{b.container(spec.Resources, corev1.Container{
			Name:           controllerProcess,
			Image:          b.argoImage(api.ImageRef{}),
			Command:        b.controllerCommand(),
			Env:            b.controllerEnv(shards),
			Ports:          []corev1.ContainerPort{listen("", controllerMetricsPort)},
			ReadinessProbe: httpProbe("/healthz", controllerMetricsPort, 5, 10),
			VolumeMounts: []corev1.VolumeMount{
				mount(repoTLSSecret, "/app/config/controller/tls"),
				mount(redisTLSSecret, "/app/config/controller/tls/redis"),
				mount("argocd-home", "/home/argocd"),
				mount(paramsConfigMap, "/home/argocd/params"),
				mount("argocd-application-controller-tmp", "/tmp"),
				redisAuthMount(),
			},
		})},
		Volumes: []corev1.Volume{
			repoTLSVolume(),
			b.redisCAVolume(),
			emptyDir("argocd-home"),
			optional(configMapVolume(paramsConfigMap, paramsConfigMap,
				item(controllerProfileParam, "profiler.enabled"), item(persistHealthParam, persistHealthParam))),
			emptyDir("argocd-application-controller-tmp"),
			b.redisAuthVolume(),
		},
	}
	b.restore(&pod)
	extend(&pod, spec.Storage, spec.Containers)
	b.statefulSet(workload{
		meta: b.componentMeta(name, "application-controller"), field: controllerField, common: spec.Pod, replicas: &shards, pod: pod,
		triggers: append(b.redisTriggers(), b.repoTLS.trigger, b.paramsTrigger(controllerProcess, persistHealthParam)),
	}, name)
}

func (i *instance) controllerName() string {
	if name := i.name("application-controller"); len(name) <= maxStatefulSet {
		return name
	}
	return i.name("app-controller")
}

func (i *instance) controllerIdentity() identity {
	id := i.identity(controllerProcess)
	id.replacement = i.Settings.Env[controllerRoleVariable]
	return id
}

func controllerRules() []rbacv1.PolicyRule {
	return []rbacv1.PolicyRule{rule("*", "*", "*"), rule("", "serviceaccounts", "impersonate")}
}

func (b *builder) controllerCommand() []string {
	spec, c := &b.spec.Controller, b.command(controllerProcess)
	count := func(flag, key, field string, value, fallback int32) {
		if value < 0 {
			b.warn(controllerField+field, "is ignored, because it is negative")
			value = 0
		}
		c.param(flag, strconv.Itoa(int(cmp.Or(value, fallback))), key, explicit(controllerField+field, value))
	}
	count("--operation-processors", "controller.operation.processors", ".processors.operation", spec.Processors.Operation, 10)
	c.redis("/app/config/controller/tls/redis")
	c.repoServer("--repo-server")
	count("--status-processors", "controller.status.processors", ".processors.status", spec.Processors.Status, 20)
	count("--kubectl-parallelism-limit", "controller.kubectl.parallelism.limit", ".parallelismLimit", spec.ParallelismLimit, 10)
	c.applicationNamespaces()
	c.logging("controller", controllerField, spec.Logging)
	if b.params[persistHealthParam] == "true" {
		c.flag("--persist-resource-health", "")
	}
	if b.spec.CommitServer.Enabled {
		c.hydrator()
		c.param("--commit-server", b.address(b.name("commit-server"), commitServerPort), "commit.server", "")
	}
	c.extra(spec.ExtraCommandArgs)
	if b.spec.Repo.VerifyTLS {
		c.param("--repo-server-strict-tls", "", "controller.repo.server.strict.tls", "spec.repo.verifytls")
	}
	return c.words()
}

func (b *builder) controllerEnv(shards int32) []corev1.EnvVar {
	spec := &b.spec.Controller
	fixed := []corev1.EnvVar{
		variable("HOME", "/home/argocd"),
		fromConfigMap("ARGOCD_APPLICATION_CONTROLLER_PERSIST_RESOURCE_HEALTH", paramsConfigMap, persistHealthParam, nil),
		b.reconciliationTimeout(),
	}
	sharded := spec.Sharding.Enabled || spec.Sharding.DynamicScalingEnabled
	if sharded {
		fixed = append(fixed, variable("ARGOCD_CONTROLLER_REPLICAS", strconv.Itoa(int(shards))))
	}
	if algorithm := spec.Sharding.Algorithm; sharded && algorithm != "" {
		fixed = append(fixed, variable("ARGOCD_CONTROLLER_SHARDING_ALGORITHM", algorithm))
		b.outrank("controller.sharding.algorithm", controllerField+".sharding.algorithm")
	}
	return b.env(environment{process: controllerProcess, defaults: redisEnv(), field: controllerField, user: spec.Env, fixed: fixed})
}

func (b *builder) reconciliationTimeout() corev1.EnvVar {
	const name = "ARGOCD_RECONCILIATION_TIMEOUT"
	if period, ok := b.duration(controllerField+".appSync", b.spec.Controller.AppSync); ok {
		return variable(name, fmt.Sprintf("%ds", period/time.Second))
	}
	return fromConfigMap(name, argoConfigMap, "timeout.reconciliation", new(true))
}

func (b *builder) shards() int32 {
	const field = controllerField + ".sharding"
	switch s := b.spec.Controller.Sharding; {
	case s.DynamicScalingEnabled:
		if s.Replicas != 0 {
			b.warn(field+".replicas", "has no effect, because dynamicScalingEnabled wins")
		}
		found, err := b.clusterSecrets()
		b.known(err)
		least := max(s.MinShards, 1)
		return min(max(found.count/max(s.ClustersPerShard, 1), least), max(s.MaxShards, least))
	case s.MinShards != 0 || s.MaxShards != 0 || s.ClustersPerShard != 0:
		b.warn(field, "minShards, maxShards and clustersPerShard have no effect without dynamicScalingEnabled")
	}
	switch s := b.spec.Controller.Sharding; {
	case !s.Enabled && (s.Replicas != 0 || s.Algorithm != ""):
		b.warn(field, "replicas and algorithm have no effect without enabled")
	case s.Replicas < 0:
		b.reject(field+".replicas", "must not be negative")
	case s.Replicas > 0:
		return s.Replicas
	}
	return 1
}
