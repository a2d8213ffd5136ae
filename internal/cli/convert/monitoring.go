package convert

import (
	"slices"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners/api"
)

// monitoring carries over the ServiceMonitors. argolog's select argolog's Services, so only their settings count.
func (c *converter) monitoring() {
	for _, o := range c.input.ofKind(kinds.ServiceMonitor) {
		p, endpoints := c.selected(o), quickjson.As[[]map[string]any](o.block("spec")["endpoints"])
		if p == nil || p.metrics == nil || o.handled || !o.ofInstall() || len(endpoints) == 0 {
			continue
		}
		endpoint, prometheus := endpoints[0], &c.spec.Prometheus
		*p.metrics = quickjson.As[api.Metrics](endpoint)
		if p.scraped != nil {
			*p.scraped = true
		}
		labels := usersOwn(o.GetLabels())
		if labels["release"] == "prometheus-operator" { // argolog's default
			delete(labels, "release")
		}
		for key, value := range labels {
			put(&prometheus.ServiceMonitorLabels, key, value)
		}
		// The notifications controller gets its monitor without being asked.
		prometheus.Enabled = prometheus.Enabled || p.name != argocd.Notifications || len(labels) > 0
		unsupported := slices.DeleteFunc(sortedKeys(endpoint), func(key string) bool {
			value := endpoint[key]
			return slices.Contains([]string{"port", "interval", "scrapeTimeout"}, key) || value == false || value == "/metrics" || isEmpty(value)
		})
		if len(unsupported) > 0 {
			c.lost("%s: %s. To keep that, make a ServiceMonitor of your own.", o, words.And(unsupported))
		}
		name := c.nameOf(p.suffix() + "-metrics")
		switch p.name {
		case argocd.Controller:
			name = c.nameOf("metrics")
		case haServers:
			name = c.nameOf("redis-metrics")
		}
		c.pair(o, name, nil)
	}
}
