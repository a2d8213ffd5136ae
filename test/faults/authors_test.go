package faults

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"time"

	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/test/internal/harness"
	"github.com/argolog/argolog/test/internal/proxy"
)

// lateReply lets the watches report a write well before its reply.
func lateReply(w http.ResponseWriter, r *http.Request, pass http.Handler) bool {
	reply := httptest.NewRecorder()
	pass.ServeHTTP(reply, r)
	time.Sleep(150 * time.Millisecond)
	maps.Copy(w.Header(), reply.Header())
	w.WriteHeader(reply.Code)
	_, _ = reply.Body.WriteTo(w) //nolint:errcheck // the client may have gone
	return true
}

func TestTheLogTellsArgologsWritesFromOthers(t *testing.T) {
	lostReply := proxy.Fault(proxy.LoseReply).Where(proxy.Half(1))
	for name, fault := range map[string]proxy.Fault{"late replies": lateReply, "lost replies": lostReply} {
		t.Run(name, func(t *testing.T) {
			h := harness.New(t)
			s := setScene(t, h)
			h.Install("{server: {replicas: 3, logLevel: debug}, repo: {env: [{name: A, value: b}]}, applicationSet: {}}")
			s.proxy.Inject(fault.Where(proxy.Writes))
			rotate := func(redis string) {
				const inputs = "{.metadata.annotations.argolog/inputs}"
				old := h.Get(redis).Field(inputs)
				h.Patch("secret/"+redisSecret, "metadata: {annotations: {argolog/rotate: 'true'}}")
				h.ExpectChange(redis, inputs, old)
				h.Ready()
			}

			t.Log("argolog removes fields, pods and objects, and replaces a workload")
			h.Install("server: {replicas: 1}")
			rotate(harness.Redis)
			h.Install("{server: {replicas: 1}, ha: {enabled: true}}")
			rotate("statefulset/argocd-redis-ha-server")

			t.Log("someone scales a workload, which managedFields may not show")
			s.proxy.Heal()
			h.Patch(harness.Server, "spec: {replicas: 2}", "scale")
			h.Expect(harness.Server, "{.spec.replicas}", "1")
			h.Ready()
			h.Converged()

			var others []string
			for _, c := range quickjson.Read[history.Timeline]([]byte(h.Argolog("", "report", "-o", "json").Stdout)).Changes {
				if !c.ByArgolog && c.Ref.Kind != kinds.ArgoCD && c.Ref.Kind != kinds.Namespace {
					others = append(others, string(c.Verb)+" "+c.Ref.Name+c.Pod)
				}
			}
			if want := []string{"update " + redisSecret, "update " + redisSecret, "update argocd-server"}; !slices.Equal(others, want) {
				t.Errorf("other people's changes are %q, want %q", others, want)
			}
		})
	}
}
