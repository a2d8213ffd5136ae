// Package credentials builds the Secrets that hold passwords, keys,
// certificates and tokens. It writes recipes, and never sees a secret value.
package credentials

import (
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

// Secrets desires only its own keys of argocd-secret. The rest belong to Argo CD and its users.
func Secrets(b *build.Builder) {
	adminPassword(b)
	webhookSecrets(b)
	b.ArgoSecret.Recipes = append(b.ArgoSecret.Recipes, build.PasswordRecipe(build.SigningKey().Key, 32))
	b.GenerateSecret(b.DataMeta(build.ArgoSecretName), b.ArgoSecret.Data, b.ArgoSecret.Rules)
}

// adminPassword hashes a generated password once, so that a change made in Argo CD stays, and a referenced one whenever it differs.
func adminPassword(b *build.Builder) {
	name, ref := b.Name("cluster"), b.Spec.AdminPasswordSecretRef
	plain := build.PasswordRecipe(build.AdminPasswordKey, 32)
	hash := record.Recipe{
		Op: record.Bcrypt, Keys: []string{build.AdminPasswordKey, "admin.passwordMtime"}, From: []record.Source{{Secret: name, Key: build.AdminPasswordKey}},
	}
	if ref != nil {
		if found, _ := b.CheckSecretRef("spec.adminPasswordSecretRef", ref); found {
			hash.When, hash.From = record.IfDifferent, []record.Source{{Secret: ref.Name, Key: ref.Key}}
			// The usual place keeps telling the truth, also once the reference is gone.
			if s := b.Secret(name); ref.Name != name && (s.Object == nil || b.Owns(s.Object)) {
				plain = build.CopyRecipe(build.AdminPasswordKey, ref.Name, ref.Key)
			}
		}
	}
	b.GenerateSecret(b.DataMeta(name), nil, record.Rules{Recipes: []record.Recipe{plain}})
	b.ArgoSecret.Recipes = append(b.ArgoSecret.Recipes, hash)
}
