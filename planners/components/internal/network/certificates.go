package network

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

// The annotations of OpenShift's service CA.
const (
	servingCertAnnotation = "service.beta.openshift.io/serving-cert-secret-name"
	originAnnotation      = "service.beta.openshift.io/originating-service-name"
)

// servingCertificate is a certificate that the user or the cluster gives to a component.
type servingCertificate struct {
	Used    bool
	Trigger record.Trigger
	// Checksum is for the instance's status.
	Checksum string
}

// checksum gives the Secret's, or the one in the status if it cannot be read.
func checksum(s build.Secret, stored string) string {
	if s.Unknown {
		return stored
	}
	return s.Facts.Checksum
}

func certificateIn(b *build.Builder, s build.Secret, name, triggerName string, used bool) servingCertificate {
	c := servingCertificate{Used: used, Trigger: build.NewTrigger(triggerName, "", b.Ref(kinds.Secret, name))}
	c.Trigger.Unknown = s.Unknown
	if used {
		c.Trigger.Hash = cmp.Or(s.Facts.Checksum, s.Facts.Bundles[corev1.TLSCertKey])
	}
	return c
}

// RepoCertificate describes the Secret argocd-repo-server-tls.
func RepoCertificate(b *build.Builder) servingCertificate {
	s := b.Secret(build.RepoTLSSecret)
	c := certificateIn(b, s, build.RepoTLSSecret, "repo-tls", true)
	c.Checksum = checksum(s, b.ArgoCD.Status.RepoTLSChecksum)
	return c
}

// RedisCertificate turns TLS on only for a Secret that is meant for the instance: by its annotation, or by its owner.
func RedisCertificate(b *build.Builder) servingCertificate {
	s := b.Secret(build.RedisTLSSecret)
	used := s.Unknown && b.ArgoCD.Status.RedisTLSChecksum != ""
	if s.Object != nil {
		_, annotated := s.Object.Annotations[kinds.UpstreamNameAnnotation]
		usersOwn := annotated && len(s.Object.OwnerReferences) == 0
		fromServiceCA := ownedByService(s, b.Name("redis"), b.Name("redis-ha-haproxy"), b.Name("repo-server"))
		used = usersOwn || fromServiceCA
	}
	c := certificateIn(b, s, build.RedisTLSSecret, "redis-tls", used)
	c.Checksum = checksum(s, b.ArgoCD.Status.RedisTLSChecksum)
	return c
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
