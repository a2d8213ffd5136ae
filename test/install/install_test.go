//go:build tools

package install

import (
	"fmt"
	"strings"
	"testing"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/harness"
)

const (
	definition = "customresourcedefinition/argocds.argoproj.io"
	export     = "{apiVersion: argoproj.io/v1alpha1, kind: ArgoCDExport, metadata: " +
		"{name: backup}, spec: {argocd: argocd, storage: {backend: local}}}"
	monitoring = "--set=metrics.serviceMonitor.enabled=true,metrics.alerts.enabled=true,metrics.dashboard.enabled=true"
)

// TestChart follows one cluster from argocd-operator's CRD to an uninstalled argolog, and then to a namespaced one.
func TestChart(t *testing.T) {
	t.Parallel()
	h := harness.Bare(t, cluster.Options{
		Admission:      []string{"OwnerReferencesPermissionEnforcement"},
		APIServerFlags: []string{"--kubelet-preferred-address-types=InternalIP"},
	})
	img, cd, team := unpackImage(t, h), h.In(h.AddNamespace("cd")), h.In(h.AddNamespace("team"))
	h.Patch("namespace/"+h.Namespace, "metadata: {labels: {pod-security.kubernetes.io/enforce: restricted}}")
	h.Apply(read(t, "testdata/converting.yaml") + optionalAPIs())
	h.Eventually(func() error { return cd.TrySpec("") })

	step(t, "the hook replaces the CRD and its webhook", func(t *testing.T) { runHook(t, h.For(t), img) })
	h.Must(h.Cluster.StartControllers(t.Context()))
	helm(t, h, "install", monitoring, "--set=replicas=2,clusterConfigNamespaces={"+cd.Namespace+"},leaderElection.leaseDuration=9s")
	h.Operator.Env = []string{"ARGOCD_CLUSTER_CONFIG_NAMESPACES=" + cd.Namespace}
	standby := withOperator(h)
	first := serveExec(t, h, img.start(t, h, "argolog-0"))
	h.ExpectPart(lease, holder, "argolog-0")
	serveExec(t, standby, img.start(t, standby, "argolog-1"))

	step(t, "every component converges with the chart's rights", func(t *testing.T) {
		team.Patch("namespace/"+team.Namespace, "metadata: {labels: {argocd.argoproj.io/managed-by: "+cd.Namespace+"}}")
		installEverything(t, cd.For(t), "sourceNamespaces: ["+h.AddNamespace("apps")+"]")
		team.For(t).Get("rolebinding/argocd-argocd-server")
		cd.For(t).Get("clusterrole/argocd-" + cd.Namespace + "-argocd-server")
	})
	step(t, "the log is read across a failover", func(t *testing.T) {
		h, cd := h.For(t), cd.For(t)
		cd.Install("repo: {replicas: 2}")
		expectAllowed(t, h)
		h.Operator.Kill()
		cd.Install("repo: {replicas: 3}")
		h.ExpectPart(lease, holder, "argolog-1")
		why := []string{"why", "deployment/argocd-repo-server", "--cluster", "-n", cd.Namespace}
		whole := h.Argolog("", why...)
		h.Must(whole.Err())
		h.Must(harness.Contains(whole.Stdout, "1 → 2", "on argolog-0", "2 → 3", "on argolog-1"))
		h.Must(harness.Contains(whole.Stderr, "gap", "until argolog-1 took over"))

		first.Close()
		partial := h.Argolog("", why...)
		h.Must(harness.Contains(partial.Stdout, "2 → 3"))
		h.Must(harness.Contains(partial.Stderr, "read pod "+h.Namespace+"/argolog-0"))
		expectAllowed(t, standby.For(t))
	})
	step(t, "uninstalling leaves the CRDs and Argo CD", func(t *testing.T) {
		standby.Operator.Kill()
		run(t, h, "helm", "uninstall", "argolog", "--namespace", h.Namespace)
		h.For(t).ExpectGone("statefulset/argolog", "clusterrole/argolog:"+h.Namespace)
		for _, ref := range []string{definition, harness.Instance, server} {
			cd.For(t).Expect(ref, "{.metadata.deletionTimestamp}", "")
		}
	})
	step(t, "every component converges with a namespace's rights alone", func(t *testing.T) {
		own := withOperator(h.For(t)).In(h.AddNamespace("own"))
		own.Operator.Env, own.Settings = nil, []string{"--namespaced", "--watch-namespace=" + own.Namespace}
		helm(t, own, "install", monitoring, "--set=namespaced=true,crds.install=false,log.storage=emptyDir")
		img.start(t, own, "argolog-0")
		installEverything(t, own, "")
		own.Delete(harness.Instance)
		own.ExpectGone(harness.Instance, server)
		expectAllowed(t, own)
	})
}

// step is a subtest that the later ones depend on.
func step(t *testing.T, name string, test func(*testing.T)) {
	if !t.Run(name, test) {
		t.FailNow()
	}
}

func helm(t *testing.T, h *harness.Test, verb string, flags ...string) string {
	return run(t, h, append([]string{"helm", verb, "argolog", inCheckout(h, "deploy/chart"), "--namespace", h.Namespace}, flags...)...)
}

// runHook runs the hook's container. When Helm makes the Job later, its pod is admitted and marked as done.
func runHook(t *testing.T, h *harness.Test, img *image) {
	h.Apply(helm(t, h, "template", "--show-only=templates/crds.yaml"))
	h.Apply(`{apiVersion: v1, kind: Pod, metadata: {name: hook}, spec: ` + h.Get("job/argolog-crds").Field("{.spec.template.spec}") + "}")
	run(t, h, img.command(img.pod(t, h, h.Get("pod/hook")))...)
	h.Delete("job/argolog-crds")
	h.Expect(definition, "{.spec.conversion}{.metadata.annotations.cert-manager\\.io/inject-ca-from}", `{"strategy":"None"}`)
}

// installEverything also changes the instance, which takes rights that creating it does not.
func installEverything(t *testing.T, h *harness.Test, more string) {
	spec := read(t, "testdata/everything.yaml")
	h.Install(spec + more)
	h.Apply(export)
	h.Expect("argocdexport/backup", "{.status.phase}", "Completed")
	h.Install(strings.NewReplacer("cd.example.com", "other.example.com", "maxUnavailable: 1", "maxUnavailable: 2").Replace(spec) + more)
	for _, kind := range []string{"routes", "httproutes", "grpcroutes", "servicemonitors", "prometheusrules", "poddisruptionbudgets"} {
		if len(h.List(kind)) == 0 {
			t.Errorf("there are no %s", kind)
		}
	}
	h.Converged()
	expectAllowed(t, h)
}

func expectAllowed(t *testing.T, h *harness.Test) {
	t.Helper()
	if refused := h.Metric("argolog_act_errors_total") + h.Metric("argolog_watch_errors_total"); refused > 0 ||
		strings.Contains(h.Operator.Log(), "forbidden") {
		t.Fatalf("%v of the operator's requests failed", refused)
	}
}

// optionalAPIs gives CRDs without a schema for other people's kinds that argolog writes.
func optionalAPIs() (manifests string) {
	for _, kind := range kinds.All() {
		if kind.Optional && kind.Use == kinds.Managed && kind.GVK.Group != "argoproj.io" {
			manifests += fmt.Sprintf(`---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: %[1]s.%[2]s, annotations: {api-approved.kubernetes.io: unapproved}}
spec:
  group: %[2]s
  scope: Namespaced
  names: {kind: %[3]s, plural: %[1]s}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]
`, kind.Resource, kind.GVK.Group, kind.GVK.Kind)
		}
	}
	return manifests
}
