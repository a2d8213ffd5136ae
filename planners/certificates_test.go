package planners_test

import (
	"crypto/x509/pkix"
	"testing"
	"time"

	"github.com/argolog/argolog/internal/object/kinds"
)

const (
	elevenMonths = 340 * 24 * time.Hour
	newHost      = `{server: {host: new.example}}`
)

func TestAUsersCertificate(t *testing.T) {
	for _, name := range []string{"argocd-tls", "argocd-secret"} {
		t.Run("in "+name+" is served, watched and never replaced", func(t *testing.T) {
			w := reallyInstalled(t, `{}`)
			mine := w.ownCertificate()
			w.set(secret(name), mine)
			w.apply(newHost)
			w.Delete(secret("argocd-ca"))
			w.Advance(elevenMonths)
			w.converge()
			w.expectValues(secret(name), mine)
			w.expectValues(secret("argocd-secret"), mine)
			w.expectText(w.condition("Warnings"), name+`" needs renewing`)
		})
	}
	t.Run("with an ECDSA key gets a warning behind an Ingress", func(t *testing.T) {
		w := reallyInstalled(t, `{}`) // the simulation makes only such keys
		w.apply(`{server: {host: cd.example.com, ingress: {enabled: true}}}`)
		w.expectText(w.condition("Warnings"), "ECDSA key", "server.tls.ciphers")
	})
	t.Run("that is half written is kept, and not served", func(t *testing.T) {
		w := reallyInstalled(t, `{}`)
		half := values{"tls.key": w.ownCertificate()["tls.key"]}
		w.set(secret("argocd-tls"), half)
		w.expect(w.converge(), "update Secret/cd/argocd-tls") // it loses its owner
		w.expectValues(secret("argocd-tls"), half)
		w.expectServedCertificate("argocd-server")
		w.expectText(w.condition("Warnings"), `"argocd-tls" is not used`)
	})
	t.Run("is not rotated by the annotation, but by deleting it", func(t *testing.T) {
		w := reallyInstalled(t, `{}`)
		mine := w.ownCertificate()
		w.set(secret("argocd-tls"), mine)
		w.askToRotate("argocd-tls")
		w.converge()
		w.expectValues(secret("argocd-tls"), mine)
		w.expectText(w.condition("Warnings"), "argolog did not generate this certificate")
		w.Delete(secret("argocd-tls"))
		w.converge()
		w.expectServedCertificate("argocd-server")
	})
	t.Run("in argocd-ca signs the server's", func(t *testing.T) {
		w := reallyInstalled(t, `{}`)
		mine := w.ownAuthority()
		w.set(secret("argocd-ca"), mine)
		w.converge()
		w.expectValues(configMap("argocd-ca"), values{"tls.crt": mine["tls.crt"]})
		w.expectServedCertificate("argocd-server")
	})
}

func TestAGeneratedCertificateIsStillRenewed(t *testing.T) {
	for name, lose := range map[string]func(*world) *world{
		"after an orphaning delete": func(w *world) *world { w.orphan(); return w },
		"after a restore":           (*world).restored,
		"with no record and no owner": func(w *world) *world {
			for _, name := range []string{"argocd-ca", "argocd-tls", "argocd-secret"} {
				w.modify(secret(name), func(obj kinds.Object) { delete(obj.GetAnnotations(), kinds.WrittenAnnotation) })
			}
			return w.restored()
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := lose(reallyInstalled(t, `{server: {host: old.example}}`))
			w.apply(newHost)
			w.expectServedCertificate("new.example")
			w.Advance(11 * 365 * 24 * time.Hour)
			w.converge()
			w.expectServedCertificate("new.example")
		})
	}
}

func TestACertificateWithNoRecordIsJudgedByItsShape(t *testing.T) {
	const upstreamCA = "argocd-operator@argocd"
	subject, hosts := pkix.Name{CommonName: "argocd-tls", Organization: []string{home}},
		[]string{"argocd", "argocd-grpc", "argocd.cd.svc.cluster.local"}
	for _, c := range []struct {
		name, issuer string
		subject      pkix.Name
		hosts        []string
		renewed      bool
		warning      string
	}{
		{"argocd-operator's", upstreamCA, subject, hosts, true, ""},
		{"another name", upstreamCA, subject, append([]string{"cd.example"}, hosts...), false, "is never renewed"},
		{"another issuer", "corp", subject, hosts, false, "is never renewed"},
		{"another subject", upstreamCA, pkix.Name{CommonName: "cd.example"}, hosts, false, "needs renewing"},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := reallyInstalled(t, `{}`)
			found := w.certificate(c.subject, c.issuer, c.hosts...)
			w.set(secret("argocd-ca"), w.certificate(pkix.Name{CommonName: upstreamCA}, ""))
			w.set(secret("argocd-tls"), found)
			w = w.withoutRecords()
			w.converge()
			w.expectValues(secret("argocd-tls"), found)
			w.Advance(elevenMonths)
			w.converge()
			if c.renewed {
				w.Advance(elevenMonths / 2)
				w.expectServedCertificate("argocd-server")
				return
			}
			w.expectValues(secret("argocd-tls"), found)
			w.expectText(w.condition("Warnings"), c.warning)
		})
	}
}
