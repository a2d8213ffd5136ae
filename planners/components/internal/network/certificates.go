package network

import (
	"cmp"
	"slices"

	appsv1 "k8s.io/api/apps/v1"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/merge"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

// The annotations of OpenShift's service CA.
const (
	servingCertAnnotation = "service.beta.openshift.io/serving-cert-secret-name"
	originAnnotation      = "service.beta.openshift.io/originating-service-name"
)

const redisTrigger = "redis-tls"

// Checksum gives that of a Secret with a certificate, or the one in the status if the Secret cannot be read.
func Checksum(b *build.Builder, secret, stored string) string {
	if s := b.Secret(secret); !s.Unknown {
		return s.Facts.Checksum
	}
	return stored
}

func certificateHash(s build.Secret) string {
	return cmp.Or(s.Facts.Checksum, s.Facts.Bundles[corev1.TLSCertKey])
}

// RepoTrigger restarts the pods that read the repo server's certificate.
func RepoTrigger(b *build.Builder) record.Trigger {
	return b.SecretTrigger("repo-tls", argocd.RepoTLSSecret, certificateHash(b.Secret(argocd.RepoTLSSecret)))
}

// RedisTrigger restarts the pods that read Redis's certificate.
func RedisTrigger(b *build.Builder) record.Trigger {
	return b.SecretTrigger(redisTrigger, argocd.RedisTLSSecret, build.IfSet(certificateHash(b.Secret(argocd.RedisTLSSecret)), RedisHasTLS(b)))
}

// RedisHasTLS is true only for a Secret that is meant for the instance: by its annotation, or by its owner.
func RedisHasTLS(b *build.Builder) bool {
	s := b.Secret(argocd.RedisTLSSecret)
	if s.Object == nil {
		return s.Unknown && b.ArgoCD.Status.RedisTLSChecksum != ""
	}
	_, annotated := s.Object.Annotations[kinds.UpstreamNameAnnotation]
	usersOwn := annotated && len(s.Object.OwnerReferences) == 0
	return usersOwn || ownedByService(s, b.Name("redis"), b.Name("redis-ha-haproxy"), b.Name("repo-server")) || servesTLS(b)
}

// servesTLS reports whether the running Redis has a certificate. Only deleting the Secret turns that off, and no edit of its marks.
func servesTLS(b *build.Builder) bool {
	return slices.ContainsFunc([]string{b.Name("redis"), b.Name("redis-ha-haproxy")}, func(name string) bool {
		live := build.Live[*appsv1.Deployment](b, b.Ref(kinds.Deployment, name))
		return live != nil && merge.StartedWith(live, redisTrigger)
	})
}

func ownedByService(s build.Secret, names ...string) bool {
	return slices.ContainsFunc(s.Object.OwnerReferences, func(owner metav1.OwnerReference) bool {
		return owner.Kind == kinds.Service && slices.Contains(names, owner.Name)
	})
}

// UserSuppliedCertificate reports whether a Service's certificate exists, and is not the service CA's.
func UserSuppliedCertificate(b *build.Builder, service, secretName string) bool {
	s := b.Secret(secretName)
	if s.Unknown { // the Service tells what was found last time
		live := build.Live[*corev1.Service](b, b.Ref(kinds.Service, service))
		return live != nil && live.Annotations[servingCertAnnotation] == ""
	}
	if s.Object == nil {
		return false
	}
	fromServiceCA := s.Annotation(originAnnotation) == service && ownedByService(s, service)
	return !fromServiceCA
}

// AskForCertificate has OpenShift's service CA issue a certificate, unless the user has supplied one.
func AskForCertificate(b *build.Builder, service *corev1.Service, secretName string) {
	openShift, err := b.Cluster.Serves(kinds.Route)
	if err != nil {
		live := build.Live[*corev1.Service](b, b.Ref(kinds.Service, service.Name))
		openShift = live != nil && live.Annotations[servingCertAnnotation] != ""
	}
	if openShift && !UserSuppliedCertificate(b, service.Name, secretName) {
		metav1.SetMetaDataAnnotation(&service.ObjectMeta, servingCertAnnotation, secretName)
	}
}

// AutoTLS follows the value of field.autotls.
func AutoTLS(b *build.Builder, service *corev1.Service, secretName, field, provider string) {
	field += ".autotls"
	if b.OneOf(field, provider, "openshift") != "" && b.RequireAPI(kinds.Route, field) {
		AskForCertificate(b, service, secretName)
	}
}
