package faults

import (
	"errors"
	"net/http"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/harness"
	"github.com/argolog/argolog/test/internal/proxy"
)

// TestReplicasNeverWriteAtOnce ends each leader in another way, among changes, beside a standby whose watches have been disturbed.
func TestReplicasNeverWriteAtOnce(t *testing.T) {
	s := newElectedScene(t)
	for _, c := range []struct {
		name string
		end  func(leader *cluster.Operator)
	}{
		{"killed", func(leader *cluster.Operator) { leader.Kill() }},
		{"stopped", func(leader *cluster.Operator) { leader.Stop() }},
		{"frozen", func(leader *cluster.Operator) { leader.Signal(syscall.SIGSTOP) }},
	} {
		leader, standby := s.h.Operator, s.addStandby()
		s.run(c.name, func() {
			s.proxy.Lag(50 * time.Millisecond)
			s.change(2)
			s.proxy.DropWatches()
			s.change(2)
			c.end(leader)
			s.awaitTakeover(standby)
			leader.Signal(syscall.SIGCONT) // it finds a backlog of changes, and believes that it leads
			s.change(3)
			leader.Wait()
		})
		s.h.Operator = standby
		s.expectTurns(leader, standby)
	}
}

// The fault hits the standby while it waits, and lasts while it takes over.
func TestStandbyTakesOverAmidBadAnswers(t *testing.T) {
	s := newElectedScene(t)
	// A leader that cannot renew its Lease exits, as it must.
	notTheLease := func(r *http.Request) bool { return !proxy.Resource("leases")(r) }
	for _, c := range badAnswers() {
		leader, standby := s.h.Operator, s.addStandby()
		s.run(c.name, func() {
			s.proxy.Inject(c.fault.Where(notTheLease))
			s.proxy.DropWatches()
			s.change(2)
			leader.Stop()
			s.awaitTakeover(standby)
			s.churn()
		})
		s.h.Operator = standby
		s.expectTurns(leader, standby)
	}
}

// newElectedScene is a scene whose operator holds a Lease.
func newElectedScene(t *testing.T) *scene {
	t.Helper()
	s := newScene(t, harness.New(t))
	s.h.Operator.Kill()
	s.h.Start("--leader-elect", "--disjoint-from-upstream", "--leader-election-namespace="+s.h.Namespace,
		"--leader-election-lease-duration=9s")
	return s
}

// awaitTakeover makes changes until the standby writes.
func (s *scene) awaitTakeover(standby *cluster.Operator) {
	s.h.Operator = standby
	s.h.Eventually(func() error {
		if s.change(1); len(cluster.Writes(s.h.Requests())) == 0 {
			time.Sleep(time.Second)
			return errors.New("the standby has written nothing")
		}
		return nil
	})
}

// addStandby starts one more replica, behind the proxy.
func (s *scene) addStandby() *cluster.Operator {
	standby := s.h.NewOperator()
	standby.Command = s.h.Operator.Command
	s.proxy = harness.Proxy(s.t, standby)
	s.h.Must(standby.Start())
	s.h.Must(standby.WaitReady(s.t.Context()))
	return standby
}

// expectTurns fails unless the API server got every write of one replica before the first of the next.
func (s *scene) expectTurns(first, next *cluster.Operator) {
	s.t.Helper()
	writes := func(o *cluster.Operator) []cluster.Request {
		requests, err := o.User.Requests()
		s.h.Must(err)
		return slices.SortedFunc(slices.Values(cluster.Writes(requests)), func(a, b cluster.Request) int { return a.Time.Compare(b.Time) })
	}
	if earlier, later := writes(first), writes(next); earlier[len(earlier)-1].Time.After(later[0].Time) {
		s.t.Fatalf("the old leader sent %v after the new one had sent %v", earlier[len(earlier)-1], later[0])
	}
}
