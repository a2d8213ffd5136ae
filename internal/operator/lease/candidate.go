package lease

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"github.com/rs/zerolog"
	coordinationv1 "k8s.io/api/coordination/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/retry"
	"k8s.io/utils/ptr"

	"github.com/argolog/argolog/internal/kube/jsonapi"
)

const leaseAPI = "/apis/coordination.k8s.io/v1"

// candidate is one process's part in the election.
type candidate struct {
	Options
	client *rest.RESTClient

	// renewed is when the last successful claim was sent.
	renewed time.Time
	// version is the Lease's last seen resourceVersion. Unless that changes, the Lease can be taken at expiry.
	version string
	expiry  time.Time
	// reason is the last reported reason for waiting.
	reason string

	warnOfStrayLease sync.Once
	blindToGitOps    bool
}

func (c *candidate) String() string { return c.Namespace + "/" + c.Name }

// interval is the time between renewals, and between retries.
func (c *candidate) interval() time.Duration { return c.Duration / 6 }

// renewDeadline is how long a leader goes on without a successful renewal.
func (c *candidate) renewDeadline() time.Duration { return c.Duration * 2 / 3 }

// acquire returns true with the Lease held, or false when ctx ends.
func (c *candidate) acquire(ctx context.Context) bool {
	for ctx.Err() == nil {
		rival, err := c.attempt(ctx)
		switch {
		case err != nil && ctx.Err() == nil:
			c.reportWaiting(zerolog.WarnLevel, err.Error())
			sleep(ctx, c.interval())
		case rival != "":
			c.reportWaiting(zerolog.InfoLevel, fmt.Sprintf("%s holds the Lease %s", rival, c))
			c.awaitChange(ctx)
		case err == nil:
			c.reason = ""
			return true
		}
	}
	return false
}

// attempt takes the Lease, or returns the identity of the rival that still holds it.
func (c *candidate) attempt(ctx context.Context) (rival string, err error) {
	ctx, cancel := context.WithTimeout(ctx, c.renewDeadline())
	defer cancel()
	if err := c.checkUpstream(ctx); err != nil {
		return "", err
	}
	lease, err := c.read(ctx)
	if err != nil {
		return "", err
	}
	if lease.ResourceVersion != c.version {
		c.version, c.expiry = lease.ResourceVersion, time.Now().Add(duration(lease))
	}
	if rival := c.rival(lease); rival != "" && time.Now().Before(c.expiry) {
		return rival, nil
	}
	return "", c.claim(ctx, lease)
}

// awaitChange returns when the rival's Lease is renewed, released or expired.
func (c *candidate) awaitChange(ctx context.Context) {
	ctx, cancel := context.WithDeadline(ctx, c.expiry)
	defer cancel()
	events, err := c.leases(c.client.Get()).Param("watch", "true").
		Param("fieldSelector", "metadata.name="+c.Name).Param("resourceVersion", c.version).Stream(ctx)
	if err == nil {
		defer events.Close()
		var event metav1.WatchEvent
		if json.NewDecoder(events).Decode(&event) == nil && event.Type != string(watch.Error) {
			return
		}
	}
	sleep(ctx, c.interval())
}

// renew keeps the Lease until ctx ends, or returns an error that says how it was lost.
func (c *candidate) renew(ctx context.Context) error {
	for {
		bounded, cancel := context.WithDeadline(ctx, c.renewed.Add(c.renewDeadline()))
		sleep(bounded, c.interval())
		lease, err := c.read(bounded)
		if err == nil && c.rival(lease) != "" {
			cancel()
			return fmt.Errorf("lost the Lease %s to %s", c, c.rival(lease))
		} else if err == nil {
			err = c.claim(bounded, lease)
		}
		expired := bounded.Err() != nil
		cancel()
		switch {
		case ctx.Err() != nil:
			return nil
		case err != nil && expired:
			return fmt.Errorf("lost the Lease %s: not renewed for %s", c, c.renewDeadline())
		case err != nil:
			c.Log.Warn().Err(err).Msg("the Lease was not renewed")
		}
	}
}

// release lets a standby start at once. If that fails, it starts when the Lease expires.
func (c *candidate) release(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, c.renewDeadline())
	defer cancel()
	// A cancelled renewal may still reach the server between this read and write.
	err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
		lease, err := c.read(ctx)
		if err != nil || holder(lease) != c.Identity {
			return err
		}
		lease.Spec.HolderIdentity, lease.Spec.LeaseDurationSeconds = new(""), new(int32(1))
		return c.write(ctx, lease)
	})
	if err != nil {
		c.Log.Warn().Err(err).Msg("the Lease was not released")
	}
}

func (c *candidate) claim(ctx context.Context, lease *coordinationv1.Lease) error {
	now, spec := metav1.NowMicro(), &lease.Spec
	if holder(lease) != c.Identity {
		spec.HolderIdentity, spec.AcquireTime = &c.Identity, &now
		spec.LeaseTransitions = new(ptr.Deref(spec.LeaseTransitions, -1) + 1)
	}
	spec.RenewTime, spec.LeaseDurationSeconds = &now, new(int32(c.Duration.Seconds()))
	if err := c.write(ctx, lease); err != nil {
		return err
	}
	c.renewed = now.Time
	c.Fence.openUntil(c.renewed.Add(c.renewDeadline()))
	return nil
}

// read returns the Lease, or a blank one if there is none.
func (c *candidate) read(ctx context.Context) (*coordinationv1.Lease, error) {
	lease, err := jsonapi.Read[coordinationv1.Lease](ctx, c.leases(c.client.Get()).Name(c.Name))
	if apierrors.IsNotFound(err) {
		return &coordinationv1.Lease{ObjectMeta: metav1.ObjectMeta{Name: c.Name}}, nil
	} else if err != nil {
		return nil, fmt.Errorf("read the Lease %s: %w", c, err)
	}
	return lease, nil
}

// write fails if the Lease has changed since it was read.
func (c *candidate) write(ctx context.Context, lease *coordinationv1.Lease) error {
	request := c.leases(c.client.Put()).Name(c.Name)
	if lease.ResourceVersion == "" {
		request = c.leases(c.client.Post())
	}
	if _, err := jsonapi.Send(ctx, request, lease); err != nil {
		return fmt.Errorf("write the Lease %s: %w", c, err)
	}
	return nil
}

func (c *candidate) leases(request *rest.Request) *rest.Request {
	return request.AbsPath(leaseAPI).Namespace(c.Namespace).Resource("leases")
}

// rival returns the holder, unless that is this process.
func (c *candidate) rival(lease *coordinationv1.Lease) string {
	if holder(lease) == c.Identity {
		return ""
	}
	return holder(lease)
}

// reportWaiting logs why this process does not lead, once for each reason.
func (c *candidate) reportWaiting(level zerolog.Level, reason string) {
	if reason == c.reason {
		return
	}
	c.reason = reason
	c.Log.WithLevel(level).Msg("waiting: " + reason)
}

func holder(lease *coordinationv1.Lease) string { return ptr.Deref(lease.Spec.HolderIdentity, "") }

func duration(lease *coordinationv1.Lease) time.Duration {
	return time.Duration(ptr.Deref(lease.Spec.LeaseDurationSeconds, 0)) * time.Second
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
