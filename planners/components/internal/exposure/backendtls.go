package exposure

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

// caKey is where the Gateway API and cert-manager keep a CA's certificate.
const caKey = "ca.crt"

// GatewayNeedsTLS reports whether a Gateway has to speak TLS to the server.
func GatewayNeedsTLS(b *build.Builder) bool {
	spec := &b.Spec.Server
	return (spec.HTTPRoute.Enabled || spec.GRPCRoute.Enabled) && !insecure(b)
}

// backendTLSPolicy tells Gateways to speak TLS to the server, and how to check its certificate.
// Without it they send plain text, which the server redirects for ever.
func backendTLSPolicy(b *build.Builder, field string) {
	served, err := b.Cluster.Serves(kinds.BackendTLSPolicy)
	if !b.Known(err) {
		return
	}
	if !served {
		b.Warn(field, "may end in a redirect loop, because the cluster has no BackendTLSPolicy API (Gateway API 1.4) "+
			"to ask the Gateway for TLS: install that, or set spec.server.insecure")
		return
	}
	leaf, authority := serverCertificate(b)
	validation := build.Fields{"hostname": nameToVerify(b, leaf.Facts.Certificate)}
	switch {
	case leaf.Unknown:
		b.Warn(field, "the server's certificate cannot be read, so its BackendTLSPolicy is neither made nor changed")
		keep := record.Rules{Mode: record.Seed, Existing: true}
		b.Add(kinds.BackendTLSPolicy, &build.Custom{ObjectMeta: b.Meta(b.Name("server"))}, keep)
		if published := build.Live[*corev1.ConfigMap](b, b.Ref(kinds.ConfigMap, b.Name("gateway-ca"))); published != nil {
			b.Add(kinds.ConfigMap, &corev1.ConfigMap{ObjectMeta: b.DataMeta(published.Name)}, keep)
		}
		return
	case authority == record.Source{}:
		validation["wellKnownCACertificates"] = "System"
	default:
		validation["caCertificateRefs"] = []build.Fields{{"group": "", "kind": kinds.ConfigMap, "name": publishForGateways(b, authority)}}
	}
	b.Own(kinds.BackendTLSPolicy, &build.Custom{ObjectMeta: b.Meta(b.Name("server")), Spec: build.Fields{
		"targetRefs": []build.Fields{{"group": "", "kind": kinds.Service, "name": b.ServerService(), "sectionName": "https"}},
		"validation": validation,
	}})
}

// serverCertificate gives the Secret that the server's certificate comes from, and where its CA is.
// There is no such place for a user's certificate without a ca.crt, which a public CA is taken to have signed.
func serverCertificate(b *build.Builder) (leaf build.Secret, authority record.Source) {
	name := build.ServerTLSSecret // Argo CD prefers it
	leaf = b.Secret(name)
	if leaf.Absent() {
		name = b.Name("tls")
		leaf = b.Secret(name)
	}
	switch {
	case leaf.Facts.Bundles[caKey] != "":
		return leaf, record.Source{Secret: name, Key: caKey}
	case name == build.ServerTLSSecret:
		return leaf, record.Source{}
	}
	return leaf, record.Source{Secret: cmp.Or(b.Spec.TLS.CA.SecretName, b.Name("ca")), Key: corev1.TLSCertKey}
}

// nameToVerify gives a host that the certificate is valid for, and by preference the Service's.
func nameToVerify(b *build.Builder, certificate *record.Certificate) string {
	service := b.ServerService() + "." + b.Namespace + ".svc"
	if certificate == nil || slices.Contains(certificate.Hosts, service) {
		return service
	}
	for _, host := range certificate.Hosts {
		if _, err := netip.ParseAddr(host); err != nil { // a policy cannot name an IP address
			return strings.Replace(host, "*", "argocd", 1)
		}
	}
	return service
}

// publishForGateways copies a CA's certificate to a ConfigMap, as a policy cannot refer to a Secret. It gives the ConfigMap's name.
func publishForGateways(b *build.Builder, from record.Source) string {
	name := b.Name("gateway-ca")
	rules := record.Rules{Mode: record.Keys, Existing: true, Keep: []string{caKey}}
	if b.Secret(from.Secret).Facts.Bundles[from.Key] != "" {
		live := build.Live[*corev1.ConfigMap](b, b.Ref(kinds.ConfigMap, name))
		rules = record.Rules{Mode: record.Keys, Recipes: []record.Recipe{b.PublishRecipe(live, caKey, from)}}
	}
	b.Add(kinds.ConfigMap, &corev1.ConfigMap{ObjectMeta: b.DataMeta(name)}, rules)
	return name
}
