package components

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	yamlv2 "go.yaml.in/yaml/v2"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/origin"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/yamltext"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/config"
	"github.com/argolog/argolog/planners/components/internal/exposure"
	"github.com/argolog/argolog/store/record"
)

const (
	clientSecretKey  = "oidc.dex.clientSecret"    //nolint:gosec // a key's name
	dexTokenPrefix   = "argocd-dex-server-token-" //nolint:gosec // a name
	dexTokenLifetime = time.Hour
	dexTokenMargin   = dexTokenLifetime * 33 / 100
)

// failSSO leaves Dex and the keys that logins depend on as they are.
func failSSO(b *build.Builder, field, message string) {
	b.Block(field, "%s", message)
	b.Status.SSO = "Failed"
	b.ArgoConfig.Keep = append(b.ArgoConfig.Keep, config.DexKey, config.OIDCKey)
	b.ArgoSecret.Keep = append(b.ArgoSecret.Keep, "oidc.*")
}

// dexConfig puts Dex's configuration in argocd-cm, and gives the trigger for it.
func dexConfig(b *build.Builder, account *corev1.ServiceAccount) (record.Trigger, bool) {
	spec := b.Spec.SSO.Dex
	text := cmp.Or(b.Spec.ExtraConfig[config.DexKey], spec.Config)
	if spec.OpenShiftOAuth {
		var err error
		text, err = openShiftConfig(b, text, account)
		if err != nil {
			failSSO(b, build.DexField+".config", err.Error())
			return record.Trigger{}, false
		}
	} else if len(spec.Groups) > 0 {
		b.Warn(build.DexField+".groups", "has no effect without openShiftOAuth")
	}
	field := build.DexField + ".config"
	if b.Spec.ExtraConfig[config.DexKey] != "" {
		field = fmt.Sprintf("spec.extraConfig[%q]", config.DexKey)
	} else if b.Spec != &b.ArgoCD.Spec { // it was read from the block of v1alpha1
		field = "spec.dex.config"
	}
	b.ArgoConfig.Set(config.DexKey, text)
	b.ArgoConfig.Origins.Put(origin.Part{Key: config.DexKey}, origin.Origin{Field: field, Rewritten: spec.OpenShiftOAuth})
	return b.KeysTrigger("dex-config", argocd.SettingsConfigMap, map[string]string{config.DexKey: text}), true
}

// openShiftConfig makes Dex's account an OAuth client of the cluster. The user's top-level keys win.
func openShiftConfig(b *build.Builder, own string, account *corev1.ServiceAccount) (string, error) {
	url, err := exposure.URL(b)
	authentication, unknown := build.Read[struct{ Spec struct{ Type string } }](b, record.Ref{Kind: kinds.Authentication, Name: "cluster"})
	err = cmp.Or(err, unknown)
	if err != nil {
		return "", err
	}
	callback := url + "/api/dex/callback"
	metav1.SetMetaDataAnnotation(&account.ObjectMeta, "serviceaccounts.openshift.io/oauth-redirecturi.argocd", callback)
	if authentication != nil && authentication.Spec.Type == "OIDC" {
		refuseOpenShiftOAuth(b)
		return "", nil
	}
	if _, fault := yamltext.Decode(own, &build.Fields{}); fault != nil {
		return "", fault
	}
	config := build.Fields{"connectors": []build.Fields{{
		"type": "openshift", "id": "openshift", "name": "OpenShift",
		"config": build.Fields{
			"issuer":       build.InClusterURL,
			"clientID":     "system:serviceaccount:" + b.Namespace + ":" + account.Name,
			"clientSecret": "$" + clientSecretKey,
			"redirectURI":  callback,
			"insecureCA":   true,
			"groups":       append([]string{}, b.Spec.SSO.Dex.Groups...),
		},
	}}}
	var user build.Fields
	if err := utilyaml.Unmarshal([]byte(own), &user); err != nil { // this one keeps whole numbers whole
		return "", err
	}
	maps.Copy(config, user)
	text, err := yamlv2.Marshal(config)
	return string(text), err
}

func refuseOpenShiftOAuth(b *build.Builder) {
	const message = "OpenShiftOAuth is not supported when external authentication is enabled on cluster, please provide OIDC config"
	b.Warn(build.DexField+".openShiftOAuth", message)
	status := &b.Status
	status.SSO, status.Phase = "Failed", build.Pending
	status.Conditions = append(status.Conditions, metav1.Condition{
		Type: "UnsupportedConfiguration", Status: metav1.ConditionTrue, Reason: "UnsupportedSSOConfiguration", Message: message,
	})
}

// dexToken keeps a token of Dex's account in argocd-secret, as the OAuth client's secret. It gives the rules for the account.
func dexToken(b *build.Builder, account *corev1.ServiceAccount) record.Rules {
	var issued []string
	if live := build.Live[*corev1.ServiceAccount](b, b.Ref(kinds.ServiceAccount, account.Name)); live != nil {
		for _, s := range live.Secrets {
			issued = append(issued, s.Name)
		}
	}
	issued = slices.DeleteFunc(issued, func(name string) bool { return !strings.HasPrefix(name, dexTokenPrefix) })

	name := b.Name(argocd.Dex + "-token")
	if b.Spec.SSO.Dex.EnableSATokenRenewal {
		renewedToken(b, name, account.Name)
	} else {
		name = lastingToken(b, issued, account)
	}
	if b.Secret(name).Value("token") != "" {
		b.ArgoSecret.Recipes = append(b.ArgoSecret.Recipes, build.CopyRecipe(clientSecretKey, name, "token"))
	} else {
		b.ArgoSecret.Keep = append(b.ArgoSecret.Keep, clientSecretKey)
	}
	return record.Rules{Mode: record.Own, Remove: slices.DeleteFunc(issued, func(other string) bool { return other == name })}
}

// lastingToken has Kubernetes fill a Secret. Upstream named its own at random, so one that the account lists is kept.
func lastingToken(b *build.Builder, issued []string, account *corev1.ServiceAccount) string {
	name := dexTokenPrefix + record.Sum([]byte(account.Name)).String()[:5]
	if i := slices.IndexFunc(issued, func(name string) bool { return !b.Secret(name).Absent() }); i >= 0 {
		name = issued[i]
	}
	meta := b.MetaWith(name, build.TrackedLabel())
	meta.Annotations = map[string]string{corev1.ServiceAccountNameKey: account.Name}
	b.Seed(kinds.Secret, &corev1.Secret{ObjectMeta: meta, Type: corev1.SecretTypeServiceAccountToken})
	account.Secrets = []corev1.ObjectReference{{Name: name, Namespace: b.Namespace}}
	return name
}

func renewedToken(b *build.Builder, name, account string) {
	recipe := record.Recipe{Op: record.AccountToken, Keys: []string{"token", "expiry"}, Subject: account, Lifetime: dexTokenLifetime}
	if s := b.Secret(name); s.Object != nil {
		expiry, err := time.Parse(time.RFC3339, s.Value("expiry"))
		due := expiry.Add(-dexTokenMargin)
		b.WakeAt(due)
		if err != nil || !b.Now.Before(due) {
			recipe.When, recipe.Why = record.Now, "the token is about to expire"
		}
	}
	b.GenerateSecret(b.DataMeta(name), nil, record.Rules{Adopt: true, Recipes: []record.Recipe{recipe}})
}
