package metrics

import (
	"maps"

	"github.com/prometheus/client_golang/prometheus"
)

// instanceGauges gives each instance its own series. They are made at each scrape, so none outlives its instance.
type instanceGauges struct {
	fleet                               *Fleet
	info, ready, held, warnings, errors *prometheus.Desc
}

func newInstanceGauges(fleet *Fleet) *instanceGauges {
	describe := func(name, help string, labels ...string) *prometheus.Desc {
		return prometheus.NewDesc(prefix+"instance_"+name, help, append([]string{"namespace", "name"}, labels...), nil)
	}
	return &instanceGauges{
		fleet:    fleet,
		info:     describe("info", "Always 1, with the version of Argo CD that runs and the phase.", "version", "phase"),
		ready:    describe("ready", "1 while the instance's Ready condition is true."),
		held:     describe("held", "1 while some of the instance's actions wait, with the reason.", "hold"),
		warnings: describe("warnings", "The number of the instance's warnings."),
		errors:   describe("errors", "The number of the instance's invalid fields and blocked components."),
	}
}

func (g *instanceGauges) Describe(out chan<- *prometheus.Desc) {
	for _, desc := range []*prometheus.Desc{g.info, g.ready, g.held, g.warnings, g.errors} {
		out <- desc
	}
}

func (g *instanceGauges) Collect(out chan<- prometheus.Metric) {
	g.fleet.mu.Lock()
	standings := maps.Clone(g.fleet.standings)
	g.fleet.mu.Unlock()
	for namespace, s := range standings {
		gauge := func(desc *prometheus.Desc, value int, labels ...string) {
			metric, err := prometheus.NewConstMetric(desc, prometheus.GaugeValue, float64(value), append([]string{namespace, s.Name}, labels...)...)
			if err == nil { // one instance's bad label must not fail the scrape
				out <- metric
			}
		}
		gauge(g.info, 1, s.Version, s.Phase)
		gauge(g.ready, oneIf(s.Ready))
		gauge(g.held, oneIf(s.Hold != ""), s.Hold)
		gauge(g.warnings, s.Warnings)
		gauge(g.errors, s.Errors)
	}
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
