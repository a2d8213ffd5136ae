package components

import (
	"cmp"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store/record"
)

const (
	redisAuthVolume = "redis-initial-pass"
	redisAuthPath   = "/app/config/redis-auth/"
	// digestKey holds a keyed hash of a Secret's other values, which unlike a fingerprint is the same in every boot.
	digestKey = "digest"
)

// redisService is the instance's own Redis, or the proxy in front of it.
func (i *instance) redisService() string {
	if i.spec.HA.Enabled {
		return i.name("redis-ha-haproxy")
	}
	return i.name("redis")
}

// agentRedis is the default address for the principal and the agent.
func (i *instance) agentRedis() string {
	return cmp.Or(i.spec.Redis.Remote, i.redisService()+":"+strconv.Itoa(redisPort))
}

// redis adds the flags of a client that has the CA's volume mounted at folder.
func (c *command) redis(folder string) {
	spec, service := &c.spec.Redis, c.redisService()
	if c.spec.ArgoCDAgent.Principal.Enabled {
		service = c.redisProxyName()
	}
	if on(spec.Enabled) {
		c.param("--redis", cmp.Or(spec.Remote, c.address(service, redisPort)), "redis.server", explicit(redisField+".remote", spec.Remote))
	}
	if !c.redisTLS.used && c.remoteCA() == nil {
		return
	}
	if c.flag("--redis-use-tls", ""); spec.DisableTLSVerification {
		c.flag("--redis-insecure-skip-tls-verify", "")
	} else {
		c.flag("--redis-ca-certificate", folder+"/"+corev1.TLSCertKey)
	}
}

func redisEnv() []corev1.EnvVar {
	return []corev1.EnvVar{variable("REDIS_CREDS_DIR_PATH", redisAuthPath)}
}

func redisAuthMount() corev1.VolumeMount { return mount(redisAuthVolume, redisAuthPath) }

func (i *instance) redisAuthVolume() corev1.Volume {
	name := i.redisPasswordSecret()
	if len(i.remoteCredentials()) > 0 {
		name = i.credentialsSecret()
	}
	return secretVolume(redisAuthVolume, name, item("auth", "auth"), item("auth_username", "auth_username"))
}

func (i *instance) redisCAVolume() corev1.Volume {
	if ca := i.remoteCA(); ca != nil {
		return optional(secretVolume(redisTLSSecret, ca.Name, item(ca.Key, corev1.TLSCertKey)))
	}
	return optional(secretVolume(redisTLSSecret, redisTLSSecret))
}

// redisTriggers restart a client for Redis's certificate and credentials.
func (i *instance) redisTriggers() []record.Trigger {
	tls := i.redisTLS.trigger
	if ca := i.remoteCA(); ca != nil {
		s := i.secret(ca.Name)
		tls = trigger(tls.Name, s.facts.Bundles[ca.Key], i.ref(kinds.Secret, ca.Name))
		tls.Unknown = s.unknown
	}
	return append(i.credentialsTrigger(), tls)
}

func (i *instance) remoteCA() *api.SecretKeyRef {
	if i.spec.Redis.Remote == "" {
		return nil
	}
	return i.spec.Redis.CASecretRef
}

// credential is a reference of the user's, and the file that clients read it from.
type credential struct {
	field, file string
	ref         *api.SecretKeyRef
}

func (i *instance) remoteCredentials() (all []credential) {
	spec := &i.spec.Redis
	for _, c := range []credential{{".passwordSecretRef", "auth", spec.PasswordSecretRef}, {".usernameSecretRef", "auth_username", spec.UsernameSecretRef}} {
		if c.ref != nil && spec.Remote != "" {
			all = append(all, c)
		}
	}
	return all
}

func (i *instance) credentialsSecret() string { return i.name("redis-credentials") }

// remoteRedis copies the credentials into one Secret, beside the digest that restarts the clients once the copy has changed.
func (b *builder) remoteRedis() {
	spec := &b.spec.Redis
	if spec.Remote == "" && cmp.Or(spec.PasswordSecretRef, spec.UsernameSecretRef, spec.CASecretRef) != nil {
		b.warn(redisField, "usernameSecretRef, passwordSecretRef and caSecretRef have no effect without remote")
	}
	if ca := b.remoteCA(); ca != nil {
		if found, _ := b.resolves(redisField+".caSecretRef", ca); found && b.secret(ca.Name).facts.Bundles[ca.Key] == "" {
			b.reject(redisField+".caSecretRef", "the key %q of Secret %q holds no PEM certificate", ca.Key, ca.Name)
		}
	}
	credentials := b.remoteCredentials()
	if len(credentials) == 0 {
		return
	}
	rules := record.Rules{Defaults: map[string]string{"auth": "", "auth_username": ""}}
	sum := record.Recipe{Op: record.Digest, Keys: []string{digestKey}, When: record.IfDifferent, From: []record.Source{signingKey()}}
	for _, c := range credentials {
		if found, _ := b.resolves(redisField+c.field, c.ref); found {
			rules.Recipes = append(rules.Recipes, copied(c.file, c.ref.Name, c.ref.Key))
			sum.From = append(sum.From, record.Source{Secret: c.ref.Name, Key: c.ref.Key})
		}
	}
	if rules.Recipes = append(rules.Recipes, sum); len(rules.Recipes) <= len(credentials) { // half a login is of no use
		rules.Recipes, rules.Keep = nil, []string{"*"}
	}
	b.generate(b.dataMeta(b.credentialsSecret()), nil, rules)
}

// credentialsTrigger exists only with the references, whose coming and going changes the pods anyway.
func (i *instance) credentialsTrigger() []record.Trigger {
	credentials := i.remoteCredentials()
	if len(credentials) == 0 {
		return nil
	}
	t := trigger("redis-credentials", i.secret(i.credentialsSecret()).value(digestKey))
	t.Unknown = t.Hash == "" // the copy is about to be made
	for _, c := range credentials {
		t.Sources = append(t.Sources, i.ref(kinds.Secret, c.ref.Name))
		if s := i.secret(c.ref.Name); !s.unknown && s.value(c.ref.Key) == "" {
			t.Unknown = false
		}
	}
	return []record.Trigger{t}
}
