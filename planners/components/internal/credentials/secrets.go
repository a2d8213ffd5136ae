// Package credentials builds the Secrets that hold passwords, keys,
// certificates and tokens. It writes recipes, and never sees a secret value.
package credentials

import (
	"github.com/argolog/argolog/planners/components/internal/build"
)

// Secrets desires argocd-secret and the admin password. Of argocd-secret it desires only
// its own keys and those that other components added. The rest belong to Argo CD and its users.
func Secrets(b *build.Builder) {
	argo, shared := b.Secret(build.ArgoSecretName), &b.ArgoSecret
	b.RotationRequested(argo, "annotate the Secret "+b.Name("cluster")+" or "+b.Name("tls")+" instead")
	// The signing key comes first, because the record of the admin password is encrypted with it.
	shared.Recipes = append(shared.Recipes, build.PasswordRecipe(build.SigningKey().Key, 32))
	adminPassword(b, argo)
	webhookSecrets(b)
	shared.Adopt = argo.CreatedByArgolog()
	b.GenerateSecret(b.DataMeta(build.ArgoSecretName), shared.Data, shared.Rules)
}
