package lease

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"

	"github.com/rs/zerolog"

	"github.com/argolog/argolog/internal/operator/lease"
	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/proxy"
)

const (
	// timeout bounds every wait, and is far above what one takes.
	timeout = time.Minute
	// A short Lease expires within a test. A long one does not, so only its release lets a rival in.
	short, long = 6 * time.Second, time.Hour
	name        = "election"
)

var apiServer *rest.Config

func TestMain(m *testing.M) {
	c, err := cluster.Start(context.Background(), cluster.Options{})
	if err != nil {
		fmt.Fprintln(os.Stderr, "start the control plane:", err)
		os.Exit(1)
	}
	defer c.Stop()
	apiServer = c.Config
	m.Run()
}

// An election is one Lease in a namespace of its own. It fails the test if two candidates ever lead at once.
type election struct {
	*testing.T
	namespace string
	client    *kubernetes.Clientset
	leaders   atomic.Int32
}

func newElection(t *testing.T) *election {
	t.Parallel()
	client := kubernetes.NewForConfigOrDie(apiServer)
	namespace, err := client.CoreV1().Namespaces().Create(t.Context(),
		&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "election-"}}, metav1.CreateOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return &election{T: t, namespace: namespace.Name, client: client}
}

// A candidate reaches the API server through its own proxy, so that it can be cut off.
type candidate struct {
	network *proxy.Proxy
	stop    context.CancelFunc
	// waiting is closed when it has seen that another leads, and leading when it leads.
	waiting, leading chan struct{}
	// ended is closed when it has returned err.
	ended chan struct{}
	err   error
}

// An elector competes until ctx ends. It calls waiting when it sees another leader, and lead while it leads.
type elector func(ctx context.Context, config *rest.Config, waiting func(), lead func(context.Context)) error

func (e *election) start(run elector) *candidate {
	network, err := proxy.Start(apiServer)
	if err != nil {
		e.Fatal(err)
	}
	ctx, stop := context.WithCancel(e.Context())
	c := &candidate{network: network, stop: stop, waiting: make(chan struct{}), leading: make(chan struct{}), ended: make(chan struct{})}
	var waited atomic.Bool
	waiting := func() {
		if !waited.Swap(true) {
			close(c.waiting)
		}
	}
	lead := func(ctx context.Context) {
		if e.leaders.Add(1) > 1 {
			e.Error("two candidates lead at once")
		}
		close(c.leading)
		<-ctx.Done()
		e.leaders.Add(-1)
	}
	go func() {
		defer close(c.ended)
		c.err = run(ctx, network.Config, waiting, lead)
	}()
	e.Cleanup(func() {
		network.Heal()
		<-c.ended
		network.Close()
	})
	return c
}

func (c *candidate) cutOff() {
	c.network.Inject(proxy.Down)
	c.network.DropWatches()
}

func (e *election) options(duration time.Duration) lease.Options {
	return lease.Options{Elect: true, Disjoint: true, Namespace: e.namespace, Name: name, Duration: duration}
}

func (e *election) argolog(duration time.Duration) elector {
	return func(ctx context.Context, config *rest.Config, waiting func(), lead func(context.Context)) error {
		options := e.options(duration)
		options.Log = zerolog.New(io.Discard).Hook(zerolog.HookFunc(func(_ *zerolog.Event, _ zerolog.Level, reason string) {
			if strings.Contains(reason, "holds the Lease") {
				waiting()
			}
		}))
		return lease.Run(ctx, config, options, func(ctx context.Context) error { lead(ctx); return nil })
	}
}

func (e *election) clientGo(duration time.Duration) elector {
	return func(ctx context.Context, config *rest.Config, waiting func(), lead func(context.Context)) error {
		const identity = "client-go"
		rival, err := leaderelection.NewLeaderElector(leaderelection.LeaderElectionConfig{
			Lock: &resourcelock.LeaseLock{
				LeaseMeta:  metav1.ObjectMeta{Namespace: e.namespace, Name: name},
				Client:     kubernetes.NewForConfigOrDie(config).CoordinationV1(),
				LockConfig: resourcelock.ResourceLockConfig{Identity: identity},
			},
			LeaseDuration: duration, RenewDeadline: duration / 2, RetryPeriod: short / 12, ReleaseOnCancel: true,
			Callbacks: leaderelection.LeaderCallbacks{
				OnStartedLeading: lead,
				OnStoppedLeading: func() {},
				OnNewLeader: func(leader string) {
					if leader != identity {
						waiting()
					}
				},
			},
		})
		if err == nil {
			rival.Run(ctx)
		}
		return err
	}
}

func (e *election) await(what string, done <-chan struct{}) {
	e.Helper()
	select {
	case <-done:
	case <-time.After(timeout):
		e.Fatalf("gave up waiting until %s", what)
	}
}

func (e *election) lease() *coordinationv1.Lease {
	e.Helper()
	found, err := e.client.CoordinationV1().Leases(e.namespace).Get(e.Context(), name, metav1.GetOptions{})
	if err != nil {
		e.Fatal(err)
	}
	return found
}

// awaitRenewalsFor returns when the Lease has been renewed for longer than d.
func (e *election) awaitRenewalsFor(d time.Duration) {
	e.Helper()
	until := time.Now().Add(d)
	err := cluster.Until(e.Context(), timeout, func() error {
		if renewed := e.lease().Spec.RenewTime; !renewed.After(until) {
			return fmt.Errorf("the Lease was last renewed at %v", renewed)
		}
		return nil
	})
	if err != nil {
		e.Fatal(err)
	}
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}
