// Package harness writes end-to-end tests: the real argolog binary against the
// real control plane of package cluster, with argolog's CRDs installed.
//
//	func TestMain(m *testing.M) { harness.Main(m) }
//
//	func TestReplicas(t *testing.T) {
//		h := harness.New(t)
//		h.Run()
//		h.Install(`server: {replicas: 2}`)
//		h.Expect("deployment/argocd-server", "{.spec.replicas}", "2")
//	}
//
// New shares one control plane among a package's tests, which run in parallel,
// each with its own namespace and an operator that watches only that. Alone is
// for tests that change the whole cluster. Every method fails the test on an
// error, and those that wait do so for up to Timeout. A test that called Run
// finishes by checking that the next plan is empty and that replay agrees.
package harness

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/argolog/argolog/test/internal/cluster"
)

// Timeout bounds every wait. It is far above what a wait takes, so that a loaded machine fails no test.
const Timeout = 2 * time.Minute

// Version is the version of the binary under test.
const Version = "v0.0.0-test"

// suite is what one package's tests share. Its parts are made when first needed.
type suite struct {
	binary  func() (string, error)
	cluster func() (*cluster.Cluster, error)
	tests   atomic.Int64
}

//nolint:gochecknoglobals // TestMain has no other way to reach the tests
var shared *suite

// Main runs a package's tests, and then stops what they shared. The manifests,
// such as other people's CRDs, are applied to the shared control plane.
func Main(m *testing.M, manifests ...func() (string, error)) {
	dir, err := os.MkdirTemp("", "argolog-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir) //nolint:errcheck // a leftover temporary folder is no failure
	ctx, stop := context.Background(), func() {}
	shared = &suite{
		binary: sync.OnceValues(func() (string, error) {
			path := filepath.Join(dir, "argolog")
			return path, cluster.BuildArgolog(ctx, path, Version)
		}),
		cluster: sync.OnceValues(func() (*cluster.Cluster, error) {
			c, err := cluster.Start(ctx, cluster.Options{Admission: []string{"OwnerReferencesPermissionEnforcement"}})
			if err != nil {
				return nil, err
			}
			stop = c.Stop
			return c, furnish(ctx, c, manifests...)
		}),
	}
	m.Run()
	stop()
}

// furnish installs the CRDs and starts the controllers.
func furnish(ctx context.Context, c *cluster.Cluster, manifests ...func() (string, error)) error {
	binary, err := shared.binary()
	if err != nil {
		return err
	}
	if err := installCRDs(ctx, c, binary); err != nil {
		return fmt.Errorf("install the CRDs: %w", err)
	}
	for _, read := range manifests {
		text, err := read()
		if err != nil {
			return err
		}
		if err := c.Apply(ctx, text); err != nil {
			return err
		}
	}
	return c.StartControllers(ctx)
}

func installCRDs(ctx context.Context, c *cluster.Cluster, binary string) error {
	return c.Run(ctx, "", nil, binary, "crds", "install", "--kubeconfig", c.Kubeconfig).Err()
}

// Test is one test's view of a control plane.
type Test struct {
	Cluster *cluster.Cluster
	// Namespace exists, and is where refs and manifests without a namespace go.
	Namespace string
	// Binary is the path of argolog.
	Binary string
	// Operator is not yet started. It has all rights until its User is replaced.
	Operator *cluster.Operator
	// Settings are the flags that both run and plan take.
	Settings []string
	// Context lasts through a test's cleanup, which the test's own does not.
	Context context.Context

	t       reporter
	timeout time.Duration
	// watched are the namespaces of a test on the shared control plane, and nil for one that is alone.
	watched []string
}

// New makes the test parallel, and gives it a namespace on the shared control plane.
func New(t *testing.T) *Test {
	t.Helper()
	t.Parallel()
	return Serial(t)
}

// Serial is New for a test that must not run beside others.
func Serial(t *testing.T) *Test {
	t.Helper()
	c, err := shared.cluster()
	must(t, err)
	h := newTest(t, c)
	h.Confine()
	return h
}

// Alone gives the test a control plane of its own, all of which its operator watches.
func Alone(t *testing.T, options cluster.Options) *Test {
	t.Helper()
	h := Bare(t, options)
	h.Must(furnish(t.Context(), h.Cluster))
	return h
}

// Bare is Alone without CRDs and controllers.
func Bare(t *testing.T, options cluster.Options) *Test {
	t.Helper()
	c, err := cluster.Start(t.Context(), options)
	must(t, err)
	t.Cleanup(c.Stop)
	return newTest(t, c)
}

func newTest(t reporter, c *cluster.Cluster) *Test {
	t.Helper()
	binary, err := shared.binary()
	must(t, err)
	h := On(t, c, fmt.Sprintf("test%03d", shared.tests.Add(1)), Timeout)
	h.Binary = binary
	h.Operator = h.NewOperator()
	h.Operator.Env = []string{"GOGC=300"} // it saves a quarter of the time; a test of memory sets it back to nothing
	return h
}

// On gives the test a namespace of a cluster that has an operator already, and its own limit on waits.
// The test has no Operator or Binary.
func On(t reporter, c *cluster.Cluster, name string, timeout time.Duration) *Test {
	t.Helper()
	h := &Test{Cluster: c, Namespace: name, Context: context.Background(), t: t, timeout: timeout}
	h.Apply(fmt.Sprintf(namespace, name))
	return h
}

// Sibling gives the test one more namespace on its control plane, with an operator for that alone.
func (h *Test) Sibling() *Test {
	h.t.Helper()
	sibling := newTest(h.t, h.Cluster)
	sibling.Confine()
	return sibling
}

// In gives the test with another default namespace.
func (h *Test) In(namespace string) *Test {
	other := *h
	other.Namespace = namespace
	return &other
}

// For gives the test for use in a subtest.
func (h *Test) For(t *testing.T) *Test {
	other := *h
	other.t = t
	return &other
}

// Must fails the test on an error.
func (h *Test) Must(err error) {
	h.t.Helper()
	must(h.t, err)
}

// Eventually waits until check gives nil.
func (h *Test) Eventually(check func() error) {
	h.t.Helper()
	h.Must(cluster.Until(h.Context, h.timeout, check))
}

func must(t reporter, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
