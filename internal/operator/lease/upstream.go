package lease

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/argolog/argolog/internal/kube/jsonapi"
)

// holderPrefix tells argolog's Leases from argocd-operator's, so that shards do not wait for each other.
const holderPrefix = "argolog_"

// gitOpsName is the Lease of OpenShift GitOps, which has argocd-operator built in.
const gitOpsName = "2b63967d.openshift.io"

var errUpstream = errors.New("argocd-operator is running")

// checkUpstream returns errUpstream while argocd-operator holds a Lease other than the one that this process competes for.
func (c *candidate) checkUpstream(ctx context.Context) error {
	return cmp.Or(c.checkLeases(ctx, DefaultName), c.checkLeases(ctx, gitOpsName))
}

func (c *candidate) checkLeases(ctx context.Context, name string) error {
	if c.Disjoint || (name == gitOpsName && c.blindToGitOps) {
		return nil
	}
	list, err := jsonapi.Read[coordinationv1.LeaseList](ctx,
		c.client.Get().AbsPath(leaseAPI, "leases").Param("fieldSelector", "metadata.name="+name))
	switch {
	case apierrors.IsForbidden(err) && name == gitOpsName:
		c.Log.Warn().Msg("not allowed to list the Lease " + name + ", so assuming that OpenShift GitOps does not serve the same instances")
		c.blindToGitOps = true
		return nil
	case apierrors.IsForbidden(err):
		c.Log.Warn().Msg("not allowed to list Leases, so assuming that argocd-operator does not serve the same instances")
		c.Disjoint = true
		return nil
	case err != nil:
		return fmt.Errorf("look for argocd-operator's Lease: %w", err)
	}
	for _, lease := range list.Items {
		shared := lease.Namespace == c.Namespace && lease.Name == c.Name
		heldByUpstream := isHeld(&lease) && !strings.HasPrefix(holder(&lease), holderPrefix)
		if !heldByUpstream || shared {
			continue
		}
		if c.upstreamMayRunIn(lease.Namespace) {
			return fmt.Errorf("%w, with the Lease %s/%s: stop it, or pass --disjoint-from-upstream if it serves other instances",
				errUpstream, lease.Namespace, lease.Name)
		}
		c.warnOfStrayLease.Do(func() {
			c.Log.Warn().Str("namespace", lease.Namespace).
				Msg("ignoring a Lease with argocd-operator's name; if that operator runs there, name the namespace in --upstream-namespaces")
		})
	}
	return nil
}

// upstreamMayRunIn keeps a tenant, who can make a Lease of any name, from stopping the operator.
func (c *candidate) upstreamMayRunIn(namespace string) bool {
	usual := []string{"argocd-operator-system", "argocd-operator", "argocd", "operators", "openshift-operators", "openshift-gitops-operator"}
	return namespace == c.Namespace || slices.Contains(usual, namespace) || slices.Contains(c.UpstreamNamespaces, namespace)
}

// watchForUpstream returns errUpstream if argocd-operator starts while this process leads.
// argocd-operator does not look for other Leases, so argolog has to be the one that stops.
func (c *candidate) watchForUpstream(ctx context.Context) error {
	for ctx.Err() == nil {
		sleep(ctx, c.Duration)
		if err := c.checkUpstream(ctx); errors.Is(err, errUpstream) {
			return err
		}
	}
	return nil
}

func isHeld(lease *coordinationv1.Lease) bool {
	if holder(lease) == "" || lease.Spec.RenewTime == nil {
		return false
	}
	return time.Since(lease.Spec.RenewTime.Time) < duration(lease)
}
