package cluster

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"time"
)

// Process is a program that runs in the background.
type Process struct {
	cmd  *exec.Cmd
	log  string
	done chan struct{}
}

// Result is what a program that ran to its end left behind.
type Result struct {
	Stdout, Stderr string
	// Code is its exit code, or -1 if it did not start or a signal ended it.
	Code int
}

// Err describes a result whose code is not zero, and is nil for any other.
func (r Result) Err() error {
	if r.Code == 0 {
		return nil
	}
	return fmt.Errorf("exit code %d:\n%s%s", r.Code, r.Stdout, r.Stderr)
}

// Run runs a program in Dir to its end. It inherits PATH only.
func (c *Cluster) Run(ctx context.Context, stdin string, env []string, command ...string) Result {
	var stdout, stderr bytes.Buffer
	cmd := c.command(env, command)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &stdout, &stderr
	process, err := start(cmd)
	if err != nil {
		return Result{Stderr: err.Error(), Code: -1}
	}
	defer context.AfterFunc(ctx, process.Kill)()
	code := process.Wait()
	return Result{stdout.String(), stderr.String(), code}
}

func (c *Cluster) command(env, command []string) *exec.Cmd {
	cmd := exec.Command(command[0], command[1:]...) //nolint:noctx // Process ends it
	cmd.Dir, cmd.SysProcAttr = c.Dir, childAttributes()
	cmd.Env = append([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + c.Dir}, env...)
	return cmd
}

func spawn(cmd *exec.Cmd, log string) (*Process, error) {
	file, err := os.OpenFile(log, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // the process writes through its own descriptor
	cmd.Stdout, cmd.Stderr = file, file
	process, err := start(cmd)
	process.log = log
	return process, err
}

func start(cmd *exec.Cmd) (*Process, error) {
	p, started := &Process{cmd: cmd, done: make(chan struct{})}, make(chan error)
	go func() {
		// The signal for a parent's death comes when the starting thread ends, so that thread stays.
		runtime.LockOSThread()
		defer close(p.done)
		err := cmd.Start()
		if started <- err; err == nil {
			_ = cmd.Wait() //nolint:errcheck // Process.Wait gives the exit code
		}
	}()
	return p, <-started
}

// PID is the process's id.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Signal does nothing to a process that has ended.
func (p *Process) Signal(signal os.Signal) {
	_ = p.cmd.Process.Signal(signal) //nolint:errcheck // it fails only for a process that has ended
}

// Wait gives the exit code, which is -1 after a fatal signal.
func (p *Process) Wait() int {
	<-p.done
	return p.cmd.ProcessState.ExitCode()
}

// Alive reports whether the process still runs.
func (p *Process) Alive() bool {
	select {
	case <-p.done:
		return false
	default:
		return true
	}
}

// Kill ends the process with SIGKILL.
func (p *Process) Kill() {
	p.Signal(syscall.SIGKILL)
	p.Wait()
}

// Stop sends SIGTERM and gives the exit code. After a minute it kills.
func (p *Process) Stop() int {
	p.Signal(syscall.SIGTERM)
	defer time.AfterFunc(time.Minute, p.Kill).Stop()
	return p.Wait()
}

// Log gives all that has been written to the process's log file.
func (p *Process) Log() string {
	text, err := os.ReadFile(p.log)
	if err != nil { // it is gone once the cluster has stopped
		return err.Error()
	}
	return string(text)
}

// Tail gives the last lines of Log.
func (p *Process) Tail(n int) string {
	lines := strings.SplitAfter(p.Log(), "\n")
	return strings.Join(lines[max(0, len(lines)-n-1):], "")
}

// Until is the function Until, but gives up once the process has ended, and adds the end of its log to an error.
func (p *Process) Until(ctx context.Context, timeout time.Duration, check func() error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	err := Until(ctx, timeout, func() error {
		if !p.Alive() {
			cancel(fmt.Errorf("it exited with code %d", p.Wait()))
		}
		return check()
	})
	if err != nil {
		return fmt.Errorf("wait for %s: %w\n%s", filepath.Base(p.cmd.Path), err, p.Tail(15))
	}
	return nil
}

// Until calls check, ever less often, until it gives nil. Otherwise it gives check's last error.
func Until(ctx context.Context, timeout time.Duration, check func() error) error {
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, errors.New("gave up after "+timeout.String()))
	defer cancel()
	for pause := 20 * time.Millisecond; ; pause = min(pause*3/2, max(250*time.Millisecond, timeout/400)) {
		err := check()
		if err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("%w: %w", context.Cause(ctx), err)
		case <-time.After(pause):
		}
	}
}
