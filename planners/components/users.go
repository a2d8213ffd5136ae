package components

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
	"github.com/argolog/argolog/store/record"
)

// listedAnnotation holds the ID of the last token that argocd-secret was seen to list.
// It tells a token that was revoked from one that has yet to be listed.
const listedAnnotation = "argolog/listed"

func users(b *builder) {
	for _, key := range slices.Sorted(maps.Keys(b.spec.ExtraConfig)) {
		if strings.HasPrefix(key, "accounts.") && strings.Contains(b.spec.ExtraConfig[key], "apiKey") {
			b.argoSecret.Keep = append(b.argoSecret.Keep, key+".tokens")
		}
	}
	seen := map[string]bool{}
	for i, user := range b.spec.LocalUsers {
		field, account := fmt.Sprintf("spec.localUsers[%d]", i), "accounts."+user.Name
		_, configured := b.spec.ExtraConfig[account]
		switch {
		case user.Name == "" || user.Name == "admin" || strings.Contains(user.Name, ".") || len(validation.IsConfigMapKey(account+".enabled")) > 0:
			b.reject(field+".name", "%q cannot be the name of a local account", user.Name)
		case seen[user.Name]:
			b.reject(field+".name", "%q is listed twice", user.Name)
		case configured:
			b.warn(field, "has no effect, because extraConfig has the key %s", account)
		default:
			b.localUser(field, account, user)
		}
		seen[user.Name] = true
	}
}

func (b *builder) localUser(field, account string, user api.LocalUser) {
	var capabilities []string
	if on(user.APIKey) {
		capabilities = append(capabilities, "apiKey")
	}
	if user.Login {
		capabilities = append(capabilities, "login")
	}
	if len(capabilities) > 0 {
		b.argoConfig.data[account] = strings.Join(capabilities, ", ")
	}
	if _, configured := b.spec.ExtraConfig[account+".enabled"]; !configured {
		b.argoConfig.data[account+".enabled"] = strconv.FormatBool(on(user.Enabled))
	}
	switch name := user.Name + "-local-user"; {
	case !on(user.Enabled) || !on(user.APIKey):
		b.argoSecret.Remove = append(b.argoSecret.Remove, account+".tokens")
	case !validName(name):
		b.reject(field+".name", "gets no token, because %q is not a valid name for its Secret", name)
	default:
		b.userToken(field, name, account+".tokens", user)
	}
}

// userToken issues a token into the user's Secret, and lists it in argocd-secret once that has happened.
func (b *builder) userToken(field, name, tokensKey string, user api.LocalUser) {
	meta := b.dataMeta(name)
	meta.Labels[kinds.ComponentLabel] = "local-users"
	lifetime, ok := b.tokenLifetime(field+".tokenLifetime", user.TokenLifetime)
	if !ok {
		b.argoSecret.Keep = append(b.argoSecret.Keep, tokensKey)
		b.generate(meta, nil, record.Rules{Existing: true, Keep: []string{"*"}})
		return
	}
	data := map[string]string{"user": user.Name, "tokenLifetime": "0h", "autoRenew": strconv.FormatBool(on(user.AutoRenewToken))}
	if lifetime > 0 {
		data["tokenLifetime"] = user.TokenLifetime
	}
	recipe := record.Recipe{Op: record.UserToken, Keys: []string{"apiToken", "expAt"}, From: []record.Source{signingKey()}, Subject: user.Name, Lifetime: lifetime}

	s, argo := b.secret(name), b.secret(argoSecretName)
	token, lastListed := s.facts.Token, s.annotation(listedAnnotation)
	listed := token != nil && lists(argo.value(tokensKey), token.ID)
	switch {
	case s.object == nil || argo.unknown:
	case token == nil:
		recipe.Why = "it holds no token"
	case argo.value(signingKey().Key) == "":
		recipe.Why = "the signing key is gone"
	case !listed && lastListed == token.ID:
		recipe.Why = "the token was revoked"
	case s.value("tokenLifetime") != data["tokenLifetime"]:
		recipe.Why = "the token's lifetime changed"
	case on(user.AutoRenewToken) && token.ExpiresAt > 0:
		expiry := time.Unix(token.ExpiresAt, 0)
		if b.wakeAt(expiry); !b.Now.Before(expiry) {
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
	b.generate(meta, data, record.Rules{Adopt: true, Recipes: []record.Recipe{recipe}})

	if token != nil && (listed || recipe.Why == "") {
		list, _ := json.Marshal([]*record.Token{token})
		b.argoSecret.data[tokensKey] = string(list)
	}
	if token == nil || listed || recipe.Why != "" { // beside it, the list may hold tokens that the user made
		b.argoSecret.Keep = append(b.argoSecret.Keep, tokensKey)
	}
}

func (b *builder) tokenLifetime(field, text string) (time.Duration, bool) {
	lifetime, ok := b.duration(field, text)
	if lifetime > 0 && lifetime < time.Second {
		b.reject(field, "must be at least a second")
		return 0, false
	}
	return lifetime, ok || text == ""
}

// lists reports whether an account's tokens, in Argo CD's JSON, include one.
func lists(tokens, id string) bool {
	var all []record.Token
	return json.Unmarshal([]byte(tokens), &all) == nil && slices.ContainsFunc(all, func(t record.Token) bool { return t.ID == id })
}
