package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/procfs"
	"golang.org/x/sync/errgroup"

	"github.com/argolog/argolog/test/internal/cluster"
)

const (
	// patience bounds every wait.
	patience = 30 * time.Minute
	// users is how many clients make changes at once.
	users = 8
	mib   = 1 << 20
)

// bench is what lasts from one trial to the next.
type bench struct {
	options
	peerCommand []string
	results     *results
	// sent holds the objects that argolog created, by namespace, for the limit to send again.
	sent map[string][]manifest
}

// trial is what one contender does on one control plane.
type trial struct {
	contender string
	steps     func(*run)
}

// run is a trial under way. Its first error ends ctx, which makes the remaining steps fall through.
type run struct {
	*bench
	ctx       context.Context
	fail      context.CancelCauseFunc
	contender string
	cluster   *cluster.Cluster
	operator  *cluster.Operator
	fleet     []string
	workloads *workloads
}

func (b *bench) try(ctx context.Context, t trial) error {
	c, err := cluster.Start(ctx, cluster.Options{Durable: true})
	if err != nil {
		return err
	}
	defer c.Stop()
	r := &run{bench: b, contender: t.contender, cluster: c}
	r.ctx, r.fail = context.WithCancelCause(ctx)
	defer r.fail(nil)
	if err := r.prepare(); err != nil {
		return err
	}
	t.steps(r)
	return context.Cause(r.ctx)
}

func (r *run) prepare() error {
	r.must(r.cluster.Run(r.ctx, "", nil, r.binary, "crds", "install", "--kubeconfig", r.cluster.Kubeconfig).Err())
	command, env := []string{r.binary, "run"}, []string(nil)
	if r.contender == peer {
		r.applyPeerCRDs()
		command, env = r.peerCommand, slices.DeleteFunc(os.Environ(), func(variable string) bool {
			name, _, _ := strings.Cut(variable, "=")
			return strings.HasPrefix(name, "KUBE") || name == "HOME" || name == "ARGOLOG_DATA_DIR" // only this cluster
		})
	}
	r.sleep(5 * time.Second) // for so long, the API server delays each create of a new CRD's kind
	user, err := r.cluster.User("operator", cluster.Masters)
	if err != nil {
		return err
	}
	r.operator, err = r.cluster.Operator(user, command...)
	r.operator.Env = slices.Concat(env, []string{"WATCH_NAMESPACE="})
	r.must(err)
	return context.Cause(r.ctx)
}

func (r *run) applyPeerCRDs() {
	if r.peerCRDs == "" {
		return
	}
	files, _ := filepath.Glob(filepath.Join(r.peerCRDs, "*.yaml"))
	if len(files) == 0 {
		r.must(fmt.Errorf("%s holds no .yaml file", r.peerCRDs))
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		r.must(err)
		r.must(r.cluster.Apply(r.ctx, string(text)))
	}
}

func (r *run) must(err error) {
	if err != nil {
		r.fail(err)
	}
}

func (r *run) note(name string, value float64) {
	if r.ctx.Err() == nil {
		fmt.Fprintf(os.Stderr, "  %-28s %10.2f\n", name, value)
		r.results.add(name, r.contender, value)
	}
}

func (r *run) sleep(d time.Duration) {
	select {
	case <-r.ctx.Done():
	case <-time.After(d):
	}
}

// each calls do for 0 to n-1, from several workers.
func (r *run) each(workers, n int, do func(i int) error) {
	var group errgroup.Group
	group.SetLimit(workers)
	for i := 0; i < n && r.ctx.Err() == nil; i++ {
		group.Go(func() error { return do(i) })
	}
	r.must(group.Wait())
}

// until waits while the operator lives.
func (r *run) until(what string, done func() bool) {
	r.must(r.operator.Until(r.ctx, patience, func() error {
		if !done() {
			return fmt.Errorf("still waiting for %s", what)
		}
		return nil
	}))
}

func (r *run) requests() []cluster.Request {
	requests, err := r.operator.User.Requests()
	r.must(err)
	return requests
}

// usage is what the operator's process has used so far.
type usage struct{ cpuSeconds, residentMiB, peakMiB float64 }

func (r *run) usage() usage {
	if r.operator.Process == nil || !r.operator.Alive() {
		return usage{}
	}
	process, err := procfs.NewProc(r.operator.PID())
	r.must(err)
	stat, err := process.Stat()
	r.must(err)
	status, err := process.NewStatus()
	r.must(err)
	return usage{stat.CPUTime(), float64(status.VmRSS) / mib, float64(status.VmHWM) / mib}
}

// rest waits for two seconds without a request and with next to no CPU time.
func (r *run) rest() {
	r.until("it to come to rest", func() bool {
		requests, cpu := len(r.requests()), r.usage().cpuSeconds
		r.sleep(2 * time.Second)
		return r.operator.Alive() && len(r.requests()) == requests && r.usage().cpuSeconds-cpu < 0.1
	})
}

// phase notes the requests and CPU time from the start of act until the operator is at rest, and gives those requests.
func (r *run) phase(name string, act func()) []cluster.Request {
	before, cpu := len(r.requests()), r.usage().cpuSeconds
	act()
	if r.rest(); r.ctx.Err() != nil {
		return nil
	}
	made := r.requests()[before:]
	r.note(name+".cpu_s", r.usage().cpuSeconds-cpu)
	r.note(name+".requests", float64(len(made)))
	r.note(name+".writes", float64(len(cluster.Writes(made))))
	return made
}

// logBytes is the size of the data folder.
func (r *run) logBytes() (total float64) {
	entries, err := os.ReadDir(r.operator.DataDir)
	r.must(err)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil { // else it has just been rotated away
			total += float64(info.Size())
		}
	}
	return total
}
