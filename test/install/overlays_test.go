//go:build tools

package install

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestPipelineForOverlays runs the script in docs/operate/previewing.md.
func TestPipelineForOverlays(t *testing.T) {
	page, err := os.ReadFile("../../docs/operate/previewing.md")
	if err != nil {
		t.Fatal(err)
	}
	script := regexp.MustCompile("(?s)```sh\n(# Compares each folder.*?)```").FindSubmatch(page)
	if script == nil {
		t.Fatal("the page has no such script")
	}
	repository, bin := t.TempDir(), t.TempDir()
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-o", bin, "../../cmd/argolog").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	shell := func(text string) (string, error) {
		command := exec.CommandContext(t.Context(), "sh", "-ec", text)
		command.Dir, command.Env = repository, []string{"PATH=" + bin + string(filepath.ListSeparator) + os.Getenv("PATH"), "HOME=" + bin}
		out, err := command.CombinedOutput()
		return string(out), err
	}
	if out, err := shell(`
		mkdir -p base overlays/prod
		echo 'resources: [argocd.yaml]' > base/kustomization.yaml
		printf 'apiVersion: argoproj.io/v1beta1\nkind: ArgoCD\nmetadata: {name: argocd}\nspec:\n' |
			tee base/argocd.yaml > overlays/prod/patch.yaml
		echo '  disableAdmin: true' >> base/argocd.yaml
		echo '  ha: {enabled: true}' >> overlays/prod/patch.yaml
		echo '{namespace: cd, resources: [../../base], patches: [{path: patch.yaml}]}' > overlays/prod/kustomization.yaml
		git init -q -b main
		git add .
		git -c user.name=test -c user.email=test@example.com commit -qm first`); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	if out, err := shell(string(script[1])); err != nil || !strings.Contains(out, "No changes") {
		t.Errorf("with no change: %v: %s", err, out)
	}
	out, err := shell(`mkdir overlays/system
		echo 'resources: [namespace.yaml]' > overlays/system/kustomization.yaml
		echo '{apiVersion: v1, kind: Namespace, metadata: {name: kube-system, labels: {argocd.argoproj.io/managed-by: cd}}}' \
			> overlays/system/namespace.yaml` + "\n" + string(script[1]))
	if err == nil || !strings.Contains(out, "full rights in the namespace kube-system") {
		t.Errorf("a label in an overlay with no ArgoCD passes: %v: %s", err, out)
	}
	out, err = shell(`rm -r overlays/system; echo '  rbac: {policy: "g, ops, role:admin"}' >> base/argocd.yaml` + "\n" + string(script[1]))
	if err == nil || !strings.Contains(out, "group ops can now") {
		t.Errorf("a grant in the base passes: %v: %s", err, out)
	}
}
