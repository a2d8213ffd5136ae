package kinds

import (
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/argolog/argolog/store/record"
)

// The annotations that users set.
const (
	PausedAnnotation  = "argolog/paused"
	PruneAnnotation   = "argolog/prune"
	ProtectAnnotation = "argolog/protect"
	ReleaseAnnotation = "argolog/release"
	// RotateAnnotation on a Secret asks for a new credential in it. The write that brings the credential removes it.
	RotateAnnotation = "argolog/rotate"
)

// SkipWavesLabel on an instance or its Namespace keeps the upgrade waves from waiting for that instance.
const SkipWavesLabel = "argolog/skip-waves" //nolint:gosec // a label's name

// The annotations that argolog sets.
const (
	// InstanceAnnotation holds namespace/name of the instance, on objects that it cannot own by reference.
	InstanceAnnotation = "argolog/instance"
	// ComponentAnnotation names the component that created the object.
	ComponentAnnotation = "argolog/component"
	// KeysAnnotation lists the keys that argolog set, and so may take back.
	KeysAnnotation = "argolog/keys"
	// WrittenAnnotation holds a digest of each value that argolog generated in a Secret.
	WrittenAnnotation = "argolog/written"
	// LoginAnnotation keeps the slow hash of a Redis login that argolog generated, so that no start has to work it out again.
	LoginAnnotation = "argolog/login"
	// PasswordAnnotation on argocd-secret tells, in encrypted form, which admin password argolog saw last.
	PasswordAnnotation = "argolog/last-password" //nolint:gosec // an annotation's name
	// InputsAnnotation holds the hashes of the inputs that a workload's pods started with.
	InputsAnnotation = "argolog/inputs"
	// AdoptedAnnotation marks a workload that was taken over from Helm or plain manifests, and so keeps its selector.
	AdoptedAnnotation = "argolog/adopted"
	// CopyAnnotation marks an ArgoCD that was restored from another's backup, and has not been promoted.
	CopyAnnotation = "argolog/copy-of"
	// KeptAnnotation marks an object whose owner argolog has taken off, so that the user's data in it outlives the instance.
	KeptAnnotation = "argolog/kept"
	// RestartAnnotation is the stamp on a pod template that restarts the pods.
	RestartAnnotation = "argolog/restarted-for"
)

// Names that are shared with upstream and Argo CD.
const (
	Finalizer               = "argoproj.io/finalizer"
	NameLabel               = "app.kubernetes.io/name"
	ComponentLabel          = "app.kubernetes.io/component"
	PartOfLabel             = "app.kubernetes.io/part-of"
	InstanceLabel           = "app.kubernetes.io/managed-by"
	TrackedLabel            = "operator.argoproj.io/tracked-by"
	SecretTypeLabel         = "argocd.argoproj.io/secret-type" //nolint:gosec // a label's name
	NamespaceLabelPrefix    = "argocd.argoproj.io/"
	ManagedByLabel          = NamespaceLabelPrefix + "managed-by"
	SourceOfLabel           = NamespaceLabelPrefix + "managed-by-cluster-argocd"
	UpstreamAnnotations     = "argocds.argoproj.io/"
	UpstreamNameAnnotation  = UpstreamAnnotations + "name"
	UpstreamSpaceAnnotation = UpstreamAnnotations + "namespace"
)

// The end of the name that RolloutConfigMap gives, and the key in that ConfigMap.
const RolloutSuffix, RolloutKey = "-argolog-rollout", "rollout"

// RolloutConfigMap names the ConfigMap with a copy of an instance's status.rollout.
func RolloutConfigMap(instance string) string {
	return strings.TrimRight(instance[:min(len(instance), validation.DNS1123SubdomainMaxLength-len(RolloutSuffix))], ".-") + RolloutSuffix
}

// BearsOnWaves reports whether the waves read an object.
func BearsOnWaves(ref record.Ref) bool {
	return ref.Kind == ArgoCD || ref.Kind == Namespace || strings.HasSuffix(ref.Name, RolloutSuffix)
}

// FieldManager is the name under which argolog writes.
const FieldManager = "argolog"

// Ours reports whether one of the resources that argolog serves is the owner.
func Ours(owner *metav1.OwnerReference) bool {
	return owner != nil && strings.HasPrefix(owner.APIVersion, "argoproj.io/") &&
		(owner.Kind == ArgoCD || owner.Kind == ArgoCDExport || owner.Kind == NotificationsConfiguration)
}

// GivesAccess reports whether a Secret with these labels is one for a cluster or a repository.
func GivesAccess(labels map[string]string) bool {
	kind := labels[SecretTypeLabel]
	return kind == "cluster" || kind == "repository" || kind == "repo-creds"
}

// Relevance is how much an object has to do with an instance, or with another Argo CD.
type Relevance int

const (
	// Irrelevant objects have nothing to do with either.
	Irrelevant Relevance = iota
	// Labelled objects only have Argo CD's part-of label, which anyone can set.
	Labelled
	// Needed objects are read by plans, or may have to be pruned.
	Needed
)

// RelevanceOf judges an object by itself. A plan may still ask for one that is not Needed.
func (k *Kind) RelevanceOf(obj metav1.Object) Relevance {
	labels := obj.GetLabels()
	input := k.Use == Input || k.Use == Audited || k.Name == NotificationsConfiguration
	givesAccess := k.Name == Secret && GivesAccess(labels)
	owned := obj.GetAnnotations()[InstanceAnnotation] != "" || Ours(metav1.GetControllerOfNoCopy(obj))
	switch {
	case input || givesAccess || owned || RunsArgoCD(obj):
		return Needed
	case strings.HasPrefix(labels[PartOfLabel], "argocd"):
		return Labelled
	case obj.GetAnnotations()[KeptAnnotation] != "" || mayBindArgoRole(obj):
		return Labelled
	case (k.Workload() || k.RBAC()) && RedisChartRelease(obj) != "":
		return Labelled
	}
	return Irrelevant
}

// WorkloadOf gives the Deployment or StatefulSet that a pod belongs to, or the zero Ref.
func WorkloadOf(pod metav1.Object) record.Ref {
	owner := metav1.GetControllerOfNoCopy(pod)
	switch {
	case owner == nil:
	case owner.Kind == StatefulSet:
		return record.Ref{Kind: StatefulSet, Namespace: pod.GetNamespace(), Name: owner.Name}
	case owner.Kind == "ReplicaSet":
		name := strings.TrimSuffix(owner.Name, "-"+pod.GetLabels()[appsv1.DefaultDeploymentUniqueLabelKey])
		return record.Ref{Kind: Deployment, Namespace: pod.GetNamespace(), Name: name}
	}
	return record.Ref{}
}
