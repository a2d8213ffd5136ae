package components

import (
	"reflect"

	"k8s.io/utils/ptr"

	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
)

// retired warns about the fields that are accepted only so that existing resources stay valid.
func retired(b *build.Builder) {
	spec := &b.ArgoCD.Spec
	unused := func(field string, value any, advice string) {
		if !reflect.ValueOf(value).IsZero() {
			b.Warn("spec."+field, "has no effect: %s", advice)
		}
	}
	unused("grafana", spec.Grafana.Enabled, "run Grafana yourself")
	unused("configManagementPlugins", spec.ConfigManagementPlugins, "run plugins in repo.plugins")
	unused("initialRepositories", spec.InitialRepositories, "declare repositories as Secrets")
	unused("repositoryCredentials", spec.RepositoryCredentials, "declare credentials as Secrets")
	unused("resourceCustomizations", spec.ResourceCustomizations, "use resourceHealthChecks, resourceActions and resourceIgnoreDifferences")
	unused("monitoring.disableMetrics", spec.Monitoring.DisableMetrics, "it is meant for OpenShift GitOps")
	const noPrometheus = "the operator makes ServiceMonitors, but runs no Prometheus"
	unused("prometheus.host", spec.Prometheus.Host, noPrometheus)
	unused("prometheus.size", spec.Prometheus.Size, noPrometheus)
	unused("prometheus.ingress", spec.Prometheus.Ingress.Enabled, noPrometheus)
	unused("prometheus.route", spec.Prometheus.Route.Enabled, noPrometheus)
	if b.Spec == spec {
		unused("dex", ptr.Deref(spec.Dex, api.RetiredDex{}), "it has neither config nor openShiftOAuth")
	} else if spec.SSO != nil {
		unused("sso.dex", spec.SSO.Dex, "spec.dex replaces it")
	}
}
