package main

import (
	"fmt"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/test/internal/harness"
)

// comparisonRound is how often Argo CD compares each Application by default.
const comparisonRound = 3 * time.Minute

// watchApplications measures what an instance's Applications cost the operator: in a round with no news, and when all fail.
func (r *run) watchApplications() {
	r.begin(1)
	before := r.usage()
	applications := r.Cluster.Dynamic.Resource(kinds.Get(kinds.Application).GVR()).Namespace(team(0))
	now := func() string { return time.Now().UTC().Format(time.RFC3339) }
	compare := func(i int, conditions string) {
		patch := fmt.Appendf(nil, `{"status": {"reconciledAt": %q, "conditions": [%s]}}`, now(), conditions)
		_, err := applications.Patch(r.Context, app(i), types.MergePatchType, patch, metav1.PatchOptions{})
		r.Must(err)
	}
	r.each(senders, r.Applications, func(i int) {
		manifest := application(i)
		manifest.Object["status"].(map[string]any)["reconciledAt"] = now()
		_, err := applications.Create(r.Context, manifest, metav1.CreateOptions{})
		r.Must(err)
	})
	r.rest()

	entries, calm, start := r.entries(), r.usage(), time.Now()
	r.each(senders, r.Applications, func(i int) {
		r.sleep(time.Until(start.Add(comparisonRound * time.Duration(i) / time.Duration(r.Applications))))
		compare(i, "")
	})
	r.note("applications.round.cpu_percent", 100*(r.usage().cpuSeconds-calm.cpuSeconds)/time.Since(start).Seconds())
	r.note("applications.round.log_entries", r.entries()-entries)
	r.note("applications.round.more_mib", r.usage().residentMiB-before.residentMiB)

	size := r.logBytes()
	var noticing sync.WaitGroup
	r.each(senders, r.Applications, func(i int) {
		const failure = `{"type": "ComparisonError", "message": "dial tcp 10.0.0.1:443: connection refused, at /tmp/%d"}`
		if compare(i, fmt.Sprintf(failure, i)); i == r.Applications/2 {
			noticing.Go(func() {
				most := time.Now()
				r.In(team(0)).Expect(harness.Instance, harness.Condition("Working", "status"), "False")
				r.note("applications.outage.noticed_seconds", time.Since(most).Seconds())
			})
		}
	})
	noticing.Wait()
	r.rest()
	r.note("applications.outage.log_mib", (r.logBytes()-size)/mib)
	r.note("applications.outage.peak_more_mib", r.usage().peakMiB-before.peakMiB)
	r.command("applications.why", "why", "application/"+app(0))
	r.command("applications.status", "status", "--namespace", team(0))
	r.command("applications.history", "history", "--namespace", team(0))
}
