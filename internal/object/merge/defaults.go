package merge

import (
	"cmp"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/argolog/argolog/internal/object/kinds"
)

func orDefault[T comparable](field *T, value T) { *field = cmp.Or(*field, value) }

// FillDefaults sets what every API server would, so that a converged object
// compares equal without a request. A default that is missing here costs one dry run after each start.
func FillDefaults(obj kinds.Object) {
	switch o := obj.(type) {
	case *appsv1.Deployment:
		deploymentDefaults(&o.Spec)
	case *appsv1.StatefulSet:
		statefulSetDefaults(&o.Spec)
	case *batchv1.CronJob:
		orDefault(&o.Spec.ConcurrencyPolicy, batchv1.AllowConcurrent)
		orDefault(&o.Spec.Suspend, new(false))
		orDefault(&o.Spec.SuccessfulJobsHistoryLimit, new(int32(3)))
		orDefault(&o.Spec.FailedJobsHistoryLimit, new(int32(1)))
		podDefaults(&o.Spec.JobTemplate.Spec.Template.Spec)
	case *corev1.Service:
		serviceDefaults(&o.Spec)
	case *corev1.Secret:
		orDefault(&o.Type, corev1.SecretTypeOpaque)
	case *autoscalingv1.HorizontalPodAutoscaler:
		orDefault(&o.Spec.MinReplicas, new(int32(1)))
		if o.Annotations["autoscaling.alpha.kubernetes.io/metrics"] == "" {
			orDefault(&o.Spec.TargetCPUUtilizationPercentage, new(int32(80)))
		}
	case *networkingv1.NetworkPolicy:
		for _, rule := range o.Spec.Ingress {
			for i := range rule.Ports {
				orDefault(&rule.Ports[i].Protocol, new(corev1.ProtocolTCP))
			}
		}
	case *rbacv1.RoleBinding:
		orDefault(&o.RoleRef.APIGroup, rbacv1.GroupName)
	case *rbacv1.ClusterRoleBinding:
		orDefault(&o.RoleRef.APIGroup, rbacv1.GroupName)
	}
}

func deploymentDefaults(spec *appsv1.DeploymentSpec) {
	orDefault(&spec.RevisionHistoryLimit, new(int32(10)))
	orDefault(&spec.ProgressDeadlineSeconds, new(int32(600)))
	orDefault(&spec.Strategy.Type, appsv1.RollingUpdateDeploymentStrategyType)
	if spec.Strategy.Type == appsv1.RollingUpdateDeploymentStrategyType {
		orDefault(&spec.Strategy.RollingUpdate, &appsv1.RollingUpdateDeployment{})
		orDefault(&spec.Strategy.RollingUpdate.MaxSurge, new(intstr.FromString("25%")))
		orDefault(&spec.Strategy.RollingUpdate.MaxUnavailable, new(intstr.FromString("25%")))
	}
	podDefaults(&spec.Template.Spec)
}

func statefulSetDefaults(spec *appsv1.StatefulSetSpec) {
	orDefault(&spec.RevisionHistoryLimit, new(int32(10)))
	orDefault(&spec.PodManagementPolicy, appsv1.OrderedReadyPodManagement)
	orDefault(&spec.PersistentVolumeClaimRetentionPolicy, &appsv1.StatefulSetPersistentVolumeClaimRetentionPolicy{
		WhenDeleted: appsv1.RetainPersistentVolumeClaimRetentionPolicyType, WhenScaled: appsv1.RetainPersistentVolumeClaimRetentionPolicyType,
	})
	orDefault(&spec.UpdateStrategy, appsv1.StatefulSetUpdateStrategy{
		Type: appsv1.RollingUpdateStatefulSetStrategyType, RollingUpdate: &appsv1.RollingUpdateStatefulSetStrategy{Partition: new(int32(0))},
	})
	podDefaults(&spec.Template.Spec)
}

