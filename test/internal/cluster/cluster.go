// Package cluster runs a throwaway Kubernetes control plane on loopback, and
// operators against it, for the tests, the demo and the benchmark.
//
// etcd, kube-apiserver and kube-controller-manager are the real programs. No
// container runs: a stand-in for the kubelet marks pods ready. Nothing here
// reads the user's kubeconfig, and on Linux no process outlives its parent.
package cluster

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"
)

const (
	loopback = "127.0.0.1"
	// startTimeout is generous, for a machine that is compiling at the same time.
	startTimeout = 3 * time.Minute
	controllers  = "deployment,replicaset,statefulset,job,garbagecollector,namespace," +
		"serviceaccount,serviceaccount-token,clusterrole-aggregation,root-ca-cert-publisher"
)

// Options change the control plane.
type Options struct {
	// Admission names plugins to enable beside the default ones.
	Admission []string
	// APIServerFlags are added to kube-apiserver's.
	APIServerFlags []string
	// AlternateIPs are named in the API server's certificate, beside loopback.
	AlternateIPs []net.IP
	// Durable keeps etcd's fsync on and the usual pace of garbage collection, as measurements need.
	Durable bool
}

// Cluster is a running control plane. Its Client is an administrator's, whose requests are not audited.
type Cluster struct {
	*Client
	// Dir holds its data and logs until Stop.
	Dir string
	// Kubeconfig is the path of the administrator's kubeconfig.
	Kubeconfig string
	// Config is the same in memory. Its CAData is the serving certificate.
	Config *rest.Config
	// APIServer may be killed, and brought back with StartAPIServer.
	APIServer *Process

	assets        string
	apiServerArgs []string
	assetEnv      []string
	auditedToken  string
	audit         auditLog
	stopKubelet   context.CancelFunc

	mu        sync.Mutex
	processes []*Process
}

// Start starts etcd and an API server with RBAC. Workloads get pods only after StartControllers.
func Start(ctx context.Context, options Options) (*Cluster, error) {
	assets, err := Assets(ctx)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "argolog-")
	if err != nil {
		return nil, err
	}
	c := &Cluster{Dir: dir, assets: assets, auditedToken: rand.Text(), stopKubelet: func() {}}
	c.audit.path = c.path("audit.log")
	if err := c.start(ctx, options); err != nil {
		c.Stop()
		return nil, err
	}
	return c, nil
}

// Attach gives a cluster that already runs. It has a Client, and can run programs, but has no Users or Operators.
func Attach(kubeconfig string) (*Cluster, error) {
	file, err := clientcmd.LoadFromFile(kubeconfig)
	if err == nil {
		err = clientcmd.ResolveLocalPaths(file)
	}
	if err != nil {
		return nil, err
	}
	c := &Cluster{Kubeconfig: kubeconfig, stopKubelet: func() {}}
	if c.Config, err = clientcmd.NewDefaultClientConfig(*file, nil).ClientConfig(); err != nil {
		return nil, err
	}
	c.Config.QPS, c.Config.WarningHandler = -1, rest.NoWarnings{}
	if c.Client, err = NewClient(c.Config); err != nil {
		return nil, err
	}
	c.Dir, err = os.MkdirTemp("", "argolog-")
	return c, err
}

func (c *Cluster) start(ctx context.Context, options Options) error {
	if !options.Durable {
		c.assetEnv = []string{"GOGC=400", "GOMEMLIMIT=1GiB"}
	}
	etcd, peer, address := "http://"+FreeAddress(), "http://"+FreeAddress(), FreeAddress()
	if err := c.writeCredentials(address, options.AlternateIPs); err != nil {
		return fmt.Errorf("write credentials: %w", err)
	}
	if _, err := c.spawnAsset("etcd", "--data-dir=etcd", "--log-level=warn", "--quota-backend-bytes=8000000000",
		fmt.Sprint("--unsafe-no-fsync=", !options.Durable), "--listen-client-urls="+etcd, "--advertise-client-urls="+etcd,
		"--listen-peer-urls="+peer, "--initial-advertise-peer-urls="+peer, "--initial-cluster=default="+peer); err != nil {
		return err
	}
	c.apiServerArgs = append([]string{
		"--etcd-servers=" + etcd, "--bind-address=" + loopback, "--advertise-address=" + loopback,
		"--secure-port=" + strings.TrimPrefix(address, loopback+":"), "--endpoint-reconciler-type=none",
		"--tls-cert-file=tls.crt", "--tls-private-key-file=tls.key", "--token-auth-file=tokens", "--authorization-mode=RBAC",
		"--service-account-key-file=accounts.key", "--service-account-signing-key-file=accounts.key",
		"--service-account-issuer=https://kubernetes.default.svc", "--service-cluster-ip-range=10.0.0.0/16",
		"--audit-policy-file=audit.yaml", "--audit-log-path=audit.log", "--audit-log-maxsize=100000",
		"--enable-admission-plugins=" + strings.Join(options.Admission, ","),
	}, options.APIServerFlags...)
	return c.StartAPIServer(ctx)
}

