package recipes

import (
	"cmp"
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"net"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/secret/sanitize"
	"github.com/argolog/argolog/store/record"
)

const clockSkew = 5 * time.Minute

// newKey gives a server an RSA key, because Argo CD's only cipher for TLS 1.2 needs one, and many proxies
// speak nothing newer to their backends. Other keys are P-256, which takes far less time to make.
func (m *Maker) newKey(recipe record.Recipe) (crypto.Signer, error) {
	if recipe.Op == record.Issue && !m.Weak {
		return rsa.GenerateKey(rand.Reader, 2048)
	}
	return ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
}

// certify makes a key and its certificate. For an Authority recipe that is a self-signed CA.
// For an Issue recipe it is signed by ca, which holds the CA's certificate and key.
func (m *Maker) certify(recipe record.Recipe, ca []string) error {
	key, err := m.newKey(recipe)
	if err != nil {
		return err
	}
	template := &x509.Certificate{
		Subject:   pkix.Name{CommonName: recipe.CommonName},
		NotBefore: m.Now.Add(-clockSkew), NotAfter: m.Now.Add(cmp.Or(recipe.Lifetime, record.CertificateLife)),
		KeyUsage: x509.KeyUsageDigitalSignature, BasicConstraintsValid: true,
	}
	signer := tls.Certificate{Leaf: template, PrivateKey: key}
	if recipe.Op == record.Authority {
		template.IsCA, template.KeyUsage = true, template.KeyUsage|x509.KeyUsageCertSign
	} else {
		if signer, err = sanitize.KeyPair([]byte(ca[0]), []byte(ca[1])); err != nil {
			return fmt.Errorf("read the CA in Secret %s: %w", recipe.From[0].Secret, err)
		}
		template.Subject.Organization = []string{m.Object.GetNamespace()}
		template.ExtKeyUsage = []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth}
	}
	for _, host := range recipe.Hosts {
		if ip := net.ParseIP(host); ip != nil {
			template.IPAddresses = append(template.IPAddresses, ip)
		} else {
			template.DNSNames = append(template.DNSNames, host)
		}
	}
	certificate, err := x509.CreateCertificate(rand.Reader, template, signer.Leaf, key.Public(), signer.PrivateKey)
	if err != nil {
		return err
	}
	private, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		return err
	}
	m.Values[corev1.TLSCertKey] = string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}))
	m.Values[corev1.TLSPrivateKeyKey] = string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}))
	if template.IsCA {
		m.Values[corev1.ServiceAccountRootCAKey] = m.Values[corev1.TLSCertKey]
	}
	return nil
}
