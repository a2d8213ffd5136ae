//go:build tools

package install

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/remotecommand"
	"k8s.io/streaming/pkg/httpstream"
	"k8s.io/streaming/pkg/httpstream/spdy"

	"github.com/argolog/argolog/test/internal/harness"
	"github.com/argolog/argolog/test/internal/sandbox"
)

// serveExec puts a pod on a node of its own, whose kubelet can do nothing but exec.
func serveExec(t *testing.T, h *harness.Test, pod *sandbox.Pod) *httptest.Server {
	kubelet := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		streams, done := acceptStreams(w, r)
		defer done()
		if streams == nil {
			return
		}
		result := h.Cluster.Run(t.Context(), "", nil, pod.Command(&pod.Spec.Containers[0], r.URL.Query()["command"]...)...)
		status := `{"status": "Success"}`
		if result.Code != 0 {
			status = fmt.Sprintf(`{"status": "Failure", "reason": "NonZeroExitCode", `+
				`"details": {"causes": [{"reason": "ExitCode", "message": "%d"}]}}`, result.Code)
		}
		for _, out := range [][2]string{{"stdout", result.Stdout}, {"stderr", result.Stderr}, {"error", status}} {
			_, _ = io.WriteString(streams[out[0]], out[1]) //nolint:errcheck // the client reports a short answer
			_ = streams[out[0]].Close()                    //nolint:errcheck // the client reports a short answer
		}
	}))
	t.Cleanup(kubelet.Close)
	host, port, err := net.SplitHostPort(kubelet.Listener.Addr().String())
	h.Must(err)
	h.Apply(fmt.Sprintf("{apiVersion: v1, kind: Node, metadata: {name: %s}}", pod.Name))
	h.Patch("node/"+pod.Name, fmt.Sprintf("status: {addresses: [{type: InternalIP, address: %s}], "+
		"daemonEndpoints: {kubeletEndpoint: {Port: %s}}}", host, port), "status")
	name := map[string]any{"name": pod.Name}
	post(t, h, "pods", "binding", map[string]any{"apiVersion": "v1", "kind": "Binding", "metadata": name, "target": name})
	return kubelet
}

// acceptStreams upgrades a request, and gives its three streams by type. done waits until the client has hung up.
func acceptStreams(w http.ResponseWriter, r *http.Request) (streams map[string]httpstream.Stream, done func()) {
	if _, err := httpstream.Handshake(r, w, []string{remotecommand.StreamProtocolV4Name}); err != nil {
		return nil, func() {}
	}
	opened := make(chan httpstream.Stream)
	connection := spdy.NewResponseUpgrader().UpgradeResponse(w, r, func(stream httpstream.Stream, replied <-chan struct{}) error {
		go func() { <-replied; opened <- stream }()
		return nil
	})
	streams = map[string]httpstream.Stream{}
	for range 3 {
		stream := <-opened
		streams[stream.Headers().Get(corev1.StreamType)] = stream
	}
	return streams, func() { <-connection.CloseChan() }
}
