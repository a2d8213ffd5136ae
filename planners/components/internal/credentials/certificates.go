package credentials

import (
	"cmp"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

const (
	certificateLifetime = 365 * day

	// hostsAnnotation holds a hash of the hosts asked for. A certificate that was
	// adopted has none yet, and so stays although it names fewer.
	hostsAnnotation = "argolog/hosts"
)

// Certificates desires the CA, the server's certificate in NAME-tls, and the copy of that in argocd-secret, which Argo CD serves.
func Certificates(b *build.Builder) {
	ca, leaf := findAuthority(b), readKeyPair(b, b.Name("tls"))
	canIssue := ca.fresh || ca.Unknown || ca.canSign()
	if canIssue {
		publish(b, ca)
	} else {
		keepPublished(b)
	}
	generated := leaf.generated(pairKeys(), func(*record.Certificate) bool { return isGeneratedLeaf(b, leaf, ca) })
	var servable, reissued bool
	switch {
	case leaf.Absent() && !canIssue: // Argo CD makes a certificate of its own
	case leaf.Unknown || leaf.empty() || generated:
		servable, reissued = true, issue(b, leaf, ca)
	default:
		useUsersCertificate(b, leaf)
		servable = leaf.valid()
	}
	if servable {
		serve(b, leaf, reissued)
		checkKeyType(b, leaf)
	} else {
		b.ArgoSecret.Keep = append(b.ArgoSecret.Keep, "tls.*")
	}
}

// checkKeyType warns of a key with which the proxy in front of the server may not be able to connect.
func checkKeyType(b *build.Builder, leaf keyPair) {
	server := &b.Spec.Server
	proxiedOverTLS := !server.Insecure &&
		(server.Ingress.Enabled || server.GRPC.Ingress.Enabled || server.HTTPRoute.Enabled || server.GRPCRoute.Enabled)
	elliptic := leaf.valid() && strings.HasPrefix(leaf.Facts.Certificate.KeyType, "P-")
	if !proxiedOverTLS || !elliptic || b.Spec.CmdParams["server.tls.ciphers"] != "" || b.Secret(build.ServerTLSSecret).Object != nil {
		return
	}
	b.Warn("", "Secret %q has an ECDSA key, with which Argo CD refuses proxies that use TLS 1.2: rotate it if it was generated, "+
		"or add an ECDSA cipher to server.tls.ciphers in cmdParams", leaf.name)
}

func pairKeys() []string { return []string{corev1.TLSCertKey, corev1.TLSPrivateKeyKey} }

// issue desires NAME-tls with a generated certificate, and renews that when it no longer fits. It reports whether it does now.
func issue(b *build.Builder, leaf keyPair, ca authority) bool {
	recipe := record.Recipe{
		Op: record.Issue, Keys: pairKeys(),
		From:       []record.Source{{Secret: ca.name, Key: corev1.TLSCertKey}, {Secret: ca.name, Key: corev1.TLSPrivateKeyKey}},
		CommonName: leaf.name, Hosts: certificateHosts(b), Lifetime: certificateLifetime,
	}
	hosts, before := hashHosts(recipe.Hosts), leaf.Annotation(hostsAnnotation)
	switch {
	case leaf.Object == nil:
	case !ca.fresh && !ca.canSign():
		hosts = cmp.Or(before, hosts) // nothing can be signed now, so a change has to wait
	case b.RotationRequested(leaf.Secret, ""):
		recipe = build.Requested(recipe)
	case leaf.empty():
	case before != "" && before != hosts:
		recipe = build.Due(recipe, "the server's hosts changed")
	default:
		recipe = build.Due(recipe, whyReissue(b, leaf, ca))
	}
	manifest := b.GenerateSecret(b.DataMeta(leaf.name), nil, record.Rules{Adopt: true, Recipes: recipes(recipe)})
	manifest.Type, manifest.Annotations = corev1.SecretTypeTLS, map[string]string{hostsAnnotation: hosts}
	return recipe.When == record.Now
}

func whyReissue(b *build.Builder, leaf keyPair, ca authority) string {
	why := whyRenew(b, leaf)
	current, signer := leaf.Facts.Certificate, ca.Facts.Certificate
	switch {
	case !leaf.valid():
		return why
	case ca.fresh || !issuedBy(current, signer):
		return "the CA changed"
	case !signer.NotAfter.After(current.NotAfter):
		return "" // a new one would not outlive its CA either
	}
	return why
}

// useUsersCertificate desires NAME-tls as it is, and says what its owner has to know.
func useUsersCertificate(b *build.Builder, leaf keyPair) {
	manifest := b.GenerateSecret(b.DataMeta(leaf.name), nil, record.Rules{})
	manifest.Type = corev1.SecretTypeTLS
	if hosts := leaf.Annotation(hostsAnnotation); hosts != "" { // it matters again if the generated certificate is put back
		manifest.Annotations = map[string]string{hostsAnnotation: hosts}
	}
	if !leaf.valid() {
		b.Warn("", "Secret %q is not used, because tls.crt and tls.key are not a certificate and its key: "+
			"correct them, or delete the Secret to have them generated", leaf.name)
		return
	}
	refuseRotation(b, leaf)
	watchExpiry(b, "", leaf)
	c := leaf.Facts.Certificate
	resemblesGenerated := strings.HasPrefix(c.Subject, "CN="+leaf.name+",O=")
	if resemblesGenerated && !leaf.hasRecord() && leaf.OtherController() == nil {
		b.Warn("", "the certificate in Secret %q is not quite what argolog generates, so it is never renewed: "+
			"if it is not yours, delete the Secret", leaf.name)
	}
}

// serve copies NAME-tls into argocd-secret, unless the user has put a certificate of their own there.
func serve(b *build.Builder, leaf keyPair, reissued bool) {
	served := readKeyPair(b, argocd.SettingsSecret)
	differs := func(key string) bool { return served.Value(key) != leaf.Value(key) }
	inSync := !slices.ContainsFunc(pairKeys(), differs)
	if !inSync && !leaf.Unknown && servesUsersCertificate(b, served) {
		b.ArgoSecret.Keep = append(b.ArgoSecret.Keep, "tls.*")
		b.Warn("", "Argo CD serves your certificate in Secret %q, so Secret %q has no effect: move the certificate there", served.name, leaf.name)
		watchExpiry(b, "", served)
		return
	}
	remind(b, served, served.valid() && (reissued || (leaf.valid() && !inSync)))
	for _, key := range pairKeys() {
		recipe := build.CopyRecipe(key, leaf.name, key)
		if inSync && served.valid() && served.hasRecord() && !served.Facts.Written[key] {
			recipe = build.Due(recipe, "it needs a record that its certificate is a copy")
		}
		b.ArgoSecret.Recipes = append(b.ArgoSecret.Recipes, recipe)
	}
}

// remind writes argocd-secret once more, a while after its certificate has changed. Argo CD's server loads its settings for each change
// of a Secret or ConfigMap, and of two that come together the older may win. A later change on its own puts that right.
func remind(b *build.Builder, served keyPair, changing bool) {
	const annotation, after = "argolog/reload-at", 30 * time.Second
	note := served.Annotation(annotation)
	switch due, err := time.Parse(time.RFC3339, note); {
	case err == nil && b.Now.Before(due):
		b.WakeAt(due)
	case changing:
		b.ArgoSecret.Note(annotation, b.Now.Add(after).UTC().Format(time.RFC3339))
	case note != "":
		b.ArgoSecret.Note(annotation, "")
	}
}

// servesUsersCertificate reports whether argocd-secret holds a working certificate that no operator copied and Argo CD did not make.
func servesUsersCertificate(b *build.Builder, served keyPair) bool {
	if !served.valid() {
		return false
	}
	c := served.Facts.Certificate
	madeByArgoCD := c.Subject == "O=Argo CD" && c.Issuer == c.Subject
	// This one may come from the backup of an instance with another name.
	madeByOperator := strings.HasPrefix(c.Issuer, "CN="+authorityPrefix) && strings.Contains(c.Subject, "-tls,O=")
	switch {
	case madeByArgoCD || madeByOperator:
		return false
	case served.hasRecord():
		return !served.asWritten(pairKeys())
	}
	return !b.Owns(served.Object) && served.Annotation(kinds.KeptAnnotation) == "" // operators that kept no record always enforced the copy
}

func hashHosts(hosts []string) string {
	return record.Sum([]byte(strings.Join(hosts, ","))).String()[:12]
}

// certificateHosts gives the names by which the server is reached, sorted.
func certificateHosts(b *build.Builder) []string {
	spec, service, inCluster := &b.Spec.Server, b.ServerService(), "."+b.Namespace+".svc"
	hosts := slices.Concat(spec.HTTPRoute.Hostnames, spec.GRPCRoute.Hostnames, []string{
		b.ArgoCD.Name, b.Name("grpc"), b.ArgoCD.Name + inCluster + "." + b.Domain(),
		service, service + "." + b.Namespace, service + inCluster, service + inCluster + "." + b.Domain(),
	})
	for _, host := range []string{spec.Host, spec.GRPC.Host, build.IfSet(b.Spec.Prometheus.Host, b.Spec.Prometheus.Enabled)} {
		address, err := url.Parse("//" + host) // server.host may carry a port or a path
		if err == nil && host != "" {
			hosts = append(hosts, strings.ToLower(address.Hostname()))
		}
	}
	slices.Sort(hosts)
	return slices.DeleteFunc(slices.Compact(hosts), func(host string) bool {
		_, notIP := netip.ParseAddr(host)
		return notIP != nil && !build.ValidHost(host)
	})
}
