package credentials

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

const (
	caField = "spec.tls.ca"

	day                 = 24 * time.Hour
	authorityLifetime   = 3650 * day
	certificateLifetime = 365 * day
	renewalMargin       = 30 * day

	// hostsAnnotation holds a hash of the hosts asked for. A certificate that was
	// adopted has none yet, and so stays although it names fewer.
	hostsAnnotation = "argolog/hosts"
)

// authority is the CA that signs the server's certificate.
type authority struct {
	build.Secret
	name string
	// fresh means that this plan makes it.
	fresh bool
}

func Certificates(b *build.Builder) {
	ca := findAuthority(b)
	leaf := b.Name("tls")
	if s := b.Secret(leaf); !ca.fresh && !ca.Unknown && !ca.usable() && s.Object == nil {
		b.ArgoSecret.Keep = append(b.ArgoSecret.Keep, "tls.*") // Argo CD makes a certificate of its own
		return
	}
	publish(b, ca)
	issue(b, leaf, ca)
	b.ArgoSecret.Recipes = append(b.ArgoSecret.Recipes,
		build.CopyRecipe(corev1.TLSCertKey, leaf, corev1.TLSCertKey), build.CopyRecipe(corev1.TLSPrivateKeyKey, leaf, corev1.TLSPrivateKeyKey))
}

func (a authority) usable() bool {
	return a.Facts.Certificate != nil && a.Facts.Certificate.IsCA && a.Facts.Certificate.Paired
}

func findAuthority(b *build.Builder) authority {
	const unusable = "Secret %q does not hold a CA's certificate and its key in tls.crt and tls.key"
	generated := b.Name("ca")
	if name := b.Spec.TLS.CA.SecretName; name != "" && name != generated {
		switch own := (authority{Secret: b.Secret(name), name: name}); {
		case own.Unknown || own.usable():
			watchExpiry(b, own)
			return own
		case own.Absent():
			b.Reject(caField+".secretName", "Secret %q does not exist", name)
		default:
			b.Reject(caField+".secretName", unusable, name)
		}
	}
	ca := authority{Secret: b.Secret(generated), name: generated}
	recipe := record.Recipe{
		Op: record.Authority, Keys: []string{corev1.TLSCertKey, corev1.TLSPrivateKeyKey, "ca.crt"},
		CommonName: "argocd-operator@" + b.Short, Lifetime: authorityLifetime,
	}
	switch ca.fresh = !ca.Unknown && ca.Value(corev1.TLSCertKey) == ""; {
	case ca.fresh || ca.Unknown:
	case b.Owns(ca.Object):
		if recipe.Why = whyRenew(b, ca.Facts.Certificate); recipe.Why != "" {
			recipe.When, ca.fresh = record.Now, true
		}
	case ca.usable():
		watchExpiry(b, ca)
	default:
		b.Reject(caField, unusable, generated)
	}
	b.GenerateSecret(b.DataMeta(generated), nil, record.Rules{Recipes: []record.Recipe{recipe}}).Type = corev1.SecretTypeTLS
	return ca
}

// whyRenew says why a generated certificate has to be replaced, and otherwise wakes the instance in time.
func whyRenew(b *build.Builder, c *record.Certificate) string {
	switch {
	case c == nil || !c.Paired:
		return "its certificate or key is damaged"
	case !b.Now.Before(c.NotAfter.Add(-renewalMargin)):
		return "it expires on " + c.NotAfter.UTC().Format(time.DateOnly)
	}
	b.WakeAt(c.NotAfter.Add(-renewalMargin))
	return ""
}

// watchExpiry warns in time about a CA that only the user can renew.
func watchExpiry(b *build.Builder, ca authority) {
	if ca.usable() {
		if why := whyRenew(b, ca.Facts.Certificate); why != "" {
			b.Warn(caField, "the CA in Secret %q needs renewing: %s", ca.name, why)
		}
	}
}

