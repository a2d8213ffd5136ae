// Command bench measures operators from outside, each on a fresh control plane
// with fsync on and no controllers. Requests are counted by the API server's
// audit log, and CPU and memory are read from /proc, so it needs Linux.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

// The contenders. The limit is a bare client that only makes credentials and sends the objects that argolog made.
const (
	argolog = "argolog"
	peer    = "peer"
	limit   = "limit"
)

type options struct {
	Scenarios      string        `json:"scenarios"`
	Runs           int           `json:"runs"`
	Instances      int           `json:"instances"`
	Namespaces     int           `json:"namespaces"`
	Secrets        int           `json:"secrets"`
	Large          int           `json:"large"`
	WideNamespaces int           `json:"wideNamespaces"`
	Applications   int           `json:"applications"`
	Rest           time.Duration `json:"rest"`
	Steady         time.Duration `json:"steady"`

	binary, peer, peerCRDs, json, svg string
}

func main() {
	var o options
	flag.StringVar(&o.Scenarios, "scenarios", "compare", "comma-separated `list` of: "+scenarioHelp)
	flag.IntVar(&o.Runs, "runs", 3, "runs to take the median of")
	flag.IntVar(&o.Instances, "instances", 100, "size of the fleet")
	flag.IntVar(&o.Namespaces, "namespaces", 200, "managed namespaces, in compare")
	flag.IntVar(&o.Secrets, "secrets", 5000, "unrelated Secrets of 50 kB, in compare")
	flag.IntVar(&o.Large, "large", 1000, "size of the second fleet, in scale")
	flag.IntVar(&o.WideNamespaces, "wide", 2000, "managed namespaces, in wide")
	flag.IntVar(&o.Applications, "applications", 10000, "Applications, in applications and backup")
	flag.DurationVar(&o.Rest, "rest", time.Minute, "length of each half of rest")
	flag.DurationVar(&o.Steady, "steady", time.Hour, "length of steady")
	flag.StringVar(&o.binary, "argolog", "bin/argolog", "argolog's `path`")
	flag.StringVar(&o.peer, "peer", "", "`command` of another operator to run compare on; it inherits the environment")
	flag.StringVar(&o.peerCRDs, "peer-crds", "", "`folder` of CRDs for the peer, if argolog's will not do")
	flag.StringVar(&o.json, "json", "", "also write every sample to this `file`")
	flag.StringVar(&o.svg, "svg", "", "also draw a chart of compare in this `file`")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := measure(ctx, o)
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func measure(ctx context.Context, o options) (err error) {
	if min(o.Runs, o.Instances, o.Namespaces, o.Large, o.WideNamespaces, o.Applications) < 1 {
		return errors.New("runs and sizes must be at least 1")
	}
	b := &bench{options: o, results: newResults(o), sent: map[string][]manifest{}}
	if b.binary, err = locate(o.binary); err != nil {
		return fmt.Errorf("%w (make build makes it)", err)
	}
	if b.peerCommand = strings.Fields(o.peer); len(b.peerCommand) > 0 {
		if b.peerCommand[0], err = locate(b.peerCommand[0]); err != nil {
			return err
		}
	}
	var trials []trial
	for name := range strings.SplitSeq(o.Scenarios, ",") {
		more := b.scenario(name)
		if more == nil {
			return fmt.Errorf("there is no scenario %q", name)
		}
		trials = append(trials, more...)
	}
	// Contenders take turns, so that a machine's slow spell falls on all of them.
	for i, t := range slices.Repeat(trials, o.Runs) {
		fmt.Fprintf(os.Stderr, "run %d of %d: %s\n", 1+i/len(trials), o.Runs, t.contender)
		if err = b.try(ctx, t); err != nil {
			break
		}
	}
	return errors.Join(err, b.results.print(os.Stdout), save(o.json, b.results.writeJSON), save(o.svg, b.results.draw))
}

// locate gives a path that holds in any working directory.
func locate(program string) (string, error) {
	path, err := exec.LookPath(program)
	if err != nil {
		return "", err
	}
	return filepath.Abs(path)
}
