package e2e

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/argolog/argolog/test/internal/harness"
)

// referenced holds the Secrets that the examples expect their users to manage.
func referenced(h *harness.Test) {
	h.Apply(secret("admin", "password: chosen"))
	h.Apply(harness.TLSSecret("ca"))
	h.Apply(secret("cache", "username: argo, password: chosen, ca.crt: "+strconv.Quote(h.SecretValue("ca", "tls.crt"))))
	for _, name := range []string{"github-login", "oidc-login"} {
		h.Apply(`{apiVersion: v1, kind: Secret, metadata: {name: ` + name + `, labels: {app.kubernetes.io/part-of: argocd}},
  stringData: {clientSecret: chosen}}`)
	}
	h.Apply(secret("argocd-notifications-secret", "slack-token: chosen"))
}

func TestExamplesBecomeReadyWithoutWarnings(t *testing.T) {
	t.Parallel()
	files, err := filepath.Glob("../../deploy/examples/*.yaml")
	if err != nil || len(files) == 0 {
		t.Fatalf("found no examples (%v)", err)
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			h := harness.New(t)
			text, err := os.ReadFile(file)
			h.Must(err)
			names := strings.NewReplacer(": cd\n", ": "+h.Namespace+"\n", ": shop\n", ": "+h.AddNamespace("shop")+"\n")
			referenced(h)
			h.Run()
			h.Apply(names.Replace(string(text)))
			h.Ready()
			h.Expect(harness.Instance, "{.status.phase}"+harness.Condition("Warnings", "message"), "Available")
		})
	}
}
