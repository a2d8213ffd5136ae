package faults

import (
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/harness"
	"github.com/argolog/argolog/test/internal/proxy"
)

type badAnswer struct {
	name  string
	fault proxy.Fault
}

func badAnswers() []badAnswer {
	return []badAnswer{
		{"slow", proxy.Slow(300 * time.Millisecond)},
		{"409", proxy.Answer(http.StatusConflict).Where(proxy.Half(*seed)).Where(proxy.Writes)},
		{"429", proxy.Answer(http.StatusTooManyRequests).Where(proxy.Half(*seed))},
		{"500", proxy.Answer(http.StatusInternalServerError).Where(proxy.Half(*seed))},
		{"replies lost", proxy.Fault(proxy.LoseReply).Where(proxy.Half(*seed)).Where(proxy.Writes)},
	}
}

func TestAPIServerAnswersBadly(t *testing.T) {
	s := newScene(t, harness.New(t))
	for _, c := range badAnswers() {
		s.run(c.name, func() {
			s.proxy.Inject(c.fault)
			s.churn()
		})
	}
}

func TestWatchesFail(t *testing.T) {
	s := newScene(t, harness.New(t))
	s.run("lag", func() {
		s.proxy.Lag(time.Second)
		s.churn()
	})
	s.run("drop", func() {
		for range size(3, 30) {
			s.proxy.DropWatches()
			s.change(2)
		}
	})
	s.run("expire", func() {
		time.Sleep(1500 * time.Millisecond) // a client lists again by itself after a watch shorter than a second
		s.proxy.Inject(proxy.Answer(http.StatusGone).Where(proxy.Resumes))
		harmed := s.proxy.Harmed()
		s.proxy.EndWatches()
		s.change(size(6, 60))
		if s.proxy.Harmed() == harmed {
			s.t.Error("no watch tried to resume")
		}
	})
	s.run("down", func() {
		s.proxy.Inject(proxy.Down)
		s.proxy.DropWatches()
		s.churn()
		time.Sleep(size(0, time.Minute))
		s.h.Must(s.h.Operator.Probe(t.Context(), "/healthz"))
	})
}

func TestAPIServerRestarts(t *testing.T) {
	t.Parallel()
	s := newScene(t, harness.Alone(t, cluster.Options{}))
	for round := range size(1, 5) {
		s.run(fmt.Sprint("round ", round+1), func() {
			s.change(3)
			s.h.Cluster.APIServer.Kill()
			s.h.Must(s.h.Cluster.StartAPIServer(t.Context()))
			s.change(3)
		})
	}
}

// An install is where passwords and keys are made, and where others are made from them.
func TestInstallWithRepliesLost(t *testing.T) {
	s := setScene(t, harness.New(t))
	s.run("half of them", func() {
		s.proxy.Inject(proxy.Fault(proxy.LoseReply).Where(proxy.Half(*seed)).Where(proxy.Writes))
		s.install()
	})
}

func TestKindIsForbidden(t *testing.T) {
	s := newScene(t, harness.New(t))
	s.inputs.ingress = true
	s.inputs.apply(s.h)
	s.check()
	s.run("at start", func() {
		uid := s.h.Get("ingress/argocd-server").Field("{.metadata.uid}")
		s.h.Operator.Kill()
		s.proxy.Inject(proxy.Answer(http.StatusForbidden).Where(proxy.Resource("ingresses")))
		s.h.Start()
		s.h.ExpectPart(harness.Instance, harness.Condition("Reconciled", "message"), "Ingress")
		s.inputs.repoEnv++
		s.reasons[harness.RepoServer]++
		s.inputs.apply(s.h)
		s.h.Expect(harness.RepoServer, `{..env[?(@.name=="REVISION")].value}`, "1")
		s.h.Expect("ingress/argocd-server", "{.metadata.uid}", uid)
	})
}

// If the list ended at the expired page, the instance's ServiceAccounts would count as deleted, and be created again.
func TestPageTokenExpires(t *testing.T) {
	s := newScene(t, harness.New(t))
	s.h.Converged()
	s.h.Operator.Kill()
	before := len(cluster.Writes(s.h.Requests()))
	var expired atomic.Int64
	s.proxy.Inject(func(w http.ResponseWriter, r *http.Request, pass http.Handler) bool {
		query := r.URL.Query()
		if query.Has("continue") {
			expired.Add(1)
			return proxy.Answer(http.StatusGone)(w, r, pass)
		}
		if query.Has("limit") { // a server may give less than was asked for
			query.Set("limit", "2")
			r.URL.RawQuery = query.Encode()
		}
		pass.ServeHTTP(w, r)
		return false
	})
	s.h.Start()
	s.h.Converged()
	if writes := cluster.Writes(s.h.Requests())[before:]; len(writes) > 0 || expired.Load() == 0 {
		t.Errorf("%d page tokens expired, and it wrote %v", expired.Load(), writes)
	}
}
