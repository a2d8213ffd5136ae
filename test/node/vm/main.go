//go:build node && linux

// Command vm runs a command beside a Kubernetes cluster with one real node, and then removes the cluster.
//
//	ARGOCD=path/to/argocd go run -tags=node ./test/node/vm COMMAND...
//
// The node's kubelet, kube-proxy and containerd run inside QEMU. The control plane, CoreDNS, QEMU and
// the command share a network namespace of their own, which has no way out. The command gets the
// variables by which the suite in test/node finds a cluster. With a shell as the command, the node stays up between runs.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"syscall"
	"time"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/node/internal/given"
)

// workVariable holds the run's temporary folder, and tells this program that it is inside the namespace.
const workVariable = given.OwnNodeVariable

// run is one life of the node.
type run struct {
	// root is the checkout, cache has the kernel and the root disk, work lasts for this run, and logs outlasts it.
	root, cache, work, logs string
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := start(ctx, os.Args[1:])
	stop()
	if exit, ok := errors.AsType[*exitError](err); ok {
		os.Exit(exit.code)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "node:", err)
		os.Exit(1)
	}
}

func start(ctx context.Context, command []string) (err error) {
	if len(command) == 0 {
		return errors.New("usage: vm COMMAND [ARGUMENTS]")
	}
	r := &run{work: os.Getenv(workVariable)}
	if r.root, err = cluster.Root(); err != nil {
		return err
	}
	if r.cache, err = cacheFolder(); err != nil {
		return err
	}
	r.logs = filepath.Join(r.root, ".cache", "node", "machine")
	if r.work != "" {
		return r.serve(ctx, command)
	}
	if r.work, err = os.MkdirTemp("", "argolog-node-"); err != nil {
		return err
	}
	defer os.RemoveAll(r.work) //nolint:errcheck // a leftover temporary folder is no failure
	if err := r.prepare(ctx); err != nil {
		return err
	}
	return r.isolate(ctx, command)
}

// isolate runs this program again in a new network namespace, as root of a new user namespace.
func (r *run) isolate(ctx context.Context, command []string) error {
	env := []string{workVariable + "=" + r.work, "TMPDIR=" + r.work}
	return attend(ctx, append([]string{"/proc/self/exe"}, command...), env, &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNET,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
	})
}

// exitError is the failure of a command that has already said what went wrong.
type exitError struct{ code int }

func (e *exitError) Error() string { return fmt.Sprint("exit code ", e.code) }

// attend runs a command on this terminal. When ctx ends, the command is asked to stop, so that it can clean up.
func attend(ctx context.Context, command, env []string, attributes *syscall.SysProcAttr) error {
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	cmd.Env, cmd.SysProcAttr = append(os.Environ(), env...), attributes
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(syscall.SIGTERM) }, 10*time.Second
	// The signal for a parent's death comes when the starting thread ends, so that thread stays.
	runtime.LockOSThread()
	attributes.Pdeathsig = syscall.SIGTERM
	err := cmd.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return &exitError{max(exit.ExitCode(), 1)}
	}
	return err
}

// step is a part of the start that is shown with the time it took.
type step struct {
	name string
	do   func(context.Context) error
}

func perform(ctx context.Context, steps ...step) error {
	for _, s := range steps {
		began := time.Now()
		fmt.Fprintf(os.Stderr, "node: %s\n", s.name)
		if err := s.do(ctx); err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
		fmt.Fprintf(os.Stderr, "node: done in %s\n", time.Since(began).Round(time.Second))
	}
	return nil
}

// execute runs a program to its end, and shows its output only if it fails.
func execute(ctx context.Context, command ...string) error {
	if output, err := exec.CommandContext(ctx, command[0], command[1:]...).CombinedOutput(); err != nil {
		return fmt.Errorf("run %s: %w\n%s", command[0], err, output)
	}
	return nil
}
