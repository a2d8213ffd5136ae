package sanitize_test

import (
	"bytes"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/asn1"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/argolog/argolog/internal/secret/sanitize"
	"github.com/argolog/argolog/store/record"
)

func block(kind string, der []byte) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}))
}

func selfSigned(t *testing.T, subject pkix.Name) (crt, key string) {
	t.Helper()
	public, private, err := ed25519.GenerateKey(nil)
	must(t, err)
	template := &x509.Certificate{Subject: subject}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	must(t, err)
	der, err := x509.MarshalPKCS8PrivateKey(private)
	must(t, err)
	return block("CERTIFICATE", certificate), block("PRIVATE KEY", der)
}

// madeUpRSA gives a key in PKCS #1 with so many numbers, each of so many bytes.
func madeUpRSA(t *testing.T, count, size int) string {
	t.Helper()
	large := new(big.Int).SetBytes(bytes.Repeat([]byte{0xab}, size))
	numbers := append([]*big.Int{big.NewInt(0), new(big.Int).Mul(large, large), big.NewInt(65537)},
		slices.Repeat([]*big.Int{large}, count-3)...)
	der, err := asn1.Marshal(numbers)
	must(t, err)
	return block("RSA PRIVATE KEY", der)
}

func TestKeysAndCertificatesThatTakeLongToReadAreNotRead(t *testing.T) {
	crt, key := selfSigned(t, pkix.Name{CommonName: "usual"})
	longSubject, itsKey := selfSigned(t, pkix.Name{Organization: slices.Repeat([]string{"o"}, 1000)})
	for name, c := range map[string]struct{ crt, key, want string }{
		"a usual pair":                  {crt, key, "paired"},
		"a huge RSA key":                {crt, madeUpRSA(t, 9, 80_000), "not paired"},
		"an RSA key that lacks numbers": {crt, madeUpRSA(t, 6, 1900), "not paired"},
		"a long subject":                {longSubject, itsKey, "no certificate"},
	} {
		var facts record.Secret
		object := observe(t, sanitize.New(),
			fmt.Sprintf(`{kind: Secret, type: kubernetes.io/tls, stringData: {tls.crt: %q, tls.key: %q}}`, c.crt, c.key))
		must(t, json.Unmarshal(object.Status, &facts))
		got := "no certificate"
		if facts.Certificate != nil {
			got = map[bool]string{true: "paired", false: "not paired"}[facts.Certificate.Paired]
		}
		if got != c.want {
			t.Errorf("%s: %s", name, got)
		}
		if _, err := sanitize.KeyPair([]byte(c.crt), []byte(c.key)); c.want == "not paired" && !strings.Contains(fmt.Sprint(err), "16,384 bits") {
			t.Errorf("%s was parsed: %v", name, err)
		}
	}
	if sanitize.SameValue("tls.key", key+key, "a comment\n"+key+key) {
		t.Error("a second key was read")
	}
}