func (c *Cluster) writeCredentials(address string, alternateIPs []net.IP) error {
	certificate, key, err := cert.GenerateSelfSignedCertKey(loopback, alternateIPs, []string{"localhost"})
	if err != nil {
		return err
	}
	accountsKey, err := keyutil.MakeEllipticPrivateKeyPEM()
	if err != nil {
		return err
	}
	c.Config = &rest.Config{Host: "https://" + address, BearerToken: rand.Text(), QPS: -1, WarningHandler: rest.NoWarnings{}}
	c.Config.CAData, c.Kubeconfig = certificate, c.path("kubeconfig")
	tokens := fmt.Sprintf("%s,admin,admin,%s\n%s,audited,audited,%[2]s\n", c.Config.BearerToken, Masters, c.auditedToken)
	for name, content := range map[string][]byte{
		"tls.crt": certificate, "tls.key": key, "accounts.key": accountsKey, "tokens": []byte(tokens), "audit.yaml": auditPolicy,
	} {
		if err := os.WriteFile(c.path(name), content, 0o600); err != nil {
			return err
		}
	}
	c.Client, err = NewClient(c.Config)
	return errors.Join(err, WriteKubeconfig(c.Kubeconfig, c.Config))
}

// StartAPIServer starts the API server on its usual address, and waits until it is ready.
func (c *Cluster) StartAPIServer(ctx context.Context) (err error) {
	if c.APIServer, err = c.spawnAsset("kube-apiserver", c.apiServerArgs...); err != nil {
		return err
	}
	return c.APIServer.Until(ctx, startTimeout, func() error {
		return c.discovery.RESTClient().Get().AbsPath("/readyz").Timeout(10 * time.Second).Do(ctx).Error()
	})
}

// StartControllers starts the workload controllers and the stand-in for the kubelet.
// Install CRDs first: the garbage collector takes half a minute to notice later ones.
func (c *Cluster) StartControllers(ctx context.Context) error {
	kubeletCtx, stop := context.WithCancel(context.WithoutCancel(ctx))
	c.stopKubelet = stop
	go c.runKubelet(kubeletCtx)
	return c.StartManager(ctx, "--controllers="+controllers)
}

// StartManager starts kube-controller-manager alone, for a cluster that gets a real node.
func (c *Cluster) StartManager(ctx context.Context, flags ...string) error {
	manager, err := c.spawnAsset("kube-controller-manager", append(flags, "--kubeconfig="+c.Kubeconfig,
		"--secure-port=0", "--leader-elect=false", "--service-account-private-key-file=accounts.key",
		"--kube-api-qps=500", "--kube-api-burst=1000")...)
	if err != nil {
		return err
	}
	return manager.Until(ctx, startTimeout, func() error {
		_, err := c.Get(ctx, "serviceaccount/default/default")
		return err
	})
}

// Stop kills every process that was started through the cluster, and removes Dir.
func (c *Cluster) Stop() {
	c.stopKubelet()
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, process := range slices.Backward(c.processes) {
		process.Kill()
	}
	_ = os.RemoveAll(c.Dir) //nolint:errcheck // a leftover temporary folder is no failure
}

// Spawn starts a program in Dir that ends with the cluster at the latest. It
// inherits PATH only, and appends its output to the file log.
func (c *Cluster) Spawn(log string, env []string, command ...string) (*Process, error) {
	cmd := c.command(env, command)
	process, err := spawn(cmd, log)
	if err != nil {
		return nil, fmt.Errorf("start %s: %w", filepath.Base(command[0]), err)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.processes = append(c.processes, process)
	return process, nil
}

func (c *Cluster) spawnAsset(name string, args ...string) (*Process, error) {
	return c.Spawn(c.path(name+".log"), c.assetEnv, append([]string{filepath.Join(c.assets, name)}, args...)...)
}

func (c *Cluster) path(name string) string { return filepath.Join(c.Dir, name) }
