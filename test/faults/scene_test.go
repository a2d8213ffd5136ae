package faults

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"golang.org/x/crypto/bcrypt"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/harness"
	"github.com/argolog/argolog/test/internal/proxy"
)

// scene is an instance whose operator talks through a proxy, and a twin whose operator is left in peace.
type scene struct {
	t         *testing.T
	h, twin   *harness.Test
	proxy     *proxy.Proxy
	random    *rand.Rand
	inputs    inputs
	generated map[string]string
	changes   int
	// reasons counts, for each workload, the changes that call for new pods.
	reasons map[string]int

	mu sync.Mutex
	// pods is what each workload's pods were last made from, and rolls how often that changed.
	pods  map[string]string
	rolls map[string]int
}

// newScene is setScene and then install.
func newScene(t *testing.T, h *harness.Test) *scene {
	t.Helper()
	s := setScene(t, h)
	s.install()
	return s
}

func setScene(t *testing.T, h *harness.Test) *scene {
	t.Helper()
	s := &scene{
		t: t, h: h, twin: h.Sibling(), random: rand.New(rand.NewPCG(*seed, uint64(len(t.Name())))),
		reasons: map[string]int{}, pods: map[string]string{}, rolls: map[string]int{},
	}
	h.Confine()
	s.proxy = harness.Proxy(t, h.Operator)

	s.inputs = newInputs()
	for _, side := range []*harness.Test{h, s.twin} {
		side.AddNamespace("app")
		side.Start()
	}
	for _, kind := range []string{"deployment", "statefulset"} {
		h.Must(h.Cluster.In(h.Namespace).Follow(t.Context(), kind, func(o cluster.Object) { s.saw(kind+"/"+o.GetName(), o) }))
	}
	return s
}

// install notes each generated value as it first appears.
func (s *scene) install() {
	s.inputs.apply(s.h)
	s.generated = s.secrets()
	s.h.Ready()
}

// app is the namespace that an instance manages from time to time.
func app(h *harness.Test) *harness.Test { return h.In(h.Namespace + "-app") }

// podsField changes whenever a workload replaces its pods.
const podsField = "{.metadata.uid} {.spec.template}"

// awaitWatch waits until saw has the workload as it is now. After an outage the test's own watch lags, and a roll would count
// for the next fault.
func (s *scene) awaitWatch(ref string) {
	s.h.Eventually(func() error {
		now := s.h.Get(ref).Field(podsField)
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.pods[ref] != now {
			return fmt.Errorf("the test's watch of %s is behind", ref)
		}
		return nil
	})
}

func (s *scene) saw(ref string, workload cluster.Object) {
	s.mu.Lock()
	defer s.mu.Unlock()
	pods := workload.Field(podsField)
	if last := s.pods[ref]; last != "" && last != pods {
		s.rolls[ref]++
	}
	s.pods[ref] = pods
}

// secrets gives the values that the operator generated.
func (s *scene) secrets() map[string]string {
	values := map[string]string{}
	for _, name := range []string{"argocd-cluster", "argocd-secret", "argocd-ca", "argocd-tls", "argocd-redis-initial-password"} {
		values[name] = s.h.Get("secret/" + name).Field("{.data}")
	}
	return values
}

// run is a subtest that ends with check.
func (s *scene) run(name string, fault func()) {
	t, h, twin := s.t, s.h, s.twin
	passed := t.Run(name, func(t *testing.T) {
		s.t, s.h, s.twin = t, h.For(t), twin.For(t)
		changes, harmed := s.changes, s.proxy.Harmed()
		fault()
		took := s.check()
		t.Logf("%d changes, %d requests or watches harmed, Ready %.1f s after the fault ended",
			s.changes-changes, s.proxy.Harmed()-harmed, took.Seconds())
	})
	if s.t, s.h, s.twin = t, h, twin; !passed {
		t.FailNow() // the faults that follow would fail for the same reason
	}
}

// check ends the proxy's faults, verifies the package's promises, and gives the time until the instance was Ready.
func (s *scene) check() (took time.Duration) {
	s.t.Helper()
	s.proxy.Heal()
	start := time.Now()
	s.h.Ready()
	took = time.Since(start)
	s.inputs.apply(s.twin)
	s.twin.Ready()
	s.h.Converged()
	for _, view := range []func(*harness.Test) *harness.Test{func(h *harness.Test) *harness.Test { return h }, app} {
		s.h.Eventually(func() error { return harness.Diff(view(s.twin).Objects(), view(s.h).Objects()) })
	}
	if !maps.Equal(s.generated, s.secrets()) {
		s.t.Fatal("a generated password or key has changed")
	}
	hash, password := s.h.SecretValue("argocd-secret", "admin.password"), s.h.SecretValue("argocd-cluster", "admin.password")
	s.h.Must(bcrypt.CompareHashAndPassword([]byte(hash), []byte(password)))
	workloads := []string{harness.Controller, harness.Server, harness.RepoServer, harness.Redis}
	for _, ref := range workloads {
		s.awaitWatch(ref)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, ref := range workloads {
		if s.rolls[ref] > s.reasons[ref] {
			s.t.Fatalf("%s rolled %d times for %d reasons", ref, s.rolls[ref], s.reasons[ref])
		}
	}
	clear(s.rolls)
	clear(s.reasons)
	return took
}

// pause waits for a random time up to most.
func (s *scene) pause(most time.Duration) { time.Sleep(time.Duration(s.random.Int64N(int64(most)))) }

// churn makes changes, and goes on until the proxy has harmed something.
func (s *scene) churn() {
	harmed := s.proxy.Harmed()
	s.change(size(6, 60))
	s.h.Eventually(func() error {
		if s.proxy.Harmed() == harmed {
			s.change(1)
			return fmt.Errorf("the fault has hit nothing in %d changes", s.changes)
		}
		return nil
	})
}
