package install

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/harness"
)

const serverImage = "{.spec.template.spec.containers[0].image}"

// restart brings the operator back with another default image, as a new release would have.
func restart(h *harness.Test, image string, flags ...string) {
	if h.Operator.Process != nil {
		h.Operator.Stop()
	}
	h.Operator.Env = append(h.Operator.Env, "ARGOCD_IMAGE="+image)
	h.Start(flags...)
}

func expectHeld(h *harness.Test, image string) {
	h.Expect(harness.Instance, harness.Condition("Held", "reason"), "Upgrade")
	h.Expect(server, serverImage, image)
}

func TestUpgradesComeInWaves(t *testing.T) {
	const old, next, broken = "argocd:v1", "argocd:v2", "argocd:" + cluster.BrokenImage
	h := harness.New(t)
	second := h.In(h.AddNamespace("second"))
	restart(h, old)
	h.Install("")
	second.Install("")
	oldBuild := h.Binary
	h.Binary = filepath.Join(t.TempDir(), "argolog")
	h.Must(cluster.BuildArgolog(t.Context(), h.Binary, "v0.0.1-test"))

	t.Log("an upgrade that breaks the first instance goes no further, even after a restart")
	for range 2 {
		restart(h, broken, "--max-upgrading=1")
		h.Expect("deployment/argocd-repo-server", serverImage, broken)
		h.Expect(harness.Instance, harness.Condition("Ready", "reason"), "Upgrading")
		h.Quiet(time.Second)
		expectHeld(second, old)
	}
	second.ExpectPart(harness.Instance, harness.Condition("Held", "message"), "the upgrade waves stopped at "+h.Namespace+"/argocd")

	t.Log("a fixed one repairs it and reaches the rest")
	restart(h, next, "--max-upgrading=1", "--upgrade-soak=1s")
	for _, instance := range []*harness.Test{h, second} {
		instance.Expect(server, serverImage, next)
		instance.Ready()
	}

	t.Log("a manual downgrade waits for each instance's release")
	h.Binary = oldBuild
	restart(h, old, "--upgrades=manual")
	expectHeld(h, next)
	second.Patch(harness.Instance, `metadata: {annotations: {argolog/release: "true"}}`)
	second.Expect(server, serverImage, old)
	second.Ready()
	h.Quiet(time.Second)
	expectHeld(h, next)

	restart(h, old, "--upgrade-soak=1s")
	h.Expect(server, serverImage, old)
	h.Converged()
}
