// Package recipes makes the passwords, keys and tokens that a plan only describes.
// It reaches the cluster through the functions that its caller supplies.
package recipes

import (
	"cmp"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"golang.org/x/crypto/bcrypt"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/uuid"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/merge"
	"github.com/argolog/argolog/internal/secret/redisauth"
	"github.com/argolog/argolog/internal/secret/sanitize"
	"github.com/argolog/argolog/internal/secret/written"
	"github.com/argolog/argolog/store/record"
)

// Maker runs recipes for one object.
type Maker struct {
	// Object gets the values, and if it is a Secret, the record of which ones argolog wrote.
	Object kinds.Object
	// Values are the object's values. Run changes them as it goes, so the caller knows what to hide from an error.
	Values map[string]string
	Now    time.Time
	// Weak makes keys and hashes that cost next to nothing, for a simulation in which no server runs.
	Weak bool
	// ReadSecret gives the values of another Secret in the object's namespace.
	ReadSecret func(name string) (map[string]string, error)
	// AccountToken requests a token of a ServiceAccount in the object's namespace.
	AccountToken func(account string, lifetime time.Duration) (token string, expiry time.Time, err error)
}

// Run runs the recipes that are due, in order.
func (m *Maker) Run(recipes []record.Recipe) error {
	for _, recipe := range recipes {
		if err := m.run(recipe); err != nil {
			return fmt.Errorf("make %s: %w", recipe.Keys[0], err)
		}
	}
	merge.SetValues(m.Object, m.Values)
	return nil
}

func (m *Maker) run(recipe record.Recipe) error {
	need := merge.NeedOf(recipe, m.Values)
	if need == merge.NotDue {
		return nil
	}
	from, err := m.readSources(recipe)
	if err != nil {
		return err
	}
	switch recipe.Op {
	case record.Password:
		m.set(recipe, password(recipe.Length))
		m.noteWritten(recipe.Keys[0])
	case record.RedisAuth:
		m.redisAuth(recipe)
	case record.Copy:
		m.copy(recipe, from[0])
	case record.Digest:
		m.set(recipe, digest(from[0], from[1:]))
	case record.Bcrypt:
		return m.hashPassword(recipe, from[0], need)
	case record.NotePassword:
		m.notePassword(recipe, cmp.Or(from...))
	case record.Authority, record.Issue:
		err = m.certify(recipe, from)
		m.noteWritten(recipe.Keys...)
	case record.UserToken:
		if need == merge.DueIfDifferent && signedWith(m.Values[recipe.Keys[0]], from[0]) {
			return nil
		}
		token, expiry, err := userToken(recipe, from[0], m.Now)
		m.set(recipe, token, strconv.FormatInt(expiry, 10))
		return err
	case record.AccountToken:
		token, expiry, err := m.AccountToken(recipe.Subject, recipe.Lifetime)
		m.set(recipe, token, expiry.UTC().Format(time.RFC3339))
		return err
	default:
		return fmt.Errorf("unknown recipe %q", recipe.Op)
	}
	return err
}

// set gives the recipe's keys these values, in order.
func (m *Maker) set(recipe record.Recipe, values ...string) {
	for i, value := range values[:min(len(values), len(recipe.Keys))] {
		m.Values[recipe.Keys[i]] = value
	}
}

func (m *Maker) noteWritten(keys ...string) {
	if secret, ok := m.Object.(*corev1.Secret); ok {
		for _, key := range keys {
			written.Note(secret, key, sanitize.Digest(key, m.Values[key]))
		}
	}
}

// readSources gives the values of a recipe's sources. An empty one is an error, except among the inputs of a digest.
func (m *Maker) readSources(recipe record.Recipe) ([]string, error) {
	_, isSecret := m.Object.(*corev1.Secret)
	from := make([]string, len(recipe.From))
	for i, source := range recipe.From {
		values := m.Values
		if !isSecret || source.Secret != m.Object.GetName() {
			var err error
			if values, err = m.ReadSecret(source.Secret); err != nil {
				return nil, fmt.Errorf("read Secret %s: %w", source.Secret, err)
			}
		}
		from[i] = values[source.Key]
		optional := recipe.Op == record.Digest && i > 0
		if from[i] == "" && !optional {
			return nil, fmt.Errorf("there is no key %s in Secret %s", source.Key, source.Secret)
		}
	}
	return from, nil
}

