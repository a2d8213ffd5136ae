package main

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/harness"
)

const (
	// A default instance has four workloads, and all but Redis run Argo CD's image.
	workloadsEach, argoWorkloadsEach = 4, 3
	// A managed namespace gets a Role and a binding for the controller and for the server.
	objectsPerNamespace = 4
	// version is not the default one.
	version = "v3.4.0"

	namespaceManifest = "{apiVersion: v1, kind: Namespace, metadata: {name: %s, labels: {%s}}}\n"
	instanceManifest  = "{apiVersion: argoproj.io/v1beta1, kind: ArgoCD, metadata: {name: argocd, namespace: %s}, spec: {}}"
	secretManifest    = "{apiVersion: v1, kind: Secret, metadata: {name: release-%d, namespace: default}, stringData: {release: r%s}}"
)

func team(i int) string { return fmt.Sprintf("team-%04d", i) }
func app(i int) string  { return fmt.Sprintf("app-%04d", i) }

// created keeps the requests that made an object other than an Event.
func created(requests []cluster.Request) []cluster.Request {
	return slices.DeleteFunc(cluster.Writes(requests), func(r cluster.Request) bool {
		return r.Code != http.StatusCreated || r.Resource == "events"
	})
}

// ofWorkloads keeps the requests for a Deployment or StatefulSet.
func ofWorkloads(requests []cluster.Request) []cluster.Request {
	return slices.DeleteFunc(requests, func(r cluster.Request) bool { return r.Resource != "deployments" && r.Resource != "statefulsets" })
}

// lastCreate is the time from start until the last object was made.
func lastCreate(start time.Time, requests []cluster.Request) (took time.Duration) {
	for _, request := range created(requests) {
		took = max(took, request.Time.Sub(start))
	}
	return took
}

// addInstances brings the fleet up to n default instances.
func (r *run) addInstances(n int) {
	had := len(r.fleet)
	r.each(users, n-had, func(i int) {
		r.Apply(fmt.Sprintf(namespaceManifest, team(had+i), ""))
		r.Apply(fmt.Sprintf(instanceManifest, team(had+i)))
	})
	for i := had; i < n; i++ {
		r.fleet = append(r.fleet, team(i))
	}
}

func (r *run) installed() bool {
	return len(ofWorkloads(created(r.Requests()))) >= workloadsEach*len(r.fleet)
}

func (r *run) startAndInstall() {
	r.Must(r.Operator.Start())
	r.until("the workloads", r.installed)
}

func (r *run) timeInstall(name string, install func()) time.Duration {
	start := time.Now()
	took := lastCreate(start, r.phase(name, install))
	r.note(name+".seconds", took.Seconds())
	r.note(name+".peak_mib", r.usage().peakMiB)
	return took
}

// watchFleet comes after the install, which it would slow down.
func (r *run) watchFleet() {
	r.followWorkloads()
	r.until("the list of workloads", func() bool {
		n, _ := r.workloads.count("")
		return n >= workloadsEach*len(r.fleet)
	})
}

func (r *run) upgrade() {
	start, end := time.Now(), time.Time{}
	r.phase("upgrade", func() {
		r.each(users, len(r.fleet), func(i int) { r.In(r.fleet[i]).Patch(harness.Instance, "spec: {version: "+version+"}") })
		r.until("the new images", func() bool {
			var n int
			n, end = r.workloads.count(":" + version)
			return n == argoWorkloadsEach*len(r.fleet)
		})
	})
	r.note("upgrade.seconds", end.Sub(start).Seconds())
}

// damage changes a server's image by hand. Its result waits for the repair, and gives the time from the change.
func (r *run) damage(namespace string) (awaitRepair func() time.Duration) {
	ref, start := "deployment/"+namespace+"/argocd-server", time.Now()
	r.Patch(ref, "[{op: replace, path: /spec/template/spec/containers/0/image, value: tampered}]")
	return func() time.Duration {
		r.until("the repair", func() bool {
			image := r.workloads.get(ref)
			return image.since.After(start) && image.name != "tampered"
		})
		return r.workloads.get(ref).since.Sub(start)
	}
}

// tamper gives the milliseconds until such a change was put right.
func (r *run) tamper(namespace string) float64 { return 1000 * r.damage(namespace)().Seconds() }

func (r *run) drift() {
	var delays []float64
	r.phase("drift", func() {
		for _, namespace := range r.fleet[:min(20, len(r.fleet))] {
			delays = append(delays, r.tamper(namespace))
			r.sleep(500 * time.Millisecond)
		}
	})
	r.note("drift.median_ms", median(delays))
}

// restart kills the operator, calls meanwhile, and starts it with nothing to do.
func (r *run) restart(name string, meanwhile func()) {
	r.Operator.Kill()
	meanwhile()
	r.phase(name, func() {
		r.Must(r.Operator.Start())
		r.Must(r.Operator.WaitReady(r.Context))
	})
	r.note(name+".peak_mib", r.usage().peakMiB)
}

func (r *run) addManagedNamespace(i int) {
	r.Apply(fmt.Sprintf(namespaceManifest, app(i), "argocd.argoproj.io/managed-by: "+team(0)))
}

// manage hands the namespaces from first on to the first instance, and waits for their roles.
func (r *run) manage(first, n int) {
	before := len(r.Requests())
	r.each(users, n, func(i int) { r.addManagedNamespace(first + i) })
	r.until("the roles", func() bool { return len(created(r.Requests()[before:])) >= objectsPerNamespace*n })
}

func (r *run) namespaces(name string, n int) {
	start := time.Now()
	r.note(name+".seconds", lastCreate(start, r.phase(name, func() { r.manage(0, n) })).Seconds())
}

// putSecret writes 50 kB that are none of the operator's business, as a Helm release is.
func (r *run) putSecret(i, revision int) {
	r.Apply(fmt.Sprintf(secretManifest, i, strings.Repeat(fmt.Sprintf("%05d", (i+revision)%100_000), 10_000)))
}

func median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
