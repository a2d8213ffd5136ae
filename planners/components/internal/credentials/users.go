package credentials

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

// listedAnnotation holds the ID of the last token that argocd-secret was seen to list.
// It tells a token that was revoked from one that has yet to be listed.
const listedAnnotation = "argolog/listed"

func Users(b *build.Builder) {
	for _, key := range slices.Sorted(maps.Keys(b.Spec.ExtraConfig)) {
		if strings.HasPrefix(key, "accounts.") && strings.Contains(b.Spec.ExtraConfig[key], "apiKey") {
			b.ArgoSecret.Keep = append(b.ArgoSecret.Keep, key+".tokens")
		}
	}
	seen := map[string]bool{}
	for i, user := range b.Spec.LocalUsers {
		field, account := fmt.Sprintf("spec.localUsers[%d]", i), "accounts."+user.Name
		_, configured := b.Spec.ExtraConfig[account]
		switch {
		case user.Name == "" || user.Name == "admin" || strings.Contains(user.Name, ".") || len(validation.IsConfigMapKey(account+".enabled")) > 0:
			b.Reject(field+".name", "%q cannot be the name of a local account", user.Name)
		case seen[user.Name]:
			b.Reject(field+".name", "%q is listed twice", user.Name)
		case configured:
			b.Warn(field, "has no effect, because extraConfig has the key %s", account)
		default:
			localUser(b, field, account, user)
		}
		seen[user.Name] = true
	}
}

func localUser(b *build.Builder, field, account string, user api.LocalUser) {
	var capabilities []string
	if build.OnByDefault(user.APIKey) {
		capabilities = append(capabilities, "apiKey")
	}
	if user.Login {
		capabilities = append(capabilities, "login")
	}
	if len(capabilities) > 0 {
		b.ArgoConfig.Set(account, strings.Join(capabilities, ", "))
	}
	if _, configured := b.Spec.ExtraConfig[account+".enabled"]; !configured {
		b.ArgoConfig.Set(account+".enabled", strconv.FormatBool(build.OnByDefault(user.Enabled)))
	}
	switch name := user.Name + "-local-user"; {
	case !build.OnByDefault(user.Enabled) || !build.OnByDefault(user.APIKey):
		b.ArgoSecret.Remove = append(b.ArgoSecret.Remove, account+".tokens")
	case !build.ValidName(name):
		b.Reject(field+".name", "gets no token, because %q is not a valid name for its Secret", name)
	default:
		userToken(b, field, name, account+".tokens", user)
	}
}

// userToken issues a token into the user's Secret, and lists it in argocd-secret once that has happened.
func userToken(b *build.Builder, field, name, tokensKey string, user api.LocalUser) {
	meta := b.DataMeta(name)
	meta.Labels[kinds.ComponentLabel] = "local-users"
	lifetime, ok := tokenLifetime(b, field+".tokenLifetime", user.TokenLifetime)
	if !ok {
		b.ArgoSecret.Keep = append(b.ArgoSecret.Keep, tokensKey)
		b.GenerateSecret(meta, nil, record.Rules{Existing: true, Keep: []string{"*"}})
		return
	}
	data := map[string]string{"user": user.Name, "tokenLifetime": "0h", "autoRenew": strconv.FormatBool(build.OnByDefault(user.AutoRenewToken))}
	if lifetime > 0 {
		data["tokenLifetime"] = user.TokenLifetime
	}
	recipe := record.Recipe{Op: record.UserToken, Keys: []string{"apiToken", "expAt"}, From: []record.Source{build.SigningKey()}, Subject: user.Name, Lifetime: lifetime}

	s, argo := b.Secret(name), b.Secret(build.ArgoSecretName)
	token, lastListed := s.Facts.Token, s.Annotation(listedAnnotation)
	listed := token != nil && lists(argo.Value(tokensKey), token.ID)
	switch {
	case s.Object == nil || argo.Unknown:
	case token == nil:
		recipe.Why = "it holds no token"
	case argo.Value(build.SigningKey().Key) == "":
		recipe.Why = "the signing key is gone"
	case !listed && lastListed == token.ID:
		recipe.Why = "the token was revoked"
	case s.Value("tokenLifetime") != data["tokenLifetime"]:
		recipe.Why = "the token's lifetime changed"
	case build.OnByDefault(user.AutoRenewToken) && token.ExpiresAt > 0:
		expiry := time.Unix(token.ExpiresAt, 0)
		if b.WakeAt(expiry); !b.Now.Before(expiry) {
			recipe.Why = "the token expired"
		}
	}
	if recipe.Why != "" {
		recipe.When = record.Now
	}
	if listed {
		lastListed = token.ID
	}
	if lastListed != "" {
		metav1.SetMetaDataAnnotation(&meta, listedAnnotation, lastListed)
	}
	b.GenerateSecret(meta, data, record.Rules{Adopt: true, Recipes: []record.Recipe{recipe}})

	if token != nil && (listed || recipe.Why == "") {
		list, _ := json.Marshal([]*record.Token{token})
		b.ArgoSecret.Set(tokensKey, string(list))
	}
	if token == nil || listed || recipe.Why != "" { // beside it, the list may hold tokens that the user made
		b.ArgoSecret.Keep = append(b.ArgoSecret.Keep, tokensKey)
	}
}

func tokenLifetime(b *build.Builder, field, text string) (time.Duration, bool) {
	lifetime, ok := b.Duration(field, text)
	if lifetime > 0 && lifetime < time.Second {
		b.Reject(field, "must be at least a second")
		return 0, false
	}
	return lifetime, ok || text == ""
}

// lists reports whether an account's tokens, in Argo CD's JSON, include one.
func lists(tokens, id string) bool {
	var all []record.Token
	return json.Unmarshal([]byte(tokens), &all) == nil && slices.ContainsFunc(all, func(t record.Token) bool { return t.ID == id })
}
