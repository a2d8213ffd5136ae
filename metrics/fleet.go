package metrics

import (
	"maps"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/argolog/argolog/internal/argocd/catalogue"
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
	// Rollout and Reason are those of status.rollout.
	Rollout, Reason string
	// NotWorking means that the condition Working is false, and Applications counts them by state.
	NotWorking   bool
	Applications map[string]int
	// Risk is what is known against its version, if anything.
	Risk *catalogue.Risk
}

// Backup is the state of one ArgoCDExport. What is zero is unknown, and has no series.
type Backup struct {
	LastSuccess, StaleAfter time.Time
	Size                    int64
}

// Fleet holds the latest state of the instances and exports, by namespace. It is safe for concurrent use.
// Its gauges are made at each scrape, so none outlives what it describes.
type Fleet struct {
	mu        sync.Mutex
	standings map[string]Standing
	backups   map[string]map[string]Backup

	upstreamCount *prometheus.CounterVec
	upstreamTime  *prometheus.HistogramVec
}

func newFleet(f factory) *Fleet {
	return &Fleet{
		standings: map[string]Standing{},
		backups:   map[string]map[string]Backup{},
		upstreamCount: f.NewCounterVec(prometheus.CounterOpts{
			Name: "active_argocd_instance_reconciliation_count", Help: "Plans made for an instance.",
		}, []string{"namespace"}),
		upstreamTime: f.NewHistogramVec(prometheus.HistogramOpts{
			Name: "controller_runtime_reconcile_time_seconds_per_instance", Help: "Time to make and run a plan for an instance.",
			Buckets: []float64{.05, .075, .1, .15, .2, .22, .24, .26, .28, .3, .32, .34, .37, .4, .42, .44, .48, .5, .55, .6, .75, .9, 1},
		}, []string{"namespace"}),
	}
}

// Set records the state of the instance in a namespace, and how long planning and acting for it took.
func (f *Fleet) Set(namespace string, standing Standing, took time.Duration) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.standings[namespace] = standing
	f.upstreamCount.WithLabelValues(namespace).Inc()
	f.upstreamTime.WithLabelValues(namespace).Observe(took.Seconds())
}

// Drop forgets the instance in a namespace.
func (f *Fleet) Drop(namespace string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	delete(f.standings, namespace)
	f.upstreamCount.DeleteLabelValues(namespace)
	f.upstreamTime.DeleteLabelValues(namespace)
}

// SetBackups replaces the state of a namespace's exports, which are given by name.
func (m *Metrics) SetBackups(namespace string, exports map[string]Backup) {
	m.Fleet.mu.Lock()
	defer m.Fleet.mu.Unlock()
	m.Fleet.backups[namespace] = exports
	if len(exports) == 0 {
		delete(m.Fleet.backups, namespace)
	}
}

func (f *Fleet) collect(out chan<- prometheus.Metric) {
	f.mu.Lock()
	standings, backups := maps.Clone(f.standings), maps.Clone(f.backups)
	f.mu.Unlock()
	scrape(out).totals(standings)
	scrape(out).instances(standings)
	scrape(out).backups(backups)
}
