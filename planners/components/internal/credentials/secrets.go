// Package credentials builds the Secrets that hold passwords, keys,
// certificates and tokens. It writes recipes, and never sees a secret value.
package credentials

import (
	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/planners/components/internal/build"
)

// Secrets desires argocd-secret and the admin password. Of argocd-secret it desires only
// its own keys and those that other components added. The rest belong to Argo CD and its users.
func Secrets(b *build.Builder) {
	argo, shared := b.Secret(argocd.SettingsSecret), &b.ArgoSecret
	b.RotationRequested(argo, "annotate the Secret "+b.Name("cluster")+" or "+b.Name("tls")+" instead")
	// The signing key comes first, because the record of the admin password is encrypted with it.
	shared.Recipes = append(shared.Recipes, build.PasswordRecipe(build.SigningKey().Key, 32))
	adminPassword(b, argo)
	webhookSecrets(b)
	shared.Adopt = argo.CreatedByArgolog()
	b.GenerateSecret(b.DataMeta(argocd.SettingsSecret), shared.Data, shared.Rules)
}

// Replaced reports whether someone has put a credential of their own in a Secret, where argolog would generate one.
func Replaced(b *build.Builder, name string) bool {
	s := b.Secret(name)
	for key, asWritten := range s.Facts.Written {
		if !asWritten && s.Value(key) != "" {
			return true
		}
	}
	// A password with no record may be one that someone chose, here or in the UI.
	unrecorded := s.Value(build.AdminPasswordKey) != "" && !s.Facts.Written[build.AdminPasswordKey]
	if name == argocd.SettingsSecret {
		return unrecorded || hasPeoplesTokens(b, s)
	}
	return unrecorded && name == b.RedisPasswordSecret()
}
