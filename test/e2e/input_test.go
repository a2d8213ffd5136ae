package e2e

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"k8s.io/client-go/rest"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/harness"
)

func TestInvalidSpecBlocksOnlyItsComponent(t *testing.T) {
	h := harness.New(t)
	h.Run()
	h.Install("")
	for i, c := range []struct{ name, spec, want string }{
		{"SSO without its settings", "sso: {provider: dex}", "spec.sso"},
		{"a retired provider", "sso: {provider: keycloak}", "spec.sso"},
		{"a token lifetime that is no duration", "localUsers: [{name: ci, tokenLifetime: soon}]", "spec.localUsers"},
		{"a mount that the API server refuses", "repo: {volumeMounts: [{name: missing, mountPath: /x}]}", "missing"},
		{"a patch that matches nothing", "overrides: [{target: {kind: Service, name: nothing}, patch: 'spec: {}'}]", "spec.overrides[0]"},
		{"a patch that does not parse", "overrides: [{target: {kind: StatefulSet}, patch: '{{'}]", "spec.overrides[0]"},
	} {
		t.Run(c.name, func(t *testing.T) {
			h := h.For(t)
			replicas := strconv.Itoa(2 + i%2)
			h.Spec("{server: {replicas: " + replicas + "}, " + c.spec + "}")
			h.Expect(harness.Server, "{.spec.replicas}", replicas)
			h.Expect(harness.Instance, "{.status.observedGeneration}", h.Get(harness.Instance).Field(generation))
			h.ExpectPart(harness.Instance, "{.status.conditions[*].message}", c.want)
		})
	}
	h.Install("")
	h.Expect(harness.Instance, "{.status.conditions[*].type} {.status.phase}", "Reconciled Ready Available")
}

func TestCRDRefusesWhatCannotWork(t *testing.T) {
	h := harness.New(t)
	for spec, want := range map[string]string{
		"ha: {enabled: true, replicas: 4}":                                "must be odd",
		"ha: {enabled: true, replicas: 1}":                                "spec.ha.replicas",
		"server: {pdb: {minAvailable: 1, maxUnavailable: 1}}":             "cannot both be set",
		"server: {service: {loadBalancerClass: internal}}":                "need type LoadBalancer",
		"server: {httpRoute: {enabled: true}}":                            "needs parentRefs",
		"redis: {passwordSecretRef: {name: redis, key: password}}":        "need remote",
		"overrides: [{target: {kind: Role}, patch: 'rules: []'}]":         "spec.overrides[0].target.kind",
		"repo: {priorityClassName: Not A Name}":                           "spec.repo.priorityClassName",
		"{sso: {provider: dex}, oidcConfig: 'issuer: https://localhost'}": "cannot both be set",
	} {
		if err := h.TrySpec(spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", spec, err, want)
		}
	}
}

func TestStartUpFailsWithOneMessage(t *testing.T) {
	t.Parallel()
	h := harness.Bare(t, cluster.Options{})
	kubeconfig := func(change func(*rest.Config)) string {
		config, path := rest.CopyConfig(h.Cluster.Config), filepath.Join(t.TempDir(), "kubeconfig")
		change(config)
		h.Must(cluster.WriteKubeconfig(path, config))
		return "--kubeconfig=" + path
	}
	fails := func(name, want string, flags ...string) {
		t.Run(name, func(t *testing.T) {
			addresses := []string{"run", "--metrics-bind-address=" + cluster.FreeAddress(), "--health-probe-bind-address=" + cluster.FreeAddress()}
			result := h.Argolog("", append(addresses, flags...)...)
			if output := result.Stdout + result.Stderr; result.Code != 1 || strings.Count(output, "\n") != 1 || !strings.Contains(output, want) {
				t.Errorf("exit code %d, want 1 and one line with %q:\n%s", result.Code, want, output)
			}
		})
	}
	fails("missing CRDs", "argolog crds install")
	fails("an unreachable API server", "cannot reach the API server",
		kubeconfig(func(c *rest.Config) { c.Host = "https://" + cluster.FreeAddress() }))
	fails("a wrong token", "refuses these credentials", kubeconfig(func(c *rest.Config) { c.BearerToken = "wrong" }))
	fails("a missing kubeconfig", "nowhere", "--kubeconfig=nowhere")

	h.Must(h.Argolog("", "crds", "install").Err())
	file := filepath.Join(t.TempDir(), "file")
	h.Must(os.WriteFile(file, nil, 0o600))
	fails("an unwritable data folder", "is not writable", "--data-dir="+filepath.Join(file, "data"))
	fails("a wrong selector", "label-selector", "--label-selector=a=(")

	h.Run()
	fails("a data folder in use", h.Operator.DataDir)
	fails("an address in use", h.Operator.MetricsAddress, "--data-dir="+t.TempDir(), "--metrics-bind-address="+h.Operator.MetricsAddress)
}
