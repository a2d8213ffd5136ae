package redis

import (
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

// password desires the Secret that Redis and its clients take their login from. A password that someone puts there is used.
func password(b *build.Builder) {
	name := b.RedisPasswordSecret()
	s := b.Secret(name)
	login := s.Facts.RedisLogin
	recipe := record.Recipe{Op: record.RedisAuth, Keys: []string{build.AdminPasswordKey, "auth", "auth_username", "users.acl"}, Length: 16}
	keysDisagree := login != nil && login.Hash == ""
	switch {
	case b.RotationRequested(s, build.IfSet("it holds the login of a remote Redis", b.Spec.Redis.Remote != "")):
		recipe = build.Requested(recipe)
	case keysDisagree:
		recipe = build.Due(recipe, "its keys do not all hold the same password")
	case login != nil && login.Ambiguous:
		b.Warn("", "the keys auth and admin.password of Secret %q differ: Redis uses auth, so make both hold the password that you want", name)
	}
	b.GenerateSecret(b.DataMeta(name), nil, record.Rules{
		Adopt: s.CreatedByArgolog(), Defaults: map[string]string{"immutable": "true"}, Recipes: append(inheritPassword(b, s), recipe),
	})
}

// inheritPassword starts the Secret with the password of an adopted Redis, so that old and new pods reach either Redis during the handover.
func inheritPassword(b *build.Builder, own build.Secret) []record.Recipe {
	const secret, key = "argocd-redis", "auth" //nolint:gosec // the names in Argo CD's manifests and its chart
	if !b.Adopting || !own.Absent() || b.Secret(secret).Value(key) == "" {
		return nil
	}
	return []record.Recipe{build.CopyRecipe(key, secret, key)}
}

// passwordTrigger restarts Redis and its clients, which all read the password only at start.
// It waits until the Secret's keys agree, so that an edit restarts them once.
func passwordTrigger(b *build.Builder) record.Trigger {
	name := b.RedisPasswordSecret()
	s := b.Secret(name)
	trigger := build.NewTrigger("redis-password", "", b.Ref(kinds.Secret, name))
	if login := s.Facts.RedisLogin; login != nil {
		trigger.Hash = login.Hash
	}
	trigger.Pending = s.Absent()
	trigger.Unknown = trigger.Hash == "" && !trigger.Pending
	return trigger
}
