//go:build node

package node

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/harness"
	"github.com/argolog/argolog/test/node/internal/given"
)

// try runs Argo CD's command line client once.
func (a *instance) try(args ...string) cluster.Result {
	a.t.Helper()
	path, err := given.ArgoCD.Path()
	a.Must(err)
	ctx, cancel := context.WithTimeout(a.t.Context(), 2*time.Minute)
	defer cancel()
	return suite.cluster.Run(ctx, "", []string{given.AsCLI, "HOME=" + a.home}, append([]string{path}, args...)...)
}

// argocd runs the client until it succeeds, and gives its output.
func (a *instance) argocd(args ...string) string {
	a.t.Helper()
	return a.answers(args)
}

// answers runs the client until it succeeds with every part in its output.
func (a *instance) answers(args []string, parts ...string) (output string) {
	a.t.Helper()
	a.retry(func() error {
		result := a.try(args...)
		if err := result.Err(); err != nil {
			a.t.Logf("argocd %s failed, and will be tried again: %.400s", args[0], result.Stderr)
			return err
		}
		output = result.Stdout
		return harness.Contains(output, parts...)
	})
	return output
}

// refuses runs the client until it fails with every part in its output.
func (a *instance) refuses(args []string, parts ...string) {
	a.t.Helper()
	a.retry(func() error {
		result := a.try(args...)
		if result.Code == 0 {
			a.t.Fatalf("argocd %s should have failed:\n%s", args, result.Stdout)
		}
		return harness.Contains(result.Stdout+result.Stderr, parts...)
	})
}

// login logs in as admin, with the password that argolog generated.
func (a *instance) login() {
	a.t.Helper()
	transport := "--insecure"
	if a.Get(harness.Instance).Field("{.spec.server.insecure}") == "true" {
		transport = "--plaintext"
	}
	a.argocd("login", a.address("argocd-server", "https"), transport, "--skip-test-tls",
		"--username", "admin", "--password", a.SecretValue("argocd-cluster", "admin.password"))
}

// expectVersion asks the server for its version.
func (a *instance) expectVersion(version string) {
	a.t.Helper()
	a.answers([]string{"version", "--short"}, fmt.Sprint("argocd-server: ", version))
}

// argolog runs one of argolog's commands on the instance's namespace.
func (a *instance) argolog(args ...string) cluster.Result {
	a.t.Helper()
	binary := filepath.Join(a.home, "argolog")
	if _, err := os.Stat(binary); err != nil {
		a.Must(cluster.BuildArgolog(a.t.Context(), binary, given.OperatorVersion))
	}
	env := []string{"KUBECONFIG=" + suite.cluster.Kubeconfig, "ARGOCD_CLUSTER_CONFIG_NAMESPACES=" + a.Namespace}
	return suite.cluster.Run(a.t.Context(), "", env, slices.Concat([]string{binary}, args, []string{"--namespace", a.Namespace})...)
}
