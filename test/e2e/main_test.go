// Package e2e tests the argolog binary from outside, on a real control plane.
package e2e

import (
	"context"
	"slices"
	"testing"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/harness"
)

func TestMain(m *testing.M) {
	harness.Main(m, gatewayCRD("httproutes"), gatewayCRD("grpcroutes"), gatewayCRD("backendtlspolicies"),
		harness.SchemalessCRD("monitoring.coreos.com", "ServiceMonitor"), harness.SchemalessCRD("monitoring.coreos.com", "PrometheusRule"))
}

func gatewayCRD(resource string) func() (string, error) {
	return func() (string, error) { return cluster.GatewayCRD(context.Background(), resource) }
}

// Templates that many tests read.
const (
	podTemplate = "{.spec.template}"
	generation  = "{.metadata.generation}"
)

// pod gives the template for a field of a workload's pod spec.
func pod(field string) string { return "{.spec.template.spec." + field + "}" }

// condition gives the template for a condition's status and reason.
func condition(name string) string {
	return harness.Condition(name, "status") + " " + harness.Condition(name, "reason")
}

// rolled runs change, and checks that it writes exactly these workloads, once each, with new pod templates.
func rolled(t *testing.T, h *harness.Test, change func(), want ...string) {
	t.Helper()
	before := map[string]cluster.Object{}
	for _, kind := range []string{"deployment", "statefulset"} {
		for _, workload := range h.List(kind) {
			before[kind+"/"+workload.GetName()] = workload
		}
	}
	change()
	for _, ref := range want {
		h.ExpectChange(ref, podTemplate, before[ref].Field(podTemplate))
	}
	h.Converged()
	for ref, old := range before {
		expected := old.GetGeneration()
		if slices.Contains(want, ref) {
			expected++
		}
		if got := h.Get(ref).GetGeneration(); got != expected {
			t.Errorf("%s went from generation %d to %d, want %d", ref, old.GetGeneration(), got, expected)
		}
	}
}

// secret gives the manifest of a Secret whose data is a YAML map without its braces.
func secret(name, data string) string {
	return "{apiVersion: v1, kind: Secret, metadata: {name: " + name + "}, stringData: {" + data + "}}"
}
