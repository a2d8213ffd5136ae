package e2e

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/test/internal/harness"
)

func TestALiveInstallConvertsAsItsManifestsDo(t *testing.T) {
	h := harness.New(t)
	release, err := os.ReadFile("../../internal/cli/convert/testdata/release.yaml")
	h.Must(err)
	var list struct{ Items []json.RawMessage }
	h.Must(yaml.Unmarshal(release, &list))
	for _, item := range list.Items {
		h.Apply(string(item))
	}
	fromFile := h.Argolog(string(release), "convert", "-n", h.Namespace, "-f", "-")
	fromCluster := h.Argolog("", "convert", "-n", h.Namespace, "--cluster")
	if fromFile.Stdout == "" {
		t.Fatalf("convert printed nothing: %s", fromFile.Stderr)
	}
	if diff := cmp.Diff(fromFile.Stdout, fromCluster.Stdout); diff != "" {
		t.Errorf("(-file +cluster):\n%s\n%s", diff, fromCluster.Stderr)
	}
	h.Apply(fromCluster.Stdout) // the API server takes it
}

func TestAnAutoscalerScalesByMemoryToo(t *testing.T) {
	h := harness.New(t)
	h.Run()
	h.Install("{server: {autoscale: {enabled: true, targetMemoryUtilizationPercentage: 70}}}")
	h.Expect("horizontalpodautoscaler/argocd-server", "{.spec.metrics[*].resource.target.averageUtilization}", "70 50")
}
