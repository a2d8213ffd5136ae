package convert

import (
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/planners/api"
)

// The annotations in which autoscaling/v1, which argolog writes, has the fields of later versions.
const (
	metricsAnnotation  = "autoscaling.alpha.kubernetes.io/metrics"
	behaviorAnnotation = "autoscaling.alpha.kubernetes.io/behavior"
)

// scaling carries over autoscalers and disruption budgets.
func (c *converter) scaling() {
	for _, o := range c.input.ofKind(kinds.HorizontalPodAutoscaler) {
		target := o.block("spec", "scaleTargetRef")
		for _, p := range c.parts {
			if p.autoscale != nil && target["name"] == p.workload.GetName() {
				c.autoscaler(p, o)
			}
		}
	}
	for _, o := range c.input.ofKind(kinds.PodDisruptionBudget) {
		p := c.selected(o)
		if p == nil || p.common == nil || p.common.PDB != nil || !o.ofInstall() {
			continue
		}
		spec := specOf[policyv1.PodDisruptionBudgetSpec](o)
		p.common.PDB = &api.PDB{MinAvailable: spec.MinAvailable}
		if spec.MinAvailable == nil && ptr.Deref(spec.MaxUnavailable, intstr.IntOrString{}) != intstr.FromInt32(1) {
			p.common.PDB.MaxUnavailable = spec.MaxUnavailable
		}
		spec.Selector = nil
		c.pair(o, c.nameOf(p.suffix()), spec)
	}
}

func (c *converter) autoscaler(p *part, o *object) {
	name := c.nameOf(p.suffix())
	spec := specOf[autoscalingv1.HorizontalPodAutoscalerSpec](o)
	spec.ScaleTargetRef = autoscalingv1.CrossVersionObjectReference{APIVersion: "apps/v1", Kind: kinds.Deployment, Name: name}
	*p.autoscale, *p.count = api.Autoscale{Enabled: true, HPA: &spec}, nil

	newer := specOf[autoscalingv2.HorizontalPodAutoscalerSpec](o)
	older := quickjson.Read[[]autoscalingv1.MetricSpec]([]byte(o.GetAnnotations()[metricsAnnotation]))
	target := func(resource corev1.ResourceName, percent *int32) {
		switch {
		case percent != nil && resource == corev1.ResourceCPU:
			spec.TargetCPUUtilizationPercentage = percent
		case percent != nil && resource == corev1.ResourceMemory:
			p.autoscale.TargetMemoryUtilizationPercentage = *percent
		default:
			c.lost("%s has metrics other than the utilization of CPU and memory.", o)
		}
	}
	for _, metric := range newer.Metrics {
		source := ptr.Deref(metric.Resource, autoscalingv2.ResourceMetricSource{})
		target(source.Name, source.Target.AverageUtilization)
	}
	for _, metric := range older {
		source := ptr.Deref(metric.Resource, autoscalingv1.ResourceMetricSource{})
		target(source.Name, source.TargetAverageUtilization)
	}

	behavior := o.GetAnnotations()[behaviorAnnotation]
	if newer.Behavior != nil {
		behavior = string(quickjson.Marshal(newer.Behavior))
	}
	wanted := c.pair(o, name, spec)
	if behavior != "" {
		put(&wanted.annotations, behaviorAnnotation, behavior)
	}
}
