package metrics

import (
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
)

// Standing is the state of one instance, as the gauges count it.
type Standing struct {
	Phase string
	Ready bool
	// Hold is why some of its actions wait, or empty.
	Hold string
	// Name is the ArgoCD resource's, and Version that of the Argo CD that runs.
	Name, Version string
	// Errors counts its invalid fields and blocked components.
	Warnings, Errors int
}

// Fleet counts instances. It is safe for concurrent use.
type Fleet struct {
	mu        sync.Mutex
	standings map[string]Standing

	phases, held *prometheus.GaugeVec
	ready        prometheus.Gauge

	upstreamTotal  prometheus.Gauge
	upstreamPhases *prometheus.GaugeVec
	upstreamCount  *prometheus.CounterVec
	upstreamTime   *prometheus.HistogramVec
}

func newFleet(f factory) *Fleet {
	fleet := &Fleet{
		standings: map[string]Standing{},
		phases:    f.gauges("instances", "Instances by phase.", "phase"),
		held:      f.gauges("instances_held", "Instances with actions that wait, by the reason.", "hold"),
		ready:     f.gauges("instances_ready", "Instances whose Ready condition is true.").WithLabelValues(),

		upstreamTotal:  f.NewGauge(prometheus.GaugeOpts{Name: "active_argocd_instances_total", Help: "Instances."}),
		upstreamPhases: f.NewGaugeVec(prometheus.GaugeOpts{Name: "active_argocd_instances_by_phase", Help: "Instances by phase."}, []string{"phase"}),
		upstreamCount: f.NewCounterVec(prometheus.CounterOpts{
			Name: "active_argocd_instance_reconciliation_count", Help: "Plans made for an instance.",
		}, []string{"namespace"}),
		upstreamTime: f.NewHistogramVec(prometheus.HistogramOpts{
			Name: "controller_runtime_reconcile_time_seconds_per_instance", Help: "Time to make and run a plan for an instance.",
			Buckets: []float64{0.05, 0.075, 0.1, 0.15, 0.2, 0.22, 0.24, 0.26, 0.28, 0.3, 0.32, 0.34, 0.37, 0.4, 0.42, 0.44, 0.48, 0.5, 0.55, 0.6, 0.75, 0.9, 1.00},
		}, []string{"namespace"}),
	}
	for _, phase := range []string{"Available", "Pending", "Failed", "Unknown"} {
		fleet.count(Standing{Phase: phase}, 0)
	}
	for _, hold := range []string{"paused", "prune=false", "takeover", "upgrade", "adoption", "contested"} {
		fleet.held.WithLabelValues(hold)
	}
	return fleet
}

// Set records the state of the instance in a namespace, and how long planning and acting for it took.
func (f *Fleet) Set(namespace string, standing Standing, took time.Duration) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if old, ok := f.standings[namespace]; ok {
		f.count(old, -1)
	}
	f.standings[namespace] = standing
	f.count(standing, 1)
	f.upstreamCount.WithLabelValues(namespace).Inc()
	f.upstreamTime.WithLabelValues(namespace).Observe(took.Seconds())
}

// Drop forgets the instance in a namespace.
func (f *Fleet) Drop(namespace string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if old, ok := f.standings[namespace]; ok {
		f.count(old, -1)
		delete(f.standings, namespace)
		f.upstreamCount.DeleteLabelValues(namespace)
		f.upstreamTime.DeleteLabelValues(namespace)
	}
}

func (f *Fleet) count(s Standing, by float64) {
	f.phases.WithLabelValues(s.Phase).Add(by)
	f.upstreamPhases.WithLabelValues(s.Phase).Add(by)
	f.upstreamTotal.Add(by)
	if s.Ready {
		f.ready.Add(by)
	}
	if s.Hold != "" {
		f.held.WithLabelValues(s.Hold).Add(by)
	}
}
