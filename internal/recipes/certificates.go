package recipes

import (
	"cmp"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"net"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/store/record"
)

const clockSkew = 5 * time.Minute

// certify makes a P-256 key and its certificate. For an Authority recipe that is a self-signed CA.
// For an Issue recipe it is signed by ca, which holds the CA's certificate and key.
func certify(values map[string]string, recipe record.Recipe, organization string, ca []string, now time.Time) error {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return err
	}
	template := &x509.Certificate{
		Subject:   pkix.Name{CommonName: recipe.CommonName},
		NotBefore: now.Add(-clockSkew), NotAfter: now.Add(cmp.Or(recipe.Lifetime, record.CertificateLife)),
		KeyUsage: x509.KeyUsageDigitalSignature, BasicConstraintsValid: true,
	}
	signer := tls.Certificate{Leaf: template, PrivateKey: key}
	if recipe.Op == record.Authority {
		template.IsCA, template.KeyUsage = true, template.KeyUsage|x509.KeyUsageCertSign
	} else {
		if signer, err = tls.X509KeyPair([]byte(ca[0]), []byte(ca[1])); err != nil {
			return fmt.Errorf("read the CA in Secret %s: %w", recipe.From[0].Secret, err)
		}
		template.Subject.Organization = []string{organization}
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
	values[corev1.TLSCertKey] = string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}))
	values[corev1.TLSPrivateKeyKey] = string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}))
	if template.IsCA {
		values[corev1.ServiceAccountRootCAKey] = values[corev1.TLSCertKey]
	}
	return nil
}
