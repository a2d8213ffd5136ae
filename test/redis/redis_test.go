//go:build tools

package redis

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/argolog/argolog/test/internal/cluster"
)

const tlsSecret = `{apiVersion: v1, kind: Secret, type: kubernetes.io/tls, stringData: {tls.crt: a, tls.key: b},
  metadata: {name: argocd-operator-redis-tls, namespace: cd, annotations: {argocds.argoproj.io/name: argocd}}}`

func TestWritesOutliveTheMaster(t *testing.T) {
	for name, c := range map[string]struct {
		members, lost int
		tls           bool
	}{
		"plain":       {members: 3, lost: 1},
		"TLS":         {members: 3, lost: 1, tls: true},
		"two of five": {members: 5, lost: 2},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := startGroup(t, fmt.Sprintf("{ha: {enabled: true, replicas: %d}}", c.members), c.tls)
			g.settle()
			g.stranger().expect(serviceAddress(0), "ping", "NOAUTH")
			g.stranger().expect(serviceAddress(0), "-p 26379 ping", "NOAUTH")
			for _, member := range g.members[:c.lost] {
				member.kill()
			}
			g.expect(proxyAddress, "set after yes", "OK")
			g.expect(proxyAddress, "get before", "kept")

			for n, member := range g.members[:c.lost] {
				member.start()
				g.expect(serviceAddress(n), "get after", "yes")
			}
			g.expect(serviceAddress(c.members-1), "-p 26379 sentinel ckquorum argocd", fmt.Sprintf("OK %d usable", c.members))
		})
	}

	t.Run("a proxy with no master is alive but not ready", func(t *testing.T) {
		t.Parallel()
		g := startGroup(t, "{ha: {enabled: true}}", false)
		for _, member := range g.members {
			member.kill()
		}
		haproxy := &g.proxy.Spec.Containers[0]
		eventually(t, func() error {
			if g.proxy.probe(haproxy, haproxy.ReadinessProbe) == nil {
				return errors.New("the proxy is still ready")
			}
			return g.proxy.probe(haproxy, haproxy.LivenessProbe)
		})
	})

	t.Run("a master that is back at once does not empty the replicas", func(t *testing.T) {
		t.Parallel()
		g := startGroup(t, "{ha: {enabled: true}}", false)
		g.settle()
		g.members[0].kill()
		g.members[0].start()
		g.expect(serviceAddress(0), "role", "slave")
		g.expect(proxyAddress, "get before", "kept")
	})
}

// settle writes a key, and waits until every member has it and the sentinels know each other and the replicas.
func (g *group) settle() {
	g.expect(proxyAddress, "set before kept", "OK")
	others := len(g.members) - 1
	for n := range g.members {
		g.expect(serviceAddress(n), "get before", "kept")
		g.expect(serviceAddress(n), "-p 26379 sentinel master argocd",
			fmt.Sprintf("num-slaves\n%d\nnum-other-sentinels\n%[1]d\nquorum\n%d", others, others/2+1))
	}
}

func TestAlertsPassPromtool(t *testing.T) {
	checked := 0
	for _, object := range render(t, "{monitoring: {enabled: true}, applicationSet: {}, notifications: "+
		"{enabled: true}, sso: {provider: dex, dex: {config: 'connectors: []'}}}", "") {
		if object.GetKind() == "PrometheusRule" {
			path := filepath.Join(t.TempDir(), "rules.json")
			must(t, os.WriteFile(path, []byte(object.Field("{.spec}")), 0o600))
			if out, err := command(t.Context(), []string{"promtool", "check", "rules", path}).CombinedOutput(); err != nil ||
				strings.Contains(string(out), " 0 rules") {
				t.Errorf("%s: %v\n%s", object.GetName(), err, out)
			}
			checked++
		}
	}
	if checked == 0 {
		t.Error("no PrometheusRule was rendered")
	}
}

var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "argolog-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir) //nolint:errcheck // a leftover temporary folder is no failure
	binary = filepath.Join(dir, "argolog")
	if err := cluster.BuildArgolog(context.Background(), binary, "test"); err != nil {
		panic(err)
	}
	m.Run()
}

func render(t *testing.T, spec, other string) []cluster.Object {
	cmd := command(t.Context(), []string{binary, "render", "--unmasked", "--api-versions=monitoring.coreos.com/v1", "-f", "-"})
	cmd.Stdin = strings.NewReader("{apiVersion: argoproj.io/v1beta1, kind: ArgoCD, metadata: " +
		"{name: argocd, namespace: cd}, spec: " + spec + "}\n---\n" + other)
	cmd.Stderr = t.Output()
	out, err := cmd.Output()
	must(t, err)
	objects, err := cluster.Parse(string(out))
	must(t, err)
	return objects
}
