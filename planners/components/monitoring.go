package components

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/prometheus/common/model"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
)

// monitoring is a component of its own, so that trouble with Prometheus's APIs stops no other.
func monitoring(b *build.Builder) {
	spec := b.Spec
	if spec.Prometheus.Enabled && b.RequireAPI(kinds.ServiceMonitor, "spec.prometheus.enabled") {
		monitor(b, b.Meta(b.Name("metrics")), b.Name("metrics"), build.ControllerField, spec.Controller.Metrics)
		monitor(b, b.Meta(b.Name("server-metrics")), b.Name("server-metrics"), build.ServerField, spec.Server.Metrics)
		monitor(b, b.Meta(b.Name("repo-server-metrics")), b.Name("repo-server"), build.RepoField, spec.Repo.Metrics)
		if spec.CommitServer.Enabled {
			monitor(b, b.Meta(b.Name("commit-server-metrics")), b.Name("commit-server"), build.CommitServerField, spec.CommitServer.Metrics)
		}
		optionalMonitors(b)
		if role := &spec.ArgoCDAgent.Principal; role.Enabled {
			monitor(b, b.MetaWith(b.AgentName("principal-metrics"), b.AgentLabels("principal")),
				b.AgentName("principal"), build.PrincipalField, role.Metrics)
		}
		if role := &spec.ArgoCDAgent.Agent; role.Enabled {
			monitor(b, b.MetaWith(b.AgentName("agent-metrics"), b.AgentLabels("agent")), b.AgentName("agent"), build.AgentField, role.Metrics)
		}
	}
	if spec.Notifications.Enabled { // upstream asks for no more than the API
		if served, err := b.Cluster.Serves(kinds.ServiceMonitor); b.Known(err) && served {
			name := b.Name("notifications-controller-metrics")
			monitor(b, b.Meta(name), name, build.NotificationsField, spec.Notifications.Metrics)
		}
	}
	if spec.Monitoring.Enabled && b.RequireAPI(kinds.PrometheusRule, "spec.monitoring.enabled") {
		alerts(b)
	}
}

// optionalMonitors scrapes the components whose metrics are off by default.
func optionalMonitors(b *build.Builder) {
	add := func(name, service, field string, spec api.OptionalMetrics) {
		if spec.Enabled {
			monitor(b, b.Meta(b.Name(name)), b.Name(service), field, spec.Metrics)
		}
	}
	add("redis-metrics", "redis-metrics", build.RedisField, b.Spec.Redis.Metrics.OptionalMetrics)
	if b.RunsApplicationSets() {
		add("applicationset-controller-metrics", "applicationset-controller", build.ApplicationSetField, b.Spec.ApplicationSet.Metrics)
	}
	if sso := b.Spec.SSO; sso != nil && sso.Dex != nil {
		add("dex-server-metrics", "dex-server", build.DexField, sso.Dex.Metrics)
	}
}

// monitor scrapes the Services that have a name label, as field.metrics says.
func monitor(b *build.Builder, meta metav1.ObjectMeta, services, field string, spec api.Metrics) {
	meta.Labels["release"] = "prometheus-operator"
	meta.Labels = b.WithLabels(meta.Labels, nil, "spec.prometheus.serviceMonitorLabels", b.Spec.Prometheus.ServiceMonitorLabels)
	interval, period := scrapeDuration(b, field+".metrics.interval", spec.Interval)
	timeout, patience := scrapeDuration(b, field+".metrics.scrapeTimeout", spec.ScrapeTimeout)
	if period > 0 && patience > period {
		b.Reject(field+".metrics.scrapeTimeout", "must not be longer than the interval, %s, or Prometheus would not scrape at all", interval)
		timeout = ""
	}
	b.Own(kinds.ServiceMonitor, &build.Custom{ObjectMeta: meta, Spec: build.Fields{
		"selector":          metav1.LabelSelector{MatchLabels: build.ByName(services)},
		"namespaceSelector": build.Fields{},
		"endpoints":         []build.Fields{build.OmitEmpty(build.Fields{"port": "metrics", "interval": interval, "scrapeTimeout": timeout})},
	}})
}

// scrapeDuration checks for Prometheus's form, which has days and no fractions.
func scrapeDuration(b *build.Builder, field, text string) (string, model.Duration) {
	duration, err := model.ParseDuration(cmp.Or(text, "0"))
	if err != nil {
		b.Reject(field, "%q is not a duration such as 30s", text)
		return "", 0
	}
	return text, duration
}

// alerts are seeded, for users to tune. So they cover every workload that the instance may come to have.
func alerts(b *build.Builder) {
	deployment := func(suffix string) string { return notReady(b, "deployment", b.Name(suffix)) }
	redis := strings.Join([]string{deployment("redis"), deployment("redis-ha-haproxy"), notReady(b, "statefulset", b.HAServersName())}, " or ")
	alert := func(name, what, expr, wait, severity string) build.Fields {
		return build.Fields{
			"alert": name + "NotReady", "expr": expr, "for": wait, "labels": build.Fields{"severity": severity},
			"annotations": build.Fields{"message": fmt.Sprintf("%s of Argo CD in namespace %s has pods that are not ready", what, b.Namespace)},
		}
	}
	meta := b.MetaWith("argocd-component-status-alert", nil)
	b.Seed(kinds.PrometheusRule, &build.Custom{ObjectMeta: meta, Spec: build.Fields{"groups": []build.Fields{{
		"name": "ArgoCDComponentStatus",
		"rules": []build.Fields{
			alert("ApplicationController", "The application controller",
				notReady(b, strings.ToLower(b.ControllerKind()), b.ControllerName()), "1m", "critical"),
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
func notReady(b *build.Builder, kind, name string) string {
	return fmt.Sprintf("kube_%[1]s_status_replicas{%[2]s} != kube_%[1]s_status_replicas_ready{%[2]s}",
		kind, fmt.Sprintf("%s=%q, namespace=%q", kind, name, b.Namespace))
}
