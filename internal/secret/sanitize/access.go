package sanitize

import (
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"
	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/internal/secret/application"
	"github.com/argolog/argolog/store/record"
)

// noteAccess says what a Secret for a repository or a cluster gives access to, and until when.
func noteAccess(facts *record.Secret, secret *corev1.Secret) {
	if secret.Labels[kinds.SecretTypeLabel] == "" {
		return
	}
	facts.Address = application.Address(string(secret.Data["url"]))
	config := quickjson.Read[struct {
		Token string `json:"bearerToken"`
		TLS   struct {
			Certificate []byte `json:"certData"`
		} `json:"tlsClientConfig"`
	}](secret.Data["config"])
	expires := func(t time.Time) {
		if facts.Expires.IsZero() || t.Before(facts.Expires) {
			facts.Expires = t.UTC()
		}
	}
	for _, text := range [][]byte{config.TLS.Certificate, secret.Data["tlsClientCertData"]} {
		if c := certificate(text, nil); c != nil {
			expires(c.NotAfter)
		}
	}
	for _, text := range []string{config.Token, string(secret.Data["bearerToken"]), string(secret.Data["password"])} {
		var claims jwt.RegisteredClaims
		_, _, err := jwt.NewParser().ParseUnverified(strings.TrimSpace(text), &claims)
		if err == nil && claims.ExpiresAt != nil && claims.ExpiresAt.Year() < 9999 && claims.ExpiresAt.Year() > 1970 {
			expires(claims.ExpiresAt.Time)
		}
	}
}
