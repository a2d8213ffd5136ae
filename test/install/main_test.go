package install

import (
	"testing"

	"github.com/argolog/argolog/test/internal/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

const server = "deployment/argocd-server"

// expectInCharge makes sure that some operator repairs the instance.
func expectInCharge(h *harness.Test) {
	const service = "service/argocd-repo-server"
	uid := string(h.Get(service).GetUID())
	h.Delete(service)
	h.ExpectChange(service, "{.metadata.uid}", uid)
}

// withOperator gives the test with one more operator in place of its own.
func withOperator(h *harness.Test) *harness.Test {
	other := h.In(h.Namespace)
	other.Operator = h.NewOperator()
	return other
}

func expectLog(h *harness.Test, parts ...string) {
	h.Eventually(func() error { return harness.Contains(h.Operator.Log(), parts...) })
}
