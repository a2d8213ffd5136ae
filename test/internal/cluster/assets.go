package cluster

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// readyMadeVersion is the Kubernetes that comes from conda-forge.
const readyMadeVersion = "1.34.3"

func programs() []string { return []string{"etcd", "kube-apiserver", "kube-controller-manager"} }

// Assets gives the folder that holds the control plane's programs: $KUBEBUILDER_ASSETS, or else one in the
// user's cache folder. That one is ready-made where micromamba can install it, and otherwise built from source.
func Assets(ctx context.Context) (string, error) {
	if dir := os.Getenv("KUBEBUILDER_ASSETS"); dir != "" {
		return givenAssets(dir)
	}
	root, err := Root()
	if err != nil {
		return "", err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	cache = filepath.Join(cache, "argolog")
	if canInstall() {
		return installedAssets(ctx, root, cache)
	}
	return builtAssets(ctx, root, cache)
}

func givenAssets(dir string) (string, error) {
	for _, name := range programs() {
		if _, err := os.Stat(filepath.Join(dir, name)); err != nil {
			return "", fmt.Errorf("KUBEBUILDER_ASSETS has no %s; add it, or unset the variable: %w", name, err)
		}
	}
	return filepath.Abs(dir)
}

func canInstall() bool {
	_, err := exec.LookPath("micromamba")
	return err == nil && runtime.GOOS == "linux" && os.Getenv("ARGOLOG_CONTROL_PLANE") != "source"
}

func installedAssets(ctx context.Context, root, cache string) (string, error) {
	dir := filepath.Join(cache, "kubernetes-"+readyMadeVersion)
	err := fetchOnce(dir, func(staging string) error {
		fmt.Fprintf(os.Stderr, "Installing Kubernetes %s with micromamba and building etcd, once, into %s.\n", readyMadeVersion, dir)
		install := exec.CommandContext(ctx, "micromamba", "create", "-y", "-q", "-p", staging, "-c", "conda-forge",
			"kubernetes-server="+readyMadeVersion, "kubernetes-client="+readyMadeVersion)
		if output, err := install.CombinedOutput(); err != nil {
			return fmt.Errorf("run micromamba: %w\n%s", err, output)
		}
		// conda-forge's etcd 3.4 sends no watch progress, which stalls streaming lists.
		_, err := Go(ctx, filepath.Join(root, "tools", "etcd"), "build", "-o", filepath.Join(staging, "bin", "etcd"), "go.etcd.io/etcd/server/v3")
		return err
	})
	if err != nil {
		return "", fmt.Errorf("install the control plane (set ARGOLOG_CONTROL_PLANE=source to build it instead): %w", err)
	}
	return filepath.Join(dir, "bin"), nil
}

func builtAssets(ctx context.Context, root, cache string) (string, error) {
	module, sum := filepath.Join(root, "test", "controlplane"), sha256.New()
	for _, name := range []string{"go.mod", "main.go"} {
		source, err := os.ReadFile(filepath.Join(module, name))
		if err != nil {
			return "", err
		}
		sum.Write(source)
	}
	dir := filepath.Join(cache, fmt.Sprintf("controlplane-%.6x", sum.Sum(nil)))
	err := fetchOnce(dir, func(staging string) error {
		fmt.Fprintf(os.Stderr, "Building etcd and Kubernetes from their Go modules, once, into %s.\n"+
			"That takes about 14 minutes on two cores. To use ready-made binaries, see docs/project/testing.md.\n", dir)
		return buildAssets(ctx, module, staging)
	})
	if err != nil {
		return "", fmt.Errorf("build the control plane: %w", err)
	}
	return dir, nil
}

func buildAssets(ctx context.Context, module, dir string) error {
	version, err := Go(ctx, module, "list", "-m", "-f={{.Version}}", "k8s.io/kubernetes")
	if err != nil {
		return err
	}
	flags := "-ldflags=-s -w -X k8s.io/component-base/version.gitVersion=" + version
	if _, err := Go(ctx, module, "build", flags, "-o", filepath.Join(dir, "controlplane"), "."); err != nil {
		return err
	}
	for _, name := range programs() {
		if err := os.Symlink("controlplane", filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	return nil
}

// fetchOnce is MakeOnce for what needs the network, which tests never use.
func fetchOnce(dir string, fill func(staging string) error) error {
	return MakeOnce(dir, func(staging string) error {
		if testing.Testing() {
			return errNotFetched
		}
		return fill(staging)
	})
}

// MakeOnce has fill create a folder, which then appears as dir, complete or not at all. If dir exists, it does nothing.
func MakeOnce(dir string, fill func(staging string) error) error {
	if _, err := os.Stat(dir); err == nil {
		return nil
	}
	staging := fmt.Sprint(dir, ".", os.Getpid())
	defer os.RemoveAll(staging) //nolint:errcheck // a leftover temporary folder is no failure
	if err := fill(staging); err != nil {
		return err
	}
	if err := os.Rename(staging, dir); !errors.Is(err, os.ErrExist) { // another process may have come first
		return err
	}
	return nil
}
