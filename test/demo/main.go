// Command demo starts a control plane and the operator on loopback, and tells
// argolog's story. With -keep it leaves them running instead.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/harness"
)

func main() {
	keep := flag.Bool("keep", false, "keep the cluster and the operator running until interrupted")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	err := run(ctx, *keep)
	interrupted := *keep && ctx.Err() != nil
	if stop(); err != nil && !interrupted {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, keep bool) error {
	root, err := cluster.Root()
	if err != nil {
		return err
	}
	fmt.Println("Starting etcd, Kubernetes and argolog on loopback. No container runs: a stand-in for the kubelet marks pods ready.")
	fmt.Println("Waiting for the API server and the CRDs, usually for well under a minute.")
	return harness.Program(ctx, filepath.Join(root, "bin", "argolog"), cluster.Options{}, func(h *harness.Test) {
		h.Must(h.Cluster.StartControllers(h.Context))
		h.Start()
		if keep {
			stay(h)
		} else {
			tell(h.In(namespace), filepath.Join(root, "bin", "demo-report.html"))
		}
	})
}

// stay keeps the cluster and the operator running until the demo is interrupted.
func stay(h *harness.Test) {
	fmt.Printf(`
Ready. In another terminal:

    export KUBECONFIG=%s
    export ARGOLOG_DATA_DIR=%s
    kubectl create namespace cd
    kubectl apply -n cd -f test/demo/argocd.yaml
    bin/argolog log

Metrics are at http://%s/metrics, and the operator's output is in %s.
Ctrl-C stops everything and removes its files.
`, h.Cluster.Kubeconfig, h.Operator.DataDir, h.Operator.MetricsAddress, h.Operator.LogFile)
	defer context.AfterFunc(h.Context, h.Operator.Kill)()
	if code := h.Operator.Wait(); h.Context.Err() == nil {
		h.Must(fmt.Errorf("the operator exited with code %d:\n%s", code, h.Operator.Tail(20)))
	}
}