// copy leaves a value that is only encoded differently. Of all copies, only certificates and keys are too random to guess from the record.
func (m *Maker) copy(recipe record.Recipe, value string) {
	key := recipe.Keys[0]
	if !sanitize.SameValue(recipe.From[0].Key, value, m.Values[key]) {
		m.Values[key] = value
	}
	if key == corev1.TLSCertKey || key == corev1.TLSPrivateKeyKey {
		m.noteWritten(key)
	}
}

// hashPassword leaves out the final newline that a file gives a value, as nobody can type it.
func (m *Maker) hashPassword(recipe record.Recipe, value string, need merge.Need) error {
	plain := []byte(strings.TrimRight(value, "\r\n"))
	if len(plain) == 0 {
		return fmt.Errorf("the key %s of Secret %s holds only a newline", recipe.From[0].Key, recipe.From[0].Secret)
	}
	if need == merge.DueIfDifferent && isHashOf([]byte(m.Values[recipe.Keys[0]]), plain) {
		return nil
	}
	cost := bcrypt.DefaultCost
	if m.Weak {
		cost = bcrypt.MinCost
	}
	hash, err := bcrypt.GenerateFromPassword(plain, cost)
	if err != nil {
		return fmt.Errorf("hash the key %s of Secret %s: %w", recipe.From[0].Key, recipe.From[0].Secret, err)
	}
	m.set(recipe, string(hash), m.Now.UTC().Format(time.RFC3339))
	m.noteWritten(recipe.Keys[0]) // a hash is salted, so it cannot be guessed
	m.notePassword(recipe, value)
	return nil
}

// isHashOf counts a hash with a high cost as different, because checking one can take days.
func isHashOf(hash, password []byte) bool {
	const highestCost = 12
	cost, err := bcrypt.Cost(hash)
	return err == nil && cost <= highestCost && bcrypt.CompareHashAndPassword(hash, password) == nil
}

func (m *Maker) notePassword(recipe record.Recipe, value string) {
	if secret, ok := m.Object.(*corev1.Secret); ok {
		written.NotePassword(secret, m.Values[written.SigningKey], recipe.Subject, sanitize.Digest("", value))
	}
}

// redisAuth keeps a password that is there, because running pods use it, unless a new one was asked for.
func (m *Maker) redisAuth(recipe record.Recipe) {
	secret, isSecret := m.Object.(*corev1.Secret)
	generated := isSecret && sanitize.Written(secret)[redisauth.OldPasswordKey]
	existing, _ := redisauth.Password(m.Values, generated)
	if existing != "" && !recipe.Requested {
		before := m.Values[redisauth.OldPasswordKey]
		maps.Copy(m.Values, redisauth.Complete(m.Values, generated))
		if isSecret && (!generated || m.Values[redisauth.OldPasswordKey] != before) {
			written.Forget(secret, redisauth.OldPasswordKey) // going back to the generated password is then an edit like any other
		}
		return
	}
	maps.Copy(m.Values, redisauth.WithPassword(m.Values, password(cmp.Or(recipe.Length, 16))))
	if m.noteWritten(redisauth.OldPasswordKey); isSecret {
		metav1.SetMetaDataAnnotation(&secret.ObjectMeta, kinds.LoginAnnotation, redisauth.Note(secret.Namespace, m.Values))
	}
}

func password(length int) string {
	const alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	text, size := make([]byte, cmp.Or(length, 32)), big.NewInt(int64(len(alphabet)))
	for i := range text {
		n, _ := rand.Int(rand.Reader, size) //nolint:errcheck // the system's source cannot fail
		text[i] = alphabet[n.Int64()]
	}
	return string(text)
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

// signedWith reports whether Argo CD would accept a token's signature.
func signedWith(token, key string) bool {
	_, err := jwt.Parse(token, func(*jwt.Token) (any, error) { return []byte(key), nil },
		jwt.WithValidMethods([]string{jwt.SigningMethodHS256.Name}), jwt.WithoutClaimsValidation())
	return err == nil
}
