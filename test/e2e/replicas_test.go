package e2e

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/streaming/pkg/httpstream"
	"k8s.io/streaming/pkg/httpstream/spdy"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/harness"
)

const (
	execNode = `{apiVersion: v1, kind: Node, metadata: {name: %s}, status: {
  addresses: [{type: InternalIP, address: 127.0.0.1}], daemonEndpoints: {kubeletEndpoint: {Port: %d}}}}`
	operatorPod = `{apiVersion: v1, kind: Pod,
  metadata: {name: %s, labels: {app.kubernetes.io/name: argolog, app.kubernetes.io/component: operator}},
spec: {nodeName: %s, containers: [{name: argolog, image: %s}]}}`
)

// serveExec stands in for a kubelet: it runs the command of an exec with the variables of the pod's operator.
func serveExec(h *harness.Test, pods map[string]*cluster.Operator) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("/exec/{namespace}/{pod}/argolog", func(w http.ResponseWriter, r *http.Request) {
		if _, err := httpstream.Handshake(r, w, []string{"v4.channel.k8s.io"}); err != nil {
			return
		}
		opened := make(chan httpstream.Stream)
		conn := spdy.NewResponseUpgrader().UpgradeResponse(w, r, func(stream httpstream.Stream, replied <-chan struct{}) error {
			go func() { <-replied; opened <- stream }()
			return nil
		})
		if conn == nil {
			return
		}
		defer conn.Close() //nolint:errcheck // the client reports a short answer
		command := append([]string{h.Binary}, r.URL.Query()["command"][1:]...)
		result := h.Cluster.Run(r.Context(), "", pods[r.PathValue("pod")].Environment(), command...)
		status := `{"status": "Success"}`
		if err := result.Err(); err != nil {
			status = fmt.Sprintf(`{"status": "Failure", "message": %q}`, err)
		}
		output := map[string]string{
			corev1.StreamTypeStdout: result.Stdout, corev1.StreamTypeStderr: result.Stderr, corev1.StreamTypeError: status,
		}
		for range len(output) {
			stream := <-opened
			go func() {
				_, _ = io.WriteString(stream, output[stream.Headers().Get(corev1.StreamType)]) //nolint:errcheck // the client reports a short answer
				_ = stream.Close()                                                             //nolint:errcheck // the client reports a short answer
			}()
		}
		<-conn.CloseChan()
	})
	return mux
}

func TestTheLogIsReadFromEveryReplicaAcrossAFailover(t *testing.T) {
	h := harness.New(t)
	first, second := h.Operator, h.NewOperator()
	kubelet := httptest.NewTLSServer(serveExec(h, map[string]*cluster.Operator{"argolog-0": first, "argolog-1": second}))
	defer kubelet.Close()
	h.Apply(fmt.Sprintf(execNode, h.Namespace, kubelet.Listener.Addr().(*net.TCPAddr).Port))
	for name, image := range map[string]string{"argolog-0": "argolog", "argolog-1": "argolog", "argolog-2": cluster.BrokenImage} {
		h.Eventually(func() error { // the namespace's default account may not be there yet
			return h.Cluster.In(h.Namespace).Apply(t.Context(), fmt.Sprintf(operatorPod, name, h.Namespace, image))
		})
	}
	h.Expect("pod/argolog-0", "{.status.phase}", "Running")
	h.Expect("pod/argolog-1", "{.status.phase}", "Running")
	answer := func(args string, parts ...string) {
		t.Helper()
		result := h.Argolog("", append(strings.Fields(args), "--cluster", "--operator-namespace", h.Namespace)...)
		h.Must(result.Err())
		h.Must(harness.Contains(result.Stdout+result.Stderr, parts...))
	}

	election := []string{
		"--leader-elect", "--leader-election-namespace", h.Namespace, "--leader-election-id", h.Namespace, "--disjoint-from-upstream",
	}
	h.Start(election...)
	h.Install("")
	h.Operator = second
	h.Run(election...)
	answer("status", "Synced", "argolog-2: it is Pending") // the standby has no log yet
	first.Stop()
	h.Eventually(func() error { return h.Argolog("", "status").Err() })
	h.Install("server: {logLevel: debug}")
	h.Converged()

	const gap = "the last entry of argolog-0, until argolog-1 took over"
	answer("why deploy/argocd-server -n "+h.Namespace, "generation 2", "on argolog-1", "the instance is new", "on argolog-0", gap)
	answer("history argocd", "generation 2", "logLevel: debug", "generation 1", gap)
	answer("log --kind argocd", "argolog-0", "argolog-1", gap)
	answer("replay --verify", "0 differently")
	export := filepath.Join(t.TempDir(), "both.argolog")
	answer("export --out "+export, "2 files", gap)
	h.Must(harness.Contains(h.Argolog("", "why", "deploy/argocd-server", "--data-dir", export).Stdout, "on argolog-1", "on argolog-0"))
}
