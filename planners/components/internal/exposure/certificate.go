package exposure

import (
	"slices"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
)

// Certificate has cert-manager fill argocd-server-tls, which the server prefers to its own certificate and reads again when it changes.
func Certificate(b *build.Builder) {
	const field = build.ServerField + ".certificate"
	server := &b.Spec.Server
	spec := &server.Certificate
	if !exposes(b, field, spec.Enabled, build.OnByDefault(server.Enabled)) || !b.RequireAPI(kinds.Certificate, field) {
		return
	}
	names := spec.DNSNames
	if len(names) == 0 {
		names = slices.DeleteFunc(slices.Compact([]string{server.Host, server.GRPC.Host}), func(host string) bool { return host == "" })
	}
	if len(names) == 0 {
		b.Block(field+".dnsNames", "must be set if spec.server.host is not")
	}
	if spec.IssuerRef.Name == "" {
		b.Block(field+".issuerRef.name", "must name an issuer")
	}
	duration := func(name, text string) string {
		_, valid := b.Duration(field+name, text)
		return build.IfSet(text, valid)
	}
	certificate := build.OmitEmpty(build.Fields{
		"secretName": build.ServerTLSSecret, "issuerRef": spec.IssuerRef, "dnsNames": names, "commonName": spec.CommonName,
		"duration": duration(".duration", spec.Duration), "renewBefore": duration(".renewBefore", spec.RenewBefore),
	})
	if spec.PrivateKey != (api.PrivateKey{}) {
		certificate["privateKey"] = spec.PrivateKey
	}
	b.Own(kinds.Certificate, &build.Custom{ObjectMeta: b.Meta(b.Name("server")), Spec: certificate})
}

// certManagerIssues reports whether the server's certificate comes from cert-manager. An API that is unknown counts as present.
func certManagerIssues(b *build.Builder) bool {
	if !b.Spec.Server.Certificate.Enabled {
		return false
	}
	served, err := b.Cluster.Serves(kinds.Certificate)
	return served || err != nil
}

// ServiceCAMayIssue reports whether OpenShift's service CA may fill argocd-server-tls.
// It would overwrite cert-manager's certificate, and a Gateway could not check its own.
func ServiceCAMayIssue(b *build.Builder) bool { return !certManagerIssues(b) && !GatewayNeedsTLS(b) }
