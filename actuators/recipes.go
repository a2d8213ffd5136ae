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
	"github.com/argolog/argolog/store/record"
)

// cook runs a recipe on the write's values, if it is due.
func (w *write) cook(ctx context.Context, recipe record.Recipe) error {
	due := recipe.When == record.Now || merge.Missing(recipe, w.values)
	if !due && recipe.When != record.IfDifferent {
		return nil
	}
	from, err := w.ingredients(ctx, recipe)
	if err != nil {
		return err
	}
	set := func(values ...string) {
		for i, key := range recipe.Keys[:min(len(values), len(recipe.Keys))] {
			w.values[key] = values[i]
		}
	}
	switch now := time.Now().UTC(); recipe.Op {
	case record.Password:
		set(password(recipe.Length))
	case record.RedisAuth:
		redisAuth(w.values)
	case record.Copy:
		if due || !kinds.SameValue(recipe.From[0].Key, from[0], w.values[recipe.Keys[0]]) {
			set(from[0])
		}
	case record.Digest:
		set(digest(from[0], from[1:]))
	case record.Bcrypt:
		if due || bcrypt.CompareHashAndPassword([]byte(w.values[recipe.Keys[0]]), []byte(from[0])) != nil {
			hash, err := bcrypt.GenerateFromPassword([]byte(from[0]), bcrypt.DefaultCost)
			set(string(hash), now.Format(time.RFC3339))
			return err
		}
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

// ingredients reads a recipe's sources. Only a digest's subjects may be empty.
func (w *write) ingredients(ctx context.Context, recipe record.Recipe) ([]string, error) {
	from := make([]string, len(recipe.From))
	for i, source := range recipe.From {
		values, err := w.secret(ctx, record.Ref{Kind: kinds.Secret, Namespace: w.Ref.Namespace, Name: source.Secret})
		if err != nil {
			return nil, fmt.Errorf("read Secret %s: %w", source.Secret, err)
		}
		if from[i] = values[source.Key]; from[i] == "" && (recipe.Op != record.Digest || i == 0) {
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

// redisAuth fills in what is missing around the password that running pods may know.
func redisAuth(values map[string]string) {
	secret := cmp.Or(values["auth"], values["admin.password"], password(16))
	for key, value := range map[string]string{
		"admin.password": secret, "auth": secret, "auth_username": "default",
		// By its hash, since a password may hold spaces and line breaks, which have a meaning here.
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
