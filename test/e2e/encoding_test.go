package e2e

import (
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"testing"

	"k8s.io/client-go/util/keyutil"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/harness"
)

func TestAKeyInAnotherEncodingCausesNoWrite(t *testing.T) {
	h := harness.New(t)
	h.Run()
	h.Apply(harness.TLSSecret("argocd-repo-server-tls"))
	h.Install("")
	h.Converged()
	// reencode switches tls.key between PKCS #8 and its traditional form, which is the one that argocd-server writes.
	reencode := func(name string) string {
		key, err := keyutil.ParsePrivateKeyPEM([]byte(h.SecretValue(name, "tls.key")))
		h.Must(err)
		encoded, err := keyutil.MarshalPrivateKeyToPEM(key)
		h.Must(err)
		if string(encoded) == h.SecretValue(name, "tls.key") {
			der, err := x509.MarshalPKCS8PrivateKey(key)
			h.Must(err)
			encoded = pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der})
		}
		text := string(encoded)
		h.Patch("secret/"+name, fmt.Sprintf("stringData: {tls.key: %q}", text))
		return text
	}
	before := len(h.Requests())
	key := reencode("argocd-secret")
	reencode("argocd-repo-server-tls")
	h.Converged()
	if writes := cluster.Writes(h.Requests()[before:]); len(writes) > 0 {
		t.Errorf("it wrote: %v", writes)
	}

	h.Patch("secret/argocd-secret", "data: {server.secretkey: null}")
	h.SecretValue("argocd-secret", "server.secretkey")
	if h.SecretValue("argocd-secret", "tls.key") != key {
		t.Error("the repair of another key put the old encoding back")
	}
}
