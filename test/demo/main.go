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
)

func main() {
	keep := flag.Bool("keep", false, "keep the cluster and the operator running until interrupted")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	err := run(ctx, *keep)
	if stop(); err != nil {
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
	c, err := cluster.Start(ctx, cluster.Options{})
	if err != nil {
		return err
	}
	defer c.Stop()
	s := &stage{ctx: ctx, cluster: c, client: c.In(namespace), binary: filepath.Join(root, "bin", "argolog")}
	if err := s.startOperator(); err != nil {
		return err
	}
	if !keep {
		return s.tell()
	}
	fmt.Printf(`
Ready. In another terminal:

    export KUBECONFIG=%s
    export ARGOLOG_DATA_DIR=%s
    kubectl create namespace cd
    kubectl apply -n cd -f test/demo/argocd.yaml
    bin/argolog log

Metrics are at http://%s/metrics, and the operator's output is in %s.
Ctrl-C stops everything and removes its files.
`, c.Kubeconfig, s.operator.DataDir, s.operator.MetricsAddress, s.operator.LogFile)
	defer context.AfterFunc(ctx, s.operator.Kill)()
	if code := s.operator.Wait(); ctx.Err() == nil {
		return fmt.Errorf("the operator exited with code %d:\n%s", code, s.operator.Tail(20))
	}
	return nil
}
