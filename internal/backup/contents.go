package backup

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/backupjob"
)

const (
	argoSecret    = "argocd-secret"
	argoConfig    = "argocd-cm"
	updaterConfig = "argocd-image-updater-config"
	knownHosts    = "argocd-ssh-known-hosts-cm"
	// rootAuthorities is the ConfigMap that Kubernetes puts in every namespace.
	rootAuthorities = "kube-root-ca.crt"
	// adminAnnotation marks the Secret with the admin's password, in an archive only.
	adminAnnotation = "argolog/admin-password"
)

// savedKinds ends with those that the others refer to.
func savedKinds() []string {
	return []string{
		kinds.AppProject, kinds.Application, kinds.ApplicationSet, kinds.NotificationsConfiguration, kinds.ImageUpdater,
		kinds.ConfigMap, kinds.Secret,
	}
}

func isData(kind string) bool { return kind == kinds.Secret || kind == kinds.ConfigMap }

func is(o *object, kind, name string) bool { return o.GetKind() == kind && o.GetName() == name }

func setAnnotation(o *object, key, value string) {
	o.SetAnnotations(labels.Merge(o.GetAnnotations(), labels.Set{key: value}))
}

func removeAnnotations(o *object, keys ...string) {
	for _, key := range keys {
		unstructured.RemoveNestedField(o.Object, "metadata", "annotations", key)
	}
}

// holdsUserData reports whether a Secret or ConfigMap that the operator makes also has data that it cannot make again.
func holdsUserData(o *object) bool {
	names := []string{
		argoConfig, knownHosts, "argocd-rbac-cm", "argocd-tls-certs-cm", "argocd-gpg-keys-cm", updaterConfig, "argocd-image-updater-ssh-config",
	}
	if o.GetKind() == kinds.Secret {
		names = []string{argoSecret, "argocd-notifications-secret", "argocd-image-updater-secret"}
	}
	isUserToken := o.GetLabels()[kinds.ComponentLabel] == "local-users"
	isAdminPassword := o.GetAnnotations()[adminAnnotation] != ""
	return slices.Contains(names, o.GetName()) || isUserToken || isAdminPassword
}

// madeByOperator also recognises objects that have lost their owner, and those in argocd-operator's archives.
func madeByOperator(o *object) bool {
	switch {
	case kinds.Ours(metav1.GetControllerOf(o)), o.GetAnnotations()[kinds.ComponentAnnotation] != "":
		return true
	case o.GetKind() == kinds.Secret:
		return strings.HasSuffix(o.GetName(), "-default-cluster-config")
	}
	return false
}

// markedForArgoCD reports whether a Secret or ConfigMap is one that Argo CD reads: a repository, a cluster,
// or one that its settings can refer to.
func markedForArgoCD(o *object) bool {
	_, hasSecretType := o.GetLabels()[kinds.SecretTypeLabel]
	madeThroughItsAPI := o.GetAnnotations()["managed-by"] == "argocd.argoproj.io"
	return hasSecretType || madeThroughItsAPI || o.GetLabels()[kinds.PartOfLabel] == "argocd"
}

// belongsInBackup reports whether an object is saved. own means that it is in the instance's namespace.
func belongsInBackup(o *object, own, referredTo bool) bool {
	switch {
	case o.GetKind() == kinds.AppProject:
		return own
	case !isData(o.GetKind()), own && holdsUserData(o):
		return true
	}
	opensBackups := field[string](o, "data", backupjob.EncryptionKey)+field[string](o, "data", backupjob.Identity) != ""
	madeByCluster := o.GetName() == rootAuthorities || o.Object["type"] == string(corev1.SecretTypeServiceAccountToken) ||
		slices.ContainsFunc(o.GetOwnerReferences(), func(owner metav1.OwnerReference) bool { return owner.Kind == kinds.Service })
	return (referredTo || (own && markedForArgoCD(o))) && !madeByOperator(o) && !opensBackups && !madeByCluster
}

// makePortable removes what is true only in this cluster, or only at this moment.
// An object in the instance's own namespace gets no namespace, as in "argocd admin export".
func makePortable(o *object, instanceNamespace string) {
	if o.GetNamespace() == instanceNamespace {
		o.SetNamespace("")
	}
	// The garbage collector would delete an object whose owner is not restored with it.
	owners := slices.DeleteFunc(o.GetOwnerReferences(), func(owner metav1.OwnerReference) bool { return owner.Kind != kinds.ApplicationSet })
	maps.DeleteFunc(field[map[string]any](o, "metadata"), func(key string, _ any) bool {
		return !slices.Contains([]string{"name", "generateName", "namespace", "labels", "annotations", "finalizers"}, key)
	})
	if len(owners) > 0 {
		o.SetOwnerReferences(owners)
	}
	removeAnnotations(o, kinds.InstanceAnnotation)

	// A sync that was asked for, or under way, must not start again after a restore.
	delete(o.Object, "operation")
	if phase := field[string](o, "status", "operationState", "phase"); phase == "Running" || phase == "Terminating" {
		unstructured.RemoveNestedField(o.Object, "status", "operationState")
	}
}
