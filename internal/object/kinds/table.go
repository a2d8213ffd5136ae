package kinds

import (
	"cmp"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// The names of the kinds.
const (
	ArgoCD                     = "ArgoCD"
	ArgoCDExport               = "ArgoCDExport"
	NamespaceManagement        = "NamespaceManagement"
	NotificationsConfiguration = "NotificationsConfiguration"
	Namespace                  = "Namespace"
	ServiceAccount             = "ServiceAccount"
	Role                       = "Role"
	ClusterRole                = "ClusterRole"
	RoleBinding                = "RoleBinding"
	ClusterRoleBinding         = "ClusterRoleBinding"
	NetworkPolicy              = "NetworkPolicy"
	Secret                     = "Secret"
	ConfigMap                  = "ConfigMap"
	PersistentVolumeClaim      = "PersistentVolumeClaim"
	Service                    = "Service"
	Deployment                 = "Deployment"
	StatefulSet                = "StatefulSet"
	Job                        = "Job"
	CronJob                    = "CronJob"
	Pod                        = "Pod"
	HorizontalPodAutoscaler    = "HorizontalPodAutoscaler"
	PodDisruptionBudget        = "PodDisruptionBudget"
	Ingress                    = "Ingress"
	Route                      = "Route"
	HTTPRoute                  = "HTTPRoute"
	GRPCRoute                  = "GRPCRoute"
	BackendTLSPolicy           = "BackendTLSPolicy"
	Certificate                = "Certificate"
	ServiceMonitor             = "ServiceMonitor"
	PrometheusRule             = "PrometheusRule"
	Prometheus                 = "Prometheus"
	ClusterTrustBundle         = "ClusterTrustBundle"
	ClusterTrustBundleV1       = "ClusterTrustBundleV1"
	OpenShiftIngress           = "OpenShiftIngress"
	Authentication             = "Authentication"
	ClusterVersion             = "ClusterVersion"
	Application                = "Application"
	ApplicationSet             = "ApplicationSet"
	AppProject                 = "AppProject"
	ImageUpdater               = "ImageUpdater"
)

// The stages of a plan, in order. The gaps leave room for Secrets that are made from other Secrets.
const (
	// StageRecord and StageSaved store a step of a rollout before anything acts on it.
	StageRecord = 10 * (iota - 2)
	StageSaved
	StageFinalizer
	StageIdentity
	StageBinding
	StagePolicy
	StageConfig
	StageService
	StageWorkload
	// StageAround is for objects that refer to workloads and Services, such as Ingresses and autoscalers.
	StageAround
	StageDelete
	StageStatus
)

const rbacGroup = rbacv1.GroupName

var table = []*Kind{
	row(ArgoCD, "argoproj.io/v1beta1", "argocds", Kind{Use: Input, Stage: StageStatus, KeepStatus: true}),
	row(ArgoCDExport, "argoproj.io/v1alpha1", "argocdexports", Kind{Optional: true, Use: Input, Stage: StageStatus, KeepStatus: true}),
	row(NamespaceManagement, "argoproj.io/v1beta1", "namespacemanagements",
		Kind{Optional: true, Use: Input, Stage: StageStatus, KeepStatus: true}),
	row(NotificationsConfiguration, "argoproj.io/v1alpha1", "notificationsconfigurations", Kind{Optional: true, Stage: StageConfig}),
	row(Namespace, "v1", "namespaces", Kind{Short: "ns", Cluster: true, Use: Input, Stage: StagePolicy, typed: &corev1.Namespace{}}),
	row(ServiceAccount, "v1", "serviceaccounts", Kind{Short: "sa", Stage: StageIdentity, typed: &corev1.ServiceAccount{}}),
	row(Role, rbacGroup+"/v1", "roles", Kind{Stage: StageIdentity, typed: &rbacv1.Role{}}),
	row(ClusterRole, rbacGroup+"/v1", "clusterroles", Kind{Cluster: true, Stage: StageIdentity, typed: &rbacv1.ClusterRole{}}),
	row(RoleBinding, rbacGroup+"/v1", "rolebindings", Kind{Stage: StageBinding, typed: &rbacv1.RoleBinding{}}),
	row(ClusterRoleBinding, rbacGroup+"/v1", "clusterrolebindings",
		Kind{Cluster: true, Stage: StageBinding, typed: &rbacv1.ClusterRoleBinding{}}),
	row(NetworkPolicy, "networking.k8s.io/v1", "networkpolicies",
		Kind{Short: "netpol", Stage: StagePolicy, typed: &networkingv1.NetworkPolicy{}}),
	row(Secret, "v1", "secrets", Kind{Stage: StageConfig, Bulky: true, typed: &corev1.Secret{}}),
	row(ConfigMap, "v1", "configmaps", Kind{Short: "cm", Stage: StageConfig, Bulky: true, typed: &corev1.ConfigMap{}}),
	row(PersistentVolumeClaim, "v1", "persistentvolumeclaims",
		Kind{Short: "pvc", Stage: StageConfig, CreateOnly: true, Precious: true, typed: &corev1.PersistentVolumeClaim{}}),
	row(Service, "v1", "services", Kind{Short: "svc", Stage: StageService, typed: &corev1.Service{}}),
	row(Deployment, "apps/v1", "deployments", Kind{Short: "deploy", Stage: StageWorkload, typed: &appsv1.Deployment{}}),
	row(StatefulSet, "apps/v1", "statefulsets", Kind{Short: "sts", Stage: StageWorkload, typed: &appsv1.StatefulSet{}}),
	row(Job, "batch/v1", "jobs", Kind{Stage: StageWorkload, CreateOnly: true, KeepStatus: true, typed: &batchv1.Job{}}),
	row(CronJob, "batch/v1", "cronjobs", Kind{Short: "cj", Stage: StageWorkload, KeepStatus: true, typed: &batchv1.CronJob{}}),
	row(Pod, "v1", "pods", Kind{Short: "po", Stage: StageDelete, typed: &corev1.Pod{}}),
	row(HorizontalPodAutoscaler, "autoscaling/v1", "horizontalpodautoscalers",
		Kind{Short: "hpa", Stage: StageAround, typed: &autoscalingv1.HorizontalPodAutoscaler{}}),
	row(PodDisruptionBudget, "policy/v1", "poddisruptionbudgets",
		Kind{Short: "pdb", Stage: StageAround, typed: &policyv1.PodDisruptionBudget{}}),
	row(Ingress, "networking.k8s.io/v1", "ingresses",
		Kind{Short: "ing", Stage: StageAround, KeepStatus: true, typed: &networkingv1.Ingress{}}),
	row(Route, "route.openshift.io/v1", "routes", Kind{Optional: true, Stage: StageAround, KeepStatus: true}),
	row(HTTPRoute, "gateway.networking.k8s.io/v1", "httproutes", Kind{Optional: true, Stage: StageAround}),
	row(GRPCRoute, "gateway.networking.k8s.io/v1", "grpcroutes", Kind{Optional: true, Stage: StageAround}),
	row(BackendTLSPolicy, "gateway.networking.k8s.io/v1", "backendtlspolicies", Kind{Optional: true, Stage: StageAround}),
	row(Certificate, "cert-manager.io/v1", "certificates", Kind{Short: "cert", Optional: true, Stage: StageAround}),
	row(ServiceMonitor, "monitoring.coreos.com/v1", "servicemonitors", Kind{Short: "smon", Optional: true, Stage: StageAround}),
	row(PrometheusRule, "monitoring.coreos.com/v1", "prometheusrules", Kind{Short: "promrule", Optional: true, Stage: StageAround}),
	row(Prometheus, "monitoring.coreos.com/v1", "prometheuses", Kind{Optional: true, Stage: StageAround}),
	row(ClusterTrustBundle, "certificates.k8s.io/v1beta1", "clustertrustbundles", Kind{Cluster: true, Optional: true, Use: Input}),
	row(ClusterTrustBundleV1, "certificates.k8s.io/v1", "clustertrustbundles",
		Kind{GVK: schema.GroupVersionKind{Kind: ClusterTrustBundle}, Cluster: true, Optional: true, Use: Input}),
	row(OpenShiftIngress, "config.openshift.io/v1", "ingresses",
		Kind{GVK: schema.GroupVersionKind{Kind: Ingress}, Cluster: true, Optional: true, Use: Input}),
	row(Authentication, "config.openshift.io/v1", "authentications", Kind{Cluster: true, Optional: true, Use: Input}),
	row(ClusterVersion, "config.openshift.io/v1", "clusterversions", Kind{Cluster: true, Optional: true, Use: Input, KeepStatus: true}),
	row(Application, "argoproj.io/v1alpha1", "applications", Kind{Optional: true, Use: Presence}),
	row(ApplicationSet, "argoproj.io/v1alpha1", "applicationsets", Kind{Optional: true, Use: Presence}),
	row(AppProject, "argoproj.io/v1alpha1", "appprojects", Kind{Optional: true, Use: Audited}),
	row(ImageUpdater, "argocd-image-updater.argoproj.io/v1alpha1", "imageupdaters", Kind{Optional: true, Use: Presence}),
}

func row(name, apiVersion, resource string, k Kind) *Kind {
	k.Name, k.Resource = name, resource
	k.GVK = schema.FromAPIVersionAndKind(apiVersion, cmp.Or(k.GVK.Kind, name))
	return &k
}
