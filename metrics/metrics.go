// Package metrics holds the collectors of each stage: watch, append, fold, plan and act.
//
// Label values come from small fixed sets, or name an instance or an export. Upstream's
// four metrics keep their names and labels, so that its dashboards go on working.
package metrics

import (
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// Stage is what every stage has. Its runs are counted by Duration.
type Stage struct {
	Duration prometheus.Histogram
	Errors   prometheus.Counter
}

// Since records a run that began at start.
func (s Stage) Since(start time.Time) { s.Duration.Observe(time.Since(start).Seconds()) }

// Metrics are the collectors of one operator.
type Metrics struct {
	Watch, Append, Fold, Plan, Act Stage

	Appended prometheus.Counter
	// AuditWritten and AuditLost count the lines of the audit stream.
	AuditWritten, AuditLost prometheus.Counter
	// Folded is by type, Plans by result, and Actions by verb, kind and effect.
	Folded, Plans, Actions *prometheus.CounterVec
	// DriftRepairs is by kind and Rollouts by component.
	DriftRepairs, Rollouts *prometheus.CounterVec
	Lag                    prometheus.Histogram
	// QueueDepth is by queue and Unknown by kind.
	QueueDepth, Unknown          *prometheus.GaugeVec
	LogSize, LogFailing, Leading prometheus.Gauge
	// LogRetention is the age that was asked for, and LogCapped the newest moment that the size cap has deleted.
	LogRetention, LogCapped prometheus.Gauge
	Fleet                   *Fleet

	registry          *prometheus.Registry
	watched, requests *prometheus.CounterVec
}

// New registers the collectors in a registry of their own.
func New(version string) *Metrics {
	m := &Metrics{registry: prometheus.NewRegistry()}
	m.registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	f := factory{promauto.With(m.registry)}
	f.gauges("build_info", "The version that is running.", "version").WithLabelValues(version).Set(1)

	m.Watch = f.stage("watch", "Time to the first list of a kind.", "Lists, watches and fetches that failed.")
	m.Append = f.stage("append", "Time to commit a batch to the log, fsync included.", "Writes to the log that failed.")
	m.Fold = f.stage("fold", "Time to fold a batch of events.", "Events that could not be folded.")
	m.Plan = f.stage("plan", "Time to make one plan.", "Plans in which a component was blocked.")
	m.Act = f.stage("act", "Time to run one plan.", "Actions that failed.")

	m.watched = f.counters("watch_events_total", "Arrivals from the cluster, by what became of them.", "kind", "fate")
	m.Unknown = f.gauges("watch_kind_unknown", "1 for a kind that cannot be listed.", "kind")
	m.Appended = f.counters("append_entries_total", "Entries written to the log.").WithLabelValues()
	m.Folded = f.counters("fold_events_total", "Events folded.", "type")
	m.Plans = f.counters("plans_total",
		"Plans made, by whether they were empty, waiting, logged or a repeat, and plans that were slowed.", "result")
	m.Actions = f.counters("actions_total", "Actions run.", "verb", "kind", "effect")
	m.DriftRepairs = f.counters("drift_repairs_total", "Changes by others that were undone.", "kind")
	m.Rollouts = f.counters("rollouts_total", "Writes that restarted pods.", "component")
	m.requests = f.counters("api_requests_total", "Requests that the API server answered.", "method", "code")
	m.Lag = f.seconds("event_to_applied_seconds", "Time from an event's arrival to the end of the plan that it led to.")
	m.QueueDepth = f.gauges("queue_depth", "Entries waiting for the log, and units waiting for a worker.", "queue")
	m.LogSize = f.gauges("log_size_bytes", "Size of the log's files.").WithLabelValues()
	m.LogFailing = f.gauges("log_failing", "1 while the log cannot be written.").WithLabelValues()
	m.LogRetention = f.gauges("log_retention_seconds", "How long the log is asked to keep history, or 0.").WithLabelValues()
	m.LogCapped = f.gauges("log_capped_timestamp_seconds", "The newest moment whose history the size cap has deleted, or 0.").WithLabelValues()
	audit := f.counters("audit_lines_total", "Lines of the audit stream, by whether they were written or lost.", "result")
	m.AuditWritten, m.AuditLost = audit.WithLabelValues("written"), audit.WithLabelValues("lost")
	m.Leading = f.gauges("leader", "1 while this replica is in charge.").WithLabelValues()
	m.Fleet = newFleet(f)
	m.registry.MustRegister(prometheus.CollectorFunc(m.Fleet.collect))
	return m
}

// Handler serves the metrics.
func (m *Metrics) Handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
}

// CountRequests wraps the transport to the API server.
func (m *Metrics) CountRequests(next http.RoundTripper) http.RoundTripper {
	return promhttp.InstrumentRoundTripperCounter(m.requests, next)
}

// Watched counts an arrival from the cluster.
func (m *Metrics) Watched(kind, fate string) { m.watched.WithLabelValues(kind, fate).Inc() }

// Listed counts a first list or, with an error, a failure to list, watch or fetch.
func (m *Metrics) Listed(took time.Duration, err error) {
	if err != nil {
		m.Watch.Errors.Inc()
	} else if took > 0 {
		m.Watch.Duration.Observe(took.Seconds())
	}
}

type factory struct{ promauto.Factory }

const prefix = "argolog_"

func (f factory) counters(name, help string, labels ...string) *prometheus.CounterVec {
	return f.NewCounterVec(prometheus.CounterOpts{Name: prefix + name, Help: help}, labels)
}

func (f factory) gauges(name, help string, labels ...string) *prometheus.GaugeVec {
	return f.NewGaugeVec(prometheus.GaugeOpts{Name: prefix + name, Help: help}, labels)
}

func (f factory) seconds(name, help string) prometheus.Histogram {
	buckets := []float64{.0001, .00025, .0005, .001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2.5, 5, 10, 30, 60}
	return f.NewHistogram(prometheus.HistogramOpts{Name: prefix + name, Help: help, Buckets: buckets})
}

func (f factory) stage(name, duration, errors string) Stage {
	return Stage{f.seconds(name+"_duration_seconds", duration), f.counters(name+"_errors_total", errors).WithLabelValues()}
}
