package redis

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/network"
	"github.com/argolog/argolog/planners/components/internal/pods"
	"github.com/argolog/argolog/store/record"
)

const (
	credentialsFolderVariable = "REDIS_CREDS_DIR_PATH" //nolint:gosec // a name

	authVolumeName = "redis-initial-pass"
	authPath       = "/app/config/redis-auth/"
)

// AddFlags adds the flags of a client that has the CA's volume mounted at folder.
func AddFlags(c *pods.Command, folder string) {
	spec, service := &c.Spec.Redis, serviceName(c.Builder)
	if c.Spec.ArgoCDAgent.Principal.Enabled {
		service = c.RedisProxyName()
	}
	if build.OnByDefault(spec.Enabled) {
		c.Param("--redis", cmp.Or(spec.Remote, c.Address(service, build.RedisPort)),
			"redis.server", build.IfSet(build.RedisField+".remote", spec.Remote))
	}
	if !usesTLS(c.Builder) {
		return
	}
	c.Flag("--redis-use-tls", "")
	if spec.DisableTLSVerification {
		c.Flag("--redis-insecure-skip-tls-verify", "")
	} else {
		c.Flag("--redis-ca-certificate", folder+"/"+corev1.TLSCertKey)
	}
}

func usesTLS(b *build.Builder) bool { return network.RedisHasTLS(b) || remoteCA(b) != nil }

// Env tells an Argo CD process how to log in to Redis.
func Env(b *build.Builder, process string) []corev1.EnvVar {
	env := []corev1.EnvVar{credentialsFolder()}
	if pods.VersionOf(b.Images, process).Known() && pods.Release(b, process).Reads(credentialsFolderVariable) {
		return env
	}
	// Older versions read no files. An unknown version may be one of them.
	if len(remoteCredentials(b)) == 0 {
		return append(env, pods.FromSecret("REDIS_PASSWORD", b.RedisPasswordSecret(), build.AdminPasswordKey))
	}
	return append(env,
		pods.FromSecret("REDIS_PASSWORD", credentialsSecret(b), "auth"),
		pods.FromSecret("REDIS_USERNAME", credentialsSecret(b), "auth_username"))
}

func credentialsFolder() corev1.EnvVar { return pods.Variable(credentialsFolderVariable, authPath) }

// AuthMount is where clients and servers find the password.
func AuthMount() corev1.VolumeMount { return pods.Mount(authVolumeName, authPath) }

// AuthVolume holds the user name and password for a client.
func AuthVolume(b *build.Builder) corev1.Volume {
	name := b.RedisPasswordSecret()
	if len(remoteCredentials(b)) > 0 {
		name = credentialsSecret(b)
	}
	return pods.SecretVolume(authVolumeName, name, pods.Item("auth", "auth"), pods.Item("auth_username", "auth_username"))
}

// CAVolume holds the certificate that a client checks Redis against.
func CAVolume(b *build.Builder) corev1.Volume {
	if ca := remoteCA(b); ca != nil {
		return pods.Optional(pods.SecretVolume(argocd.RedisTLSSecret, ca.Name, pods.Item(ca.Key, corev1.TLSCertKey)))
	}
	return pods.Optional(pods.SecretVolume(argocd.RedisTLSSecret, argocd.RedisTLSSecret))
}

// Triggers restart a client for Redis's certificate and credentials.
func Triggers(b *build.Builder) []record.Trigger {
	tls := network.RedisTrigger(b)
	if ca := remoteCA(b); ca != nil {
		tls = b.SecretTrigger(tls.Name, ca.Name, b.Secret(ca.Name).Facts.Bundles[ca.Key])
		installed := build.Live[kinds.Object](b, b.Ref(b.ControllerKind(), b.ControllerName())) != nil
		if tls.Hash == "" && !tls.Unknown && installed { // new pods could not start, and the running ones have the last good certificate
			b.Component.Frozen = true
		}
	}
	return []record.Trigger{credentialsTrigger(b), tls}
}
