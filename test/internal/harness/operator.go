package harness

import (
	"context"
	"crypto/rand"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/proxy"
)

// NewOperator prepares one more "argolog run", with a user and a data folder of
// its own, that watches what the test's does. The caller starts it.
func (h *Test) NewOperator() *cluster.Operator {
	h.t.Helper()
	user, err := h.Cluster.User("operator-"+rand.Text()[:8], cluster.Masters)
	h.Must(err)
	operator, err := h.Cluster.Operator(user, h.Binary, "run")
	h.Must(err)
	if h.Operator != nil {
		operator.Env = slices.Clone(h.Operator.Env)
	}
	h.t.Cleanup(func() {
		if operator.Process == nil {
			return
		}
		operator.Kill()
		if h.t.Failed() {
			h.t.Logf("the end of the operator's output:\n%s", operator.Tail(30))
		}
	})
	return operator
}

// Confine makes the Operator watch only the test's namespaces, as New does.
func (h *Test) Confine() {
	if h.watched == nil {
		h.watch(h.Namespace)
	}
}

func (h *Test) watch(namespace string) {
	h.watched = append(h.watched, namespace)
	h.Operator.Env = append(h.Operator.Env, "WATCH_NAMESPACE="+strings.Join(h.watched, ",")) // the last one counts
}

// Run is Start, and makes the test end with Converged and a clean stop.
func (h *Test) Run(flags ...string) {
	h.t.Helper()
	h.Start(flags...)
	h.t.Cleanup(func() {
		if h.t.Failed() {
			return
		}
		h.Converged()
		if code := h.Operator.Stop(); code != 0 {
			h.Must(fmt.Errorf("the operator ended with code %d on SIGTERM", code))
		}
	})
}

// Start starts the Operator with the Settings and these flags, and waits until it is ready.
// After Operator.Kill or Operator.Stop it starts it again.
func (h *Test) Start(flags ...string) {
	h.t.Helper()
	h.Operator.Command = slices.Concat([]string{h.Binary, "run"}, h.Settings, flags)
	h.Must(h.Operator.Start())
	h.Must(h.Operator.WaitReady(h.Context))
}

// Converged waits until the next plan is empty, and checks that the log replays.
func (h *Test) Converged() {
	h.t.Helper()
	h.Eventually(func() error {
		h.Quiet(200 * time.Millisecond) // cheaper than a plan that comes too early
		return h.Plan("--exit-code").Err()
	})
	replay := h.Argolog("", "replay", "--verify")
	h.Must(replay.Err())
	if strings.Contains(replay.Stdout, "only the wording differs") {
		h.Must(fmt.Errorf("the same build gives other reasons or causes in a replay:\n%s", replay.Stdout))
	}
}

// Plan runs "argolog plan --cluster" with the Operator's settings. Its requests do not count as the Operator's.
func (h *Test) Plan(flags ...string) cluster.Result {
	return h.Argolog("", slices.Concat([]string{"plan", "--cluster"}, h.Settings, flags)...)
}

// Argolog runs a command as the administrator, with the Operator's variables and data folder.
func (h *Test) Argolog(stdin string, args ...string) cluster.Result {
	ctx, cancel := context.WithTimeout(h.Context, Timeout)
	defer cancel()
	env := append(h.Operator.Environment(), "KUBECONFIG="+h.Cluster.Kubeconfig)
	return h.Cluster.Run(ctx, stdin, env, append([]string{h.Binary}, args...)...)
}

// Quiet waits until the Operator has made no request for the given time.
func (h *Test) Quiet(quiet time.Duration) {
	h.t.Helper()
	h.Must(h.Operator.User.Quiet(h.Context, quiet, Timeout))
}

// Requests gives the Operator's requests so far, without watches and Leases.
func (h *Test) Requests() []cluster.Request {
	h.t.Helper()
	requests, err := h.Operator.User.Requests()
	h.Must(err)
	return requests
}

// Metric adds up the Operator's series of that name whose labels contain every part, such as `stage="plan"`.
func (h *Test) Metric(name string, parts ...string) (sum float64) {
	h.t.Helper()
	text, err := h.Operator.Metrics(h.Context)
	h.Must(err)
	if !strings.Contains(text, "\n"+name) {
		h.Must(fmt.Errorf("the operator has no metric %s", name))
	}
	for line := range strings.Lines(text) {
		if (strings.HasPrefix(line, name+" ") || strings.HasPrefix(line, name+"{")) && Contains(line, parts...) == nil {
			value, err := strconv.ParseFloat(strings.TrimSpace(line[strings.LastIndexByte(line, ' '):]), 64)
			h.Must(err)
			sum += value
		}
	}
	return sum
}

// ExpectMetric waits until Metric gives want. The operator sets a gauge after it has written the status that says the same.
func (h *Test) ExpectMetric(want float64, name string, parts ...string) {
	h.t.Helper()
	h.Eventually(func() error {
		if got := h.Metric(name, parts...); got != want {
			return fmt.Errorf("%s%v is %v, not %v", name, parts, got, want)
		}
		return nil
	})
}

// Proxy routes the requests that an operator makes from its next start on through a new proxy, which lasts as long as the test.
func Proxy(t *testing.T, o *cluster.Operator) *proxy.Proxy {
	t.Helper()
	p, err := proxy.Start(o.User.Config)
	must(t, err)
	t.Cleanup(p.Close)
	o.User.Kubeconfig = filepath.Join(t.TempDir(), "kubeconfig")
	must(t, cluster.WriteKubeconfig(o.User.Kubeconfig, p.Config))
	return p
}
