package api

import (
	corev1 "k8s.io/api/core/v1"
)

// Access says who may use Argo CD, and whom Argo CD trusts.
type Access struct {
	// Turns the admin user off.
	DisableAdmin bool `json:"disableAdmin,omitzero"`
	// The admin's password, in plain text, instead of a generated one.
	AdminPasswordSecretRef *SecretKeyRef `json:"adminPasswordSecretRef,omitzero"`
	// Accounts besides admin.
	LocalUsers []LocalUser `json:"localUsers,omitempty"`
	// Gives visitors the default role without logging in.
	UsersAnonymousEnabled bool `json:"usersAnonymousEnabled,omitzero"`
	// An OpenID Connect provider, in the YAML of Argo CD's oidc.config. It
	// excludes sso.
	OIDCConfig string `json:"oidcConfig,omitzero"`
	// What users may do in Argo CD.
	RBAC RBAC `json:"rbac,omitzero"`
	// The secrets that Git providers sign webhooks with.
	WebhookSecrets *WebhookSecrets `json:"webhookSecrets,omitzero"`
	// The instance's certificate authority, and certificates to trust.
	TLS TLS `json:"tls,omitzero"`
	// The SSH host keys that the instance starts with.
	InitialSSHKnownHosts KnownHosts `json:"initialSSHKnownHosts,omitzero"`
}

// LocalUser is an account kept by Argo CD itself.
type LocalUser struct {
	// The account's name.
	// +required
	Name string `json:"name"`
	// The default is true.
	Enabled *bool `json:"enabled,omitzero"`
	// Lets the user log in to the UI.
	Login bool `json:"login,omitzero"`
	// Issues an API token into a Secret. The default is true.
	APIKey *bool `json:"apiKey,omitzero"`
	// How long the token lasts, such as 720h. The default is for ever.
	TokenLifetime string `json:"tokenLifetime,omitzero"`
	// Renews the token when it expires. The default is true.
	AutoRenewToken *bool `json:"autoRenewToken,omitzero"`
}

// RBAC fills argocd-rbac-cm.
type RBAC struct {
	// Rules and group bindings, in Argo CD's CSV.
	Policy *string `json:"policy,omitzero"`
	// The role of users whom no rule names. The default is none.
	DefaultPolicy *string `json:"defaultPolicy,omitzero"`
	// The token's claims to match against, such as '[groups]'.
	Scopes *string `json:"scopes,omitzero"`
	// Either glob or regex.
	PolicyMatcherMode *string `json:"policyMatcherMode,omitzero"`
	// More files of policy, by name. Each becomes the key policy.NAME.csv.
	ExtraPolicies map[string]string `json:"extraPolicies,omitempty"`
	// Makes the spec the only source of policy: whatever else is in
	// argocd-rbac-cm is removed.
	Exclusive bool `json:"exclusive,omitzero"`
}

// SSO configures single sign-on.
type SSO struct {
	// Only dex is supported.
	Provider string `json:"provider,omitzero"`
	// Dex's settings.
	Dex *Dex `json:"dex,omitzero"`

	RetiredSSO `json:",inline"`
}

// Dex configures Dex.
type Dex struct {
	// Connectors, in the YAML of Argo CD's dex.config.
	Config string `json:"config,omitzero"`
	// Logs users in through OpenShift's OAuth server.
	OpenShiftOAuth bool `json:"openShiftOAuth,omitzero"`
	// The OpenShift groups whose members may log in.
	Groups []string `json:"groups,omitempty"`
	// Uses a short-lived, renewed token as the OpenShift OAuth client's secret.
	EnableSATokenRenewal bool `json:"enableSATokenRenewal,omitzero"`
	// More environment variables.
	Env []corev1.EnvVar `json:"env,omitempty"`
	// More arguments for the command.
	ExtraCommandArgs []string `json:"extraCommandArgs,omitempty"`
	// Dex's metrics.
	Metrics OptionalMetrics `json:"metrics,omitzero"`

	ImageRef `json:",inline"`
	Storage  `json:",inline"`
	Pod      `json:",inline"`
}

// WebhookSecrets copies secrets of Git providers into argocd-secret.
type WebhookSecrets struct {
	// GitHub's secret.
	GitHub WebhookSecret `json:"github,omitzero"`
	// GitLab's secret.
	GitLab WebhookSecret `json:"gitlab,omitzero"`
	// Gogs's secret.
	Gogs WebhookSecret `json:"gogs,omitzero"`
	// Bitbucket Server's secret.
	BitbucketServer WebhookSecret `json:"bitbucketServer,omitzero"`
	// Bitbucket Cloud's webhook.
	Bitbucket BitbucketWebhook `json:"bitbucket,omitzero"`
	// Azure DevOps's credentials.
	AzureDevOps AzureDevOpsWebhook `json:"azureDevOps,omitzero"`
}

// WebhookSecret locates a shared secret.
type WebhookSecret struct {
	// The shared secret.
	WebhookSecretRef *SecretKeyRef `json:"webhookSecretRef,omitzero"`
}

// BitbucketWebhook locates a webhook's UUID.
type BitbucketWebhook struct {
	// The webhook's UUID.
	WebhookUUIDSecretRef *SecretKeyRef `json:"webhookUUIDSecretRef,omitzero"`
}

// AzureDevOpsWebhook locates a webhook's credentials.
//
// +kubebuilder:validation:XValidation:rule="has(self.usernameSecretRef) == has(self.passwordSecretRef)",message="usernameSecretRef and passwordSecretRef must be set together"
type AzureDevOpsWebhook struct {
	// The user name.
	UsernameSecretRef *SecretKeyRef `json:"usernameSecretRef,omitzero"`
	// The password.
	PasswordSecretRef *SecretKeyRef `json:"passwordSecretRef,omitzero"`
}

// TLS configures certificates.
type TLS struct {
	// The authority that signs the instance's generated certificates.
	CA CA `json:"ca,omitzero"`
	// The PEM certificates of Git hosts, by host name. Those added in the UI
	// stay beside them.
	InitialCerts map[string]string `json:"initialCerts,omitempty"`
}

// CA names the objects that hold the instance's certificate authority.
type CA struct {
	// The Secret with the authority's certificate and key.
	SecretName string `json:"secretName,omitzero"`
	// The ConfigMap that publishes its certificate.
	ConfigMapName string `json:"configMapName,omitzero"`
}

// KnownHosts seeds argocd-ssh-known-hosts-cm.
type KnownHosts struct {
	// More keys, in the format of known_hosts.
	Keys string `json:"keys,omitzero"`
	// Leaves out the keys of well-known Git hosts.
	ExcludeDefaultHosts bool `json:"excludedefaulthosts,omitzero"`
}
