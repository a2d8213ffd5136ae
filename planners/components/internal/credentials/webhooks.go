package credentials

import (
	"slices"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

// webhookKey is a key of argocd-secret, and the field under spec.webhookSecrets that refers to its value.
type webhookKey struct {
	key, field string
	ref        *api.SecretKeyRef
}

func webhookSecrets(b *build.Builder) {
	spec := b.Spec.WebhookSecrets
	if spec == nil { // dropping the keys would open the webhooks to anyone
		b.ArgoSecret.Keep = append(b.ArgoSecret.Keep, "webhook.*")
		return
	}
	webhook(b, webhookKey{"webhook.github.secret", "github.webhookSecretRef", spec.GitHub.WebhookSecretRef})
	webhook(b, webhookKey{"webhook.gitlab.secret", "gitlab.webhookSecretRef", spec.GitLab.WebhookSecretRef})
	webhook(b, webhookKey{"webhook.gogs.secret", "gogs.webhookSecretRef", spec.Gogs.WebhookSecretRef})
	webhook(b, webhookKey{"webhook.bitbucket.uuid", "bitbucket.webhookUUIDSecretRef", spec.Bitbucket.WebhookUUIDSecretRef})
	webhook(b, webhookKey{"webhook.bitbucketserver.secret", "bitbucketServer.webhookSecretRef", spec.BitbucketServer.WebhookSecretRef})
	webhook(b,
		webhookKey{"webhook.azuredevops.username", "azureDevOps.usernameSecretRef", spec.AzureDevOps.UsernameSecretRef},
		webhookKey{"webhook.azuredevops.password", "azureDevOps.passwordSecretRef", spec.AzureDevOps.PasswordSecretRef})
}

// webhook copies all of one provider's keys, or none. While a reference leads nowhere, the last values stay.
func webhook(b *build.Builder, keys ...webhookKey) {
	if !slices.ContainsFunc(keys, func(k webhookKey) bool { return k.ref != nil }) {
		return // keys that argolog copied earlier go by themselves, and those set by hand stay
	}
	var missing, unknown bool
	for _, k := range keys {
		var found, unread bool
		if k.ref != nil {
			found, unread = b.CheckSecretRef("spec.webhookSecrets."+k.field, k.ref)
		}
		missing, unknown = missing || (!found && !unread), unknown || unread
	}
	rules := &b.ArgoSecret.Rules
	for _, k := range keys {
		switch {
		case !missing && !unknown:
			rules.Recipes = append(rules.Recipes, build.CopyRecipe(k.key, k.ref.Name, k.ref.Key))
		case missing && b.Secret(argocd.SettingsSecret).Value(k.key) == "":
			// Argo CD accepts any request while the key is empty, so it gets a value that nobody knows.
			rules.Recipes = append(rules.Recipes, record.Recipe{Op: record.Digest, Keys: []string{k.key}, From: []record.Source{build.SigningKey()}})
		default:
			rules.Keep = append(rules.Keep, k.key)
		}
	}
}
