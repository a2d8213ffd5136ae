package recipes

import (
	"crypto/tls"
	"crypto/x509"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"golang.org/x/crypto/bcrypt"
	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/store/record"
)

// afterRecipe runs a recipe on a Secret with the values self, beside a Secret with the values other.
func afterRecipe(t *testing.T, self, other map[string]string, recipe record.Recipe) map[string]string {
	t.Helper()
	m := Maker{
		Object: &corev1.Secret{}, Values: map[string]string{}, Now: time.Now(),
		ReadSecret: func(string) (map[string]string, error) { return other, nil },
	}
	maps.Copy(m.Values, self)
	if err := m.Run([]record.Recipe{recipe}); err != nil {
		t.Fatal(err)
	}
	return m.Values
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
	got := afterRecipe(t, map[string]string{"admin.password": "two words\n"}, nil,
		record.Recipe{Op: record.RedisAuth, Keys: []string{"admin.password", "auth"}})
	if got["auth"] != "two words" || strings.Contains(got["users.acl"], "words") || strings.Count(got["users.acl"], "\n") != 1 {
		t.Fatalf("%q", got)
	}
}

func TestAHashFollowsItsSourceOnlyWhenThatChanges(t *testing.T) {
	recipe := record.Recipe{Op: record.Bcrypt, Keys: []string{"hash", "time"}, When: record.IfDifferent, From: fromOther("p")}
	first := afterRecipe(t, nil, map[string]string{"p": "one"}, recipe)
	cost, err := bcrypt.Cost([]byte(first["hash"]))
	if err != nil || cost != 10 || !maps.Equal(first, afterRecipe(t, first, map[string]string{"p": "one"}, recipe)) {
		t.Fatalf("%q", first)
	}
	second := afterRecipe(t, first, map[string]string{"p": "two"}, recipe)
	if err := bcrypt.CompareHashAndPassword([]byte(second["hash"]), []byte("two")); err != nil {
		t.Fatal(err)
	}
}

func TestACertificateVerifiesAgainstItsAuthority(t *testing.T) {
	keys := []string{"tls.crt", "tls.key"}
	ca := afterRecipe(t, nil, nil, record.Recipe{Op: record.Authority, Keys: keys, CommonName: "ca"})
	leaf := afterRecipe(t, nil, ca,
		record.Recipe{Op: record.Issue, Keys: keys, Hosts: []string{"cd.example", "10.0.0.1"}, From: fromOther(keys...)})
	pair, err := tls.X509KeyPair([]byte(leaf["tls.crt"]), []byte(leaf["tls.key"]))
	if err != nil {
		t.Fatal(err)
	}
	if pair.Leaf.PublicKeyAlgorithm != x509.RSA {
		t.Errorf("Argo CD cannot serve TLS 1.2 with a key of type %s", pair.Leaf.PublicKeyAlgorithm)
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
	recipe := record.Recipe{
		Op: record.UserToken, Keys: []string{"token", "expiry"}, Subject: "ci", Lifetime: time.Hour, From: fromOther("key"),
	}
	got := afterRecipe(t, nil, map[string]string{"key": "secret"}, recipe)
	_, err := jwt.Parse(got["token"], func(*jwt.Token) (any, error) { return []byte("secret"), nil },
		jwt.WithSubject("ci:apiKey"), jwt.WithIssuer("argocd"), jwt.WithExpirationRequired())
	if err != nil || got["expiry"] == "0" {
		t.Fatal(err, got["expiry"])
	}
}

func TestAHashThatTakesDaysToCheckIsReplaced(t *testing.T) {
	recipe := record.Recipe{Op: record.Bcrypt, Keys: []string{"hash", "time"}, When: record.IfDifferent, From: fromOther("p")}
	got := afterRecipe(t, map[string]string{"hash": "$2a$31$" + strings.Repeat("a", 53)}, map[string]string{"p": "one"}, recipe)
	if cost, err := bcrypt.Cost([]byte(got["hash"])); err != nil || cost != bcrypt.DefaultCost {
		t.Fatalf("%q", got)
	}
}
