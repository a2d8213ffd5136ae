package components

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
	secret
	name string
	// fresh means that this plan makes it.
	fresh bool
}

func certificates(b *builder) {
	ca := b.authority()
	leaf := b.name("tls")
	if s := b.secret(leaf); !ca.fresh && !ca.unknown && !ca.usable() && s.object == nil {
		b.argoSecret.Keep = append(b.argoSecret.Keep, "tls.*") // Argo CD makes a certificate of its own
		return
	}
	b.publish(ca)
	b.issue(leaf, ca)
	b.argoSecret.Recipes = append(b.argoSecret.Recipes,
		copied(corev1.TLSCertKey, leaf, corev1.TLSCertKey), copied(corev1.TLSPrivateKeyKey, leaf, corev1.TLSPrivateKeyKey))
}

func (a authority) usable() bool {
	return a.facts.Certificate != nil && a.facts.Certificate.IsCA && a.facts.Certificate.Paired
}

func (b *builder) authority() authority {
	const unusable = "Secret %q does not hold a CA's certificate and its key in tls.crt and tls.key"
	generated := b.name("ca")
	if name := b.spec.TLS.CA.SecretName; name != "" && name != generated {
		switch own := (authority{secret: b.secret(name), name: name}); {
		case own.unknown || own.usable():
			b.watchExpiry(own)
			return own
		case own.absent():
			b.reject(caField+".secretName", "Secret %q does not exist", name)
		default:
			b.reject(caField+".secretName", unusable, name)
		}
	}
	ca := authority{secret: b.secret(generated), name: generated}
	recipe := record.Recipe{
		Op: record.Authority, Keys: []string{corev1.TLSCertKey, corev1.TLSPrivateKeyKey, "ca.crt"},
		CommonName: "argocd-operator@" + b.short, Lifetime: authorityLifetime,
	}
	switch ca.fresh = !ca.unknown && ca.value(corev1.TLSCertKey) == ""; {
	case ca.fresh || ca.unknown:
	case b.owns(ca.object):
		if recipe.Why = b.wornOut(ca.facts.Certificate); recipe.Why != "" {
			recipe.When, ca.fresh = record.Now, true
		}
	case ca.usable():
		b.watchExpiry(ca)
	default:
		b.reject(caField, unusable, generated)
	}
	b.generate(b.dataMeta(generated), nil, record.Rules{Recipes: []record.Recipe{recipe}}).Type = corev1.SecretTypeTLS
	return ca
}

// wornOut says why a generated certificate has to be replaced, and otherwise wakes the instance in time.
func (b *builder) wornOut(c *record.Certificate) string {
	switch {
	case c == nil || !c.Paired:
		return "its certificate or key is damaged"
	case !b.Now.Before(c.NotAfter.Add(-renewalMargin)):
		return "it expires on " + c.NotAfter.UTC().Format(time.DateOnly)
	}
	b.wakeAt(c.NotAfter.Add(-renewalMargin))
	return ""
}

// watchExpiry warns in time about a CA that only the user can renew.
func (b *builder) watchExpiry(ca authority) {
	if ca.usable() {
		if why := b.wornOut(ca.facts.Certificate); why != "" {
			b.warn(caField, "the CA in Secret %q needs renewing: %s", ca.name, why)
		}
	}
}

// publish keeps the CA's certificate in a ConfigMap, unless someone else made that.
func (b *builder) publish(ca authority) {
	name := cmp.Or(b.spec.TLS.CA.ConfigMapName, b.name("ca"))
	if !validName(name) {
		b.reject(caField+".configMapName", "%q is not a valid name", name)
		name = b.name("ca")
	}
	recipe := record.Recipe{Op: record.Copy, Keys: []string{corev1.TLSCertKey}, From: []record.Source{{Secret: ca.name, Key: corev1.TLSCertKey}}}
	rules := record.Rules{Mode: record.Seed}
	if live, _, _ := get[*corev1.ConfigMap](b.instance, b.ref(kinds.ConfigMap, name)); live == nil || b.owns(live) {
		// Unlike a fingerprint, the bundle's hash can be checked without a request.
		if rules.Mode = record.Keys; live != nil && ca.usable() &&
			ca.facts.Bundles[corev1.TLSCertKey] != fmt.Sprintf("%x", sha256.Sum256([]byte(live.Data[corev1.TLSCertKey]))) {
			recipe.When, recipe.Why = record.Now, "it does not hold the CA's certificate"
		}
	}
	rules.Recipes = []record.Recipe{recipe}
	b.add(kinds.ConfigMap, &corev1.ConfigMap{ObjectMeta: b.dataMeta(name)}, rules)
}

func (b *builder) issue(name string, ca authority) {
	recipe := record.Recipe{
		Op: record.Issue, Keys: []string{corev1.TLSCertKey, corev1.TLSPrivateKeyKey},
		From:       []record.Source{{Secret: ca.name, Key: corev1.TLSCertKey}, {Secret: ca.name, Key: corev1.TLSPrivateKeyKey}},
		CommonName: name, Hosts: b.certificateHosts(), Lifetime: certificateLifetime,
	}
	s, hosts := b.secret(name), record.Sum([]byte(strings.Join(recipe.Hosts, ","))).String()[:12]
	before := s.annotation(hostsAnnotation)
	switch {
	case s.object == nil || !b.owns(s.object):
	case !ca.fresh && !ca.usable():
		hosts = cmp.Or(before, hosts) // nothing can be signed now, so a change has to wait
	case before != "" && before != hosts:
		recipe.Why = "the server's hosts changed"
	default:
		recipe.Why = b.outdated(s.facts.Certificate, ca)
	}
	if recipe.Why != "" {
		recipe.When = record.Now
	}
	manifest := b.generate(b.dataMeta(name), nil, record.Rules{Recipes: []record.Recipe{recipe}})
	manifest.Type, manifest.Annotations = corev1.SecretTypeTLS, map[string]string{hostsAnnotation: hosts}
}

func (b *builder) outdated(leaf *record.Certificate, ca authority) string {
	why, signer := b.wornOut(leaf), ca.facts.Certificate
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

func (i *instance) certificateHosts() []string {
	spec, service, inCluster := &i.spec.Server, i.name("server"), "."+i.Namespace+".svc"
	hosts := slices.Concat(spec.HTTPRoute.Hostnames, spec.GRPCRoute.Hostnames, []string{
		i.cr.Name, i.name("grpc"), i.cr.Name + inCluster + "." + i.domain(),
		service, service + "." + i.Namespace, service + inCluster, service + inCluster + "." + i.domain(),
	})
	for _, host := range []string{spec.Host, spec.GRPC.Host, explicit(i.spec.Prometheus.Host, i.spec.Prometheus.Enabled)} {
		if address, err := url.Parse("//" + host); err == nil && host != "" { // server.host may carry a port or a path
			hosts = append(hosts, strings.ToLower(address.Hostname()))
		}
	}
	slices.Sort(hosts)
	return slices.DeleteFunc(slices.Compact(hosts), func(host string) bool {
		_, notIP := netip.ParseAddr(host)
		return notIP != nil && !validHost(host)
	})
}

func validHost(host string) bool { return validName(strings.TrimPrefix(host, "*.")) }
