package components

import (
	"reflect"

	"github.com/argolog/argolog/planners/api"
)

// modernize reads v1alpha1's Dex block as upstream's conversion does, so that components know only sso.dex.
func modernize(spec *api.ArgoCDSpec) *api.ArgoCDSpec {
	old := spec.Dex
	if old == nil || (old.Config == "" && !old.OpenShiftOAuth) {
		return spec
	}
	modern, sso := *spec, api.SSO{Provider: "dex"}
	if spec.SSO != nil {
		sso.RetiredSSO = spec.SSO.RetiredSSO
	}
	sso.Dex = &api.Dex{
		Config: old.Config, OpenShiftOAuth: old.OpenShiftOAuth, Groups: old.Groups, ImageRef: old.ImageRef,
		Pod: api.Pod{Resources: old.Resources, Annotations: old.Annotations, Labels: old.Labels},
	}
	modern.SSO = &sso
	return &modern
}

// retired warns about the fields that are accepted only so that existing resources stay valid.
func retired(b *builder) {
	spec := &b.cr.Spec
	unused := func(field string, value any, advice string) {
		if !reflect.ValueOf(value).IsZero() {
			b.warn("spec."+field, "has no effect: %s", advice)
		}
	}
	unused("grafana", spec.Grafana, "run Grafana yourself")
	unused("configManagementPlugins", spec.ConfigManagementPlugins, "run plugins in repo.sidecarContainers")
	unused("initialRepositories", spec.InitialRepositories, "declare repositories as Secrets")
	unused("repositoryCredentials", spec.RepositoryCredentials, "declare credentials as Secrets")
	unused("resourceCustomizations", spec.ResourceCustomizations, "use resourceHealthChecks, resourceActions and resourceIgnoreDifferences")
	unused("monitoring.disableMetrics", spec.Monitoring.DisableMetrics, "it is meant for OpenShift GitOps")
	const noPrometheus = "the operator makes ServiceMonitors, but runs no Prometheus"
	unused("prometheus.host", spec.Prometheus.Host, noPrometheus)
	unused("prometheus.size", spec.Prometheus.Size, noPrometheus)
	unused("prometheus.ingress", spec.Prometheus.Ingress, noPrometheus)
	unused("prometheus.route", spec.Prometheus.Route, noPrometheus)
	if b.spec == spec {
		unused("dex", spec.Dex, "it has neither config nor openShiftOAuth")
	} else if spec.SSO != nil {
		unused("sso.dex", spec.SSO.Dex, "spec.dex replaces it")
	}
}
