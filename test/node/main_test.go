//go:build node

package node

import (
	"context"
	"crypto/rand"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/node/internal/given"
)

// patience bounds every wait. It allows for a node that is emulated on a busy machine.
const patience = 7 * time.Minute

const operatorNamespace = "argolog-test"

var keep = flag.Bool("keep", false, "leave argolog installed, and the instances of tests that failed")

// suite is what the tests share.
var suite struct {
	cluster *cluster.Cluster
	// root is the checkout, and values is the file of chart values.
	root, values string
	// host is an address of this machine that pods reach, and node is where this machine reaches node ports.
	host, node string
	// version is that of the given Argo CD.
	version string
	// run tells this run's namespaces from those of an earlier one.
	run string
}

func TestMain(m *testing.M) {
	flag.Parse()
	if err := run(context.Background(), m); err != nil {
		fmt.Fprintln(os.Stderr, "node:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, m *testing.M) (err error) {
	if err := readSettings(ctx); err != nil {
		return err
	}
	if suite.cluster, err = cluster.Attach(os.Getenv(given.KubeconfigVariable)); err != nil {
		return fmt.Errorf("read %s: %w", given.KubeconfigVariable, err)
	}
	defer suite.cluster.Stop()
	if suite.node, err = nodeAddress(ctx); err != nil {
		return err
	}
	began := time.Now()
	fmt.Fprintln(os.Stderr, "node: install argolog from its chart")
	defer func() { err = errors.Join(err, removeOperator(ctx)) }()
	if err := installOperator(ctx); err != nil {
		return errors.Join(err, saveLogs(ctx, "install", operatorNamespace))
	}
	fmt.Fprintf(os.Stderr, "node: done in %s; testing Argo CD %s\n", time.Since(began).Round(time.Second), suite.version)
	m.Run()
	return nil
}

func readSettings(ctx context.Context) (err error) {
	for _, name := range []string{given.KubeconfigVariable, given.HostVariable, given.ValuesVariable} {
		if os.Getenv(name) == "" {
			return fmt.Errorf("%s is not set: run make test-node, or name a cluster as test/README.md describes", name)
		}
	}
	for _, program := range []string{"helm", "kubectl", "git"} {
		if _, err := exec.LookPath(program); err != nil {
			return err
		}
	}
	suite.run = strings.ToLower(rand.Text()[:5])
	suite.host, suite.values = os.Getenv(given.HostVariable), os.Getenv(given.ValuesVariable)
	if suite.root, err = cluster.Root(); err != nil {
		return err
	}
	suite.version, err = given.ArgoCD.Version(ctx)
	return err
}

func nodeAddress(ctx context.Context) (string, error) {
	nodes, err := suite.cluster.List(ctx, "node", "")
	if err != nil {
		return "", fmt.Errorf("list the nodes: %w", err)
	}
	if len(nodes) == 0 {
		return "", errors.New("the cluster has no node")
	}
	var address string
	_, err = fmt.Sscan(nodes[0].Field(`{.status.addresses[?(@.type=="InternalIP")].address}`), &address)
	return address, err
}

// tool runs a program that finds the cluster through KUBECONFIG.
func tool(ctx context.Context, stdin string, command ...string) cluster.Result {
	return suite.cluster.Run(ctx, stdin, []string{"KUBECONFIG=" + suite.cluster.Kubeconfig}, command...)
}

func helm(ctx context.Context, args ...string) error {
	return tool(ctx, "", append([]string{"helm", "--namespace", operatorNamespace}, args...)...).Err()
}

// installOperator installs or upgrades the chart with further flags for Helm, and waits for the operator's pod.
func installOperator(ctx context.Context, flags ...string) error {
	const namespace = "{apiVersion: v1, kind: Namespace, metadata: {name: %s, labels: {pod-security.kubernetes.io/enforce: restricted}}}"
	if err := suite.cluster.Apply(ctx, fmt.Sprintf(namespace, operatorNamespace)); err != nil {
		return err
	}
	if helm(ctx, "status", "argolog") == nil {
		flags = append(flags, "--no-hooks") // the CRDs are there
	}
	return helm(ctx, append([]string{"upgrade", "--install", "argolog", filepath.Join(suite.root, "deploy", "chart"),
		"--values", suite.values, clusterWideFlag(), "--wait", "--timeout", patience.String()}, flags...)...)
}

func removeOperator(ctx context.Context) error {
	if *keep {
		return nil
	}
	return errors.Join(helm(ctx, "uninstall", "argolog", "--ignore-not-found"), suite.cluster.Delete(ctx, "namespace/"+operatorNamespace))
}
