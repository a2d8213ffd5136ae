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
	"k8s.io/client-go/util/workqueue"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/harness"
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

// run is a trial under way.
type run struct {
	*bench
	*harness.Test
	contender string
	fleet     []string
	workloads *workloads
}

func (b *bench) try(ctx context.Context, t trial) error {
	return harness.Program(ctx, b.binary, cluster.Options{Durable: true}, func(h *harness.Test) {
		r := &run{bench: b, Test: h, contender: t.contender}
		if t.contender == peer {
			r.usePeer()
		}
		r.Operator.Env = append(r.Operator.Env, "WATCH_NAMESPACE=")
		r.sleep(5 * time.Second) // for so long, the API server delays each create of a new CRD's kind
		t.steps(r)
	})
}

func (r *run) usePeer() {
	r.Operator.Command, r.Operator.Env = r.peerCommand, slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return strings.HasPrefix(name, "KUBE") || name == "HOME" || name == "ARGOLOG_DATA_DIR" // only this cluster
	})
	if r.peerCRDs == "" {
		return
	}
	files, err := filepath.Glob(filepath.Join(r.peerCRDs, "*.yaml"))
	if err != nil || len(files) == 0 {
		r.Must(fmt.Errorf("%s holds no .yaml file", r.peerCRDs))
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		r.Must(err)
		r.Apply(string(text))
	}
}

func (r *run) note(name string, value float64) {
	r.Must(r.Context.Err())
	fmt.Fprintf(os.Stderr, "  %-28s %10.2f\n", name, value)
	r.results.add(name, r.contender, value)
}

func (r *run) sleep(d time.Duration) {
	select {
	case <-r.Context.Done():
		r.Must(r.Context.Err())
	case <-time.After(d):
	}
}

// each calls do for 0 to n-1, from several workers.
func (r *run) each(workers, n int, do func(i int)) {
	workqueue.ParallelizeUntil(r.Context, workers, n, do)
	r.Must(r.Context.Err())
}

// until waits while the operator lives.
func (r *run) until(what string, done func() bool) {
	r.Must(r.Operator.Until(r.Context, patience, func() error {
		if !done() {
			return fmt.Errorf("still waiting for %s", what)
		}
		return nil
	}))
}

// usage is what the operator's process has used so far.
type usage struct{ cpuSeconds, residentMiB, peakMiB float64 }

func (r *run) usage() usage {
	if r.Operator.Process == nil || !r.Operator.Alive() {
		return usage{}
	}
	process, err := procfs.NewProc(r.Operator.PID())
	r.Must(err)
	stat, err := process.Stat()
	r.Must(err)
	status, err := process.NewStatus()
	r.Must(err)
	return usage{stat.CPUTime(), float64(status.VmRSS) / mib, float64(status.VmHWM) / mib}
}

// rest waits for two seconds without a request and with next to no CPU time.
func (r *run) rest() {
	r.until("it to come to rest", func() bool {
		requests, cpu := len(r.Requests()), r.usage().cpuSeconds
		r.sleep(2 * time.Second)
		return r.Operator.Alive() && len(r.Requests()) == requests && r.usage().cpuSeconds-cpu < 0.1
	})
}

// phase notes the requests and CPU time from the start of act until the operator is at rest, and gives those requests.
func (r *run) phase(name string, act func()) []cluster.Request {
	before, cpu := len(r.Requests()), r.usage().cpuSeconds
	act()
	r.rest()
	made := r.Requests()[before:]
	r.note(name+".cpu_s", r.usage().cpuSeconds-cpu)
	r.note(name+".requests", float64(len(made)))
	r.note(name+".writes", float64(len(cluster.Writes(made))))
	return made
}

// logBytes is the size of the data folder.
func (r *run) logBytes() (total float64) {
	entries, err := os.ReadDir(r.Operator.DataDir)
	r.Must(err)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil { // else it has just been rotated away
			total += float64(info.Size())
		}
	}
	return total
}
