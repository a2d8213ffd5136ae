package e2e

import (
	"testing"

	"github.com/argolog/argolog/test/internal/harness"
)

func TestAVersionChangeWaitsForAWave(t *testing.T) {
	h := harness.New(t)
	h.Settings = []string{"--hold-version-changes"}
	image := pod("containers[0].image")
	h.Run("--upgrades=manual")
	h.Install("version: v3.4.1")

	h.Spec("version: v3.4.2")
	h.ExpectPart(harness.Instance, harness.Condition("Held", "message"), "argocd:v3.4.2 waits for an upgrade wave")
	h.Operator.Kill()
	h.Spec("{version: v3.4.2, server: {replicas: 2}}")
	h.Start("--upgrades=manual")
	h.Expect(harness.Instance, harness.Condition("Held", "observedGeneration"), h.Get(harness.Instance).Field(generation))
	h.ExpectPart(harness.Server, image, ":v3.4.1")
	h.Patch(harness.Instance, "metadata: {annotations: {argolog/release: 'true'}}")
	h.ExpectPart(harness.Server, image, ":v3.4.2")
	h.Expect(harness.Instance, "{.metadata.annotations.argolog/release}", "")
	h.Ready()

	h.Operator.Kill()
	h.Start()
	for _, version := range []string{"v3.4.3", "v3.4.4"} {
		h.Spec("version: " + version)
		h.ExpectPart(harness.Server, image, ":"+version)
		h.Expect(harness.Instance, "{.status.version}", version) // until then, Ready is about the version before
		h.Ready()
	}
	h.ExpectMetric(2, "argolog_fold_events_total", `type="released"`)
}
