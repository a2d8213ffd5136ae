package convert

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/planners/api"
)

// probes states how the main container's probes differ from the built-in ones.
func (c *converter) probes(p *part, own *corev1.Container) {
	main := p.main()
	model := cmp.Or(own.ReadinessProbe, own.LivenessProbe, &corev1.Probe{})
	change := func(name string, probe, builtIn *corev1.Probe) *api.Probe {
		switch {
		case probe == nil && builtIn == nil:
			return nil
		case probe == nil:
			return &api.Probe{Enabled: new(false)}
		}
		base := cmp.Or(builtIn, &corev1.Probe{ProbeHandler: model.ProbeHandler})
		if !canAsk(probe, base) {
			c.lost("The %s probe of %s keeps its times, but asks in argolog's own way.", name, p.workload)
		}
		filled := withDefaults(corev1.Container{LivenessProbe: probe, ReadinessProbe: base})
		wanted, given := filled.LivenessProbe, filled.ReadinessProbe
		spec := api.Probe{
			Path:             unless(pathOf(probe), pathOf(base)),
			PeriodSeconds:    unless(wanted.PeriodSeconds, given.PeriodSeconds),
			TimeoutSeconds:   unless(wanted.TimeoutSeconds, given.TimeoutSeconds),
			FailureThreshold: unless(wanted.FailureThreshold, given.FailureThreshold),
		}
		if probe.InitialDelaySeconds != base.InitialDelaySeconds {
			spec.InitialDelaySeconds = &probe.InitialDelaySeconds
		}
		if builtIn != nil && spec == (api.Probe{}) {
			return nil
		}
		return &spec
	}
	p.common.Probes = api.Probes{
		Liveness:  change("liveness", main.LivenessProbe, own.LivenessProbe),
		Readiness: change("readiness", main.ReadinessProbe, own.ReadinessProbe),
		Startup:   change("startup", main.StartupProbe, own.StartupProbe),
	}
	main.LivenessProbe, main.ReadinessProbe, main.StartupProbe = nil, nil, nil
}

func pathOf(probe *corev1.Probe) string {
	if probe.HTTPGet == nil {
		return ""
	}
	return probe.HTTPGet.Path
}

// canAsk reports whether the fields can say what a probe asks, given the built-in one.
func canAsk(probe, base *corev1.Probe) bool {
	if probe.SuccessThreshold > 1 || probe.TerminationGracePeriodSeconds != nil {
		return false
	}
	if request := probe.HTTPGet; request != nil {
		return request.Scheme == "" && request.Host == "" && len(request.HTTPHeaders) == 0
	}
	return probe.TCPSocket != nil && base.HTTPGet == nil
}
