package credentials

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

const (
	// listedAnnotation on a user's Secret holds the ID of the last token that argocd-secret was seen to list.
	// It tells a token that was revoked from one that has yet to be listed.
	listedAnnotation = "argolog/listed"
	// issuedAnnotation on argocd-secret holds issuedTokens.
	issuedAnnotation = "argolog/issued"
)

// issuedTokens gives for each user the ID of the listed token that is argolog's. People made the others, so those stay.
// It is kept beside the list, because a user's own Secret is deleted to revoke the token.
type issuedTokens map[string]string

func readIssued(b *build.Builder) issuedTokens {
	var issued issuedTokens
	err := json.Unmarshal([]byte(b.Secret(argocd.SettingsSecret).Annotation(issuedAnnotation)), &issued)
	if err != nil || issued == nil {
		return issuedTokens{}
	}
	return issued
}

func (issued issuedTokens) write(b *build.Builder) {
	if len(issued) > 0 {
		b.ArgoSecret.Note(issuedAnnotation, b.JSON(issued))
	} else if b.Secret(argocd.SettingsSecret).Annotation(issuedAnnotation) != "" {
		b.ArgoSecret.Note(issuedAnnotation, "")
	}
}

// hasPeoplesTokens reports whether argocd-secret lists a local user's token that argolog did not issue.
func hasPeoplesTokens(b *build.Builder, argo build.Secret) bool {
	for user, id := range readIssued(b) {
		list := quickjson.Read[[]record.Token]([]byte(argo.Value("accounts." + user + ".tokens")))
		if slices.ContainsFunc(list, func(t record.Token) bool { return t.ID != id }) {
			return true
		}
	}
	return false
}

// userToken issues a token into the user's Secret, and lists it in argocd-secret once that has happened.
func userToken(b *build.Builder, field, name, tokensKey string, user api.LocalUser, issued issuedTokens) {
	meta := b.DataMeta(name)
	meta.Labels[kinds.ComponentLabel] = "local-users"
	lifetime, ok := tokenLifetime(b, field+".tokenLifetime", user.TokenLifetime)
	if !ok {
		b.ArgoSecret.Keep = append(b.ArgoSecret.Keep, tokensKey)
		b.GenerateSecret(meta, nil, record.Rules{Existing: true, Keep: []string{"*"}})
		return
	}
	data := map[string]string{
		"user": user.Name, "tokenLifetime": "0h", "autoRenew": strconv.FormatBool(build.OnByDefault(user.AutoRenewToken)),
	}
	if lifetime > 0 {
		data["tokenLifetime"] = user.TokenLifetime
	}
	s, argo := b.Secret(name), b.Secret(argocd.SettingsSecret)
	token, lastListed := s.Facts.Token, s.Annotation(listedAnnotation)
	var list []record.Token
	_ = json.Unmarshal([]byte(argo.Value(tokensKey)), &list) //nolint:errcheck // Argo CD cannot use a damaged list either
	listed := token != nil && slices.ContainsFunc(list, func(t record.Token) bool { return t.ID == token.ID })

	recipe := record.Recipe{
		Op: record.UserToken, Keys: []string{"apiToken", "expAt"}, When: record.IfDifferent,
		From: []record.Source{build.SigningKey()}, Subject: user.Name, Lifetime: lifetime,
	}
	switch {
	case s.Object == nil || argo.Unknown:
	case b.RotationRequested(s, ""):
		recipe = build.Requested(recipe)
	case token == nil:
		recipe = build.Due(recipe, "it holds no token")
	case argo.Value(build.SigningKey().Key) == "":
		recipe = build.Due(recipe, "the signing key is gone")
	case !listed && lastListed == token.ID:
		recipe = build.Due(recipe, "the token was revoked")
	case s.Value("tokenLifetime") != data["tokenLifetime"]:
		recipe = build.Due(recipe, "the token's lifetime changed")
	case build.OnByDefault(user.AutoRenewToken) && expired(b, token):
		recipe = build.Due(recipe, "the token expired")
	}
	if listed {
		lastListed, issued[user.Name] = token.ID, token.ID
	}
	if lastListed != "" {
		metav1.SetMetaDataAnnotation(&meta, listedAnnotation, lastListed)
	}
	b.GenerateSecret(meta, data, record.Rules{Adopt: true, Recipes: []record.Recipe{recipe}})

	awaitsListing := token != nil && !listed && recipe.When != record.Now
	if awaitsListing {
		previous := cmp.Or(issued[user.Name], lastListed)
		list = slices.DeleteFunc(list, func(t record.Token) bool { return t.ID == previous })
		list = slices.Insert(list, 0, *token)
		issued[user.Name] = token.ID
	} else {
		b.ArgoSecret.Keep = append(b.ArgoSecret.Keep, tokensKey)
	}
	if awaitsListing || listed { // setting the key also makes it go with the user
		b.ArgoSecret.Set(tokensKey, b.JSON(list))
	}
}

// expired reports whether a token has expired, and otherwise wakes the instance when it does.
func expired(b *build.Builder, token *record.Token) bool {
	if token.ExpiresAt == 0 {
		return false
	}
	expiry := time.Unix(token.ExpiresAt, 0)
	b.WakeAt(expiry)
	return !b.Now.Before(expiry)
}

// tokenLifetime reads the field, and reports whether it is valid. A lifetime of zero never ends.
func tokenLifetime(b *build.Builder, field, text string) (time.Duration, bool) {
	lifetime, ok := b.Duration(field, text)
	if lifetime > 0 && lifetime < time.Second {
		b.Reject(field, "must be at least a second")
		return 0, false
	}
	return lifetime, ok || text == ""
}
