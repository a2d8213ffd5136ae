package backup

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/backupjob"
)

const (
	argoSecret = "argocd-secret"
	argoConfig = "argocd-cm"
	knownHosts = "argocd-ssh-known-hosts-cm"
	// adminAnnotation marks the Secret with the admin's password, in an archive only.
	adminAnnotation = "argolog/admin-password"
)

// savedKinds is also the order of a restore: what an Application needs exists before it does.
// ApplicationSets come last, so that they adopt their Applications and do not create them anew.
func savedKinds() []string {
	return []string{kinds.Secret, kinds.ConfigMap, kinds.NotificationsConfiguration, kinds.AppProject, kinds.Application, kinds.ApplicationSet}
}

func isArgoSecret(object *unstructured.Unstructured) bool {
	return object.GetKind() == kinds.Secret && object.GetName() == argoSecret
}

// allowedInSourceNamespaces reports whether an instance can have objects of a kind outside its own namespace.
func allowedInSourceNamespaces(kind string) bool {
	return kind == kinds.Application || kind == kinds.ApplicationSet
}

// holdsUserData reports whether a Secret or ConfigMap that the operator makes also has data that it cannot make again.
func holdsUserData(object *unstructured.Unstructured) bool {
	names := []string{argoConfig, knownHosts, "argocd-rbac-cm", "argocd-tls-certs-cm", "argocd-gpg-keys-cm"}
	if object.GetKind() == kinds.Secret {
		names = []string{argoSecret, "argocd-notifications-secret", "argocd-image-updater-secret"}
	}
	isUserToken := object.GetLabels()[kinds.ComponentLabel] == "local-users"
	isAdminPassword := object.GetAnnotations()[adminAnnotation] != ""
	return slices.Contains(names, object.GetName()) || isUserToken || isAdminPassword
}

// madeByOperator also recognises objects that have lost their owner, and those in argocd-operator's archives.
func madeByOperator(object *unstructured.Unstructured) bool {
	switch {
	case kinds.Ours(metav1.GetControllerOf(object)), object.GetAnnotations()[kinds.ComponentAnnotation] != "":
		return true
	case object.GetKind() == kinds.Secret:
		return strings.HasSuffix(object.GetName(), "-default-cluster-config")
	}
	return false
}

// markedForArgoCD reports whether a Secret or ConfigMap is one that Argo CD reads: a repository, a cluster,
// or one that its settings can refer to.
func markedForArgoCD(object *unstructured.Unstructured) bool {
	labels := object.GetLabels()
	_, hasSecretType := labels[kinds.SecretTypeLabel]
	madeThroughItsAPI := object.GetAnnotations()["managed-by"] == "argocd.argoproj.io"
	return hasSecretType || madeThroughItsAPI || labels[kinds.PartOfLabel] == "argocd"
}

// belongsInBackup reports whether an object of one of the savedKinds is saved.
func belongsInBackup(object *unstructured.Unstructured) bool {
	if object.GetKind() != kinds.Secret && object.GetKind() != kinds.ConfigMap {
		return true
	}
	if holdsUserData(object) {
		return true
	}
	_, isExportSecret, _ := unstructured.NestedFieldNoCopy(object.Object, "data", backupjob.EncryptionKey)
	isAccountToken := object.Object["type"] == string(corev1.SecretTypeServiceAccountToken)
	return markedForArgoCD(object) && !madeByOperator(object) && !isExportSecret && !isAccountToken
}

// showsUse reports whether an object shows that someone has started to use the instance.
func showsUse(object *unstructured.Unstructured) bool {
	switch object.GetKind() {
	case kinds.Application, kinds.ApplicationSet:
		return true
	case kinds.AppProject:
		return object.GetName() != "default"
	}
	_, isRepositoryOrCluster := object.GetLabels()[kinds.SecretTypeLabel]
	return isRepositoryOrCluster
}

// makePortable removes what is true only in this cluster, or only at this moment.
// An object in the instance's own namespace gets no namespace, as in "argocd admin export".
func makePortable(object *unstructured.Unstructured, instanceNamespace string) {
	name, namespace := object.GetName(), object.GetNamespace()
	labels, annotations, finalizers := object.GetLabels(), object.GetAnnotations(), object.GetFinalizers()
	delete(annotations, corev1.LastAppliedConfigAnnotation)
	delete(object.Object, "metadata")
	object.SetName(name)
	object.SetLabels(labels)
	object.SetAnnotations(annotations)
	object.SetFinalizers(finalizers)
	if namespace != instanceNamespace {
		object.SetNamespace(namespace)
	}

	// A sync that was asked for, or under way, must not start again after a restore.
	delete(object.Object, "operation")
	phase, _, _ := unstructured.NestedString(object.Object, "status", "operationState", "phase")
	if phase == "Running" || phase == "Terminating" {
		unstructured.RemoveNestedField(object.Object, "status", "operationState")
	}
	if object.GetKind() != kinds.Application { // whose status holds the history to roll back to
		delete(object.Object, "status")
	}
}
