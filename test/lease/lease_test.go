package lease

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"

	"github.com/argolog/argolog/internal/operator/lease"
)

type newElector func(*election, time.Duration) elector

// forEachPair runs a test for argolog against itself, and against client-go in both roles.
func forEachPair(t *testing.T, test func(e *election, first, second newElector)) {
	t.Parallel()
	argolog, clientGo := (*election).argolog, (*election).clientGo
	for name, pair := range map[string][2]newElector{
		"argolog then argolog":   {argolog, argolog},
		"argolog then client-go": {argolog, clientGo},
		"client-go then argolog": {clientGo, argolog},
	} {
		t.Run(name, func(t *testing.T) { test(newElection(t), pair[0], pair[1]) })
	}
}

func (e *election) leaderAndStandby(first, second elector) (leader, standby *candidate) {
	leader = e.start(first)
	e.await("the first candidate leads", leader.leading)
	standby = e.start(second)
	e.await("the second candidate waits", standby.waiting)
	return leader, standby
}

func TestAStandbyWaitsForRenewalsToStop(t *testing.T) {
	forEachPair(t, func(e *election, first, second newElector) {
		leader, standby := e.leaderAndStandby(first(e, short), second(e, short))
		e.awaitRenewalsFor(short)
		if isClosed(standby.leading) {
			e.Fatal("the standby took a Lease that was being renewed")
		}
		leader.cutOff()
		e.await("the standby leads", standby.leading)
		if transitions := *e.lease().Spec.LeaseTransitions; transitions != 1 {
			e.Errorf("the Lease counts %d transitions", transitions)
		}
	})
}

func TestAStandbyTakesAReleasedLease(t *testing.T) {
	forEachPair(t, func(e *election, first, second newElector) {
		leader, standby := e.leaderAndStandby(first(e, long), second(e, long))
		leader.stop()
		e.await("the standby leads", standby.leading)
		e.await("the leader returns", leader.ended)
		if leader.err != nil {
			e.Errorf("a clean stop gave %v", leader.err)
		}
	})
}

func TestOneOfManyCandidatesLeads(t *testing.T) {
	e := newElection(t)
	all := []*candidate{e.start(e.clientGo(long))}
	for range 4 {
		all = append(all, e.start(e.argolog(short)))
	}
	leaders := 0
	for _, c := range all {
		select {
		case <-c.leading:
			leaders++
		case <-c.waiting:
		case <-time.After(timeout):
			t.Fatal("a candidate neither leads nor waits")
		}
	}
	if leaders != 1 {
		t.Errorf("%d candidates lead", leaders)
	}
}

func TestALeaderStopsWhenItLosesTheLease(t *testing.T) {
	t.Parallel()
	for want, lose := range map[string]func(*election, *candidate){
		"not renewed for 4s": func(_ *election, leader *candidate) { leader.cutOff() },
		"to usurper": func(e *election, _ *candidate) {
			patch := []byte(`{"spec": {"holderIdentity": "usurper"}}`)
			if _, err := e.client.CoordinationV1().Leases(e.namespace).Patch(e.Context(), name,
				types.MergePatchType, patch, metav1.PatchOptions{}); err != nil {
				e.Fatal(err)
			}
		},
	} {
		t.Run(want, func(t *testing.T) {
			e := newElection(t)
			leader := e.start(e.argolog(short))
			e.await("it leads", leader.leading)
			lose(e, leader)
			e.await("it returns", leader.ended)
			if !strings.Contains(fmt.Sprint(leader.err), want) {
				t.Errorf("it returned %v", leader.err)
			}
			if *e.lease().Spec.HolderIdentity == "" {
				t.Error("it released a Lease that it had lost")
			}
		})
	}
}

func TestALeaderKeepsTheLeaseUntilItsWorkHasEnded(t *testing.T) {
	e := newElection(t)
	lastWrites := make(chan struct{})
	finish := sync.OnceFunc(func() { close(lastWrites) })
	defer finish()
	slowToStop := func(ctx context.Context, config *rest.Config, waiting func(), lead func(context.Context)) error {
		return e.argolog(short)(ctx, config, waiting, func(ctx context.Context) { lead(ctx); <-lastWrites })
	}
	leader, standby := e.leaderAndStandby(slowToStop, e.clientGo(short))
	leader.stop()
	e.awaitRenewalsFor(short)
	if isClosed(standby.leading) {
		t.Fatal("the standby leads while the leader is still writing")
	}
	finish()
	e.await("the standby leads", standby.leading)
}

func TestAStandbyThatIsStoppedLeavesTheLeaseAlone(t *testing.T) {
	e := newElection(t)
	_, standby := e.leaderAndStandby(e.clientGo(long), e.argolog(long))
	standby.stop()
	e.await("the standby returns", standby.ended)
	if holder := *e.lease().Spec.HolderIdentity; standby.err != nil || holder != "client-go" {
		t.Errorf("it returned %v, and the holder is %q", standby.err, holder)
	}
}

func TestAFailureOfTheWorkReleasesTheLease(t *testing.T) {
	e := newElection(t)
	failure := errors.New("the work failed")
	err := lease.Run(t.Context(), apiServer, e.options(long), func(context.Context) error { return failure })
	if holder := *e.lease().Spec.HolderIdentity; !errors.Is(err, failure) || holder != "" {
		t.Errorf("it returned %v, and the holder is %q", err, holder)
	}
}

func TestADurationMustBeWholeSeconds(t *testing.T) {
	options := lease.Options{Elect: true, Namespace: "default", Duration: 1500 * time.Millisecond}
	err := lease.Run(t.Context(), apiServer, options, func(context.Context) error { return nil })
	if !strings.Contains(fmt.Sprint(err), "whole number of seconds") {
		t.Errorf("got %v", err)
	}
}
