package components

import (
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store/record"
)

const adminPasswordKey = "admin.password"

// signingKey is the key that Argo CD signs sessions and tokens with.
func signingKey() record.Source {
	return record.Source{Secret: argoSecretName, Key: "server.secretkey"}
}

func password(key string, length int) record.Recipe {
	return record.Recipe{Op: record.Password, Keys: []string{key}, Length: length}
}

// secrets desires only its own keys of argocd-secret. The rest belong to Argo CD and its users.
func secrets(b *builder) {
	b.adminPassword()
	b.webhookSecrets()
	b.argoSecret.Recipes = append(b.argoSecret.Recipes, password(signingKey().Key, 32))
	b.generate(b.dataMeta(argoSecretName), b.argoSecret.data, b.argoSecret.Rules)
}

// adminPassword hashes a generated password once, so that a change made in Argo CD stays, and a referenced one whenever it differs.
func (b *builder) adminPassword() {
	name, ref := b.name("cluster"), b.spec.AdminPasswordSecretRef
	plain := password(adminPasswordKey, 32)
	hash := record.Recipe{
		Op: record.Bcrypt, Keys: []string{adminPasswordKey, "admin.passwordMtime"}, From: []record.Source{{Secret: name, Key: adminPasswordKey}},
	}
	if ref != nil {
		if found, _ := b.resolves("spec.adminPasswordSecretRef", ref); found {
			hash.When, hash.From = record.IfDifferent, []record.Source{{Secret: ref.Name, Key: ref.Key}}
			// The usual place keeps telling the truth, also once the reference is gone.
			if s := b.secret(name); ref.Name != name && (s.object == nil || b.owns(s.object)) {
				plain = copied(adminPasswordKey, ref.Name, ref.Key)
			}
		}
	}
	b.generate(b.dataMeta(name), nil, record.Rules{Recipes: []record.Recipe{plain}})
	b.argoSecret.Recipes = append(b.argoSecret.Recipes, hash)
}

// webhookKey is a key of argocd-secret, and the field under spec.webhookSecrets that refers to its value.
type webhookKey struct {
	key, field string
	ref        *api.SecretKeyRef
}

func (b *builder) webhookSecrets() {
	spec := b.spec.WebhookSecrets
	if spec == nil { // dropping the keys would open the webhooks to anyone
		b.argoSecret.Keep = append(b.argoSecret.Keep, "webhook.*")
		return
	}
	b.webhook(webhookKey{"webhook.github.secret", "github.webhookSecretRef", spec.GitHub.WebhookSecretRef})
	b.webhook(webhookKey{"webhook.gitlab.secret", "gitlab.webhookSecretRef", spec.GitLab.WebhookSecretRef})
	b.webhook(webhookKey{"webhook.gogs.secret", "gogs.webhookSecretRef", spec.Gogs.WebhookSecretRef})
	b.webhook(webhookKey{"webhook.bitbucket.uuid", "bitbucket.webhookUUIDSecretRef", spec.Bitbucket.WebhookUUIDSecretRef})
	b.webhook(webhookKey{"webhook.bitbucketserver.secret", "bitbucketServer.webhookSecretRef", spec.BitbucketServer.WebhookSecretRef})
	b.webhook(
		webhookKey{"webhook.azuredevops.username", "azureDevOps.usernameSecretRef", spec.AzureDevOps.UsernameSecretRef},
		webhookKey{"webhook.azuredevops.password", "azureDevOps.passwordSecretRef", spec.AzureDevOps.PasswordSecretRef})
}

// webhook copies all of one provider's keys, or none.
func (b *builder) webhook(keys ...webhookKey) {
	var missing, unknown bool
	for _, k := range keys {
		var found, unread bool
		if k.ref != nil {
			found, unread = b.resolves("spec.webhookSecrets."+k.field, k.ref)
		}
		missing, unknown = missing || (!found && !unread), unknown || unread
	}
	for _, k := range keys {
		switch rules := &b.argoSecret.Rules; {
		case missing:
			rules.Remove = append(rules.Remove, k.key)
		case unknown:
			rules.Keep = append(rules.Keep, k.key)
		default:
			rules.Recipes = append(rules.Recipes, copied(k.key, k.ref.Name, k.ref.Key))
		}
	}
}
