package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/harness"
)

func TestPlanForOneInstanceListsLittleAndAnswersTheSame(t *testing.T) {
	t.Parallel()
	h := harness.Alone(t, cluster.Options{})
	names := []string{h.Namespace}
	for _, suffix := range []string{"central", "apart", "tenant", "former", "apps"} {
		names = append(names, h.AddNamespace(suffix))
	}
	central, apart, tenant, former := names[1], names[2], names[3], names[4]
	h.Operator.Env = append(h.Operator.Env, "ARGOCD_CLUSTER_CONFIG_NAMESPACES="+central)
	h.In(tenant).ManageFrom(h.Namespace)
	h.In(former).ManageFrom(h.Namespace)
	h.Start()
	h.Install("{}")
	h.In(central).Install("{sourceNamespaces: ['*-apps']}")
	h.In(apart).Install("{}")
	h.Quiet(500 * time.Millisecond)
	h.Operator.Stop()
	h.In(former).ManageFrom("")
	names = append(names, h.AddNamespace("new-apps"))

	moved := fmt.Sprintf("{apiVersion: v1, kind: Namespace, metadata: {name: %s, labels: {%s: %s}}}", tenant, kinds.ManagedByLabel, central)
	for _, c := range []struct {
		stdin, mentions string
		flags           []string
	}{
		{mentions: former, flags: []string{"-n", h.Namespace}},
		{mentions: tenant, flags: []string{"-n", h.Namespace, "--delete"}},
		{mentions: "-new-apps", flags: []string{"-n", central}},
		{mentions: `"hold": "upgrade"`, flags: []string{"-n", central, "--image-registry=mirror.example"}},
		{mentions: central, flags: []string{"-f", "-"}, stdin: moved},
	} {
		args := slices.Concat([]string{"plan", "--cluster", "--operator=none", "-o", "json"}, c.flags)
		before := len(h.Requests())
		// The operator's account has its requests recorded.
		env := h.Operator.Environment()
		narrow := h.Cluster.Run(h.Context, c.stdin, env, append([]string{h.Binary}, args...)...)
		h.Must(narrow.Err())
		h.Quiet(200 * time.Millisecond)
		requests := h.Requests()[before:]
		if len(requests) == 0 || slices.ContainsFunc(requests, func(r cluster.Request) bool {
			return r.Namespace == apart || (r.Namespace == "" && slices.Contains([]string{"argocds", "secrets", "deployments"}, r.Resource))
		}) {
			t.Errorf("%v should make requests, and none about %s: %v", c.flags, apart, requests)
		}
		// With a list of namespaces to watch, each of them is listed in full.
		env = append(env, "WATCH_NAMESPACE="+strings.Join(names, ","))
		full := h.Cluster.Run(h.Context, c.stdin, env, append([]string{h.Binary}, args...)...)
		h.Must(full.Err())
		if diff := cmp.Diff(full.Stdout, narrow.Stdout); diff != "" || !strings.Contains(narrow.Stdout, c.mentions) {
			t.Errorf("%v should mention %s (-full +narrow):\n%s\n%s", c.flags, c.mentions, diff, narrow.Stdout)
		}
	}
}
