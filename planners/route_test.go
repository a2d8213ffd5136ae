package planners_test

import (
	"strings"
	"testing"

	"github.com/argolog/argolog/internal/object/kinds"
)

func TestRouteHosts(t *testing.T) {
	label := strings.Repeat("a", 63)
	withHost := func(t *testing.T, host string) *world {
		return installed(t, `{server: {route: {enabled: true}, host: `+host+`}}`)
	}
	route := ref(kinds.Route, "argocd-server")

	t.Run("a host that fits is used as it is", func(t *testing.T) {
		w := withHost(t, label+".example")
		w.expectText(string(w.State().Object(route).Body.JSON()), `"host":"`+label+`.example"`)
		if warnings := w.condition("Warnings"); warnings != "" {
			t.Errorf("warned: %s", warnings)
		}
	})
	t.Run("a first label that is too long is cut, with a warning", func(t *testing.T) {
		w := withHost(t, label+"b.example")
		w.expectText(string(w.State().Object(route).Body.JSON()), `"host":"`+label+`.example"`)
		w.expectText(w.condition("Warnings"), "spec.server.host", `"`+label+`.example"`)
	})
	t.Run("another label that is too long blocks the Route", func(t *testing.T) {
		w := withHost(t, "cd."+label+"b.example")
		w.expectText(w.condition("Reconciled"), "spec.server.host", "is not a host name")
		if w.State().Object(route) != nil {
			t.Error("the Route was made")
		}
	})
}
