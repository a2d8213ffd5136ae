package actuators

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"math/big"
	"strconv"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"golang.org/x/crypto/bcrypt"
	"k8s.io/apimachinery/pkg/util/uuid"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/internal/merge"
	"github.com/argolog/argolog/internal/sanitize"
	"github.com/argolog/argolog/store/record"
)

// runRecipe updates the write's values with a recipe, if that is due.
func (w *write) runRecipe(ctx context.Context, recipe record.Recipe) error {
	need := merge.NeedOf(recipe, w.values)
	if need == merge.NotDue {
		return nil
	}
	from, err := w.readSources(ctx, recipe)
	if err != nil {
		return err
	}
	if need == merge.DueIfDifferent && followsFrom(recipe, w.values[recipe.Keys[0]], from) {
		return nil
	}
	set := func(values ...string) {
		for i, key := range recipe.Keys[:min(len(values), len(recipe.Keys))] {
			w.values[key] = values[i]
		}
	}
	now := time.Now().UTC()
	switch recipe.Op {
	case record.Password:
		set(password(recipe.Length))
	case record.RedisAuth:
		redisAuth(w.values)
	case record.Copy:
		set(from[0])
	case record.Digest:
		set(digest(from[0], from[1:]))
	case record.Bcrypt:
		hash, err := bcrypt.GenerateFromPassword([]byte(from[0]), bcrypt.DefaultCost)
		set(string(hash), now.Format(time.RFC3339))
		return err
	case record.Authority, record.Issue:
		return certify(w.values, recipe, w.Ref.Namespace, from, now)
	case record.UserToken:
		token, expiry, err := userToken(recipe, from[0], now)
		set(token, strconv.FormatInt(expiry, 10))
		return err
	case record.AccountToken:
		token, err := w.client.Token(ctx, w.Ref.Namespace, recipe.Subject, int64(recipe.Lifetime.Seconds()))
		set(token.Token, token.ExpirationTimestamp.UTC().Format(time.RFC3339))
		return err
	default:
		return fmt.Errorf("unknown recipe %q", recipe.Op)
	}
	return nil
}

// followsFrom reports whether a value still matches the sources that it was made from.
func followsFrom(recipe record.Recipe, value string, from []string) bool {
	switch recipe.Op {
	case record.Copy:
		return sanitize.SameValue(recipe.From[0].Key, from[0], value)
	case record.Digest:
		return value == digest(from[0], from[1:])
	case record.Bcrypt:
		return bcrypt.CompareHashAndPassword([]byte(value), []byte(from[0])) == nil
	default:
		return false
	}
}

// readSources gives the values of a recipe's sources. An empty one is an error, except among the inputs of a digest.
func (w *write) readSources(ctx context.Context, recipe record.Recipe) ([]string, error) {
	from := make([]string, len(recipe.From))
	for i, source := range recipe.From {
		values, err := w.secret(ctx, record.Ref{Kind: kinds.Secret, Namespace: w.Ref.Namespace, Name: source.Secret})
		if err != nil {
			return nil, fmt.Errorf("read Secret %s: %w", source.Secret, err)
		}
		from[i] = values[source.Key]
		optional := recipe.Op == record.Digest && i > 0
		if from[i] == "" && !optional {
			return nil, fmt.Errorf("there is no key %s in Secret %s", source.Key, source.Secret)
		}
	}
	return from, nil
}

func (w *write) secret(ctx context.Context, ref record.Ref) (map[string]string, error) {
	if ref == w.Ref {
		return w.values, nil
	}
	if known, ok := w.secrets.Load(ref); ok {
		values, _ := known.(map[string]string)
		return values, nil
	}
	obj, err := w.client.Get(ctx, ref)
	if err != nil {
		return nil, err
	}
	values := merge.Values(obj)
	w.secrets.LoadOrStore(ref, values)
	return values, nil
}

func password(length int) string {
	const alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	text, size := make([]byte, cmp.Or(length, 32)), big.NewInt(int64(len(alphabet)))
	for i := range text {
		n, _ := rand.Int(rand.Reader, size) // the system's source cannot fail
		text[i] = alphabet[n.Int64()]
	}
	return string(text)
}

// redisAuth fills in the keys that are missing. It keeps a password that is there, because running pods may use it.
func redisAuth(values map[string]string) {
	secret := cmp.Or(values["auth"], values["admin.password"], password(16))
	for key, value := range map[string]string{
		"admin.password": secret, "auth": secret, "auth_username": "default",
		// The ACL names the password by its hash, since spaces and line breaks in it would break the file.
		"users.acl": fmt.Sprintf("user default on #%x allchannels allkeys allcommands\n", sha256.Sum256([]byte(secret))),
	} {
		values[key] = cmp.Or(values[key], value)
	}
}

func digest(key string, subjects []string) string {
	mac := hmac.New(sha256.New, []byte(key))
	for _, subject := range subjects {
		mac.Write(strconv.AppendQuote(nil, subject))
	}
	return hex.EncodeToString(mac.Sum(nil))
}

// userToken makes what `argocd account generate-token` would.
func userToken(recipe record.Recipe, key string, now time.Time) (token string, expiry int64, err error) {
	claims := jwt.RegisteredClaims{
		Issuer: "argocd", Subject: recipe.Subject + ":apiKey", ID: string(uuid.NewUUID()),
		IssuedAt: jwt.NewNumericDate(now), NotBefore: jwt.NewNumericDate(now),
	}
	if recipe.Lifetime > 0 {
		claims.ExpiresAt = jwt.NewNumericDate(now.Add(recipe.Lifetime))
		expiry = claims.ExpiresAt.Unix()
	}
	token, err = jwt.NewWithClaims(jwt.SigningMethodHS256, claims).SignedString([]byte(key))
	return token, expiry, err
}
