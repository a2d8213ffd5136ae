package components

import (
	"cmp"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/origin"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/config"
	"github.com/argolog/argolog/planners/components/internal/network"
	"github.com/argolog/argolog/planners/components/internal/pods"
	"github.com/argolog/argolog/planners/components/internal/redis"
	"github.com/argolog/argolog/planners/components/internal/rights"
	"github.com/argolog/argolog/planners/components/internal/tenancy"
)

const controllerMetricsPort = 8082

func controller(b *build.Builder) {
	spec, id, name := &b.Spec.Controller, rights.ControllerIdentity(b), b.ControllerName()
	rights.Account(b, id, build.ControllerField, spec.ServiceAccountAnnotations)
	network.Service(b, b.ComponentMeta(b.Name("metrics"), "metrics"), build.ByName(name), network.Port("metrics", controllerMetricsPort))
	network.Protect(b, "application-controller", name, network.Allow(network.AnyPod(), controllerMetricsPort))
	if !build.OnByDefault(spec.Enabled) {
		return
	}
	rights.Grant(b, id, b.Namespace, rights.ControllerRules())
	headless := network.Service(b, b.ComponentMeta(name, "application-controller"),
		build.ByName(name), network.Port("metrics", controllerMetricsPort))
	headless.Spec.ClusterIP = corev1.ClusterIPNone

	shards := shards(b)
	pod := corev1.PodSpec{
		ServiceAccountName: id.Account,
		Affinity:           pods.SpreadOverNodes(name),
		Containers: []corev1.Container{pods.Container(b, spec.Resources, corev1.Container{
			Name:           argocd.Controller,
			Image:          b.Images.Image,
			Command:        controllerCommand(b),
			Env:            controllerEnv(b, shards),
			Ports:          []corev1.ContainerPort{pods.Port("", controllerMetricsPort)},
			ReadinessProbe: pods.HTTPProbe("/healthz", controllerMetricsPort, 5, 10),
			VolumeMounts: []corev1.VolumeMount{
				pods.Mount(argocd.RepoTLSSecret, "/app/config/controller/tls"),
				pods.Mount(argocd.RedisTLSSecret, "/app/config/controller/tls/redis"),
				pods.Mount("argocd-home", "/home/argocd"),
				pods.Mount(argocd.ParamsConfigMap, "/home/argocd/params"),
				pods.Mount("argocd-application-controller-tmp", "/tmp"),
				redis.AuthMount(),
			},
		})},
		Volumes: []corev1.Volume{
			repoTLSVolume(),
			redis.CAVolume(b),
			pods.EmptyDir("argocd-home"),
			pods.Optional(pods.ConfigMapVolume(argocd.ParamsConfigMap, argocd.ParamsConfigMap,
				pods.Item(config.ControllerProfileParam, "profiler.enabled"), pods.Item(config.PersistHealthParam, config.PersistHealthParam))),
			pods.EmptyDir("argocd-application-controller-tmp"),
			redis.AuthVolume(b),
		},
	}
	pods.Extend(b, &pod, build.ControllerField, spec.Storage, spec.Containers)
	b.PodOrigins.Set(origin.Part{Key: "replicas"}, build.ControllerField+".sharding.replicas")
	workload := pods.Workload{
		Process: argocd.Controller,
		Meta:    b.ComponentMeta(name, "application-controller"), Field: build.ControllerField, Common: spec.Pod, Replicas: &shards, Pod: pod,
		Triggers: append(redis.Triggers(b), network.RepoTrigger(b),
			pods.ParamsTrigger(b, argocd.Controller, map[string]string{config.PersistHealthParam: config.PersistHealth(b)})),
	}
	if spec.Sharding.DynamicDistribution {
		pods.Deployment(b, workload)
	} else {
		pods.StatefulSet(b, workload, name)
	}
}