// publish keeps the CA's certificate in a ConfigMap, unless someone else made that.
func publish(b *build.Builder, ca authority) {
	name := cmp.Or(b.Spec.TLS.CA.ConfigMapName, b.Name("ca"))
	if !build.ValidName(name) {
		b.Reject(caField+".configMapName", "%q is not a valid name", name)
		name = b.Name("ca")
	}
	recipe := record.Recipe{Op: record.Copy, Keys: []string{corev1.TLSCertKey}, From: []record.Source{{Secret: ca.name, Key: corev1.TLSCertKey}}}
	rules := record.Rules{Mode: record.Seed}
	if live, _, _ := build.Get[*corev1.ConfigMap](b, b.Ref(kinds.ConfigMap, name)); live == nil || b.Owns(live) {
		// Unlike a fingerprint, the bundle's hash can be checked without a request.
		if rules.Mode = record.Keys; live != nil && ca.usable() &&
			ca.Facts.Bundles[corev1.TLSCertKey] != fmt.Sprintf("%x", sha256.Sum256([]byte(live.Data[corev1.TLSCertKey]))) {
			recipe.When, recipe.Why = record.Now, "it does not hold the CA's certificate"
		}
	}
	rules.Recipes = []record.Recipe{recipe}
	b.Add(kinds.ConfigMap, &corev1.ConfigMap{ObjectMeta: b.DataMeta(name)}, rules)
}

func issue(b *build.Builder, name string, ca authority) {
	recipe := record.Recipe{
		Op: record.Issue, Keys: []string{corev1.TLSCertKey, corev1.TLSPrivateKeyKey},
		From:       []record.Source{{Secret: ca.name, Key: corev1.TLSCertKey}, {Secret: ca.name, Key: corev1.TLSPrivateKeyKey}},
		CommonName: name, Hosts: certificateHosts(b), Lifetime: certificateLifetime,
	}
	s, hosts := b.Secret(name), record.Sum([]byte(strings.Join(recipe.Hosts, ","))).String()[:12]
	before := s.Annotation(hostsAnnotation)
	switch {
	case s.Object == nil || !b.Owns(s.Object):
	case !ca.fresh && !ca.usable():
		hosts = cmp.Or(before, hosts) // nothing can be signed now, so a change has to wait
	case before != "" && before != hosts:
		recipe.Why = "the server's hosts changed"
	default:
		recipe.Why = outdated(b, s.Facts.Certificate, ca)
	}
	if recipe.Why != "" {
		recipe.When = record.Now
	}
	manifest := b.GenerateSecret(b.DataMeta(name), nil, record.Rules{Recipes: []record.Recipe{recipe}})
	manifest.Type, manifest.Annotations = corev1.SecretTypeTLS, map[string]string{hostsAnnotation: hosts}
}

func outdated(b *build.Builder, leaf *record.Certificate, ca authority) string {
	why, signer := whyRenew(b, leaf), ca.Facts.Certificate
	switch {
	case leaf == nil || !leaf.Paired:
		return why
	case ca.fresh || leaf.Issuer != signer.Subject || (leaf.IssuerKeyID != "" && leaf.IssuerKeyID != signer.KeyID):
		return "the CA changed"
	case !signer.NotAfter.After(leaf.NotAfter):
		return "" // a new one would not outlive its CA either
	}
	return why
}

func certificateHosts(b *build.Builder) []string {
	spec, service, inCluster := &b.Spec.Server, b.Name("server"), "."+b.Namespace+".svc"
	hosts := slices.Concat(spec.HTTPRoute.Hostnames, spec.GRPCRoute.Hostnames, []string{
		b.ArgoCD.Name, b.Name("grpc"), b.ArgoCD.Name + inCluster + "." + b.Domain(),
		service, service + "." + b.Namespace, service + inCluster, service + inCluster + "." + b.Domain(),
	})
	for _, host := range []string{spec.Host, spec.GRPC.Host, build.IfSet(b.Spec.Prometheus.Host, b.Spec.Prometheus.Enabled)} {
		if address, err := url.Parse("//" + host); err == nil && host != "" { // server.host may carry a port or a path
			hosts = append(hosts, strings.ToLower(address.Hostname()))
		}
	}
	slices.Sort(hosts)
	return slices.DeleteFunc(slices.Compact(hosts), func(host string) bool {
		_, notIP := netip.ParseAddr(host)
		return notIP != nil && !build.ValidHost(host)
	})
}
