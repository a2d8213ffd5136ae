package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/harness"
)

const scenarioHelp = `
compare  install, upgrade, drift, restart, managed namespaces and unrelated Secrets, beside the peer and the limit
scale    a large fleet's install against a small one's, and then its restart, failover, upgrade in waves and commands
wide     adding one namespace to an instance that manages many
rest     what an idle operator does, alone and while unrelated Secrets change
steady   memory and disk under four changes a second, with a log of 32 MiB
applications  what many Applications of 20 kB cost the operator, in a calm round and when all fail
backup   backing up and restoring many Applications of 20 kB
`

// scenario gives the trials of one run, or nil for an unknown name.
func (b *bench) scenario(name string) []trial {
	var small installation
	compare := []trial{{argolog, (*run).compare}, {limit, (*run).sendAgain}}
	if len(b.peerCommand) > 0 {
		compare = append(compare, trial{peer, (*run).compare})
	}
	return map[string][]trial{
		"compare": compare,
		"scale": {
			{argolog, func(r *run) { small = r.installProbed("scale.small", r.Instances) }},
			{argolog, func(r *run) { r.largeFleet(small) }},
		},
		"wide":         {{argolog, (*run).wide}},
		"rest":         {{argolog, (*run).idle}},
		"steady":       {{argolog, (*run).steady}},
		"applications": {{argolog, (*run).watchApplications}},
		"backup":       {{argolog, (*run).backUp}},
	}[name]
}

func (r *run) compare() {
	r.addInstances(r.Instances)
	r.timeInstall("install", r.startAndInstall)
	r.keep(team(0))
	r.watchFleet()
	r.upgrade()
	r.drift()
	r.restart("restart", func() {})
	r.namespaces("namespaces", r.Namespaces)
	r.keep(app(0))
	r.restart("crowded", func() { r.each(users, r.Secrets, func(i int) { r.putSecret(i, 0) }) })
}

// begin is an install that is not measured.
func (r *run) begin(instances int) {
	r.addInstances(instances)
	r.startAndInstall()
	r.rest()
}

func (r *run) wide() {
	r.begin(1)
	r.namespaces("wide", r.WideNamespaces)
	var delays, counts []float64
	for i := range 10 {
		before, start := len(r.Requests()), time.Now()
		r.manage(r.WideNamespaces+i, 1)
		r.Quiet(time.Second)
		made, last := r.Requests()[before:], start
		for _, request := range cluster.Writes(made) {
			last = request.Time
		}
		delays, counts = append(delays, 1000*last.Sub(start).Seconds()), append(counts, float64(len(made)))
	}
	r.note("wide.one_more.median_ms", median(delays))
	r.note("wide.one_more.requests", median(counts))
	r.note("wide.peak_mib", r.usage().peakMiB)
}

// every calls do once in each period, for the given time.
func (r *run) every(period, length time.Duration, do func(i int)) {
	start := time.Now()
	for i := 0; time.Since(start) < length; i++ {
		do(i)
		r.sleep(time.Until(start.Add(time.Duration(i+1) * period)))
	}
}

func (r *run) idle() {
	r.begin(r.Instances)
	observe := func(name string, do func(int)) {
		entries := r.entries()
		r.phase(name, func() { r.every(100*time.Millisecond, r.Rest, do) })
		r.note(name+".log_entries", r.entries()-entries)
	}
	observe("rest", func(int) {})
	observe("churn", func(i int) { r.putSecret(i%50, i) })
}

// entries counts the log's entries, which its size is too coarse for.
func (r *run) entries() float64 {
	result := r.Argolog("", "log", "--output=json")
	r.Must(result.Err())
	return float64(strings.Count(result.Stdout, "\n"))
}

func (r *run) steady() {
	const samples = 6
	r.Operator.Command = append(r.Operator.Command, "--log-max-size=32Mi")
	r.begin(r.Instances)
	changes := 0
	for sample := 1; sample <= samples; sample++ {
		r.every(250*time.Millisecond, r.Steady/samples, func(int) {
			changes++
			patch := fmt.Sprintf("spec: {server: {env: [{name: CHANGE, value: '%d'}]}}", changes)
			r.In(r.fleet[changes%len(r.fleet)]).Patch(harness.Instance, patch)
		})
		name := fmt.Sprintf("steady.%d_of_%d", sample, samples)
		r.note(name+".resident_mib", r.usage().residentMiB)
		r.note(name+".log_mib", r.logBytes()/mib)
	}
	r.note("steady.changes", float64(changes))
}
