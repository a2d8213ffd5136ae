package components

import (
	"fmt"
	"regexp"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/kinds"
	"github.com/argolog/argolog/planners/api"
)

// monitoring is a component of its own, so that trouble with Prometheus's APIs stops no other.
func monitoring(b *builder) {
	spec := b.spec
	if spec.Prometheus.Enabled && b.served(kinds.ServiceMonitor, "spec.prometheus.enabled") {
		b.monitor(b.meta(b.name("metrics")), b.name("metrics"), controllerField, spec.Controller.Metrics)
		b.monitor(b.meta(b.name("server-metrics")), b.name("server-metrics"), serverField, spec.Server.Metrics)
		b.monitor(b.meta(b.name("repo-server-metrics")), b.name("repo-server"), repoField, spec.Repo.Metrics)
		if spec.CommitServer.Enabled {
			b.monitor(b.meta(b.name("commit-server-metrics")), b.name("commit-server"), commitServerField, spec.CommitServer.Metrics)
		}
		if half := &spec.ArgoCDAgent.Principal; half.Enabled {
			b.monitor(b.metaWith(b.agentName("principal-metrics"), b.agentLabels("principal")), b.agentName("principal"), principalField, half.Metrics)
		}
		if half := &spec.ArgoCDAgent.Agent; half.Enabled {
			b.monitor(b.metaWith(b.agentName("agent-metrics"), b.agentLabels("agent")), b.agentName("agent"), agentField, half.Metrics)
		}
	}
	if spec.Notifications.Enabled { // upstream asks for no more than the API
		if served, err := b.Cluster.Serves(kinds.ServiceMonitor); b.known(err) && served {
			name := b.name("notifications-controller-metrics")
			b.monitor(b.meta(name), name, notificationsField, spec.Notifications.Metrics)
		}
	}
	if spec.Monitoring.Enabled && b.served(kinds.PrometheusRule, "spec.monitoring.enabled") {
		b.alerts()
	}
}

// monitor scrapes the Services that have a name label, as field.metrics says.
func (b *builder) monitor(meta metav1.ObjectMeta, services, field string, spec api.Metrics) {
	meta.Labels["release"] = "prometheus-operator"
	meta.Labels = b.withLabels(meta.Labels, nil, "spec.prometheus.serviceMonitorLabels", b.spec.Prometheus.ServiceMonitorLabels)
	b.own(kinds.ServiceMonitor, &custom{ObjectMeta: meta, Spec: fields{
		"selector":          metav1.LabelSelector{MatchLabels: byName(services)},
		"namespaceSelector": fields{},
		"endpoints": []fields{nonZero(fields{
			"port":          "metrics",
			"interval":      b.scrapeDuration(field+".metrics.interval", spec.Interval),
			"scrapeTimeout": b.scrapeDuration(field+".metrics.scrapeTimeout", spec.ScrapeTimeout),
		})},
	}})
}

// scrapeDuration checks for Prometheus's form, which has days and no fractions.
func (b *builder) scrapeDuration(field, text string) string {
	if text != "" && !regexp.MustCompile(`^(0|(\d+y)?(\d+w)?(\d+d)?(\d+h)?(\d+m)?(\d+s)?(\d+ms)?)$`).MatchString(text) {
		b.reject(field, "%q is not a duration such as 30s", text)
		return ""
	}
	return text
}

// alerts are seeded, for users to tune. So they cover every workload that the instance may come to have.
func (b *builder) alerts() {
	deployment := func(suffix string) string { return b.notReady("deployment", b.name(suffix)) }
	redis := strings.Join([]string{deployment("redis"), deployment("redis-ha-haproxy"), b.notReady("statefulset", b.haServersName())}, " or ")
	alert := func(name, what, expr, wait, severity string) fields {
		return fields{
			"alert": name + "NotReady", "expr": expr, "for": wait, "labels": fields{"severity": severity},
			"annotations": fields{"message": fmt.Sprintf("%s of Argo CD in namespace %s has pods that are not ready", what, b.Namespace)},
		}
	}
	b.seed(kinds.PrometheusRule, &custom{ObjectMeta: b.metaWith("argocd-component-status-alert", nil), Spec: fields{"groups": []fields{{
		"name": "ArgoCDComponentStatus",
		"rules": []fields{
			alert("ApplicationController", "The application controller", b.notReady("statefulset", b.controllerName()), "1m", "critical"),
			alert("Server", "The server", deployment("server"), "1m", "critical"),
			alert("RepoServer", "The repo server", deployment("repo-server"), "1m", "critical"),
			alert("ApplicationSetController", "The ApplicationSet controller", deployment("applicationset-controller"), "5m", "warning"),
			alert("Dex", "The Dex server", deployment("dex-server"), "5m", "warning"),
			alert("NotificationsController", "The notifications controller", deployment("notifications-controller"), "5m", "warning"),
			alert("Redis", "The cache", redis, "5m", "warning"),
		},
	}}}})
}

// notReady is in the terms of kube-state-metrics.
func (i *instance) notReady(kind, name string) string {
	return fmt.Sprintf("kube_%[1]s_status_replicas{%[2]s} != kube_%[1]s_status_replicas_ready{%[2]s}",
		kind, fmt.Sprintf("%s=%q, namespace=%q", kind, name, i.Namespace))
}
