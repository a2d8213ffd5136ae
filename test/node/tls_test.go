//go:build node

package node

import (
	"fmt"
	"testing"

	"k8s.io/client-go/util/cert"

	"github.com/argolog/argolog/test/internal/harness"
)

const (
	repoTLSSecret  = "argocd-repo-server-tls"
	redisTLSSecret = "argocd-operator-redis-tls"

	applicationSetController = "deployment/argocd-applicationset-controller"
	notificationsController  = "deployment/argocd-notifications-controller"
)

func TestTLS(t *testing.T) {
	a := prepare(t)
	a.certify(repoTLSSecret, "someone-else")
	first := a.certify(redisTLSSecret, "argocd-redis")
	a.start(`{repo: {verifytls: true}, applicationSet: {}, notifications: {enabled: true}}`)
	a.expectRedisTLS(first)

	t.Log("a repo server with a certificate for another name is refused")
	r := a.newRepository()
	a.refuses(r.addCommand(), "certificate is valid for someone-else")

	t.Log("the repo server's certificate is rotated, and each of its four clients follows")
	a.rolls(func() { a.certify(repoTLSSecret, "argocd-repo-server") },
		harness.RepoServer, harness.Server, harness.Controller, applicationSetController, notificationsController)
	a.argocd(r.addCommand()...)
	app := r.deploy("shop", a.Namespace)
	app.expectApplicationSet()
	app.expectNotification()

	t.Log("Redis's certificate is rotated")
	var second string
	a.rolls(func() { second = a.certify(redisTLSSecret, "argocd-redis") },
		harness.Redis, harness.RepoServer, harness.Server, harness.Controller)
	a.expectRedisTLS(second)
	app.release("second")
}

// certify puts a certificate for a Service in a Secret, from a new authority each time. It gives the certificate with the authority's.
func (a *instance) certify(secret, service string) string {
	a.t.Helper()
	const manifest = `{apiVersion: v1, kind: Secret, type: kubernetes.io/tls,
  metadata: {name: %s, annotations: {argocds.argoproj.io/name: argocd}}, stringData: {tls.crt: %[2]q, ca.crt: %[2]q, tls.key: %[3]q}}`
	certificate, key, err := cert.GenerateSelfSignedCertKey(service+"."+a.Namespace+".svc.cluster.local", nil, nil)
	a.Must(err)
	a.Apply(fmt.Sprintf(manifest, secret, certificate, key))
	return string(certificate)
}

// expectRedisTLS connects to Redis with no password, trusting only this certificate.
func (a *instance) expectRedisTLS(certificate string) {
	a.t.Helper()
	a.retry(func() error {
		result := a.kubectl(certificate, "exec", "--stdin", harness.Redis, "--", "sh", "-c", "cat | redis-cli --tls --cacert /dev/stdin ping")
		return harness.Contains(result.Stdout+result.Stderr, "NOAUTH")
	})
}
