package cluster

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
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

// Go runs the go command in dir, and gives its output. In a test it may use only the modules that `make assets` has fetched.
func Go(ctx context.Context, dir string, args ...string) (string, error) {
	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	if testing.Testing() {
		cmd.Env = append(cmd.Environ(), "GOPROXY=off")
	}
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("run go %s: %w\n%s", args[0], err, &stderr)
	}
	return strings.TrimSpace(string(output)), nil
}
