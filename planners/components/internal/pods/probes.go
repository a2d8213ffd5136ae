package pods

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components/internal/build"
)

// changeProbes applies a user's changes. A probe that is not built in asks what the others ask.
func changeProbes(c *corev1.Container, changes api.Probes, healthPort int32) {
	model := cmp.Or(c.ReadinessProbe, c.LivenessProbe)
	if healthPort == 0 {
		healthPort = probedPort(c, model)
	}
	if model == nil {
		model = TCPProbe(healthPort, 0, 0)
	}
	change := func(builtIn *corev1.Probe, spec *api.Probe) *corev1.Probe {
		if spec == nil {
			return builtIn
		}
		if !build.OnByDefault(spec.Enabled) {
			return nil
		}
		probe := *cmp.Or(builtIn, &corev1.Probe{ProbeHandler: model.ProbeHandler})
		if spec.Path != "" {
			probe.ProbeHandler = HTTPProbe(spec.Path, healthPort, 0, 0).ProbeHandler
		}
		probe.InitialDelaySeconds = ptr.Deref(spec.InitialDelaySeconds, probe.InitialDelaySeconds)
		probe.PeriodSeconds = cmp.Or(spec.PeriodSeconds, probe.PeriodSeconds)
		probe.TimeoutSeconds = cmp.Or(spec.TimeoutSeconds, probe.TimeoutSeconds)
		probe.FailureThreshold = cmp.Or(spec.FailureThreshold, probe.FailureThreshold)
		return &probe
	}
	c.LivenessProbe = change(c.LivenessProbe, changes.Liveness)
	c.ReadinessProbe = change(c.ReadinessProbe, changes.Readiness)
	c.StartupProbe = change(c.StartupProbe, changes.Startup)
}

func probedPort(c *corev1.Container, probe *corev1.Probe) int32 {
	switch {
	case probe != nil && probe.HTTPGet != nil:
		return probe.HTTPGet.Port.IntVal
	case probe != nil && probe.TCPSocket != nil:
		return probe.TCPSocket.Port.IntVal
	case len(c.Ports) > 0:
		return c.Ports[0].ContainerPort
	}
	return 0
}
