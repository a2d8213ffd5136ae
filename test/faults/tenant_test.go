package faults

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"

	"github.com/argolog/argolog/test/internal/harness"
)

// Each object gives the log a burst of ten events and then two a second. Each of those, for the
// ArgoCD, can bring a plan, a reply and an outcome for the change, and the same again for the status.
const entriesPerSecond, entriesInBurst = 2 * 7, 10 * 7

// The test is not parallel, since it needs the cores to make its changes at the full rate.
func TestNoisyTenant(t *testing.T) {
	h := harness.Serial(t)
	noisy := h.In(h.AddNamespace("noisy"))
	h.Run()
	h.Install("")
	noisy.Install("")
	h.Converged()
	entries := func() int {
		return strings.Count(h.Argolog("", "log", "--output=json", "-n", noisy.Namespace).Stdout, "\n")
	}
	before, bytes, start := entries(), h.Metric("argolog_log_size_bytes"), time.Now()

	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var noise errgroup.Group
	changes := 0
	noise.Go(func() error {
		for pace := rate.NewLimiter(50, 50); pace.Wait(ctx) == nil; changes++ {
			patch := fmt.Sprintf("spec: {extraConfig: {noise: '%d'}}", changes)
			if err := h.Cluster.In(noisy.Namespace).Patch(t.Context(), harness.Instance, patch); err != nil {
				return err
			}
		}
		return nil
	})
	var waits []time.Duration
	for time.Since(start) < size(5*time.Second, time.Minute) {
		value, asked := strconv.Itoa(len(waits)), time.Now()
		h.Spec("extraConfig: {quiet: '" + value + "'}")
		h.Expect("configmap/argocd-cm", "{.data.quiet}", value)
		waits = append(waits, time.Since(asked).Round(time.Millisecond))
		time.Sleep(time.Second)
	}
	stop()
	h.Must(noise.Wait())
	noisy.Expect("configmap/argocd-cm", "{.data.noise}", strconv.Itoa(changes-1))

	added, seconds := float64(entries()-before), time.Since(start).Seconds()
	slices.Sort(waits)
	t.Logf("%.0f changes a second for %.0f s added %.1f entries a second, and the files grew by %.0f kB a second; "+
		"the neighbour waited %v (median), at most %v",
		float64(changes)/seconds, seconds, added/seconds, (h.Metric("argolog_log_size_bytes")-bytes)/seconds/1000,
		waits[len(waits)/2], slices.Max(waits))
	if most := entriesInBurst + entriesPerSecond*seconds; added == 0 || added > most {
		t.Errorf("the log grew by %.0f entries, want 1 to %.0f", added, most)
	}
}
