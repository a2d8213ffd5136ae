//go:build node

package node

import (
	"testing"

	"github.com/argolog/argolog/test/internal/harness"
	"github.com/argolog/argolog/test/node/internal/given"
)

func TestUpgrade(t *testing.T) {
	next, err := given.NextArgoCD.Version(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if next == suite.version {
		t.Fatalf("%s and %s are both %s", given.ArgoCD, given.NextArgoCD, next)
	}
	a := install(t, "{}")
	app := a.deploy("shop")
	a.expectVersion(suite.version)
	deployed := a.Get(app.configMap()).GetResourceVersion()

	t.Logf("the version becomes %s", next)
	a.change("version: " + next)
	a.expectVersion(next) // in the session from before
	a.Expect(harness.Instance, "{.status.version}", next)
	app.expectSynced(app.git("rev-parse", "HEAD"))
	a.Expect(app.configMap(), "{.metadata.resourceVersion}", deployed)
	app.release("second")
}
