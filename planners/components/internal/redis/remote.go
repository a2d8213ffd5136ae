package redis

import (
	"cmp"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

func remoteCA(b *build.Builder) *api.SecretKeyRef {
	if b.Spec.Redis.Remote == "" {
		return nil
	}
	return b.Spec.Redis.CASecretRef
}

// credential is a reference of the user's, and the file that clients read it from.
type credential struct {
	field, file string
	ref         *api.SecretKeyRef
}

func remoteCredentials(b *build.Builder) (all []credential) {
	spec := &b.Spec.Redis
	for _, c := range []credential{
		{".passwordSecretRef", "auth", spec.PasswordSecretRef}, {".usernameSecretRef", "auth_username", spec.UsernameSecretRef},
	} {
		if c.ref != nil && spec.Remote != "" {
			all = append(all, c)
		}
	}
	return all
}

func credentialsSecret(b *build.Builder) string { return b.Name("redis-credentials") }

// remote copies the credentials into one Secret, beside the digest that restarts the clients once the copy has changed.
func remote(b *build.Builder) {
	spec := &b.Spec.Redis
	if spec.Remote == "" && cmp.Or(spec.PasswordSecretRef, spec.UsernameSecretRef, spec.CASecretRef) != nil {
		b.Warn(build.RedisField, "usernameSecretRef, passwordSecretRef and caSecretRef have no effect without remote")
	}
	if ca := remoteCA(b); ca != nil {
		if found, _ := b.CheckSecretRef(build.RedisField+".caSecretRef", ca); found && b.Secret(ca.Name).Facts.Bundles[ca.Key] == "" {
			b.Reject(build.RedisField+".caSecretRef", "the key %q of Secret %q holds no PEM certificate", ca.Key, ca.Name)
		}
	}
	credentials := remoteCredentials(b)
	if len(credentials) == 0 {
		return
	}
	rules := record.Rules{
		Adopt: b.Secret(credentialsSecret(b)).CreatedByArgolog(), Defaults: map[string]string{"auth": "", "auth_username": ""},
	}
	sum := build.DigestRecipe()
	for _, c := range credentials {
		if found, _ := b.CheckSecretRef(build.RedisField+c.field, c.ref); found {
			rules.Recipes = append(rules.Recipes, build.CopyRecipe(c.file, c.ref.Name, c.ref.Key))
			sum.From = append(sum.From, record.Source{Secret: c.ref.Name, Key: c.ref.Key})
		}
	}
	allFound := len(rules.Recipes) == len(credentials)
	rules.Recipes = append(rules.Recipes, sum)
	if !allFound { // half a login is of no use
		rules.Recipes, rules.Keep = nil, []string{"*"}
	}
	b.GenerateSecret(b.DataMeta(credentialsSecret(b)), nil, rules)
}

// credentialsTrigger restarts a client for the login that it has mounted: the instance's own, or the one that the spec refers to.
// Each has its own name, as a switch between them changes the pods anyway.
func credentialsTrigger(b *build.Builder) record.Trigger {
	credentials := remoteCredentials(b)
	if len(credentials) == 0 {
		return passwordTrigger(b)
	}
	t := build.NewTrigger("redis-credentials", b.Secret(credentialsSecret(b)).Value(build.DigestKey))
	t.Unknown = t.Hash == "" // the copy is about to be made
	for _, c := range credentials {
		t.Sources = append(t.Sources, b.Ref(kinds.Secret, c.ref.Name))
		if s := b.Secret(c.ref.Name); !s.Unknown && s.Value(c.ref.Key) == "" {
			t.Unknown = false
		}
	}
	return t
}
