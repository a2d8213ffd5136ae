package sanitize

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/asn1"
	"encoding/pem"
	"errors"
	"math/big"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// Reading a made-up private key can take hours, so only those of usual sizes are read. The sizes are in bytes of DER.
const (
	// maxSmallKey is enough for any elliptic curve.
	maxSmallKey = 512
	// maxRSAKey is enough for 16,384 bits.
	maxRSAKey = 10 << 10
)

// KeyPair is tls.X509KeyPair for input that a tenant may have written.
func KeyPair(crt, key []byte) (tls.Certificate, error) {
	for block, rest := pem.Decode(key); block != nil; block, rest = pem.Decode(rest) {
		usual := len(block.Bytes) <= maxSmallKey || rsaKey(block.Bytes) != nil
		if strings.HasSuffix(block.Type, "PRIVATE KEY") && !usual {
			return tls.Certificate{}, errors.New("the private key is neither elliptic nor two-prime RSA of up to 16,384 bits")
		}
	}
	return tls.X509KeyPair(crt, key)
}

// SameValue reports whether two values of a Secret's key mean the same.
func SameValue(key, a, b string) bool { return Digest(key, a) == Digest(key, b) }

// Digest hashes the value of a Secret's key. Values that mean the same have the same digest.
func Digest(key, value string) [sha256.Size]byte { return formsOf(key, []byte(value)).digest(key) }

// forms are a value, and what it becomes when a program reads it as PEM and writes it again.
// A value with no PEM block, with one that cannot be read, or with a second private key stays as it is.
type forms struct {
	value []byte
	// pkcs8 and traditional have its private key in those formats. bundle is for a program that reads only certificates.
	pkcs8, traditional, bundle []byte
}

func inKeyPair(key string) bool { return key == corev1.TLSCertKey || key == corev1.TLSPrivateKeyKey }

func isBundle(value []byte) bool { return bytes.Contains(value, []byte("-----BEGIN CERTIFICATE-----")) }

// digest is that of the form which all encodings share. Only tls.crt and tls.key have
// several: each start of argocd-server parses those of argocd-secret and writes them back in its own form.
func (f forms) digest(key string) [sha256.Size]byte {
	if inKeyPair(key) {
		return sha256.Sum256(f.pkcs8)
	}
	return sha256.Sum256(f.value)
}

func formsOf(key string, value []byte) forms {
	asItIs, again, hasKey := forms{value, value, value, value}, forms{value: value}, false
	if !inKeyPair(key) && !isBundle(value) {
		return asItIs
	}
	for block, rest := pem.Decode(value); block != nil; block, rest = pem.Decode(rest) {
		switch block.Type {
		case "EC PARAMETERS": // OpenSSL puts this before a key, which names its curve anyway
		case "CERTIFICATE":
			text := pem.EncodeToMemory(&pem.Block{Type: block.Type, Bytes: block.Bytes})
			again.pkcs8, again.traditional = append(again.pkcs8, text...), append(again.traditional, text...)
		default:
			modern, traditional := encodeKey(block.Bytes)
			if modern == nil || hasKey {
				return asItIs
			}
			again.pkcs8, again.traditional, hasKey = append(again.pkcs8, modern...), append(again.traditional, traditional...), true
		}
	}
	if again.pkcs8 == nil {
		return asItIs
	}
	if again.bundle = again.pkcs8; hasKey {
		again.bundle = value
	}
	return again
}

// pkcs8 is the envelope that any private key may come in.
type pkcs8 struct {
	Version   int
	Algorithm pkix.AlgorithmIdentifier
	Key       []byte
}

var rsaAlgorithm = pkix.AlgorithmIdentifier{Algorithm: asn1.ObjectIdentifier{1, 2, 840, 113549, 1, 1, 1}, Parameters: asn1.NullRawValue}

// rsaKey gives an RSA key in PKCS #1, or nil for any other.
// crypto/x509 would also check the key, which is most of the cost of observing a Secret.
func rsaKey(der []byte) []byte {
	if len(der) > maxRSAKey {
		return nil
	}
	var envelope pkcs8
	if _, err := asn1.Unmarshal(der, &envelope); err == nil && envelope.Algorithm.Algorithm.Equal(rsaAlgorithm.Algorithm) {
		der = envelope.Key
	}
	var numbers []*big.Int
	if rest, err := asn1.Unmarshal(der, &numbers); err != nil || len(rest) > 0 || len(numbers) != 9 {
		return nil
	}
	return der
}

// parseKey reads another private key in any format that crypto/tls accepts, or gives nil.
func parseKey(der []byte) any {
	if len(der) > maxSmallKey {
		return nil
	}
	if key, err := x509.ParsePKCS8PrivateKey(der); err == nil {
		return key
	}
	if key, err := x509.ParseECPrivateKey(der); err == nil {
		return key
	}
	return nil
}

// encodeKey writes a private key in PKCS #8, and as Argo CD does: PKCS #1 for RSA, and SEC 1 for ECDSA. It gives nil for no key.
func encodeKey(der []byte) (modern, traditional []byte) {
	encode := func(kind string, der []byte, err error) []byte {
		if err != nil {
			return nil
		}
		return pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der})
	}
	if key := rsaKey(der); key != nil {
		wrapped, err := asn1.Marshal(pkcs8{Algorithm: rsaAlgorithm, Key: key})
		return encode("PRIVATE KEY", wrapped, err), encode("RSA PRIVATE KEY", key, nil)
	}
	key := parseKey(der)
	wrapped, err := x509.MarshalPKCS8PrivateKey(key)
	modern = encode("PRIVATE KEY", wrapped, err)
	if elliptic, ok := key.(*ecdsa.PrivateKey); ok {
		sec1, err := x509.MarshalECPrivateKey(elliptic)
		return modern, encode("EC PRIVATE KEY", sec1, err)
	}
	return modern, modern
}
