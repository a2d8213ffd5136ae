package metrics

import (
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
)

// backupGauges have a series for each ArgoCDExport.
type backupGauges struct {
	mu sync.Mutex
	// exports holds the names that have series, by namespace.
	exports                       map[string]map[string]Backup
	lastSuccess, size, staleAfter *prometheus.GaugeVec
}

// Backup is the state of one ArgoCDExport. What is zero is unknown, and has no series.
type Backup struct {
	LastSuccess, StaleAfter time.Time
	Size                    int64
}

func newBackupGauges(f factory) *backupGauges {
	return &backupGauges{
		exports:     map[string]map[string]Backup{},
		lastSuccess: f.gauges("backup_last_success_timestamp_seconds", "When the export's last good backup was written.", "namespace", "export"),
		size:        f.gauges("backup_size_bytes", "The size of the export's last good backup.", "namespace", "export"),
		staleAfter:  f.gauges("backup_stale_after_timestamp_seconds", "When the export's next backup should have succeeded.", "namespace", "export"),
	}
}

// SetBackups replaces the series of a namespace's exports, which are given by name.
func (m *Metrics) SetBackups(namespace string, exports map[string]Backup) {
	g := m.backups
	g.mu.Lock()
	defer g.mu.Unlock()
	for name := range g.exports[namespace] {
		if _, stays := exports[name]; !stays {
			g.set(namespace, name, Backup{})
		}
	}
	for name, backup := range exports {
		g.set(namespace, name, backup)
	}
	g.exports[namespace] = exports
	if len(exports) == 0 {
		delete(g.exports, namespace)
	}
}

func (g *backupGauges) set(namespace, name string, backup Backup) {
	set := func(gauges *prometheus.GaugeVec, value int64) {
		if value > 0 { // the zero time is before 1970
			gauges.WithLabelValues(namespace, name).Set(float64(value))
		} else {
			gauges.DeleteLabelValues(namespace, name)
		}
	}
	set(g.lastSuccess, backup.LastSuccess.Unix())
	set(g.size, backup.Size)
	set(g.staleAfter, backup.StaleAfter.Unix())
}
