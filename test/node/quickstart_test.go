//go:build node

package node

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestQuickStart runs the page's commands from step 2, as the suite has installed the chart.
// The node has no way out and only the given Argo CD, so the repository and the version are the suite's.
func TestQuickStart(t *testing.T) {
	a := prepare(t)
	blocks := func(page, language string) [][]string {
		text, err := os.ReadFile(filepath.Join(suite.root, page))
		a.Must(err)
		return regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(string(text), -1)
	}
	const example = "deploy/examples/basic.yaml"
	manifest, err := os.ReadFile(filepath.Join(suite.root, example))
	a.Must(err)
	pinned := filepath.Join(t.TempDir(), "basic.yaml")
	a.Must(os.WriteFile(pinned, []byte(strings.Replace(string(manifest), "spec: {}", "spec: {version: "+suite.version+"}", 1)), 0o600))

	app := &application{a.newRepository(), "guestbook", a.Namespace}
	app.write("first")
	here := strings.NewReplacer(
		"kubectl create namespace cd", "", "-n cd", "-n "+a.Namespace, "namespace: cd", "namespace: "+a.Namespace, example, pinned,
		"https://github.com/argoproj/argocd-example-apps.git", app.url,
		"https://git.example.com/apps.git", app.url, "TOKEN", fmt.Sprintf("%q", app.password))
	a.Apply(here.Replace(blocks("docs/configure/repositories.md", "yaml")[0][1]))
	for _, step := range blocks("docs/start/quickstart.md", "sh")[1:3] {
		a.Must(tool(t.Context(), "", "sh", "-ec", here.Replace(step[1])).Err())
	}
	a.Expect(app.configMap(), "{.data.value}", "first")
}
