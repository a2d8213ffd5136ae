//go:build tools

package main

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/operator-framework/api/pkg/manifests"
	rbacv1 "k8s.io/api/rbac/v1"
)

func TestTheBundleIsValid(t *testing.T) {
	const image = "registry.example:5000/argolog:v1"
	out := t.TempDir()
	if err := run(t.Context(), []string{"-source=../../..", "-out", out, "-version=v1.2.3", "-image", image}, t.Output()); err != nil {
		t.Fatal(err)
	}
	folder := filepath.Join(out, "bundle")
	loaded, err := manifests.GetBundleFromDir(folder)
	if err != nil {
		t.Fatal(err)
	}
	install := loaded.CSV.Spec.InstallStrategy.StrategySpec
	pod := install.DeploymentSpecs[0].Spec.Template.Spec
	if pod.Containers[0].Image != image || !slices.Equal(pod.InitContainers[0].Args, []string{"crds", "install"}) {
		t.Errorf("the pod is %+v", pod)
	}
	if pod.SecurityContext.RunAsUser != nil || pod.Volumes[0].EmptyDir == nil {
		t.Errorf("the pod has a fixed user, or no volume for its log: %+v", pod)
	}
	for resource, rules := range map[string][]rbacv1.PolicyRule{
		"argocds": install.ClusterPermissions[0].Rules, "leases": install.Permissions[0].Rules,
	} {
		if !slices.ContainsFunc(rules, func(rule rbacv1.PolicyRule) bool { return slices.Contains(rule.Resources, resource) }) {
			t.Errorf("the operator has no rights on %s", resource)
		}
	}

	if err := os.Remove(filepath.Join(folder, "manifests", "argocdexports.yaml")); err != nil {
		t.Fatal(err)
	}
	if err := validate(folder, io.Discard); err == nil || !strings.Contains(err.Error(), "ArgoCDExport") {
		t.Errorf("without one of its CRDs, the validators say %v", err)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for args, want := range map[string]string{
		"-version=dev": "is not like v1.2.3", "-version=1.0.0 -image=host:5000/argolog": "no tag or digest",
	} {
		err := run(t.Context(), append(strings.Fields(args), "-out", t.TempDir()), io.Discard)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", args, err, want)
		}
	}
}
