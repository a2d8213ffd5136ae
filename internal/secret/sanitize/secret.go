package sanitize

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/hmac"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"encoding/hex"
	"encoding/pem"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/golang-jwt/jwt/v5"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/secret/mask"
	"github.com/argolog/argolog/internal/secret/written"
	"github.com/argolog/argolog/store/record"
)

// FingerprintPrefix starts the text that stands for a Secret's value.
const FingerprintPrefix = mask.FingerprintPrefix

// fingerprint replaces each secret value by a keyed hash. Values that mean the same get the same fingerprint.
func (s *Sanitizer) fingerprint(secret *corev1.Secret) {
	secret.StringData = nil
	for key, value := range secret.Data {
		if len(value) > 0 && !harmless(secret, key) {
			secret.Data[key] = []byte(s.fingerprintOf(Digest(key, string(value))))
		}
	}
}

func (s *Sanitizer) fingerprintOf(value written.Digest) string {
	mac := hmac.New(sha256.New, s.key)
	mac.Write(value[:])
	return FingerprintPrefix + hex.EncodeToString(mac.Sum(nil)[:8])
}

// harmless is the short list of keys whose values the log holds.
func harmless(secret *corev1.Secret, key string) bool {
	switch key {
	case "server", "name", "namespaces", "shard":
		return secret.Labels[kinds.SecretTypeLabel] == "cluster"
	case "user", "expAt", "tokenLifetime", "autoRenew":
		return localUser(secret)
	case "expiry", "digest":
		createdByArgolog := secret.Annotations[kinds.ComponentAnnotation] != "" // unlike the owner, this survives a restore
		return createdByArgolog || kinds.Ours(metav1.GetControllerOfNoCopy(secret))
	}
	return secret.Name == "argocd-secret" && strings.HasPrefix(key, "accounts.") && strings.HasSuffix(key, ".tokens")
}

func localUser(secret *corev1.Secret) bool {
	return secret.Labels[kinds.ComponentLabel] == "local-users"
}

// secretFacts gives what is public about a Secret's values as a record.Secret, or nil if there is nothing.
func (s *Sanitizer) secretFacts(secret *corev1.Secret) any {
	for key, value := range secret.StringData { // only in manifests that no server has seen
		if secret.Data == nil {
			secret.Data = map[string][]byte{}
		}
		secret.Data[key] = []byte(value)
	}
	var facts record.Secret
	crt, key := secret.Data[corev1.TLSCertKey], secret.Data[corev1.TLSPrivateKeyKey]
	if secret.Type == corev1.SecretTypeTLS {
		facts.Checksum = checksum(slices.Concat(crt, key))
		noteEquivalents(&facts, facts.Checksum, otherChecksums([]keyEncoding{pkcs8Block, traditionalBlock}, crt, key))
	}
	facts.Certificate = certificate(crt, key)
	for name, value := range secret.Data {
		if bytes.Contains(value, []byte("-----BEGIN CERTIFICATE-----")) {
			if facts.Bundles == nil {
				facts.Bundles = map[string]string{}
			}
			facts.Bundles[name] = checksum(value)
			noteEquivalents(&facts, facts.Bundles[name], otherChecksums([]keyEncoding{noKey}, value))
		}
	}
	if localUser(secret) {
		facts.Token = token(string(secret.Data["apiToken"]))
	}
	noteAccess(&facts, secret)
	facts.Written = Written(secret)
	facts.LastPassword = s.lastPassword(secret)
	facts.RedisLogin = redisLogin(secret, facts.Written)
	if reflect.ValueOf(facts).IsZero() {
		return nil
	}
	return facts
}

func checksum(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

func certificate(crt, key []byte) *record.Certificate {
	block, _ := pem.Decode(crt)
	if block == nil {
		return nil
	}
	const maxNames = 4 << 10 // printing a name takes the square of its length
	parsed, err := x509.ParseCertificate(block.Bytes)
	if err != nil || len(parsed.RawSubject)+len(parsed.RawIssuer) > maxNames {
		return nil
	}
	hosts := parsed.DNSNames
	for _, ip := range parsed.IPAddresses {
		hosts = append(hosts, ip.String())
	}
	slices.Sort(hosts)
	_, mismatch := KeyPair(crt, key)
	return &record.Certificate{
		NotAfter: parsed.NotAfter, Hosts: hosts, IsCA: parsed.IsCA, Paired: mismatch == nil,
		Subject: parsed.Subject.String(), Issuer: parsed.Issuer.String(),
		KeyID: hex.EncodeToString(parsed.SubjectKeyId), IssuerKeyID: hex.EncodeToString(parsed.AuthorityKeyId),
		KeyType: keyType(parsed),
	}
}

func keyType(c *x509.Certificate) string {
	switch key := c.PublicKey.(type) {
	case *ecdsa.PublicKey:
		return key.Params().Name
	case *rsa.PublicKey:
		return "RSA-" + strconv.Itoa(key.N.BitLen())
	}
	return c.PublicKeyAlgorithm.String()
}

func token(text string) *record.Token {
	var claims jwt.RegisteredClaims
	if _, _, err := jwt.NewParser().ParseUnverified(text, &claims); err != nil || claims.IssuedAt == nil {
		return nil
	}
	t := &record.Token{ID: claims.ID, IssuedAt: claims.IssuedAt.Unix()}
	if claims.ExpiresAt != nil {
		t.ExpiresAt = claims.ExpiresAt.Unix()
	}
	return t
}

func noteEquivalents(facts *record.Secret, sum string, others []string) {
	if len(others) == 0 {
		return
	}
	if facts.Equivalents == nil {
		facts.Equivalents = map[string][]string{}
	}
	facts.Equivalents[sum] = others
}
