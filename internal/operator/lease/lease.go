// Package lease lets one process lead at a time, by a Kubernetes Lease.
//
// It follows client-go's protocol, so it can share a Lease with argocd-operator; test/lease runs the two against
// each other. client-go's own elector is not used because it links every API group, which costs memory.
//
// A leader that cannot renew stops after two thirds of the Lease's duration. A standby waits for the whole
// duration, measured on its own clock, so their clocks need not agree.
package lease

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/rs/zerolog"
	"k8s.io/client-go/rest"

	"github.com/argolog/argolog/internal/kube/jsonapi"
)

const (
	// DefaultName is argocd-operator's, so that the two operators never write at once.
	DefaultName = "b674928d.argoproj.io"
	// DefaultDuration is how long a standby waits for a leader that has stopped renewing.
	DefaultDuration = 15 * time.Second

	namespaceFile = "/var/run/secrets/kubernetes.io/serviceaccount/namespace"
)

// Options says which Lease to hold. The defaults are the pod's namespace and name, DefaultName and DefaultDuration.
type Options struct {
	Namespace, Name, Identity string
	Duration                  time.Duration
	// Elect turns the election on.
	Elect bool
	// Disjoint means that argocd-operator serves other instances, so its Lease is no reason to wait.
	Disjoint bool
	// UpstreamNamespaces are where argocd-operator may run, beside the usual ones.
	UpstreamNamespaces []string
	Log                zerolog.Logger
	// Fence, if set, is kept open while this process may write.
	Fence *Fence
}

// Run calls lead while this process holds the Lease, and releases it once lead has returned.
// Losing the Lease cancels lead's context and is an error. Being stopped while waiting is not.
func Run(ctx context.Context, config *rest.Config, options Options, lead func(context.Context) error) error {
	if !options.Elect {
		return lead(ctx)
	}
	c, err := newCandidate(config, options)
	if err != nil {
		return err
	}
	if !c.acquire(ctx) {
		return nil
	}
	c.Log.Info().Str("lease", c.String()).Str("identity", c.Identity).Msg("leading")

	leading, stopLeading := context.WithCancelCause(ctx)
	defer stopLeading(nil)
	// Renewals go on after ctx has ended, until lead has finished its last writes.
	holding, stopHolding := context.WithCancel(context.WithoutCancel(ctx))
	var background sync.WaitGroup
	var lost, upstreamStarted error
	background.Go(func() {
		lost = c.renew(holding)
		stopLeading(lost)
	})
	background.Go(func() {
		upstreamStarted = c.watchForUpstream(holding)
		stopLeading(upstreamStarted)
	})
	err = lead(leading)
	stopHolding()
	background.Wait()
	if lost == nil {
		c.release(context.WithoutCancel(ctx))
	}
	return cmp.Or(lost, upstreamStarted, err)
}

func newCandidate(config *rest.Config, o Options) (*candidate, error) {
	o.Name, o.Duration = cmp.Or(o.Name, DefaultName), cmp.Or(o.Duration, DefaultDuration)
	if o.Duration < time.Second || o.Duration%time.Second != 0 {
		return nil, fmt.Errorf("--leader-election-lease-duration is %s, but a Lease lasts a whole number of seconds", o.Duration)
	}
	if o.Namespace == "" {
		namespace, err := os.ReadFile(namespaceFile)
		if err != nil {
			return nil, errors.New("outside a pod, --leader-elect needs --leader-election-namespace")
		}
		o.Namespace = string(namespace)
	}
	if o.Identity == "" {
		o.Identity, _ = os.Hostname() //nolint:errcheck // the random part is enough
	}
	// The random part tells this process from its predecessor in the same pod.
	o.Identity = holderPrefix + o.Identity + "_" + rand.Text()[:8]
	client, err := jsonapi.New(config)
	return &candidate{Options: o, client: client}, err
}
