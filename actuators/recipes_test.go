package actuators

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"errors"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"golang.org/x/crypto/bcrypt"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/store/record"
)

// afterRecipe runs a recipe on a Secret called self, beside a Secret called other.
func afterRecipe(t *testing.T, self, other map[string]string, recipe record.Recipe) map[string]string {
	t.Helper()
	w := &write{run: &run{}, Action: &record.Action{Ref: record.Ref{Kind: kinds.Secret, Name: "self"}}, values: map[string]string{}}
	maps.Copy(w.values, self)
	w.secrets.Store(record.Ref{Kind: kinds.Secret, Name: "other"}, other)
	if err := w.runRecipe(t.Context(), recipe); err != nil {
		t.Fatal(err)
	}
	return w.values
}

func fromOther(keys ...string) (sources []record.Source) {
	for _, key := range keys {
		sources = append(sources, record.Source{Secret: "other", Key: key})
	}
	return sources
}

func TestAGeneratedValueIsMadeOnce(t *testing.T) {
	recipe := record.Recipe{Op: record.Password, Keys: []string{"p"}, Length: 20}
	first := afterRecipe(t, nil, nil, recipe)
	if len(first["p"]) != 20 || afterRecipe(t, first, nil, recipe)["p"] != first["p"] || afterRecipe(t, nil, nil, recipe)["p"] == first["p"] {
		t.Fatalf("password %q", first["p"])
	}
}

func TestRedisKeepsItsPasswordWhenAKeyIsMissing(t *testing.T) {
	got := afterRecipe(t, map[string]string{"admin.password": "two words\n"}, nil, record.Recipe{Op: record.RedisAuth, Keys: []string{"admin.password", "auth"}})
	if got["auth"] != "two words\n" || strings.Contains(got["users.acl"], "words") || strings.Count(got["users.acl"], "\n") != 1 {
		t.Fatalf("%q", got)
	}
}

func TestAHashFollowsItsSourceOnlyWhenThatChanges(t *testing.T) {
	recipe := record.Recipe{Op: record.Bcrypt, Keys: []string{"hash", "time"}, When: record.IfDifferent, From: fromOther("p")}
	first := afterRecipe(t, nil, map[string]string{"p": "one"}, recipe)
	if cost, _ := bcrypt.Cost([]byte(first["hash"])); cost != 10 || !maps.Equal(first, afterRecipe(t, first, map[string]string{"p": "one"}, recipe)) {
		t.Fatalf("%q", first)
	}
	if err := bcrypt.CompareHashAndPassword([]byte(afterRecipe(t, first, map[string]string{"p": "two"}, recipe)["hash"]), []byte("two")); err != nil {
		t.Fatal(err)
	}
}

func TestACertificateVerifiesAgainstItsAuthority(t *testing.T) {
	keys := []string{"tls.crt", "tls.key"}
	ca := afterRecipe(t, nil, nil, record.Recipe{Op: record.Authority, Keys: keys, CommonName: "ca"})
	leaf := afterRecipe(t, nil, ca, record.Recipe{Op: record.Issue, Keys: keys, Hosts: []string{"cd.example", "10.0.0.1"}, From: fromOther(keys...)})
	pair, err := tls.X509KeyPair([]byte(leaf["tls.crt"]), []byte(leaf["tls.key"]))
	if err != nil {
		t.Fatal(err)
	}
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM([]byte(ca["ca.crt"]))
	for _, host := range []string{"cd.example", "10.0.0.1"} {
		if _, err := pair.Leaf.Verify(x509.VerifyOptions{Roots: roots, DNSName: host}); err != nil {
			t.Error(err)
		}
	}
}

func TestAUserTokenIsSignedWithTheServersKey(t *testing.T) {
	recipe := record.Recipe{Op: record.UserToken, Keys: []string{"token", "expiry"}, Subject: "ci", Lifetime: time.Hour, From: fromOther("key")}
	got := afterRecipe(t, nil, map[string]string{"key": "secret"}, recipe)
	_, err := jwt.Parse(got["token"], func(*jwt.Token) (any, error) { return []byte("secret"), nil },
		jwt.WithSubject("ci:apiKey"), jwt.WithIssuer("argocd"), jwt.WithExpirationRequired())
	if err != nil || got["expiry"] == "0" {
		t.Fatal(err, got["expiry"])
	}
}

func TestAnErrorDoesNotEchoValues(t *testing.T) {
	const value = "line one\nline two"
	w := &write{Action: &record.Action{}, values: map[string]string{"key": value}}
	_, text := w.classify(errors.New(`denied: "line one\nline two" ` + value + " " + base64.StdEncoding.EncodeToString([]byte(value))))
	if strings.Count(text, "(hidden)") != 3 || strings.Contains(text, "line") {
		t.Fatal(text)
	}
}
