package sanitize

import (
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

// takeValues replaces each secret value by a keyed hash, which is the same for values that mean the same.
// It gives what is public about the values as a record.Secret, or nil if there is nothing.
func (s *Sanitizer) takeValues(secret *corev1.Secret) any {
	for key, value := range secret.StringData { // only in manifests that no server has seen
		if secret.Data == nil {
			secret.Data = map[string][]byte{}
		}
		secret.Data[key] = []byte(value)
	}
	secret.StringData = nil
	values := make(map[string]forms, len(secret.Data))
	for key, value := range secret.Data {
		values[key] = formsOf(key, value)
	}
	facts := s.secretFacts(secret, values)
	for key, value := range secret.Data {
		if len(value) > 0 && !harmless(secret, key) {
			secret.Data[key] = []byte(s.fingerprintOf(values[key].digest(key)))
		}
	}
	if reflect.ValueOf(facts).IsZero() {
		return nil
	}
	return facts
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

func (s *Sanitizer) secretFacts(secret *corev1.Secret, values map[string]forms) (facts record.Secret) {
	crt, key := values[corev1.TLSCertKey], values[corev1.TLSPrivateKeyKey]
	if secret.Type == corev1.SecretTypeTLS {
		facts.Checksum = checksum(crt.value, key.value)
		noteEquivalents(&facts, facts.Checksum, checksum(crt.pkcs8, key.pkcs8), checksum(crt.traditional, key.traditional))
	}
	facts.Certificate = s.certificate(crt.value, key.value)
	for name, f := range values {
		if isBundle(f.value) {
			if facts.Bundles == nil {
				facts.Bundles = map[string]string{}
			}
			facts.Bundles[name] = checksum(f.value)
			noteEquivalents(&facts, facts.Bundles[name], checksum(f.bundle))
		}
	}
	facts.Written = written.Check(secret, func(key string) written.Digest { return values[key].digest(key) })
	if localUser(secret) {
		facts.Token = token(string(secret.Data["apiToken"]))
	}
	noteAccess(&facts, secret)
	facts.LastPassword = s.lastPassword(secret)
	facts.RedisLogin = redisLogin(secret, facts.Written)
	return facts
}

func checksum(parts ...[]byte) string {
	hash := sha256.New()
	for _, part := range parts {
		hash.Write(part)
	}
	return hex.EncodeToString(hash.Sum(nil))
}

func (s *Sanitizer) certificate(crt, key []byte) *record.Certificate {
	pair := [2]record.Hash{record.Sum(crt), record.Sum(key)}
	known, ok := s.pairs.Get(pair)
	if !ok {
		known = certificate(crt, key)
		s.pairs.Add(pair, known)
	}
	return known.(*record.Certificate)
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

// noteEquivalents records the checksums that the same values have in other encodings.
func noteEquivalents(facts *record.Secret, sum string, others ...string) {
	others = slices.Compact(slices.DeleteFunc(others, func(other string) bool { return other == sum }))
	if len(others) == 0 {
		return
	}
	if facts.Equivalents == nil {
		facts.Equivalents = map[string][]string{}
	}
	facts.Equivalents[sum] = others
}