func serviceDefaults(spec *corev1.ServiceSpec) {
	orDefault(&spec.Type, corev1.ServiceTypeClusterIP)
	orDefault(&spec.SessionAffinity, corev1.ServiceAffinityNone)
	for i := range spec.Ports {
		orDefault(&spec.Ports[i].Protocol, corev1.ProtocolTCP)
		orDefault(&spec.Ports[i].TargetPort, intstr.FromInt32(spec.Ports[i].Port))
	}
	if spec.Type != corev1.ServiceTypeExternalName {
		orDefault(&spec.InternalTrafficPolicy, new(corev1.ServiceInternalTrafficPolicyCluster))
	}
	if spec.Type == corev1.ServiceTypeNodePort || spec.Type == corev1.ServiceTypeLoadBalancer {
		orDefault(&spec.ExternalTrafficPolicy, corev1.ServiceExternalTrafficPolicyCluster)
	}
	if spec.Type == corev1.ServiceTypeLoadBalancer {
		orDefault(&spec.AllocateLoadBalancerNodePorts, new(true))
	}
}

func podDefaults(spec *corev1.PodSpec) {
	orDefault(&spec.DNSPolicy, corev1.DNSClusterFirst)
	orDefault(&spec.RestartPolicy, corev1.RestartPolicyAlways)
	orDefault(&spec.SchedulerName, corev1.DefaultSchedulerName)
	orDefault(&spec.SecurityContext, &corev1.PodSecurityContext{})
	orDefault(&spec.TerminationGracePeriodSeconds, new(int64(corev1.DefaultTerminationGracePeriodSeconds)))
	spec.DeprecatedServiceAccount = spec.ServiceAccountName
	for _, containers := range [][]corev1.Container{spec.InitContainers, spec.Containers} {
		for i := range containers {
			FillContainerDefaults(&containers[i])
		}
	}
	for i := range spec.Volumes {
		volumeDefaults(&spec.Volumes[i].VolumeSource)
	}
}

// FillContainerDefaults is FillDefaults for one container.
func FillContainerDefaults(c *corev1.Container) {
	orDefault(&c.TerminationMessagePath, corev1.TerminationMessagePathDefault)
	orDefault(&c.TerminationMessagePolicy, corev1.TerminationMessageReadFile)
	name := c.Image[strings.LastIndex(c.Image, "/")+1:]
	if strings.HasSuffix(name, ":latest") || !strings.Contains(name, ":") {
		orDefault(&c.ImagePullPolicy, corev1.PullAlways)
	}
	orDefault(&c.ImagePullPolicy, corev1.PullIfNotPresent)
	for i := range c.Ports {
		orDefault(&c.Ports[i].Protocol, corev1.ProtocolTCP)
	}
	for _, env := range c.Env {
		if env.ValueFrom != nil && env.ValueFrom.FieldRef != nil {
			orDefault(&env.ValueFrom.FieldRef.APIVersion, "v1")
		}
	}
	for _, probe := range []*corev1.Probe{c.LivenessProbe, c.ReadinessProbe, c.StartupProbe} {
		if probe == nil {
			continue
		}
		orDefault(&probe.TimeoutSeconds, 1)
		orDefault(&probe.PeriodSeconds, 10)
		orDefault(&probe.SuccessThreshold, 1)
		orDefault(&probe.FailureThreshold, 3)
		if probe.HTTPGet != nil {
			orDefault(&probe.HTTPGet.Path, "/")
			orDefault(&probe.HTTPGet.Scheme, corev1.URISchemeHTTP)
		}
	}
}

func volumeDefaults(v *corev1.VolumeSource) {
	mode := new(corev1.SecretVolumeSourceDefaultMode)
	switch {
	case *v == corev1.VolumeSource{}:
		v.EmptyDir = &corev1.EmptyDirVolumeSource{}
	case v.Secret != nil:
		orDefault(&v.Secret.DefaultMode, mode)
	case v.ConfigMap != nil:
		orDefault(&v.ConfigMap.DefaultMode, mode)
	case v.DownwardAPI != nil:
		orDefault(&v.DownwardAPI.DefaultMode, mode)
	case v.Projected != nil:
		orDefault(&v.Projected.DefaultMode, mode)
	}
}
