package components

import (
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/argolog/argolog/store/record"
)

const (
	redisField   = "spec.redis"
	redisPort    = 6379
	sentinelPort = 26379
	redisUser    = 1000
	redisTLSPath = "/app/config/redis/tls"
)

func redis(b *builder) {
	spec := &b.spec.Redis
	b.account(b.identity("argocd-redis"), redisField, spec.ServiceAccountAnnotations)
	b.account(b.identity("argocd-redis-ha"), haField, b.spec.HA.ServiceAccountAnnotations)
	b.redisRoles(b.Namespace)
	b.redisPolicies()
	b.generate(b.dataMeta(b.redisPasswordSecret()), nil, record.Rules{
		Defaults: map[string]string{"immutable": "true"},
		Recipes:  []record.Recipe{{Op: record.RedisAuth, Keys: []string{adminPasswordKey, "auth", "auth_username", "users.acl"}, Length: 16}},
	})
	b.remoteRedis()
	switch {
	case !on(spec.Enabled) || spec.Remote != "":
		if b.spec.HA.Enabled {
			b.warn(haField+".enabled", "has no effect, because the instance runs no Redis of its own")
		}
	case b.spec.HA.Enabled:
		b.redisHA()
	default:
		b.singleRedis()
	}
}

func (b *builder) singleRedis() {
	spec, name := &b.spec.Redis, b.name("redis")
	service := b.service(b.componentMeta(name, "redis"), byName(name), port("tcp-redis", redisPort))
	b.autoTLS(service, redisTLSSecret, redisField, spec.AutoTLS)

	args := []string{"--save", "", "--appendonly", "no", "--aclfile", redisAuthPath + "users.acl"}
	if b.redisTLS.used {
		args = append(args, "--tls-port", "6379", "--port", "0",
			"--tls-cert-file", redisTLSPath+"/tls.crt", "--tls-key-file", redisTLSPath+"/tls.key", "--tls-auth-clients", "no")
	}
	pod := corev1.PodSpec{
		ServiceAccountName: b.name("argocd-redis"),
		Containers: []corev1.Container{b.container(spec.Resources, corev1.Container{
			Name:         "redis",
			Image:        b.image(spec.ImageRef, redisImageVariable, redisImage),
			Args:         args,
			Env:          b.proxyEnv(),
			Ports:        []corev1.ContainerPort{listen("", redisPort)},
			VolumeMounts: redisServerMounts(),
		})},
		Volumes: b.redisServerVolumes(),
	}
	if !b.platform.openShift { // there, the namespace decides the user
		pod.SecurityContext = &corev1.PodSecurityContext{RunAsUser: new(int64(redisUser))}
	}
	b.deployment(workload{
		meta: b.componentMeta(name, "redis"), field: redisField, common: spec.Pod, pod: pod, triggers: []record.Trigger{b.redisTLS.trigger},
	})
}

func (i *instance) redisPasswordSecret() string { return i.name("redis-initial-password") }

func redisServerMounts(first ...corev1.VolumeMount) []corev1.VolumeMount {
	return append(first, mount(redisTLSSecret, redisTLSPath), redisAuthMount())
}

func (i *instance) redisServerVolumes(first ...corev1.Volume) []corev1.Volume {
	return append(first, optional(secretVolume(redisTLSSecret, redisTLSSecret)), secretVolume(redisAuthVolume, i.redisPasswordSecret()))
}

// redisRoles includes the HA pair whatever the spec says, as upstream does.
func (b *builder) redisRoles(namespace string) {
	rules := []rbacv1.PolicyRule{rule("", "endpoints", "get"), rule("", "secrets", "get list watch")}
	if b.known(b.platform.err) && b.platform.openShift {
		constraint := "restricted-v2"
		if b.platform.dated {
			constraint = "restricted"
		}
		rules = append(rules, rule("security.openshift.io", "securitycontextconstraints", "use", constraint))
	}
	b.grant(b.identity("argocd-redis-ha"), namespace, rules)
	if on(b.spec.Redis.Enabled) {
		b.grant(b.identity("argocd-redis"), namespace, rules[1:])
	}
}

// redisPolicies ignore spec.networkPolicy: whoever reaches the cache can change what is deployed.
func (b *builder) redisPolicies() {
	core := []string{b.controllerName(), b.name("repo-server"), b.name("server")}
	all := core
	if b.spec.ArgoCDAgent.Principal.Enabled {
		all = append(all, b.agentName("principal"))
	}
	if b.spec.ArgoCDAgent.Agent.Enabled {
		all = append(all, b.agentName("agent"))
	}
	b.policy(b.metaWith(b.name("redis-network-policy"), nil), b.name("redis"), allow(podsNamed(all...), redisPort))
	if !b.spec.HA.Enabled {
		all = core
	}
	b.policy(b.metaWith(b.name("redis-ha-network-policy"), nil), b.name("redis-ha-haproxy"), allow(podsNamed(all...), redisPort, sentinelPort))
}
