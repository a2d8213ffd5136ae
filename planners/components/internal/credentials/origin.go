package credentials

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

const (
	day           = 24 * time.Hour
	renewalMargin = 30 * day

	// authorityPrefix starts the common name of a generated CA, and the instance's name ends it.
	authorityPrefix = "argocd-operator@"
	// The key types of generated certificates that have no record: those of argolog's first release, and argocd-operator's.
	ownKeyType      = "P-256"
	upstreamKeyType = "RSA-2048"
)

// keyPair is a Secret that is meant to hold a certificate and its key.
type keyPair struct {
	build.Secret
	name string
}

func readKeyPair(b *build.Builder, name string) keyPair {
	return keyPair{Secret: b.Secret(name), name: name}
}

// empty reports whether there is nothing in the Secret that a new certificate would replace.
func (p keyPair) empty() bool {
	return !p.Unknown && p.Value(corev1.TLSCertKey) == "" && p.Value(corev1.TLSPrivateKeyKey) == ""
}

func (p keyPair) valid() bool { return p.Facts.Certificate != nil && p.Facts.Certificate.Paired }

func (p keyPair) canSign() bool { return p.valid() && p.Facts.Certificate.IsCA }

// hasRecord reports whether the Secret tells which certificate argolog wrote. argocd-operator and argolog's first release left no record.
func (p keyPair) hasRecord() bool {
	_, recorded := p.Facts.Written[corev1.TLSCertKey]
	return recorded
}

// asWritten reports whether none of the keys has a value other than the one on record.
func (p keyPair) asWritten(keys []string) bool {
	return !slices.ContainsFunc(keys, func(key string) bool { return p.Value(key) != "" && !p.Facts.Written[key] })
}

// generated reports whether the values of the keys are argolog's to replace. Without a record, the certificate's shape decides.
func (p keyPair) generated(keys []string, hasShape func(*record.Certificate) bool) bool {
	switch {
	case p.Object == nil || p.OtherController() != nil:
		return false
	case p.hasRecord():
		return p.asWritten(keys)
	}
	return p.valid() && hasShape(p.Facts.Certificate)
}

// isGeneratedAuthority reports whether a certificate is exactly what either operator makes as the instance's CA.
func isGeneratedAuthority(b *build.Builder, c *record.Certificate) bool {
	selfSigned := c.IsCA && c.Issuer == c.Subject
	usualKey := c.KeyType == ownKeyType || c.KeyType == upstreamKeyType
	return selfSigned && usualKey && len(c.Hosts) == 0 && namesGeneratedAuthority(b, c.Subject)
}

func namesGeneratedAuthority(b *build.Builder, subject string) bool {
	return subject == "CN="+authorityPrefix+b.Short || subject == "CN="+authorityPrefix+b.ArgoCD.Name
}

// isGeneratedLeaf reports whether a certificate is exactly what either operator makes as the server's.
func isGeneratedLeaf(b *build.Builder, leaf keyPair, ca authority) bool {
	c := leaf.Facts.Certificate
	signedByCA := ca.valid() && issuedBy(c, ca.Facts.Certificate)
	usualIssuer := signedByCA || namesGeneratedAuthority(b, c.Issuer)
	if c.IsCA || c.Subject != leafSubject(b, leaf) || !usualIssuer {
		return false
	}
	switch c.KeyType {
	case ownKeyType:
		return slices.Equal(c.Hosts, certificateHosts(b)) || hashHosts(c.Hosts) == leaf.Annotation(hostsAnnotation)
	case upstreamKeyType:
		return areUpstreamHosts(b, c.Hosts)
	}
	return false
}

func leafSubject(b *build.Builder, leaf keyPair) string {
	return "CN=" + leaf.name + ",O=" + b.Namespace
}

// areUpstreamHosts looks for argocd-operator's three names, and allows those of the Prometheus and Grafana that it once ran.
func areUpstreamHosts(b *build.Builder, hosts []string) bool {
	optional := []string{b.Spec.Prometheus.Host, b.Name("prometheus"), b.Name("grafana")}
	inCluster := b.ArgoCD.Name + "." + b.Namespace + ".svc."
	found := 0
	for _, host := range hosts {
		switch {
		case host == b.ArgoCD.Name || host == b.Name("grpc") || strings.HasPrefix(host, inCluster):
			found++
		case !slices.Contains(optional, host):
			return false
		}
	}
	return found == 3
}

func issuedBy(c, ca *record.Certificate) bool {
	return c.Issuer == ca.Subject && (c.IssuerKeyID == "" || c.IssuerKeyID == ca.KeyID)
}

// whyRenew says why a certificate has to be replaced, and otherwise wakes the instance in time.
func whyRenew(b *build.Builder, p keyPair) string {
	if !p.valid() {
		return "its certificate or key is damaged"
	}
	expiry := p.Facts.Certificate.NotAfter
	due := expiry.Add(-renewalMargin)
	if b.Now.Before(due) {
		b.WakeAt(due)
		return ""
	}
	return "it expires on " + expiry.UTC().Format(time.DateOnly)
}

// watchExpiry warns in time about a certificate that only the user can renew.
func watchExpiry(b *build.Builder, field string, p keyPair) {
	if !p.valid() {
		return
	}
	if why := whyRenew(b, p); why != "" {
		b.Warn(field, "your certificate in Secret %q needs renewing: %s", p.name, why)
	}
}

// refuseRotation warns of a request to rotate a certificate that is the user's, as that would lose its key.
func refuseRotation(b *build.Builder, p keyPair) {
	b.RotationRequested(p.Secret, "argolog did not generate this certificate, so replace it yourself or delete the Secret")
}
