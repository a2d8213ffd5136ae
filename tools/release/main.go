// Command release builds what argolog ships, with nothing but the Go toolchain.
//
//	release image  a multi-architecture OCI image, as an archive and, if asked, in a registry
//	release dist   an archive and a bill of materials for each platform, and their checksums
//
// The same source and toolchain give the same digests and checksums. It runs as "make image" and "make dist".
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"

	v1 "github.com/google/go-containerregistry/pkg/v1"
)

// release is one run's settings.
type release struct {
	source, out, version string
	platforms            []v1.Platform
	trimpath             bool
	report               io.Writer
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:], os.Stdout)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, report io.Writer) error {
	if len(args) == 0 || (args[0] != "image" && args[0] != "dist") {
		return errors.New("usage: release image|dist [flags]")
	}
	r := release{report: report}
	flags := flag.NewFlagSet(args[0], flag.ExitOnError)
	flags.StringVar(&r.source, "source", "../..", "the checkout")
	flags.StringVar(&r.out, "out", "../../dist", "the `folder` for the results")
	flags.StringVar(&r.version, "version", "dev", "the version that the binary reports")
	flags.BoolVar(&r.trimpath, "trimpath", true, "keep this machine's paths out of the binary, at the cost of a build cache of its own")
	platforms := flags.String("platforms", "linux/amd64", "os/arch pairs, with commas between")
	name := flags.String("name", "argolog:dev", "the image's name and tag")
	push := flags.Bool("push", false, "also send the image to the registry in its name")
	if err := flags.Parse(args[1:]); err != nil {
		return err
	}
	for pair := range strings.SplitSeq(*platforms, ",") {
		system, arch, ok := strings.Cut(pair, "/")
		if !ok {
			return fmt.Errorf("the platform %q is not of the form os/arch", pair)
		}
		r.platforms = append(r.platforms, v1.Platform{OS: system, Architecture: arch})
	}
	if err := os.MkdirAll(r.out, 0o750); err != nil {
		return err
	}
	if args[0] == "image" {
		return r.image(ctx, *name, *push)
	}
	return r.dist(ctx)
}

// build gives the static binary for a platform, and the licence that goes with it.
func (r release) build(ctx context.Context, platform v1.Platform) (binary, license []byte, err error) {
	dir, err := os.MkdirTemp("", "argolog-release-")
	if err != nil {
		return nil, nil, err
	}
	defer os.RemoveAll(dir) //nolint:errcheck // a leftover temporary folder is no failure
	path := filepath.Join(dir, "argolog")
	cmd := exec.CommandContext(ctx, "go", "build", fmt.Sprint("-trimpath=", r.trimpath),
		"-ldflags=-s -w -X main.version="+r.version, "-o", path, "./cmd/argolog")
	cmd.Dir, cmd.Stderr = r.source, os.Stderr
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+platform.OS, "GOARCH="+platform.Architecture)
	if err := cmd.Run(); err != nil {
		return nil, nil, fmt.Errorf("build for %s: %w", platform, err)
	}
	if license, err = os.ReadFile(filepath.Join(r.source, "LICENSE")); err != nil {
		return nil, nil, err
	}
	binary, err = os.ReadFile(path)
	return binary, license, err
}

func (r release) save(name string, content []byte) error {
	path := filepath.Join(r.out, name)
	if _, err := fmt.Fprintln(r.report, path); err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o644) //nolint:gosec // these are made to be published
}
