//go:build node && linux

package main

import (
	"context"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/node/internal/given"
)

// files has the scripts and configuration. Those under guest go to the node's second disk.
//
//go:embed files
var files embed.FS

// cacheFolder is named after the script that fills it, so that a new script makes a new disk.
func cacheFolder() (string, error) {
	script, err := files.ReadFile("files/disk.sh")
	if err != nil {
		return "", err
	}
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "argolog", fmt.Sprintf("node-%.6x", sha256.Sum256(script))), err
}

// prepare does all that may need the network.
func (r *run) prepare(ctx context.Context) error {
	if err := checkTools(); err != nil {
		return err
	}
	if _, err := given.ArgoCD.Path(); err != nil {
		return err
	}
	content, err := fs.Sub(files, "files")
	if err != nil {
		return err
	}
	if err := errors.Join(os.CopyFS(r.work, content), os.RemoveAll(r.logs), os.MkdirAll(r.logs, 0o750)); err != nil {
		return err
	}
	return perform(ctx,
		step{"get the control plane", func(ctx context.Context) error { _, err := cluster.Assets(ctx); return err }},
		step{"make the root disk, unless " + r.cache + " has it", r.makeRootDisk},
		step{"build argolog's image", r.buildOperatorImage},
		step{"make the stand-in images", r.makeStandIns},
	)
}

func checkTools() (err error) {
	for program, source := range map[string]string{
		"qemu-system-x86_64": "Debian's qemu-system-x86", "ip": "Debian's iproute2", "mke2fs": "Debian's e2fsprogs",
		"depmod": "Debian's kmod", "apt-get": "Debian", "micromamba": "conda-forge",
	} {
		if _, missing := exec.LookPath(program); missing != nil {
			err = errors.Join(err, fmt.Errorf("%s is not on the PATH; it comes with %s", program, source))
		}
	}
	return err
}

func (r *run) makeRootDisk(ctx context.Context) error {
	return cluster.MakeOnce(r.cache, func(staging string) error {
		return execute(ctx, "bash", filepath.Join(r.work, "disk.sh"), staging)
	})
}

func (r *run) buildOperatorImage(ctx context.Context) error {
	_, err := cluster.Go(ctx, filepath.Join(r.root, "tools", "release"), "run", ".", "image", "-source", r.root,
		"-out", r.guest("images"), "-trimpath=false", "-version", given.OperatorVersion, "-name", "argolog:"+given.OperatorVersion)
	return err
}

// makeStandIns puts the given programs on the second disk, with images that link to them.
func (r *run) makeStandIns(ctx context.Context) error {
	command := []string{"bash", filepath.Join(r.work, "images.sh"), r.guest("images/stand-ins.tar"), filepath.Join(r.cache, "busybox")}
	programs := map[string]given.Program{
		"dex": given.Dex, "enforcer": given.Enforcer, "rclone": given.Rclone,
		"helm": given.Helm, "next-helm": given.NextHelm, "kustomize": given.Kustomize,
	}
	for _, program := range []given.Program{given.ArgoCD, given.NextArgoCD} {
		if !program.IsSet() {
			continue
		}
		version, err := program.Version(ctx)
		if err != nil {
			return err
		}
		programs["argocd-"+version], command = program, append(command, version)
	}
	for name, program := range programs {
		if !program.IsSet() {
			continue
		}
		path, err := program.Path()
		if err != nil {
			return err
		}
		if err := execute(ctx, "install", "-D", path, r.guest("programs/"+name)); err != nil {
			return err
		}
	}
	return execute(ctx, command...)
}

// guest gives the place of a file that the node finds under /mnt.
func (r *run) guest(name string) string { return filepath.Join(r.work, "guest", name) }
