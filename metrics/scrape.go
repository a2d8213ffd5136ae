package metrics

import (
	"cmp"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/argolog/argolog/internal/argocd/catalogue"
	"github.com/argolog/argolog/store/record"
)

// scrape takes the gauges that are worked out on request.
type scrape chan<- prometheus.Metric

// gauge gives a function that adds one of the gauge's series.
func (s scrape) gauge(name, help string, labels ...string) func(value int64, labels ...string) {
	desc := prometheus.NewDesc(name, help, labels, nil)
	return func(value int64, labels ...string) {
		// One instance's bad label must not fail the scrape.
		if metric, err := prometheus.NewConstMetric(desc, prometheus.GaugeValue, float64(value), labels...); err == nil {
			s <- metric
		}
	}
}

func (s scrape) totals(standings map[string]Standing) {
	var ready int64
	phases := map[string]int64{"Available": 0, "Pending": 0, "Failed": 0, "Unknown": 0}
	holds := map[string]int64{}
	for _, hold := range record.Holds() {
		holds[string(hold)] = 0
	}
	for _, standing := range standings {
		phases[standing.Phase]++
		holds[standing.Hold]++
		ready += oneIf(standing.Ready)
	}
	delete(holds, "")
	for phase, count := range phases {
		s.gauge(prefix+"instances", "Instances by phase.", "phase")(count, phase)
		s.gauge("active_argocd_instances_by_phase", "Instances by phase.", "phase")(count, phase)
	}
	for hold, count := range holds {
		s.gauge(prefix+"instances_held", "Instances with actions that wait, by the reason.", "hold")(count, hold)
	}
	s.gauge(prefix+"instances_ready", "Instances whose Ready condition is true.")(ready)
	s.gauge("active_argocd_instances_total", "Instances.")(int64(len(standings)))
}

func (s scrape) instances(standings map[string]Standing) {
	gauge := func(name, help string, labels ...string) func(int64, ...string) {
		return s.gauge(prefix+"instance_"+name, help, append([]string{"namespace", "name"}, labels...)...)
	}
	info := gauge("info", "Always 1, with the version of Argo CD that runs and the phase.", "version", "phase")
	ready := gauge("ready", "1 while the instance's Ready condition is true.")
	held := gauge("held", "1 while some of the instance's actions wait, with the reason.", "hold")
	warnings := gauge("warnings", "The number of the instance's warnings.")
	errors := gauge("errors", "The number of the instance's invalid fields and blocked components.")
	rollout := gauge("rollout", "Always 1, with the phase and the reason of the instance's rollout.", "phase", "reason")
	notWorking := gauge("not_working", "1 while the instance's Working condition is false.")
	applications := gauge("applications", "The number of the instance's Applications: all, and those in each state.", "state")
	advisories := gauge("advisories", "The number of known advisories for the version that runs.", "severity", "fixed_version")
	unsupported := gauge("out_of_support", "1 while the version that runs gets no more fixes.", "fixed_version")
	for namespace, standing := range standings {
		rollout(1, namespace, standing.Name, standing.Rollout, standing.Reason)
		notWorking(oneIf(standing.NotWorking), namespace, standing.Name)
		for state, count := range standing.Applications {
			applications(int64(count), namespace, standing.Name, state)
		}
		risk := cmp.Or(standing.Risk, &catalogue.Risk{})
		for severity, count := range risk.BySeverity() {
			advisories(int64(count), namespace, standing.Name, severity, risk.Nearest.String())
		}
		if len(risk.Advisories) == 0 {
			advisories(0, namespace, standing.Name, "", risk.Nearest.String())
		}
		unsupported(oneIf(risk.OutOfSupport), namespace, standing.Name, risk.Nearest.String())
		info(1, namespace, standing.Name, standing.Version, standing.Phase)
		ready(oneIf(standing.Ready), namespace, standing.Name)
		held(oneIf(standing.Hold != ""), namespace, standing.Name, standing.Hold)
		warnings(int64(standing.Warnings), namespace, standing.Name)
		errors(int64(standing.Errors), namespace, standing.Name)
	}
}

func (s scrape) backups(byNamespace map[string]map[string]Backup) {
	for namespace, exports := range byNamespace {
		for export, backup := range exports {
			add := func(name, help string, value int64) {
				if value > 0 { // the zero time is before 1970
					s.gauge(prefix+"backup_"+name, help, "namespace", "export")(value, namespace, export)
				}
			}
			add("last_success_timestamp_seconds", "When the export's last good backup was written.", backup.LastSuccess.Unix())
			add("size_bytes", "The size of the export's last good backup.", backup.Size)
			add("stale_after_timestamp_seconds", "When the export's next backup should have succeeded.", backup.StaleAfter.Unix())
		}
	}
}

func oneIf(condition bool) int64 {
	if condition {
		return 1
	}
	return 0
}
