package components

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store/record"
)

const (
	dexKey          = "dex.config"
	oidcKey         = "oidc.config"
	clientSecretKey = "oidc.dex.clientSecret" //nolint:gosec // a key's name

	dexTokenPrefix   = "argocd-dex-server-token-" //nolint:gosec // a name
	dexTokenLifetime = time.Hour
	dexTokenMargin   = dexTokenLifetime * 33 / 100
)

// ssoFault gives upstream's message for a block that cannot work, as users' tooling matches on those.
func ssoFault(sso *api.SSO) string {
	const illegal = "illegal SSO configuration: "
	switch provider := strings.ToLower(sso.Provider); {
	case provider == "keycloak":
		return "keycloak is set as SSO provider, but keycloak support has been deprecated and is no longer available"
	case provider == "" && sso.Dex != nil:
		return illegal + "Cannot specify SSO provider spec without specifying SSO provider type"
	case provider != "dex":
		return illegal + "Unsupported SSO provider type. Supported provider is dex"
	case sso.Dex == nil || (sso.Dex.Config == "" && !sso.Dex.OpenShiftOAuth):
		return illegal + "must supply valid dex configuration when requested SSO provider is dex"
	case sso.RetiredSSO != api.RetiredSSO{}:
		return illegal + "keycloak configuration is specified even though Dex is enabled. Keycloak support has been deprecated and is no longer available."
	}
	return ""
}

// failSSO leaves Dex and the keys that logins depend on as they are.
func (b *builder) failSSO(field, message string) {
	b.block(field, "%s", message)
	b.out.Status.SSO = "Failed"
	b.argoConfig.Keep = append(b.argoConfig.Keep, dexKey, oidcKey)
	b.argoSecret.Keep = append(b.argoSecret.Keep, "oidc.*")
}

// dexConfig puts Dex's configuration in argocd-cm, and gives the trigger for it.
func (b *builder) dexConfig(account *corev1.ServiceAccount) (record.Trigger, bool) {
	spec := b.spec.SSO.Dex
	text := cmp.Or(b.spec.ExtraConfig[dexKey], spec.Config)
	if spec.OpenShiftOAuth {
		var err error
		if text, err = b.openShiftConfig(text, account); err != nil {
			b.failSSO(dexField+".config", err.Error())
			return record.Trigger{}, false
		}
	} else if len(spec.Groups) > 0 {
		b.warn(dexField+".groups", "has no effect without openShiftOAuth")
	}
	b.argoConfig.data[dexKey] = text
	return trigger("dex-config", digest(map[string]string{dexKey: text}), b.ref(kinds.ConfigMap, argoConfigMap)), true
}

// openShiftConfig makes Dex's account an OAuth client of the cluster. The user's top-level keys win.
func (b *builder) openShiftConfig(own string, account *corev1.ServiceAccount) (string, error) {
	url, err := b.url()
	authentication, unknown := read[struct{ Spec struct{ Type string } }](b.instance, record.Ref{Kind: kinds.Authentication, Name: "cluster"})
	if err = cmp.Or(err, unknown); err != nil {
		return "", err
	}
	callback := url + "/api/dex/callback"
	metav1.SetMetaDataAnnotation(&account.ObjectMeta, "serviceaccounts.openshift.io/oauth-redirecturi.argocd", callback)
	if authentication != nil && authentication.Spec.Type == "OIDC" {
		b.refuseOpenShiftOAuth()
		return "", nil
	}
	var user fields
	if err := yaml.Unmarshal([]byte(own), &user); err != nil {
		return "", err
	}
	config := fields{"connectors": []fields{{
		"type": "openshift", "id": "openshift", "name": "OpenShift",
		"config": fields{
			"issuer":       inCluster,
			"clientID":     "system:serviceaccount:" + b.Namespace + ":" + account.Name,
			"clientSecret": "$" + clientSecretKey,
			"redirectURI":  callback,
			"insecureCA":   true,
			"groups":       append([]string{}, b.spec.SSO.Dex.Groups...),
		},
	}}}
	maps.Copy(config, user)
	return toYAML(config), nil
}

func (b *builder) refuseOpenShiftOAuth() {
	const message = "OpenShiftOAuth is not supported when external authentication is enabled on cluster, please provide OIDC config"
	b.warn(dexField+".openShiftOAuth", message)
	status := &b.out.Status
	status.SSO, status.Phase = "Failed", pending
	status.Conditions = append(status.Conditions, metav1.Condition{
		Type: "UnsupportedConfiguration", Status: metav1.ConditionTrue, Reason: "UnsupportedSSOConfiguration", Message: message,
	})
}

// dexToken keeps a token of Dex's account in argocd-secret, as the OAuth client's secret. It gives the rules for the account.
func (b *builder) dexToken(account *corev1.ServiceAccount) record.Rules {
	var issued []string
	if live, _, _ := get[*corev1.ServiceAccount](b.instance, b.ref(kinds.ServiceAccount, account.Name)); live != nil {
		for _, s := range live.Secrets {
			issued = append(issued, s.Name)
		}
	}
	issued = slices.DeleteFunc(issued, func(name string) bool { return !strings.HasPrefix(name, dexTokenPrefix) })

	name := b.name(dexProcess + "-token")
	if b.spec.SSO.Dex.EnableSATokenRenewal {
		b.renewedToken(name, account.Name)
	} else {
		name = b.lastingToken(issued, account)
	}
	if b.secret(name).value("token") != "" {
		b.argoSecret.Recipes = append(b.argoSecret.Recipes, copied(clientSecretKey, name, "token"))
	} else {
		b.argoSecret.Keep = append(b.argoSecret.Keep, clientSecretKey)
	}
	return record.Rules{Mode: record.Own, Remove: slices.DeleteFunc(issued, func(other string) bool { return other == name })}
}

// lastingToken has Kubernetes fill a Secret. Upstream named its own at random, so one that the account lists is kept.
func (b *builder) lastingToken(issued []string, account *corev1.ServiceAccount) string {
	name := dexTokenPrefix + record.Sum([]byte(account.Name)).String()[:5]
	if i := slices.IndexFunc(issued, func(name string) bool { return !b.secret(name).absent() }); i >= 0 {
		name = issued[i]
	}
	meta := b.metaWith(name, trackedOnly())
	meta.Annotations = map[string]string{corev1.ServiceAccountNameKey: account.Name}
	b.seed(kinds.Secret, &corev1.Secret{ObjectMeta: meta, Type: corev1.SecretTypeServiceAccountToken})
	account.Secrets = []corev1.ObjectReference{{Name: name, Namespace: b.Namespace}}
	return name
}

func (b *builder) renewedToken(name, account string) {
	recipe := record.Recipe{Op: record.AccountToken, Keys: []string{"token", "expiry"}, Subject: account, Lifetime: dexTokenLifetime}
	if s := b.secret(name); s.object != nil {
		expiry, _ := time.Parse(time.RFC3339, s.value("expiry")) // one that does not parse is long past
		due := expiry.Add(-dexTokenMargin)
		if b.wakeAt(due); !b.Now.Before(due) {
			recipe.When, recipe.Why = record.Now, "the token is about to expire"
		}
	}
	b.generate(b.dataMeta(name), nil, record.Rules{Adopt: true, Recipes: []record.Recipe{recipe}})
}
