//go:build tools

package redis

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/util/cert"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/sandbox"
)

// password has every character that means something to sh, sed, printf, Redis or HAProxy.
const password = `p "a' \x41 $HOME ${ANY} & / %s # é`

const proxyAddress = "10.9.2.1"

// group is one instance's Redis.
type group struct {
	t       *testing.T
	client  host
	cli     []string
	members []*pod
	proxy   *pod
}

// startGroup starts the members one after another, as their StatefulSet does, and then a proxy.
func startGroup(t *testing.T, spec string, tls bool) *group {
	g := &group{t: t, client: newSwitch(t), cli: []string{"timeout", "2", "redis-cli", "--no-auth-warning", "-a", password}}
	files := map[string]map[string]string{"argocd-redis-initial-password": {
		"auth": password, "users.acl": fmt.Sprintf("user default on #%x allchannels allkeys allcommands\n", sha256.Sum256([]byte(password))),
	}}
	secret := ""
	if tls {
		secret, files["argocd-operator-redis-tls"] = tlsSecret, g.certify()
	}
	servers, proxies, hosts := read(t, render(t, spec, secret), files)
	root := image(t, hosts)
	add := func(name string, spec corev1.PodSpec, addresses ...string) *pod {
		p := &pod{Pod: sandbox.Pod{Name: name, Spec: spec, Root: root, Env: []string{"PATH=/bin"}}, t: t, files: files, log: logFile(t, name)}
		p.host = g.client.attach(t, addresses...)
		p.start()
		t.Cleanup(p.running.Wait)
		return p
	}
	for n := range int(*servers.Spec.Replicas) {
		g.members = append(g.members,
			add(fmt.Sprint(servers.Name, "-", n), servers.Spec.Template.Spec, fmt.Sprint("10.9.3.", n+1), serviceAddress(n)))
	}
	g.proxy = add(proxies.Name, proxies.Spec.Template.Spec, proxyAddress)
	return g
}

// serviceAddress makes the first member's address a prefix of the others'.
func serviceAddress(ordinal int) string {
	return "10.9.1.1" + strings.TrimPrefix(fmt.Sprint(ordinal), "0")
}

// read finds the workloads and the announce Services' addresses, and adds the ConfigMaps to files.
func read(
	t *testing.T, objects []cluster.Object, files map[string]map[string]string,
) (servers appsv1.StatefulSet, proxies appsv1.Deployment, hosts string) {
	for _, object := range objects {
		switch kind, name := object.GetKind(), object.GetName(); {
		case kind == "ConfigMap":
			var config corev1.ConfigMap
			must(t, object.Into(&config))
			files[name] = config.Data
		case kind == "StatefulSet" && strings.HasSuffix(name, "-redis-ha-server"):
			must(t, object.Into(&servers))
		case kind == "Deployment" && strings.HasSuffix(name, "-haproxy"):
			must(t, object.Into(&proxies))
		case kind == "Service" && strings.Contains(name, "-announce-"):
			hosts += serviceAddress(int(name[len(name)-1]-'0')) + " " + name + "\n"
		}
	}
	return servers, proxies, hosts
}

// certify gives a Secret's data with the CA apart from the certificate, as cert-manager writes it.
func (g *group) certify() map[string]string {
	chain, key, err := cert.GenerateSelfSignedCertKey("argocd-redis-ha-haproxy", nil, nil)
	must(g.t, err)
	parts := strings.SplitAfter(string(chain), "-----END CERTIFICATE-----\n")
	data, dir := map[string]string{"tls.crt": parts[0], "ca.crt": parts[1], "tls.key": string(key)}, g.t.TempDir()
	must(g.t, sandbox.Fill(dir, 0o600, data))
	g.cli = append(g.cli, "--tls", "--cacert", dir+"/ca.crt")
	return data
}

func logFile(t *testing.T, name string) *os.File {
	log, err := os.Create(filepath.Join(t.TempDir(), name))
	must(t, err)
	t.Cleanup(func() {
		if text, err := os.ReadFile(log.Name()); t.Failed() {
			t.Logf("%s (%v):\n%s", name, err, text)
		}
		_ = log.Close() //nolint:errcheck // it has been read
	})
	return log
}

// stranger gives the group as a client without the password reaches it.
func (g *group) stranger() *group {
	other, i := *g, slices.Index(g.cli, "-a")
	other.cli = slices.Delete(slices.Clone(g.cli), i, i+2)
	return &other
}

// expect waits until a command's answer contains want. Its words may begin with options of redis-cli.
func (g *group) expect(address, command, want string) {
	g.t.Helper()
	eventually(g.t, func() error {
		answer, err := g.client.run(g.t.Context(), slices.Concat(g.cli, []string{"-h", address}, strings.Fields(command))...)
		if err == nil && !strings.Contains(answer, want) {
			return fmt.Errorf("%s answers %s with %q, want %q", address, command, answer, want)
		}
		return err
	})
}
