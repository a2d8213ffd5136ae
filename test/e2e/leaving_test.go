package e2e

import (
	"fmt"
	"testing"

	"github.com/argolog/argolog/test/internal/harness"
)

// TestLeavingKeepsArgoCDRunning follows docs/move/leaving.md.
func TestLeavingKeepsArgoCDRunning(t *testing.T) {
	h := harness.New(t)
	shop := h.In(h.AddNamespace("shop"))
	h.Start()
	shop.ManageFrom(h.Namespace)
	h.Install("notifications: {enabled: true}")
	shop.Get("rolebinding/argocd-argocd-application-controller")
	h.Converged()
	h.Ready()
	identities := func() map[string]string {
		all := map[string]string{}
		for _, in := range []*harness.Test{h, shop} {
			for ref := range in.Objects() {
				all[in.Namespace+" "+ref] = string(in.Get(ref).GetUID())
			}
		}
		for _, pod := range h.List("pod") {
			all[pod.GetName()] = fmt.Sprint(pod.GetUID(), pod.GetDeletionTimestamp())
		}
		return all
	}
	before := identities()

	h.Operator.Stop()
	h.Patch(harness.Instance, "metadata: {finalizers: null}")
	for _, ref := range []string{harness.Instance, "notificationsconfiguration/default-notifications-configuration"} {
		h.Patch(ref, "metadata: {finalizers: [orphan]}") // what --cascade=orphan has the API server do
		h.Delete(ref)
		h.ExpectGone(ref)
	}

	h.Must(harness.Diff(before, identities()))
	for ref := range h.Objects() { // with no owner, nothing is collected later either
		if owners := h.Get(ref).GetOwnerReferences(); len(owners) > 0 {
			t.Errorf("%s still belongs to %v", ref, owners)
		}
	}
}
