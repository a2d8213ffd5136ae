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
	"slices"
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
func SameValue(key, a, b string) bool {
	return bytes.Equal(canonical(key, []byte(a)), canonical(key, []byte(b)))
}

// Digest hashes the value of a Secret's key. Values that mean the same have the same digest.
func Digest(key, value string) [sha256.Size]byte {
	return sha256.Sum256(canonical(key, []byte(value)))
}

// canonical gives the one form that all encodings of a value share. Only tls.crt and tls.key have
// several: each start of argocd-server parses those of argocd-secret and writes them back in its own form.
func canonical(key string, value []byte) []byte {
	if key != corev1.TLSCertKey && key != corev1.TLSPrivateKeyKey {
		return value
	}
	return encodeAgain(value, pkcs8Block)
}

// keyEncoding writes a private key in one format, or gives nil.
type keyEncoding func(der []byte) *pem.Block

func noKey([]byte) *pem.Block { return nil }

// encodeAgain writes the certificates and the private key of a PEM text afresh, without the text around them.
// A value with no PEM block, with one that it cannot read, or with a second key is returned as it is.
func encodeAgain(value []byte, keyBlock keyEncoding) []byte {
	var encoded []byte
	for block, rest := pem.Decode(value); block != nil; block, rest = pem.Decode(rest) {
		switch block.Type {
		case "EC PARAMETERS":
			continue // OpenSSL puts this before a key, which names its curve anyway
		case "CERTIFICATE":
			block.Headers = nil
		default:
			block, keyBlock = keyBlock(block.Bytes), noKey
		}
		if block == nil {
			return value
		}
		encoded = append(encoded, pem.EncodeToMemory(block)...)
	}
	if encoded == nil {
		return value
	}
	return encoded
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

func pkcs8Block(der []byte) *pem.Block {
	var err error
	if key := rsaKey(der); key != nil {
		der, err = asn1.Marshal(pkcs8{Algorithm: rsaAlgorithm, Key: key})
	} else {
		der, err = x509.MarshalPKCS8PrivateKey(parseKey(der))
	}
	if err != nil {
		return nil
	}
	return &pem.Block{Type: "PRIVATE KEY", Bytes: der}
}

// traditionalBlock encodes a key as Argo CD does: PKCS #1 for RSA, and SEC 1 for ECDSA.
func traditionalBlock(der []byte) *pem.Block {
	if key := rsaKey(der); key != nil {
		return &pem.Block{Type: "RSA PRIVATE KEY", Bytes: key}
	}
	if key, ok := parseKey(der).(*ecdsa.PrivateKey); ok {
		if sec1, err := x509.MarshalECPrivateKey(key); err == nil {
			return &pem.Block{Type: "EC PRIVATE KEY", Bytes: sec1}
		}
	}
	return pkcs8Block(der)
}

// otherChecksums gives the checksums that the joined values would have in other encodings.
func otherChecksums(encodings []keyEncoding, values ...[]byte) (others []string) {
	actual := checksum(slices.Concat(values...))
	for _, keyBlock := range encodings {
		var joined []byte
		for _, value := range values {
			joined = append(joined, encodeAgain(value, keyBlock)...)
		}
		sum := checksum(joined)
		if sum != actual && !slices.Contains(others, sum) {
			others = append(others, sum)
		}
	}
	return others
}