func controllerCommand(b *build.Builder) []string {
	spec, c := &b.Spec.Controller, pods.NewCommand(b, argocd.Controller)
	count := func(flag, key, field string, value, fallback int32) {
		if value < 0 {
			b.Warn(build.ControllerField+field, "is ignored, because it is negative")
			value = 0
		}
		c.Param(flag, strconv.Itoa(int(cmp.Or(value, fallback))), key, build.IfSet(build.ControllerField+field, value))
	}
	count("--operation-processors", "controller.operation.processors", ".processors.operation", spec.Processors.Operation, 10)
	redis.AddFlags(c, "/app/config/controller/tls/redis")
	c.RepoServer("--repo-server")
	count("--status-processors", "controller.status.processors", ".processors.status", spec.Processors.Status, 20)
	count("--kubectl-parallelism-limit", "controller.kubectl.parallelism.limit", ".parallelismLimit", spec.ParallelismLimit, 10)
	c.ApplicationNamespaces()
	c.Logging("controller", build.ControllerField, spec.Logging)
	if config.PersistHealth(b) == "true" {
		c.Flag("--persist-resource-health", "")
	}
	if b.Spec.CommitServer.Enabled {
		hydrator(c)
		c.Param("--commit-server", b.Address(b.Name("commit-server"), commitServerPort), "commit.server", "")
	}
	c.AddExtra(build.ControllerField+".extraCommandArgs", spec.ExtraCommandArgs)
	if b.Spec.Repo.VerifyTLS {
		c.Param("--repo-server-strict-tls", "", "controller.repo.server.strict.tls", "spec.repo.verifytls")
	}
	return c.Words()
}

func controllerEnv(b *build.Builder, shards int32) []corev1.EnvVar {
	spec := &b.Spec.Controller
	fixed := []corev1.EnvVar{
		pods.Variable("HOME", "/home/argocd"),
		pods.FromConfigMap("ARGOCD_APPLICATION_CONTROLLER_PERSIST_RESOURCE_HEALTH", argocd.ParamsConfigMap, config.PersistHealthParam, nil),
		reconciliationTimeout(b),
	}
	sharded := spec.Sharding.Enabled || spec.Sharding.DynamicScalingEnabled
	if sharded {
		fixed = append(fixed, pods.Variable("ARGOCD_CONTROLLER_REPLICAS", strconv.Itoa(int(shards))))
	}
	if spec.Sharding.DynamicDistribution { // the pods count the replicas of the Deployment that has this name
		fixed = append(fixed, pods.Variable("ARGOCD_ENABLE_DYNAMIC_CLUSTER_DISTRIBUTION", "true"),
			pods.Variable("ARGOCD_APPLICATION_CONTROLLER_NAME", b.ControllerName()))
	}
	if algorithm := spec.Sharding.Algorithm; sharded && algorithm != "" {
		fixed = append(fixed, pods.Variable("ARGOCD_CONTROLLER_SHARDING_ALGORITHM", algorithm))
		b.WarnParamIgnored("controller.sharding.algorithm", build.ControllerField+".sharding.algorithm")
	}
	return pods.Env(b, pods.Environment{
		Process: argocd.Controller, Defaults: redis.Env(b, argocd.Controller), Field: build.ControllerField, User: spec.Env, Fixed: fixed,
	})
}

func reconciliationTimeout(b *build.Builder) corev1.EnvVar {
	const name = "ARGOCD_RECONCILIATION_TIMEOUT"
	if _, valid := b.Duration(build.ControllerField+".appSync", b.Spec.Controller.AppSync); valid {
		period, _ := pods.AppSync(b)
		return pods.Variable(name, period)
	}
	return pods.FromConfigMap(name, argocd.SettingsConfigMap, pods.ReconciliationKey, new(true))
}

// shards gives the number of the controller's pods.
func shards(b *build.Builder) int32 {
	const field = build.ControllerField + ".sharding"
	s := b.Spec.Controller.Sharding
	if s.DynamicScalingEnabled {
		if s.Replicas != 0 {
			b.Warn(field+".replicas", "has no effect, because dynamicScalingEnabled wins")
		}
		clusters, err := tenancy.FindClusterSecrets(b)
		b.Known(err)
		needed := clusters.Count / max(s.ClustersPerShard, 1)
		least := max(s.MinShards, 1)
		most := max(s.MaxShards, least)
		return min(max(needed, least), most)
	}
	if cmp.Or(s.MinShards, s.MaxShards, s.ClustersPerShard) != 0 {
		b.Warn(field, "minShards, maxShards and clustersPerShard have no effect without dynamicScalingEnabled")
	}
	configured := s.Replicas != 0 || s.Algorithm != ""
	switch {
	case configured && !s.Enabled:
		b.Warn(field, "replicas and algorithm have no effect without enabled")
	case s.Replicas < 0:
		b.Reject(field+".replicas", "must not be negative")
	case s.Replicas > 0:
		return s.Replicas
	}
	return 1
}
