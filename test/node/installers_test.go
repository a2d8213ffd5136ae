//go:build node

package node

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/node/internal/given"
)

// clusterWideNamespace names a namespace whose instance gets cluster scope. The operator is installed with all of them.
func clusterWideNamespace(job string) string { return "argolog-test-" + suite.run + "-" + job }

func clusterWideFlag() string {
	return fmt.Sprintf("--set=clusterConfigNamespaces={%s,%s,%s,%s}",
		clusterWideNamespace("helm"), clusterWideNamespace("manifests"), clusterWideNamespace("back"), clusterWideNamespace("rehearse"))
}

// prepareClusterWide is prepare for an install that has ClusterRoles under Argo CD's own names.
func prepareClusterWide(t *testing.T, job string) *instance {
	t.Helper()
	a := prepareNamed(t, clusterWideNamespace(job))
	t.Cleanup(func() {
		names := []string{"argocd-application-controller", "argocd-server"}
		a.Must(tool(context.Background(), "",
			append([]string{"kubectl", "delete", "--ignore-not-found", "clusterrolebindings,clusterroles"}, names...)...).Err())
	})
	return a
}

// must runs kubectl, and gives its output.
func (a *instance) must(args ...string) string {
	a.t.Helper()
	result := a.kubectl("", args...)
	a.Must(result.Err())
	return result.Stdout
}

func (a *instance) helm(args ...string) string {
	a.t.Helper()
	result := tool(a.t.Context(), "", append([]string{"helm", "--namespace", a.Namespace}, args...)...)
	a.Must(result.Err())
	return result.Stdout
}

func (a *instance) givenPath(variable string) string {
	a.t.Helper()
	path := os.Getenv(variable)
	if path == "" {
		a.t.Fatalf("set %s: see docs/project/testing.md", variable)
	}
	return path
}

// standInRedis is Redis's image on the suite's own node, as a name and a tag.
const standInRedis, standInTag = "stand-in/redis", "debian"

// Only the server, the repo server, the controller and Redis run. The node's cp is too old for the chart's --update=none.
const chartValues = `
crds: {install: false}
global: {image: {tag: %q}}
configs:
  cm: {accounts.ci: apiKey}
  rbac: {policy.csv: "g, ci, role:readonly"}
server: {service: {type: NodePort}}
repoServer: {copyutil: {extraArgs: "-n"}}
redisSecretInit: {enabled: false}
dex: {enabled: false}
notifications: {enabled: false}
applicationSet: {replicas: 0}
`

// installChart installs a copy of Argo CD's chart without its dependency, which serves only HA and would have to be downloaded.
func installChart(a *instance) {
	a.t.Helper()
	folder := a.t.TempDir()
	chart, values := filepath.Join(folder, "chart"), filepath.Join(folder, "values.yaml")
	a.Must(os.CopyFS(chart, os.DirFS(a.givenPath(given.ChartVariable))))
	text, err := os.ReadFile(filepath.Join(chart, "Chart.yaml"))
	a.Must(err)
	var about map[string]any
	a.Must(yaml.Unmarshal(text, &about))
	delete(about, "dependencies")
	text, err = yaml.Marshal(about)
	a.Must(err)
	a.Must(os.WriteFile(filepath.Join(chart, "Chart.yaml"), text, 0o600))
	a.Must(os.RemoveAll(filepath.Join(chart, "charts")))
	a.Must(os.WriteFile(values, fmt.Appendf(nil, chartValues, suite.version), 0o600))

	args := []string{"install", "argocd", chart, "--values", values}
	if os.Getenv(given.OwnNodeVariable) != "" {
		args = append(args, "--set=redis.image.repository="+standInRedis+",redis.image.tag="+standInTag)
	}
	a.helm(args...)
}

// applyManifests applies the same four components from Argo CD's install.yaml, and makes the same settings by hand.
func applyManifests(a *instance) {
	a.t.Helper()
	file, err := os.ReadFile(a.givenPath(given.ManifestsVariable))
	a.Must(err)
	text := strings.NewReplacer("namespace: argocd\n", "namespace: "+a.Namespace+"\n",
		"imagePullPolicy: Always", "imagePullPolicy: IfNotPresent").Replace(string(file))
	text = regexp.MustCompile(`(image: \S+/argocd):\S+`).ReplaceAllString(text, "${1}:"+suite.version)
	if os.Getenv(given.OwnNodeVariable) != "" {
		text = regexp.MustCompile(`image: \S*redis:\S+`).ReplaceAllString(text, "image: "+standInRedis+":"+standInTag)
	}
	objects, err := cluster.Parse(text)
	a.Must(err)
	var manifests []byte
	for _, object := range objects {
		leftOut := []string{"dex-server", "notifications-controller", "applicationset-controller"}
		if object.GetKind() == "CustomResourceDefinition" || slices.Contains(leftOut, object.GetLabels()["app.kubernetes.io/component"]) {
			continue
		}
		switch object.GetKind() + "/" + object.GetName() {
		case "ConfigMap/argocd-cm":
			setField(a, object, "apiKey", "data", "accounts.ci")
		case "ConfigMap/argocd-rbac-cm":
			setField(a, object, "g, ci, role:readonly", "data", "policy.csv")
		case "Service/argocd-server":
			setField(a, object, "NodePort", "spec", "type")
		}
		document, err := yaml.Marshal(object.Object)
		a.Must(err)
		manifests = slices.Concat(manifests, []byte("---\n"), document)
	}
	a.Must(a.kubectl(string(manifests), "apply", "--server-side", "--force-conflicts", "--filename=-").Err())
}

func setField(a *instance, object cluster.Object, value string, path ...string) {
	a.t.Helper()
	a.Must(unstructured.SetNestedField(object.Object, value, path...))
}
