//go:build tools

package install

import (
	"testing"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/harness"
)

func TestPlanTakesTheSettingsOfTheOperatorInTheCluster(t *testing.T) {
	t.Parallel()
	h := harness.Alone(t, cluster.Options{})
	h.Spec("")
	install := func(name, registry string) {
		h.Apply(run(t, h, "helm", "template", name, inCheckout(h, "deploy/chart"), "--namespace", h.Namespace,
			"--show-only=templates/operator.yaml", "--set=replicas=1,clusterConfigNamespaces={"+h.Namespace+"},instanceImages.registry="+registry))
	}
	install("argolog", "one.example")
	h.Must(harness.Contains(h.Plan("--verbose").Stdout,
		"one.example/argoproj/argocd", "+ ClusterRole", "the operator "+h.Namespace+"/argolog"))
	h.Must(harness.Contains(h.Plan("--verbose", "--image-registry=given.example").Stdout, "given.example/argoproj/argocd", "+ ClusterRole"))
	h.Must(harness.Contains(h.Plan("--verbose", "--operator=none").Stdout, "quay.io/argoproj/argocd"))

	install("argolog-blue", "two.example")
	h.Must(harness.Contains(h.Plan().Stderr, "name one with --operator"))
	h.Must(harness.Contains(h.Plan("--verbose", "--operator="+h.Namespace+"/argolog-blue").Stdout, "two.example/argoproj/argocd"))
}
