package install

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/harness"
	"github.com/argolog/argolog/test/internal/proxy"
)

const (
	lease  = "lease/b674928d.argoproj.io"
	holder = "{.spec.holderIdentity}"
)

// elect gives the flags for an election in the test's namespace that pays no heed to other tests' Leases.
func elect(h *harness.Test, duration string, flags ...string) []string {
	return append([]string{
		"--leader-elect", "--disjoint-from-upstream", "--leader-election-namespace=" + h.Namespace,
		"--leader-election-lease-duration=" + duration,
	}, flags...)
}

// upstreamLease is one that argocd-operator has just renewed.
func upstreamLease(seconds int) string {
	return fmt.Sprintf(`{apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: {name: b674928d.argoproj.io},
  spec: {holderIdentity: manager-7d9_1f3a, leaseDurationSeconds: %d, renewTime: %q}}`,
		seconds, time.Now().UTC().Format(metav1.RFC3339Micro))
}

func expectIdle(t *testing.T, h *harness.Test) {
	t.Helper()
	if writes := cluster.Writes(h.Requests()); len(writes) > 0 || h.Metric("argolog_leader") != 0 {
		t.Errorf("an operator without the Lease leads, or wrote %v", writes)
	}
}

func TestStandbyTakesOver(t *testing.T) {
	for name, c := range map[string]struct {
		duration string
		end      func(*cluster.Operator)
	}{
		"after a crash, when the Lease expires": {"6s", func(o *cluster.Operator) { o.Kill() }},
		// Only a release gets the standby there before the test gives up.
		"after a clean stop, at once": {"1h", func(o *cluster.Operator) { o.Stop() }},
	} {
		t.Run(name, func(t *testing.T) {
			h := harness.New(t)
			h.Start(elect(h, c.duration)...)
			h.Install("")
			first := h.Get(lease).Field(holder)
			standby := withOperator(h)
			standby.Run(elect(h, "1m")...)
			expectLog(standby, first+" holds the Lease")
			h.Install("server: {replicas: 2}")
			expectIdle(t, standby)
			listed := len(standby.Requests())

			c.end(h.Operator)
			h.Patch(server, "spec: {replicas: 5}") // nobody may be in charge
			h.ExpectChange(lease, holder, first)
			h.Expect(server, "{.spec.replicas}", "2")
			for _, request := range standby.Requests()[listed:] {
				if request.Verb == "list" && request.Resource != "leases" {
					t.Errorf("the standby had yet to %v", request)
				}
			}
			expectInCharge(h)
			h.Expect(lease, "{.spec.leaseTransitions}", "1")
		})
	}
}

func TestLeaderStopsWithoutItsLease(t *testing.T) {
	t.Run("that another has taken", func(t *testing.T) {
		h := harness.New(t)
		h.Start(elect(h, "6s")...)
		h.Get(lease)
		h.Patch(lease, "spec: {holderIdentity: usurper}")
		expectEnd(t, h, "to usurper")
		h.Expect(lease, holder, "usurper")
	})
	t.Run("that it cannot renew", func(t *testing.T) {
		h := harness.New(t)
		p := harness.Proxy(t, h.Operator)
		h.Start(elect(h, "6s")...)
		h.Get(lease)
		p.Inject(proxy.Answer(http.StatusInternalServerError).Where(proxy.Resource("leases")))
		expectEnd(t, h, "not renewed for 4s")
	})
}

func expectEnd(t *testing.T, h *harness.Test, reason string) {
	t.Helper()
	expectLog(h, reason)
	if code := h.Operator.Wait(); code != 1 {
		t.Errorf("the operator ended with code %d", code)
	}
}

func TestWaitsForUpstream(t *testing.T) {
	h := harness.New(t)
	upstream := h.In(h.AddNamespace("upstream"))
	upstream.Apply(upstreamLease(3600))
	h.In(h.AddNamespace("tenant")).Apply(upstreamLease(3600)) // which stops nothing
	h.Spec("")
	h.Start(elect(h, "15s", "--disjoint-from-upstream=false", "--upstream-namespaces="+upstream.Namespace)...)
	expectLog(h, "argocd-operator is running", upstream.Namespace, "--disjoint-from-upstream")
	expectIdle(t, h)

	// Upstream does not release its Lease; it only stops renewing it.
	upstream.Apply(upstreamLease(1))
	h.Ready()
	expectLog(h, "ignoring a Lease")

	upstream.Apply(upstreamLease(3600))
	expectEnd(t, h, "argolog: argocd-operator is running")
	h.Expect(lease, holder, "")

	h.Run(elect(h, "1m")...)
	expectInCharge(h)
	upstream.Delete(lease)
}

func TestShardsKeepApart(t *testing.T) {
	blue := harness.New(t)
	other := blue.AddNamespace("green")
	green := withOperator(blue).In(other)
	shards := map[string]*harness.Test{"blue": blue, "green": green}
	for name, shard := range shards {
		shard.Spec("")
		shard.Patch(harness.Instance, "metadata: {labels: {shard: "+name+"}}")
	}
	for name, shard := range shards {
		shard.Settings = []string{"--label-selector=shard=" + name}
		shard.Run(elect(blue, "1m", "--leader-election-id="+name)...)
	}
	for name, shard := range shards {
		shard.Ready()
		expectInCharge(shard)
		for _, write := range cluster.Writes(shard.Requests()) {
			if write.Namespace != shard.Namespace {
				t.Errorf("the shard %s did %s", name, write)
			}
		}
	}
}

func TestOutageFailsReadinessButNotLiveness(t *testing.T) {
	h := harness.New(t)
	p := harness.Proxy(t, h.Operator)
	h.Start()
	p.Inject(proxy.Down)
	p.DropWatches()
	h.Eventually(func() error {
		h.Must(h.Operator.Probe(t.Context(), "/healthz"))
		return harness.Contains(fmt.Sprint(h.Operator.Probe(t.Context(), "/readyz")), "503")
	})
	p.Heal()
	h.Must(h.Operator.WaitReady(t.Context()))
}

func TestWaitsForOpenShiftGitOps(t *testing.T) {
	t.Parallel()
	h := harness.Alone(t, cluster.Options{})
	h.Apply(strings.Replace(upstreamLease(3600), "b674928d.argoproj.io", "2b63967d.openshift.io", 1))
	h.Run("--leader-elect", "--leader-election-namespace="+h.Namespace)
	expectLog(h, "2b63967d.openshift.io")
	expectIdle(t, h)
	h.Delete("lease/2b63967d.openshift.io")
	h.Install("")
}
