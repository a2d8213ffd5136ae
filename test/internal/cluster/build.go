package cluster

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Root finds the checkout, which must hold the working directory.
func Root() (string, error) {
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "cmd", "argolog")); err == nil {
			return dir, nil
		}
	}
	return "", errors.Join(errors.New("run this inside argolog's source tree"), err)
}

// BuildArgolog builds the checkout's command, with the given version, at path.
func BuildArgolog(ctx context.Context, path, version string) error {
	root, err := Root()
	if err != nil {
		return err
	}
	_, err = Go(ctx, root, "build", "-ldflags=-w -X main.version="+version, "-o", path, "./cmd/argolog")
	return err
}

// Go runs the go command in dir, and gives its output.
func Go(ctx context.Context, dir string, args ...string) (string, error) {
	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("run go %s: %w\n%s", args[0], err, &stderr)
	}
	return strings.TrimSpace(string(output)), nil
}

func programs() []string { return []string{"etcd", "kube-apiserver", "kube-controller-manager"} }

// Assets gives the folder that holds the control plane's programs:
// $KUBEBUILDER_ASSETS, or else a build of test/controlplane in the user's cache folder.
func Assets(ctx context.Context) (string, error) {
	dir := os.Getenv("KUBEBUILDER_ASSETS")
	if dir == "" {
		return cachedAssets(ctx)
	}
	for _, name := range programs() {
		if _, err := os.Stat(filepath.Join(dir, name)); err != nil {
			return "", fmt.Errorf("KUBEBUILDER_ASSETS has no %s; add it, or unset the variable to build from source: %w", name, err)
		}
	}
	return filepath.Abs(dir)
}

func cachedAssets(ctx context.Context) (string, error) {
	root, err := Root()
	if err != nil {
		return "", err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	module, sum := filepath.Join(root, "test", "controlplane"), sha256.New()
	for _, name := range []string{"go.mod", "main.go"} {
		source, err := os.ReadFile(filepath.Join(module, name))
		if err != nil {
			return "", err
		}
		sum.Write(source)
	}
	dir := filepath.Join(cache, "argolog", fmt.Sprintf("controlplane-%.6x", sum.Sum(nil)))
	if _, err := os.Stat(dir); err == nil {
		return dir, nil
	}
	fmt.Fprintf(os.Stderr, "Building etcd and Kubernetes from their Go modules, once, into %s.\n"+
		"That takes about 14 minutes on two cores. To use ready-made binaries, see docs/testing.md.\n", dir)
	if err := buildAssets(ctx, module, dir); err != nil {
		return "", fmt.Errorf("build the control plane: %w", err)
	}
	return dir, nil
}

// buildAssets makes dir appear complete or not at all.
func buildAssets(ctx context.Context, module, dir string) error {
	version, err := Go(ctx, module, "list", "-m", "-f={{.Version}}", "k8s.io/kubernetes")
	if err != nil {
		return err
	}
	staging := fmt.Sprint(dir, ".", os.Getpid())
	defer os.RemoveAll(staging)
	flags := "-ldflags=-s -w -X k8s.io/component-base/version.gitVersion=" + version
	if _, err := Go(ctx, module, "build", flags, "-o", filepath.Join(staging, "controlplane"), "."); err != nil {
		return err
	}
	for _, name := range programs() {
		if err := os.Symlink("controlplane", filepath.Join(staging, name)); err != nil {
			return err
		}
	}
	if err := os.Rename(staging, dir); !errors.Is(err, os.ErrExist) { // another build may have come first
		return err
	}
	return nil
}
