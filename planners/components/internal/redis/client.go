package redis

import (
	"cmp"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/network"
	"github.com/argolog/argolog/planners/components/internal/pods"
	"github.com/argolog/argolog/store/record"
)

const (
	authVolumeName = "redis-initial-pass"
	authPath       = "/app/config/redis-auth/"
)

// serviceName is the instance's own Redis, or the proxy in front of it.
func serviceName(b *build.Builder) string {
	if b.Spec.HA.Enabled {
		return b.Name("redis-ha-haproxy")
	}
	return b.Name("redis")
}

// AddressForAgents is the default address for the principal and the agent.
func AddressForAgents(b *build.Builder) string {
	return cmp.Or(b.Spec.Redis.Remote, serviceName(b)+":"+strconv.Itoa(build.RedisPort))
}

// AddFlags adds the flags of a client that has the CA's volume mounted at folder.
func AddFlags(c *pods.Command, folder string) {
	spec, service := &c.Spec.Redis, serviceName(c.Builder)
	if c.Spec.ArgoCDAgent.Principal.Enabled {
		service = c.RedisProxyName()
	}
	if build.OnByDefault(spec.Enabled) {
		c.Param("--redis", cmp.Or(spec.Remote, c.Address(service, build.RedisPort)), "redis.server", build.IfSet(build.RedisField+".remote", spec.Remote))
	}
	if !network.RedisCertificate(c.Builder).Used && remoteCA(c.Builder) == nil {
		return
	}
	if c.Flag("--redis-use-tls", ""); spec.DisableTLSVerification {
		c.Flag("--redis-insecure-skip-tls-verify", "")
	} else {
		c.Flag("--redis-ca-certificate", folder+"/"+corev1.TLSCertKey)
	}
}

func Env() []corev1.EnvVar {
	return []corev1.EnvVar{pods.Variable("REDIS_CREDS_DIR_PATH", authPath)}
}

func AuthMount() corev1.VolumeMount { return pods.Mount(authVolumeName, authPath) }

func AuthVolume(b *build.Builder) corev1.Volume {
	name := b.RedisPasswordSecret()
	if len(remoteCredentials(b)) > 0 {
		name = credentialsSecret(b)
	}
	return pods.SecretVolume(authVolumeName, name, pods.Item("auth", "auth"), pods.Item("auth_username", "auth_username"))
}

func CAVolume(b *build.Builder) corev1.Volume {
	if ca := remoteCA(b); ca != nil {
		return pods.Optional(pods.SecretVolume(build.RedisTLSSecret, ca.Name, pods.Item(ca.Key, corev1.TLSCertKey)))
	}
	return pods.Optional(pods.SecretVolume(build.RedisTLSSecret, build.RedisTLSSecret))
}

// Triggers restart a client for Redis's certificate and credentials.
func Triggers(b *build.Builder) []record.Trigger {
	tls := network.RedisCertificate(b).Trigger
	if ca := remoteCA(b); ca != nil {
		s := b.Secret(ca.Name)
		tls = build.NewTrigger(tls.Name, s.Facts.Bundles[ca.Key], b.Ref(kinds.Secret, ca.Name))
		tls.Unknown = s.Unknown
	}
	return append(CredentialsTrigger(b), tls)
}
