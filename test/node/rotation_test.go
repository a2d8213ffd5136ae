//go:build node

package node

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"testing"

	"github.com/argolog/argolog/test/internal/harness"
)

const redisPasswordSecret = "argocd-redis-initial-password"

func TestRotation(t *testing.T) {
	a := install(t, `{localUsers: [{name: ci}]}`)
	app := a.deploy("shop")

	t.Log("the admin password is rotated")
	old := a.rotate("argocd-cluster", "admin.password")
	a.login()
	a.refuses([]string{
		"login", a.address("argocd-server", "https"), "--insecure", "--skip-test-tls", "--username", "admin", "--password", old,
	},
		"Invalid username or password")

	t.Log("the user's token is rotated")
	old = a.rotate("ci-local-user", "apiToken")
	a.answers([]string{"account", "get-user-info", "--auth-token", a.SecretValue("ci-local-user", "apiToken")},
		"Logged In: true", "Username: ci")
	a.refuses([]string{"app", "list", "--auth-token", old}, "does not have token with id")

	t.Log("the server's certificate is rotated, and then the CA")
	for _, secret := range []string{"argocd-tls", "argocd-ca"} {
		before := a.Get("secret/argocd-tls").Field(`{.data.tls\.crt}`)
		a.rotate(secret, "tls.key")
		a.ExpectChange("secret/argocd-tls", `{.data.tls\.crt}`, before)
		a.retry(a.servesCurrentCertificate)
	}
	app.release("second")

	t.Log("the Redis password is rotated")
	a.rolls(func() { a.rotate(redisPasswordSecret, "auth") }, harness.Redis, harness.RepoServer, harness.Server, harness.Controller)
	app.release("third")
}

func TestRotationWithHA(t *testing.T) {
	a := install(t, haSpec)
	app := a.deploy("shop")

	t.Log("the Redis password's Secret is deleted")
	a.rolls(func() { a.Delete("secret/" + redisPasswordSecret) },
		"deployment/argocd-redis-ha-haproxy", harness.RepoServer, harness.Server, harness.Controller)
	a.redisMaster()
	app.release("second")
}

// rotate runs the documented command, waits for the key's new value, and gives the old one.
func (a *instance) rotate(secret, key string) (old string) {
	a.t.Helper()
	old = a.SecretValue(secret, key)
	a.Must(a.kubectl("", "annotate", "secret", secret, "argolog/rotate=true").Err())
	a.Eventually(func() error {
		if a.SecretValue(secret, key) == old {
			return fmt.Errorf("%s in Secret %s is unchanged", key, secret)
		}
		return nil
	})
	return old
}

// servesCurrentCertificate fails unless the server shows the certificate in argocd-tls, and the published CA vouches for it.
func (a *instance) servesCurrentCertificate() error {
	want, err := tls.X509KeyPair([]byte(a.SecretValue("argocd-tls", "tls.crt")), []byte(a.SecretValue("argocd-tls", "tls.key")))
	if err != nil {
		return err
	}
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM([]byte(a.Get("configmap/argocd-ca").Field(`{.data.tls\.crt}`)))
	dialer := tls.Dialer{Config: &tls.Config{RootCAs: roots, ServerName: "argocd-server"}}
	connection, err := dialer.DialContext(a.t.Context(), "tcp", a.address("argocd-server", "https"))
	if err != nil {
		return err
	}
	defer connection.Close() //nolint:errcheck // nothing was sent
	if shown := connection.(*tls.Conn).ConnectionState().PeerCertificates[0]; !shown.Equal(want.Leaf) {
		return fmt.Errorf("the server still shows the certificate from %s", shown.NotBefore)
	}
	return nil
}
