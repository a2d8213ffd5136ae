package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/harness"
)

// applicationsOf34 keeps what Argo CD 3.4 writes, and lacks a field of 3.5.
const applicationsOf34 = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: applications.argoproj.io}
spec:
  group: argoproj.io
  scope: Namespaced
  names: {kind: Application, plural: applications}
  versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec: {type: object}
            status:
              type: object
              x-kubernetes-preserve-unknown-fields: true
              properties: {summary: {type: object, properties: {images: {type: array, items: {type: string}}}}}
`

const rolloutState = "{.status.rollout.phase} {.status.rollout.reason}"

func TestAnUpgradeWaitsForItsCRDs(t *testing.T) {
	h := harness.Alone(t, cluster.Options{})
	h.Apply(applicationsOf34)
	h.Run()
	h.Install("version: v3.4.1")
	h.Spec("version: v3.4.2")
	h.Expect(harness.Instance, "{.status.version}", "v3.4.2")

	h.Spec("version: v3.5.1")
	h.Expect(harness.Instance, rolloutState, "Waiting CRDs")
	h.Must(harness.Contains(h.Get(harness.Instance).Field(harness.Condition("Held", "message")), "isAppOfApps", "argolog crds mend"))
	h.ExpectPart(harness.RepoServer, pod("containers[0].image"), ":v3.4.2")

	for _, effect := range []string{"updated", "unchanged"} {
		h.Must(harness.Contains(h.Argolog("", "crds", "mend").Stdout, "applications.argoproj.io "+effect, "applicationsets.argoproj.io "))
	}
	h.Expect(harness.Instance, "{.status.version}", "v3.5.1")
}

// No container runs here, so the copies never answer.
func TestARehearsalThatIsCutOffLeavesNothingBehind(t *testing.T) {
	h := harness.New(t)
	h.Run()
	if result := h.Argolog("", "rehearse", "-n", h.Namespace, "--version=v3.5.1"); !strings.Contains(result.Stderr, "no Deployment") {
		t.Errorf("with no Argo CD, it says: %s", result.Stderr)
	}
	h.Install("{}")
	result := h.Argolog("", "rehearse", "-n", h.Namespace, "--version=v3.5.1", "--timeout=4s")
	if result.Code != 1 || !strings.Contains(result.Stderr, "does not start") {
		t.Errorf("it exits with %d, and says: %s", result.Code, result.Stderr)
	}
	h.Eventually(func() error {
		for _, kind := range []string{"pod", "job", "networkpolicy"} {
			for _, object := range h.List(kind) {
				if strings.Contains(object.GetName(), "rehearsal") {
					return fmt.Errorf("the %s %s is still there", kind, object.GetName())
				}
			}
		}
		return nil
	})
}
